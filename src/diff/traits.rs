//! The traits and interfaces that an op, a type or an attribute lost or gained.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Impact;
use super::details::{Details, pair, plain, text, unrooted};
use crate::document::{CppTrait, Trait, TraitKind, TraitOrigin};

#[derive(Clone, Copy)]
pub(super) struct Traits<'a> {
    pub listed: &'a [Trait],
    pub of_class: &'a [CppTrait],
    pub can_infer: bool,
}

pub(super) fn compare(both: [Traits; 2], details: &mut Details) {
    let [old, new] = both.map(|it| {
        let mut seen = FxHashSet::default();
        Vec::from_iter(it.listed.iter().filter(|it| seen.insert(name(it))))
    });
    let paired = pair(&old, &new, &[&|it| name(it)]);
    let can_infer = both.iter().any(|it| it.can_infer);
    for (name, is_interface) in differences(paired.removed, both[1], can_infer) {
        details.removed("trait", "", &name, Impact::CPP.when(is_interface));
    }
    for (name, _) in differences(paired.added, both[0], can_infer) {
        details.added("trait", "", &name, Impact::CPP.when(name.starts_with("AttrSized")));
    }
}

/// What to report for traits that the other side does not list by name, and for each whether it
/// stands for an interface that the other side lacks.
fn differences(alone: Vec<&&Trait>, other: Traits, can_infer: bool) -> IndexMap<String, bool> {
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
        *differences.entry(name).or_default() |= found.kind == TraitKind::Interface && !is_on_both;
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
