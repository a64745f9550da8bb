//! Text for a person to read: what `--op`, `--def`, `tdr ops` and `tdr diff` print without `--json`.

mod columns;
pub(crate) mod def;
pub(crate) mod diff;
pub(crate) mod op;
pub(crate) mod ops_table;

use crate::diagnostic::Diagnostic;
use crate::diff::Diff;
use crate::ods::Op;
use crate::records::Record;

impl Record<'_> {
    /// What `tdr eval --def` prints, unless it exceeds the output limit. Needs the feature `cli`.
    pub fn describe(self) -> Result<String, Diagnostic> {
        def::render(self)
    }
}

impl Op<'_> {
    /// What `tdr eval --op` prints. Needs the feature `cli`.
    pub fn describe(&self) -> String {
        op::render(self)
    }
}

impl Diff {
    /// What `tdr diff` prints. Needs the feature `cli`.
    pub fn describe(&self) -> String {
        diff::render(self)
    }
}
