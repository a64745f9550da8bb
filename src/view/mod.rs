//! Text for a person to read: what `--op`, `--def`, `--field`, `tdr ops` and `tdr diff` print without `--json`.

mod columns;
pub(crate) mod def;
mod diff;
mod op;
pub(crate) mod ops_table;
pub(crate) mod story;
mod upgrade;
