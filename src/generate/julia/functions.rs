//! The names of a module's functions, and the warnings about them.

use indexmap::IndexMap;

use super::names::module_scope;
use crate::diagnostic::Diagnostic;
use crate::generate::binding::Members;
use crate::ods::Op;

/// Each op's mnemonic, or its full name if an earlier dialect in the module has taken that.
pub(super) fn names<'m, 'r>(members: &Members<'m, 'r>) -> Vec<&'m str> {
    let mut owners = IndexMap::new();
    let name = |op: &&'m Op<'r>| {
        let dialect = op.dialect().name();
        let owner = *owners.entry(op.mnemonic()).or_insert(dialect);
        if owner == dialect { op.mnemonic() } else { op.name() }
    };
    members.ops.iter().map(name).collect()
}

/// A warning for each of `functions` that would have another name if its dialect were alone
/// in the module.
pub(super) fn rename_warnings(
    members: &Members,
    module: &str,
    functions: &[String],
) -> Vec<Diagnostic> {
    let named = || members.ops.iter().zip(functions);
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
        let alone = module_scope(module).claim_all(&mnemonics);
        for ((op, function), usual) in ops.into_iter().zip(alone) {
            if *function == usual {
                continue;
            }
            let mut message = format!("the function of `{}` is named `{function}`", op.name());
            if let Some(owner) = owners.get(&usual) {
                message += &format!(", since `{owner}` has taken `{usual}`");
            }
            let hint = format!("in a module of `{dialect}` alone it is named `{usual}`");
            warnings.push(Diagnostic::warning(message).at(op.record().location()).with_hint(hint));
        }
    }
    warnings
}

pub(super) fn emptiness_warning(members: &Members) -> Option<Diagnostic> {
    let name = members.dialect.name();
    let message = members.ops.is_empty().then(|| match members.is_filtered {
        true => format!("the patterns leave no op of the dialect `{name}`"),
        false => format!("the dialect `{name}` has no ops, so there are no functions"),
    })?;
    Some(Diagnostic::warning(message).at(members.dialect.record().location()))
}
