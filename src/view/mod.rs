//! Text for a person to read: what `--op`, `--def`, `tdr ops` and `tdr diff` print without `--json`.

mod columns;
pub(crate) mod def;
mod diff;
mod op;
pub(crate) mod ops_table;
mod upgrade;
