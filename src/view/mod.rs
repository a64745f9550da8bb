//! Text for a person to read: what `--op`, `--def`, `--field`, `tdr ops` and `tdr diff` print without `--json`.

mod columns;
pub(crate) mod def;
mod diff;
mod op;
pub(crate) mod ops_table;
pub(crate) mod story;
mod upgrade;

/// Such as "1 fix" or "2 fixes".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
