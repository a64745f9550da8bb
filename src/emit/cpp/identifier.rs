//! The check on names that go into C++ as they are.

use crate::{Diagnostic, Record};

/// Refuses a `name` that C++ cannot spell. `what` says what it names, such as "enum".
pub(super) fn require_identifier(name: &str, what: &str, at: Record) -> Result<(), Diagnostic> {
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    if name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_part) {
        return Ok(());
    }
    Err(at.error(format!("the {what} is named {name:?}, which is no C++ identifier")))
}
