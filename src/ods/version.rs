//! Which MLIR release a set of files comes from.

use crate::Records;

pub(crate) const OLDEST: u32 = 14;
pub(crate) const NEWEST: u32 = 22;

/// Tells the release by what later ones removed from ODS's own classes, so that files with
/// none of these marks get the newest rules.
pub(super) fn detect(records: &Records) -> u32 {
    let has_class = |class| records.class(class).is_some();
    let has_field = |class, field| records.class(class).is_some_and(|c| c.field(field).is_some());
    if has_field("Op", "verifier") {
        14
    } else if has_field("Dialect", "emitAccessorPrefix") {
        15
    } else if has_field("Dialect", "useFoldAPI") && !has_class("Property") {
        16
    } else if has_field("TypeConstraint", "cppClassName") {
        19
    } else {
        NEWEST
    }
}
