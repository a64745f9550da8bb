//! The traits and interfaces that an op, a type or an attribute lost or gained.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::context::Context;
use super::cpp::{brief, unqualified};
use super::details::{Details, pair, plain, text, unrooted};
use super::{Impact, Verdict};
use crate::document::{CppTrait, Trait, TraitKind, TraitOrigin};

/// MLIR's native traits that verify nothing.
const INERT: &str = "AlwaysSpeculatableImplTrait AutomaticAllocationScope AffineScope HasOnlyGraphRegion \
    HasParallelRegion HasRecursiveMemoryEffects InferShapedTypeOpAdaptor InferTypeOpAdaptor IsCommutative \
    IsMutable MemRefsNormalizable NoTerminator RecursivelySpeculatableImplTrait ReturnLike Scalarizable \
    SymbolName SymbolVisibility Tensorizable TokenConsumerTrait TokenProducerTrait ValueSemantics \
    Vectorizable";
/// Those that let IR do something.
const PERMITTING: &str = "AutomaticAllocationScope AffineScope HasOnlyGraphRegion IsTerminator NoTerminator \
    SingleBlockImplicitTerminator SymbolTable TokenConsumerTrait TokenProducerTrait";

#[derive(Clone, Copy)]
pub(super) struct Traits<'a> {
    pub listed: &'a [Trait],
    pub of_class: &'a [CppTrait],
    pub can_infer: bool,
}

/// `of_segments` is the impact of segment sizes that come or go.
pub(super) fn compare(
    both: [Traits; 2],
    context: &Context,
    of_segments: Impact,
    details: &mut Details,
) {
    let [old, new] = both.map(|it| {
        let mut seen = FxHashSet::default();
        Vec::from_iter(it.listed.iter().filter(|it| seen.insert(name(it))))
    });
    let paired = pair(&old, &new, &[&|it| name(it)]);
    let can_infer = both.iter().any(|it| it.can_infer);
    let condition = |side: usize, it: &Trait| {
        let structure = context.catalogs[side].structure(it.structure.as_ref()?)?;
        structure.condition.as_ref()?.as_deref().filter(|_| it.kind == TraitKind::Predicate)
    };
    // A trait that refuses more may only take over from a hand-written verifier.
    for (old, new) in paired.both {
        if let [Some(was), Some(is)] = [condition(0, old), condition(1, new)] {
            let verdict = context.constraints.of_conditions([was, is]).min(Verdict::Unknown);
            let texts = [was, is].map(brief);
            details.changed_cpp(
                "condition",
                &name(old),
                [&texts[0], &texts[1]],
                Impact::ANY_IR.at_most(verdict),
            );
        }
    }
    let lost = |it: &Trait| match class(it) {
        _ if it.kind == TraitKind::Interface => Impact::CPP,
        class if class.starts_with("AttrSized") => of_segments.unsure(),
        class => Impact::ANY_IR.unsure().when(is_among(PERMITTING, class)),
    };
    let lost_conditions =
        paired.removed.iter().filter_map(|it| Some(format!("({})&&", condition(0, it)?)));
    let lost_conditions = String::from_iter(lost_conditions) + "true";
    let respelled = paired.removed.iter().filter_map(|it| condition(0, it));
    let respelled = FxHashSet::from_iter(respelled.map(unqualified));
    let old_parents = paired.removed.iter().find_map(|it| parents(it));
    let gained =
        |it: &Trait| match (it.kind, condition(1, it), parents(it).zip(old_parents.as_ref())) {
            (_, Some(is), _) if respelled.contains(&unqualified(is)) => Impact::NONE,
            (_, Some(is), _) => {
                let verdict = context.constraints.of_conditions([&lost_conditions, is]);
                Impact::ANY_IR.at_most(verdict.min(Verdict::Unknown))
            }
            (_, _, Some((is, was))) => Impact::ANY_IR.when(!was.is_subset(&is)),
            (TraitKind::Interface, ..) => {
                Impact::ANY_IR.unsure().when(*it.has_verifier == Some(true))
            }
            (TraitKind::Internal, ..) => Impact::NONE,
            _ if class(it).starts_with("AttrSized") => of_segments,
            _ => Impact::ANY_IR.unsure().when(!is_among(INERT, class(it))),
        };
    for (name, impact) in differences(&paired.removed, both[1], can_infer, lost) {
        details.removed("trait", "", &name, impact);
    }
    for (name, impact) in differences(&paired.added, both[0], can_infer, gained) {
        details.added("trait", "", &name, impact);
    }
}

/// What to report for traits that the other side does not list by name.
fn differences(
    alone: &[&&Trait],
    other: Traits,
    can_infer: bool,
    impact: impl Fn(&Trait) -> Impact,
) -> IndexMap<String, Impact> {
    let listed = other.listed.iter().filter_map(|it| it.cpp_name.as_deref());
    let classes: FxHashSet<_> =
        listed.chain(other.of_class.iter().map(|it| &*it.cpp)).map(unrooted).collect();
    let lists = FxHashSet::from_iter(other.listed.iter().map(|it| &it.through));
    let mut differences = IndexMap::new();
    for found in alone {
        let class = unrooted(text(&found.cpp_name));
        let is_on_both = !class.is_empty() && classes.contains(class);
        // The interface that inference implies is told as inference.
        let is_told = found.origin == TraitOrigin::Implied && can_infer;
        // Effects differ from def to def; any other trait is its C++ class.
        if is_told || (is_on_both && !class.contains("Effect")) {
            continue;
        }
        let is_whole_list = found.origin == TraitOrigin::List && !lists.contains(&found.through);
        let name = if is_whole_list { text(&found.through).to_owned() } else { name(found) };
        *differences.entry(name).or_default() |= impact(found).when(!is_on_both);
    }
    differences
}

/// `DeclareOpInterfaceMethods<X>` and its kin go by the name of their interface.
fn name(found: &Trait) -> String {
    let name = plain(&found.name);
    match name.strip_prefix("Declare").and_then(|it| it.split_once("InterfaceMethods<")) {
        Some((_, rest)) => rest.split([',', '>']).next().unwrap_or_default().to_owned(),
        None => name,
    }
}

/// Its C++ class, without a namespace or template arguments.
fn class(found: &Trait) -> &str {
    let template = text(&found.cpp_name).split('<').next();
    template.and_then(|it| it.rsplit("::").next()).unwrap_or_default()
}

fn is_among(classes: &str, class: &str) -> bool {
    classes.split(' ').any(|it| it == class)
}

/// The ops of which one must be the parent, if the trait asks for that.
fn parents(found: &Trait) -> Option<FxHashSet<String>> {
    let (_, rest) = text(&found.cpp_name).split_once("HasParent<")?;
    let list = unqualified(rest.split_once('>')?.0);
    Some(list.split(',').map(str::to_owned).collect())
}
