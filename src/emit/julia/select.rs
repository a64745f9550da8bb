//! Which dialect and which ops make up the module.

use indexmap::{IndexMap, IndexSet};

use super::names::Scope;
use crate::emit::Options;
use crate::ods::select::no_dialect;
use crate::ods::{Dialect, Model, Op};
use crate::{Diagnostic, Record};

pub(super) struct Selection<'m, 'r> {
    /// The dialect that the module stands for. A module with a given name may hold others too.
    pub dialect: Dialect<'r>,
    /// In the order of the inputs, and within each by def name.
    pub ops: Vec<&'m Op<'r>>,
    /// Whether the patterns left some of the dialect's ops out.
    is_filtered: bool,
}

impl<'m, 'r> Selection<'m, 'r> {
    pub fn new(models: &'m [Model<'r>], options: &Options) -> Result<Self, Diagnostic> {
        let defined: Vec<_> = models.iter().flat_map(Model::dialects).collect();
        let wanted = options.dialect.as_deref();
        if let Some(error) = wanted.and_then(|name| no_dialect(name, &defined)) {
            return Err(error);
        }
        let is_wanted = |dialect: &Dialect| wanted.is_none_or(|name| name == dialect.name());
        let (ops, skipped): (Vec<_>, Vec<_>) = distinct_ops(models)
            .filter(|op| is_wanted(&op.dialect()))
            .partition(|op| passes_patterns(op, options));

        let dialects_of = |ops: &[&Op<'r>]| ops.iter().map(|op| op.dialect()).collect::<Vec<_>>();
        let defined: Vec<_> = defined.into_iter().filter(is_wanted).collect();
        let own = defined.iter().copied().filter(|it| is_in_input(it.record())).collect();
        let candidates = [dialects_of(&ops), dialects_of(&skipped), own, defined]
            .into_iter()
            .find(|dialects| !dialects.is_empty())
            .unwrap_or_default();
        let dialect = choose(&candidates, options)?;
        Ok(Selection { dialect, ops, is_filtered: !skipped.is_empty() })
    }

    /// Each op's mnemonic, or its full name if an earlier dialect in the module has taken that.
    pub fn function_names(&self) -> Vec<&'m str> {
        let mut owners = IndexMap::new();
        let name = |op: &&'m Op<'r>| {
            let dialect = op.dialect().name();
            let owner = *owners.entry(op.mnemonic()).or_insert(dialect);
            if owner == dialect { op.mnemonic() } else { op.name() }
        };
        self.ops.iter().map(name).collect()
    }

    /// A warning for each of `functions` that would have another name if its dialect were alone
    /// in the module.
    pub fn rename_warnings(&self, module: &str, functions: &[String]) -> Vec<Diagnostic> {
        let named = || self.ops.iter().zip(functions);
        let mut dialects: IndexMap<_, Vec<_>> = IndexMap::new();
        for (op, function) in named() {
            dialects.entry(op.dialect().name()).or_default().push((op, function));
        }
        if dialects.len() < 2 {
            return Vec::new();
        }
        let owners: IndexMap<_, _> = named().map(|(op, function)| (function, op.name())).collect();
        let mut warnings = Vec::new();
        for (dialect, ops) in dialects {
            let mnemonics = Vec::from_iter(ops.iter().map(|(op, _)| op.mnemonic()));
            let alone = Scope::of_module(module).claim_all(&mnemonics);
            for ((op, function), usual) in ops.into_iter().zip(alone) {
                if *function == usual {
                    continue;
                }
                let mut message = format!("the function of `{}` is named `{function}`", op.name());
                if let Some(owner) = owners.get(&usual) {
                    message += &format!(", since `{owner}` has taken `{usual}`");
                }
                let hint = format!("in a module of `{dialect}` alone it is named `{usual}`");
                warnings
                    .push(Diagnostic::warning(message).at(op.record().location()).with_hint(hint));
            }
        }
        warnings
    }

    pub fn emptiness_warning(&self) -> Option<Diagnostic> {
        let name = self.dialect.name();
        let message = self.ops.is_empty().then(|| match self.is_filtered {
            true => format!("the patterns leave no op of the dialect `{name}`"),
            false => format!("the dialect `{name}` has no ops, so there are no functions"),
        })?;
        Some(Diagnostic::warning(message).at(self.dialect.record().location()))
    }
}

/// What an input includes can change an op, so the input that is the op's own file has the say.
fn distinct_ops<'m, 'r>(models: &'m [Model<'r>]) -> impl Iterator<Item = &'m Op<'r>> {
    let mut ops = IndexMap::new();
    for op in models.iter().flat_map(Model::ops) {
        let record = op.record();
        let key = (op.name(), (!record.is_anonymous()).then(|| record.name()));
        if !ops.contains_key(&key) || is_in_input(record) {
            ops.insert(key, op);
        }
    }
    ops.into_values()
}

fn is_in_input(record: Record) -> bool {
    record.location().included_at().is_none()
}

fn passes_patterns(op: &Op, options: &Options) -> bool {
    options.include_ops.as_ref().is_none_or(|pattern| pattern.is_match(op.name()))
        && !options.exclude_ops.as_ref().is_some_and(|pattern| pattern.is_match(op.name()))
}

fn choose<'r>(candidates: &[Dialect<'r>], options: &Options) -> Result<Dialect<'r>, Diagnostic> {
    let &first =
        candidates.first().ok_or_else(|| Diagnostic::error("the input defines no dialect"))?;
    let second = candidates.iter().find(|dialect| dialect.name() != first.name());
    let Some(second) = second.filter(|_| options.module_name.is_none()) else { return Ok(first) };
    let mut names: IndexSet<_> = candidates.iter().map(|dialect| dialect.name()).collect();
    names.sort();
    let names = Vec::from_iter(names).join("`, `");
    Err((second.record().error(format!("the input has more than one dialect: `{names}`")))
        .with_hint("choose one with `--dialect`, or put all in one module with `--module-name`"))
}
