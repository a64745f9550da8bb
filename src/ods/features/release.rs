//! The MLIR release that is nearest to a set of files.

use super::marker::Marker::{self, *};
use crate::diagnostic::Diagnostic;
use crate::records::Records;

pub(crate) const OLDEST: u32 = 14;
pub(crate) const NEWEST: u32 = 24;

/// What came with 21. Its C++ needs what MLIR's headers gained at several times, while that of 20
/// compiles on them all, so a commit counts as 21 only with every one of these.
const OF_21: &[Marker] = &[
    Added("TensorOrMemRef", "F8E8M0FNU"),
    Added("StrAttrPred", "IntegerSetAttr"),
    Added("PropConstraint", "SuccessorConstraint"),
    Added("AttrTypeConstraint", "SuccessorConstraint"),
    Added("ShapedTypeMatchesElementCountAndTypes", "TCopVTEtAreSameAt"),
];

const OF_22: &[Marker] = &[
    Added("IsVectorOfMinLengthPred", "TensorOrMemRef"),
    Added("GraphType", "TensorOrMemRef"),
    Added("IntPowerOf2", "StrAttrPred"),
    Added("IntIsOneOf", "StrAttrPred"),
    Added("InputMatchesTypes", "TCopVTEtAreSameAt"),
];

const OF_23: &[Marker] = &[
    FieldRemoved("Variadic", "minSize"),
    Added("HasAncestor", "HasParent"),
    Added("TokenProducerTrait", "Terminator"),
    Added("Token", "F8E8M0FNU"),
    Added("I8Enum", "I32Enum"),
    Added("PureVirtualInterfaceMethod", "StaticInterfaceMethod"),
    Added("ArrayWithKnownSize", "DialectAttrOrType"),
    Added("F16Attr", "StrAttrPred"),
];

const OF_24: &[Marker] = &[
    FieldAdded("Dialect", "useStrictPropertiesInAssemblyFormat"),
    FieldAdded("Op", "hasCustomPropertiesPrinter"),
    FieldAdded("Resource", "parameters"),
    Added("EnumAttrParameter", "EnumParameter"),
    Added("F8E5M3FNU", "F8E8M0FNU"),
    Added("AnyDistinctAttr", "StrAttrPred"),
];

/// 18 reads as 17, and files that show nothing of their age, such as `PassBase.td` alone, as 22.
pub(super) fn nearest(records: &Records) -> u32 {
    let has = |class, field| FieldAdded(class, field).shows(records) == Some(true);
    let lacks = |marker: &Marker| marker.shows(records) == Some(false);
    let has_half = |markers: &[Marker]| {
        let visible = Vec::from_iter(markers.iter().filter_map(|marker| marker.shows(records)));
        let present = visible.iter().filter(|&&it| it).count();
        (!visible.is_empty()).then_some(2 * present >= visible.len())
    };
    if has("Op", "verifier") {
        14
    } else if has("Dialect", "emitAccessorPrefix") {
        15
    } else if has("Dialect", "useFoldAPI") && records.class("Property").is_none() {
        16
    } else if has("TypeConstraint", "cppClassName") {
        if lacks(&FieldAdded("Dialect", "discardableAttrs")) { 17 } else { 19 }
    } else if has_half(OF_24) == Some(true) {
        24
    } else if has_half(OF_23) == Some(true) {
        23
    } else if has_half(OF_22) == Some(true) {
        22
    } else if OF_21.iter().any(lacks) {
        20
    } else if has_half(OF_22) == Some(false) {
        21
    } else {
        22
    }
}

pub(crate) fn require_known(release: Option<u32>) -> Result<(), Diagnostic> {
    let Some(other) = release.filter(|it| !(OLDEST..=NEWEST).contains(it)) else { return Ok(()) };
    Err(Diagnostic::error(format!(
        "tdr knows the rules of MLIR {OLDEST} to {NEWEST}, not of {other}"
    )))
}
