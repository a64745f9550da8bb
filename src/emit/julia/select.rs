//! Which dialect and which ops make up the module.

use indexmap::{IndexMap, IndexSet};

use super::names::Scope;
use crate::Diagnostic;
use crate::ods::select::{Selected, sole_dialect};
use crate::ods::{Dialect, Op};

pub(super) struct Members<'m, 'r> {
    /// The dialect that the module stands for. A module with a given name may hold others too.
    pub dialect: Dialect<'r>,
    /// In the order of the inputs, and within each by def name.
    pub ops: Vec<&'m Op<'r>>,
    /// Whether the patterns left some of the dialect's ops out.
    is_filtered: bool,
}

impl<'m, 'r> Members<'m, 'r> {
    pub fn new(selected: Selected<'m, 'r>, is_named: bool) -> Result<Self, Diagnostic> {
        let Selected { dialects, mut ops, skipped } = selected;
        // Inputs may reach two copies of one file.
        let mut seen = IndexSet::new();
        let def = |op: &Op<'r>| (!op.record().is_anonymous()).then(|| op.record().name());
        ops.retain(|&op| seen.insert((op.name(), def(op))));

        let dialects_of = |ops: &[&Op<'r>]| ops.iter().map(|op| op.dialect()).collect::<Vec<_>>();
        let own = dialects.iter().copied().filter(|it| it.record().is_in_input()).collect();
        let candidates = [dialects_of(&ops), dialects_of(&skipped), own, dialects]
            .into_iter()
            .find(|dialects| !dialects.is_empty())
            .unwrap_or_default();
        let dialect = match (sole_dialect(&candidates), candidates.first()) {
            (Err(_), Some(&first)) if is_named => first,
            (Err(error), Some(_)) => {
                let hint = "or put all in one module with the option `module-name`";
                return Err(error.with_hint(hint));
            }
            (sole, _) => sole?,
        };
        Ok(Members { dialect, ops, is_filtered: !skipped.is_empty() })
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
