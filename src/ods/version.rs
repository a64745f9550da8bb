//! Which MLIR release a set of files comes from.

use crate::Records;

pub(crate) const OLDEST: u32 = 14;
pub(crate) const NEWEST: u32 = 22;

/// Tells the release by marks in ODS's own classes. Each test needs something to be there, so
/// that files with none of the marks get the newest rules. 18 reads as 17.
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
        let is_bare = has_class("Dialect") && !has_field("Dialect", "discardableAttrs");
        if is_bare { 17 } else { 19 }
    } else if has_class("TypeOrContainer") && !has_class("AttrTypeConstraint") {
        20
    } else if has_class("TensorOrMemRef") && !has_class("IsVectorOfMinLengthPred") {
        21
    } else {
        NEWEST
    }
}
