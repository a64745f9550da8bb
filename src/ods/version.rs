//! Which MLIR release a set of files comes from.

use crate::{Diagnostic, Records};

pub(crate) const OLDEST: u32 = 14;
pub(crate) const NEWEST: u32 = 22;

pub(super) fn require_known(version: Option<u32>) -> Result<(), Diagnostic> {
    let Some(other) = version.filter(|it| !(OLDEST..=NEWEST).contains(it)) else { return Ok(()) };
    Err(Diagnostic::error(format!(
        "tdr knows the rules of MLIR {OLDEST} to {NEWEST}, not of {other}"
    )))
}

/// The warning for C++ that is written for the newest release from the files of an older one.
#[cfg(feature = "generate")]
pub(crate) fn older_than_cpp(records: &Records, given: Option<u32>) -> Option<Diagnostic> {
    let release = match (given, given.unwrap_or_else(|| detect(records))) {
        (_, NEWEST) => return None,
        (None, 17) => "17 or 18".to_owned(),
        (_, release) => release.to_string(),
    };
    let message = format!("the input is for MLIR {release}, but tdr writes C++ for MLIR {NEWEST}");
    let hint = format!(
        "the code may not compile against older headers: use the mlir-tblgen of that release, \
         or include the .td files of MLIR {NEWEST}"
    );
    Some(Diagnostic::warning(message).with_hint(hint))
}

/// Other users of TableGen have an `Op`, an `Attr` or a `Pattern` too, but none of these.
pub(super) fn is_of_mlir(records: &Records) -> bool {
    let marks = ["Dialect", "CPred", "InterfaceMethod", "PassBase", "DialectAttrOrType"];
    marks.iter().any(|class| records.class(class).is_some())
}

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
