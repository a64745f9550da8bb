//! The MLIR release that is nearest to a set of files.

use super::marker::Marker::{self, *};
use crate::{Diagnostic, Records};

pub(crate) const OLDEST: u32 = 14;
pub(crate) const NEWEST: u32 = 24;
/// For files that show nothing of their age, such as `PassBase.td` alone.
const UNDATED: u32 = 22;

/// What a release before [`UNDATED`] has, and the next one does not. 18 reads as 17.
const OLD: &[(u32, &[(Marker, bool)])] = &[
    (14, &[(FieldRemoved("Op", "verifier"), false)]),
    (15, &[(FieldRemoved("Dialect", "emitAccessorPrefix"), false)]),
    (16, &[(FieldRemoved("Dialect", "useFoldAPI"), false), (Added("Property", "Dialect"), false)]),
    (
        17,
        &[
            (FieldRemoved("TypeConstraint", "cppClassName"), false),
            (FieldAdded("Dialect", "discardableAttrs"), false),
        ],
    ),
    (19, &[(FieldRemoved("TypeConstraint", "cppClassName"), false)]),
    (20, &[(Removed("TypeOrContainer", "AnyType"), false)]),
    (
        21,
        &[
            (Added("TensorOrMemRef", "AnyType"), true),
            (Added("IsVectorOfMinLengthPred", "TensorOrMemRef"), false),
        ],
    ),
];

/// What came with each release after [`UNDATED`], newest first.
const NEW: &[(u32, &[Marker])] = &[
    (
        24,
        &[
            FieldAdded("Dialect", "useStrictPropertiesInAssemblyFormat"),
            FieldAdded("Op", "hasCustomPropertiesPrinter"),
            FieldAdded("Resource", "parameters"),
            Added("EnumAttrParameter", "EnumParameter"),
            Added("F8E5M3FNU", "F8E8M0FNU"),
            Added("AnyDistinctAttr", "StrAttrPred"),
        ],
    ),
    (
        23,
        &[
            FieldRemoved("Variadic", "minSize"),
            Added("HasAncestor", "HasParent"),
            Added("TokenProducerTrait", "Terminator"),
            Added("Token", "F8E8M0FNU"),
            Added("I8Enum", "I32Enum"),
            Added("PureVirtualInterfaceMethod", "StaticInterfaceMethod"),
            Added("ArrayWithKnownSize", "DialectAttrOrType"),
            Added("F16Attr", "StrAttrPred"),
        ],
    ),
];

/// A commit between two releases counts as the later one once it has half of that one's markers.
pub(super) fn nearest(records: &Records) -> u32 {
    let is_old = |signs: &[(Marker, bool)]| {
        signs.iter().all(|&(marker, wanted)| marker.shows(records) == Some(wanted))
    };
    let is_new = |markers: &[Marker]| {
        let visible = Vec::from_iter(markers.iter().filter_map(|marker| marker.shows(records)));
        let present = visible.iter().filter(|&&it| it).count();
        present > 0 && 2 * present >= visible.len()
    };
    let old = OLD.iter().find(|(_, signs)| is_old(signs)).map(|it| it.0);
    old.or_else(|| NEW.iter().find(|(_, markers)| is_new(markers)).map(|it| it.0))
        .unwrap_or(UNDATED)
}

pub(crate) fn require_known(release: Option<u32>) -> Result<(), Diagnostic> {
    let Some(other) = release.filter(|it| !(OLDEST..=NEWEST).contains(it)) else { return Ok(()) };
    Err(Diagnostic::error(format!(
        "tdr knows the rules of MLIR {OLDEST} to {NEWEST}, not of {other}"
    )))
}
