//! Text for a person.

mod columns;
pub(crate) mod def;
pub(crate) mod diff;
pub(crate) mod op;
pub(crate) mod ops_table;
