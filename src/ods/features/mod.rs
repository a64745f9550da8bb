//! How the MLIR that an input is written for differs from others.
//!
//! Most projects build on a commit between two releases, so each difference is a named fact with
//! a marker of its own in MLIR's `.td` files. Where nothing in them tells, the nearest release
//! decides. Other code asks for a fact, and never for a number.

mod defs;
mod formats;
mod known_fields;
mod marker;
mod ops;
mod python;
mod release;
pub(crate) mod retired;
mod table;
pub(crate) mod unknown_fields;

pub(crate) use defs::DefFacts;
pub(crate) use ops::OpFacts;
pub(crate) use release::{NEWEST, OLDEST, require_known};

use crate::records::Records;
use formats::FormatFacts;
use python::PythonFacts;
use table::Evidence;

/// The facts of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features {
    release: u32,
    pub ops: OpFacts,
    pub formats: FormatFacts,
    pub defs: DefFacts,
    pub python: PythonFacts,
}

impl Features {
    /// Those that the files show, or those of the release that the user has `given`.
    pub fn of(records: &Records, given: Option<u32>) -> Self {
        let shown = || Evidence { records: Some(records), release: release::nearest(records) };
        given.map_or_else(|| Self::decide(&shown()), Self::of_release)
    }

    fn of_release(release: u32) -> Self {
        Self::decide(&Evidence { records: None, release })
    }

    fn decide(evidence: &Evidence) -> Self {
        Features {
            release: evidence.release,
            ops: OpFacts::of(evidence),
            formats: FormatFacts::of(evidence),
            defs: DefFacts::of(evidence),
            python: PythonFacts::of(evidence),
        }
    }

    /// The nearest release. It is for messages: code asks for a fact.
    pub fn release(self) -> u32 {
        self.release
    }

    /// The features of each later release, in order.
    pub fn later(self) -> impl Iterator<Item = Features> {
        (self.release + 1..=NEWEST).map(Self::of_release)
    }
}

/// Other users of TableGen have an `Op`, an `Attr` or a `Pattern` too, but none of these.
pub(super) fn is_of_mlir(records: &Records) -> bool {
    let marks = ["Dialect", "CPred", "InterfaceMethod", "PassBase", "DialectAttrOrType"];
    marks.iter().any(|class| records.class(class).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loader::Loader;

    fn features(base: &str, given: Option<u32>) -> Features {
        Features::of(&Loader::new().source("base.td", base).load("base.td").unwrap(), given)
    }

    const OF_22: &str = "class Dialect { bit usePropertiesForAttributes; dag discardableAttrs; }
        class Op; class Variadic { int minSize; } class HasParent; def Terminator;";

    #[test]
    fn a_fact_follows_its_own_marker_whatever_the_release() {
        assert_eq!(features(OF_22, None), Features::of_release(22));
        let between = features(&OF_22.replace("bit usePropertiesForAttributes;", ""), None);
        assert_eq!((between.release(), between.ops.always_uses_properties), (22, true));
        let between = features(&format!("{OF_22} def TokenProducerTrait;"), None);
        assert!(between.ops.token_traits && !between.ops.names_faulty_property);
    }

    #[test]
    fn half_of_its_visible_markers_make_a_release() {
        let of_23 = format!("{OF_22} def TokenProducerTrait; class HasAncestor;");
        assert_eq!(features(&of_23, None).release(), 23);
        let of_24 = of_23.replace("class Op;", "class Op { bit hasCustomPropertiesPrinter; }");
        assert_eq!(features(&of_24, None).release(), 24);
    }

    #[test]
    fn a_projects_own_class_is_no_marker() {
        let own = r#"include "base.td" def TokenProducerTrait; class HasAncestor;"#;
        let loader = Loader::new().source("base.td", OF_22).source("own.td", own);
        assert_eq!(Features::of(&loader.load("own.td").unwrap(), None), Features::of_release(22));
    }

    #[test]
    fn a_commit_counts_as_20_until_it_has_all_of_21() {
        let early = "def F8E8M0FNU; class TensorOrMemRef; class SuccessorConstraint;";
        assert_eq!(features(early, None).release(), 20);
        let late = format!("{early} class PropConstraint; class AttrTypeConstraint;");
        assert_eq!(features(&late, None).release(), 21);
    }

    #[test]
    fn a_given_release_overrules_every_marker() {
        assert_eq!(features(OF_22, Some(24)), Features::of_release(24));
    }
}
