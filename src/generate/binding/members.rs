//! Which dialect and which ops make up a module.

use indexmap::IndexSet;

use crate::diagnostic::Diagnostic;
use crate::ods::model::select::{Selected, sole_dialect};
use crate::ods::{Dialect, Op};

pub(crate) struct Members<'m, 'r> {
    /// The dialect that the module stands for. A module with a given name may hold others too.
    pub dialect: Dialect<'r>,
    /// In the order of the inputs, and within each by def name.
    pub ops: Vec<&'m Op<'r>>,
    /// Whether the patterns left some of the dialect's ops out.
    pub is_filtered: bool,
}

impl<'m, 'r> Members<'m, 'r> {
    /// If the ops are of several dialects, `if_mixed` gets the first and the error, and decides.
    pub fn new(
        selected: Selected<'m, 'r>,
        if_mixed: impl FnOnce(Dialect<'r>, Diagnostic) -> Result<Dialect<'r>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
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
            (Err(error), Some(&first)) => if_mixed(first, error)?,
            (sole, _) => sole?,
        };
        Ok(Members { dialect, ops, is_filtered: !skipped.is_empty() })
    }
}
