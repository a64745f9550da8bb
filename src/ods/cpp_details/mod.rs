//! What dialects, enums, interfaces and constraints say about their C++ alone.

mod constraint;
mod dialect;
mod enums;
mod interface;
mod op;

pub(crate) use constraint::Subject;
pub(crate) use dialect::DialectHook;
pub(crate) use enums::{EnumFunctions, FlagSyntax};
pub(crate) use op::Effect;

use crate::{Record, Records};

/// The defs of `class` that are written in the input itself, in the order they were made.
fn defs_in_input<'r>(records: &'r Records, class: &str) -> Vec<Record<'r>> {
    let in_input = |record: &Record| record.location().included_at().is_none();
    let mut defs: Vec<_> = records.defs_of(class).filter(in_input).collect();
    defs.sort_by_key(|record| record.def_id());
    defs
}
