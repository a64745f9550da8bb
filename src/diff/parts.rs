//! How the arguments, results, regions and successors of an op, or the parameters of a type, changed.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Impact;
use super::details::{Both, Details, Renamed, unqualified};
use super::identify;
use super::part::{self, Part, Presence};
use crate::document::{Arity, AttrOrTypeDef, Op};

/// The defs of the new side's `TypeDef`s. As a constraint, each takes the types of one class.
type TypeDefs<'a> = FxHashSet<&'a str>;

pub(super) fn of_op(both: Both<Op>, type_defs: &TypeDefs, details: &mut Details) -> Renamed {
    // With segments, IR in the generic form gives a size even for an operand that is not there.
    let has = |name| both[1].traits.iter().any(|it| it.def == name);
    let lists = [
        ("argument order", both.map(part::arguments), has("AttrSizedOperandSegments")),
        ("result order", both.map(part::results), has("AttrSizedResultSegments")),
        ("region order", both.map(part::regions), false),
        ("successor order", both.map(part::successors), false),
    ];
    let renamed = lists.into_iter().flat_map(|(order, parts, has_segments)| {
        compare(order, parts, has_segments, type_defs, details)
    });
    renamed.collect()
}

pub(super) fn of_attr_or_type(both: Both<AttrOrTypeDef>, details: &mut Details) -> Renamed {
    compare("parameter order", both.map(part::parameters), false, &TypeDefs::default(), details)
}

fn compare(
    order: &'static str,
    [old, new]: [Vec<Part>; 2],
    has_segments: bool,
    type_defs: &TypeDefs,
    details: &mut Details,
) -> Renamed {
    // `kept` has each old part that is still there, with its new position.
    let (mut kept, mut is_added) = (Vec::new(), vec![true; new.len()]);
    for (part, partner) in old.iter().zip(identify::partners(&old, &new)) {
        if let Some(position) = partner {
            kept.push((part, position));
            is_added[position] = false;
        } else {
            details.removed(part.noun(), &part.label(), &part.written(), Impact::ALL);
        }
    }
    let those = |added| new.iter().zip(&is_added).filter(move |it| *it.1 == added).map(|it| it.0);
    let last_kept = FxHashMap::from_iter(those(false).map(|it| (it.kind, it.index)));
    for part in those(true) {
        let is_before_others = last_kept.get(&part.kind).is_some_and(|&last| last > part.index);
        let displaces = !part.is_keyed() && (has_segments || is_before_others);
        details.added(
            part.noun(),
            &part.label(),
            &part.written(),
            Impact::ALL.when(part.is_required() || displaces),
        );
    }

    let is_declared = |it: &Part| it.presence != Presence::Derived;
    let declared = kept.iter().filter(|&&(old, at)| is_declared(old) && is_declared(&new[at]));
    let mut positions = Vec::from_iter(declared.map(|&(_, position)| position));
    let labels = |all: &[usize]| Vec::from_iter(all.iter().map(|&at| new[at].label())).join(", ");
    let before = labels(&positions);
    positions.sort_unstable();
    details.changed(order, "", [&before, &labels(&positions)], Impact::ALL);

    kept.iter().for_each(|&(old, at)| compare_part([old, &new[at]], type_defs, details));
    let labels = kept.iter().map(|&(old, at)| (old.label(), new[at].label()));
    labels.filter(|(old, new)| old != new).collect()
}

fn compare_part(both: Both<Part>, type_defs: &TypeDefs, details: &mut Details) {
    let ([old, new], label) = (both, &both[0].label());
    details.changed("name", label, [old.name, new.name], Impact::ALL.when(!old.name.is_empty()));
    if old.kind != new.kind {
        let [old, new] = both.map(|it| format!("{} {}", it.noun(), it.written()));
        return details.changed("kind", label, [&old, &new], Impact::ALL);
    }
    details.changed("arity", label, both.map(|it| it.arity.map_or("", Arity::word)), Impact::ALL);
    if old.presence == new.presence {
        details.changed_cpp(
            "default",
            label,
            [old.default, new.default],
            Impact::ALL.when(!old.default.is_empty()),
        );
    } else {
        let breaking = new.presence != Presence::Optional;
        details.changed(
            "presence",
            label,
            both.map(|it| it.presence.word()),
            Impact::ALL.when(breaking),
        );
    }
    if old.kind.is_none() {
        return details.changed_cpp("type", label, [old.cpp_type, new.cpp_type], Impact::ALL);
    }
    let breaking = rejects_more(both, type_defs);
    if old.constraint == new.constraint {
        details.changed("accepts", label, [old.accepts, new.accepts], Impact::ALL.when(breaking));
    } else {
        details.changed(
            "constraint",
            label,
            [&old.constraint, &new.constraint],
            Impact::ALL.when(breaking),
        );
    }
    if let (Some(old), Some(new), false) = (old.enumeration, new.enumeration, breaking) {
        details.changed("enum", label, [&old.name, &new.name], Impact::ALL);
    }
}

/// Whether the new constraint is sure to refuse something that the old one took. Predicates are
/// C++, so only plain cases can be told.
fn rejects_more(both: Both<Part>, type_defs: &TypeDefs) -> bool {
    let ([old, new], [old_class, new_class]) = (both, both.map(|it| unqualified(it.cpp_type)));
    if old.is_keyed() {
        let is_other_integer = old_class == "IntegerAttr"
            && matches!(both.map(integer), [Some(was), Some(is)] if was != is);
        if (old_class != new_class && new_class != "Attribute") || is_other_integer {
            return true;
        }
    } else {
        let [was, is] = both.map(|it| unqualified(it.builder_call));
        let is_of_one_class = type_defs.contains(&*new.constraint);
        let is_other = (!is.is_empty() && was != is) || (is_of_one_class && old_class != new_class);
        if is_other && old.accepts != new.accepts {
            return true;
        }
    }
    let is_any =
        |it: &Part| matches!(&*it.constraint, "AnyType" | "AnyAttr" | "AnyRegion" | "AnySuccessor");
    let [was, is] = both.map(|it| BTreeSet::from_iter(it.accepts.split(" or ")));
    let is_confined = old.is_keyed() && new.accepts.starts_with(&format!("{} wh", old.accepts));
    (is_any(old) && !is_any(new) && was != is) || (is.is_subset(&was) && was != is) || is_confined
}

/// Such as `32-bit signless`, for an attribute that holds one integer type.
fn integer<'a>(part: &Part<'a>) -> Option<&'a str> {
    let (ty, _) = part.accepts.split_once(" attribute")?;
    (ty == "index" || ty.contains("-bit ")).then_some(ty)
}
