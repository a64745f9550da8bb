//! Compares the old and the new version of one dialect, op, type, attribute or enum.

use rustc_hash::FxHashSet;

use super::Impact;
use super::details::{Both, Details, Renamed, pair, text, unrooted};
use super::item::Thing;
use super::traits::{self, Traits};
use super::{builders, format, parts};
use crate::document::{AttrOrTypeDef, Dialect, Enum, EnumCase, Op};

pub(super) fn compare(both: [Thing; 2], type_defs: &FxHashSet<&str>, details: &mut Details) {
    details.changed("class", "", both.map(|it| unrooted(it.cpp_class())), Impact::ALL);
    match both {
        [Thing::Dialect(old), Thing::Dialect(new)] => dialect([old, new], details),
        [Thing::Op(old), Thing::Op(new)] => op([old, new], type_defs, details),
        [Thing::AttrOrType(old), Thing::AttrOrType(new)] => attr_or_type([old, new], details),
        [Thing::Enum(old), Thing::Enum(new)] => enumeration([old, new], details),
        _ => unreachable!("only things of one kind are paired"),
    }
}

fn dialect(both: Both<Dialect>, details: &mut Details) {
    details.changed("namespace", "", both.map(|it| unrooted(&it.cpp_namespace)), Impact::ALL);
    details.changed("summary", "", both.map(|it| &*it.summary), Impact::NONE);
    details.changed("description", "", both.map(|it| &*it.description), Impact::NONE);
}

fn op(both: Both<Op>, type_defs: &FxHashSet<&str>, details: &mut Details) {
    let renamed = parts::of_op(both, type_defs, details);
    inference(both, details);
    let formats = both.map(|it| text(&it.assembly_format));
    format::compare(formats, both.map(|it| it.has_custom_assembly_format), &renamed, details);
    let traits = both.map(|it| Traits {
        listed: &it.traits,
        of_class: it.cpp_traits.as_deref().unwrap_or_default(),
        can_infer: it.can_infer_type,
    });
    traits::compare(traits, details);
    let generated = both[1].build_methods.iter().flatten().map(|it| &*it.parameters);
    builders::compare(both.map(|it| it.builders.iter().collect()), generated, details);
    details.switched(
        "skip_default_builders",
        both.map(|it| Some(it.skip_default_builders)),
        Impact::ALL,
    );
    hooks(both, details);
    // Text with one of the op's own attributes in `attr-dict` no longer parses.
    if both.iter().all(|it| it.assembly_format.is_some() && !it.attributes.is_empty()) {
        details.switched(
            "has_strict_properties",
            both.map(|it| *it.has_strict_properties),
            Impact::ALL,
        );
    }
    if let [Some(old), Some(new)] = both.map(|it| effects_on_parts(it, &renamed)) {
        details.changed("effects", "", [&old, &new], Impact::NONE);
    }
    details.changed("summary", "", both.map(|it| &*it.summary), Impact::NONE);
    details.changed("description", "", both.map(|it| &*it.description), Impact::NONE);
}

fn attr_or_type(both: Both<AttrOrTypeDef>, details: &mut Details) {
    let renamed = parts::of_attr_or_type(both, details);
    let formats = both.map(|it| text(&it.assembly_format));
    format::compare(formats, both.map(|it| it.has_custom_assembly_format), &renamed, details);
    let traits = both.map(|it| Traits { listed: &it.traits, of_class: &[], can_infer: false });
    traits::compare(traits, details);
    let custom = both.map(|it| it.builders.iter().map(|it| &it.builder).collect());
    builders::compare(custom, std::iter::empty(), details);
    details.switched(
        "skip_default_builders",
        both.map(|it| Some(it.skip_default_builders)),
        Impact::ALL,
    );
    details.switched("has_verifier", both.map(|it| Some(it.has_verifier)), Impact::NONE);
    details.changed("summary", "", both.map(|it| &*it.summary), Impact::NONE);
    details.changed("description", "", both.map(|it| &*it.description), Impact::NONE);
}

fn inference(both: Both<Op>, details: &mut Details) {
    // An op that infers without the interface does so only in its C++ builders.
    let [old, new] = both.map(|op| match (op.can_infer_type, op.inference.has_interface) {
        (false, _) => (0, "no"),
        (true, false) => (1, "only in C++"),
        (true, true) => (2, "yes"),
    });
    details.changed("inference", "", [old.1, new.1], Impact::ALL.when(new.0 < old.0));
}

fn hooks(both: Both<Op>, details: &mut Details) {
    let mut hook =
        |name, has: fn(&Op) -> Option<bool>| details.switched(name, both.map(has), Impact::NONE);
    hook("has_folder", |it| *it.has_folder);
    hook("has_verifier", |it| *it.has_verifier);
    hook("has_region_verifier", |it| *it.has_region_verifier);
    hook("has_canonicalizer", |it| *it.has_canonicalizer);
    hook("has_canonicalize_method", |it| *it.has_canonicalize_method);
    hook("has_custom_properties_printer", |it| *it.has_custom_properties_printer);
}

/// The effects of the op as a whole are told as its traits.
fn effects_on_parts(op: &Op, renamed: &Renamed) -> Option<String> {
    let mut effects = Vec::from_iter(op.effects.as_ref()?.iter().filter_map(|effect| {
        let part = &effect.on.as_ref()?.name;
        Some(format!("{} on {}", effect.name, renamed.get(part).unwrap_or(part)))
    }));
    effects.sort();
    Some(effects.join(", "))
}

fn enumeration(both: Both<Enum>, details: &mut Details) {
    let kinds = both.map(|it| if it.is_bit_enum { "flags" } else { "one case" });
    details.changed("kind", "", kinds, Impact::ALL);
    if let [Some(old), Some(new)] = both.map(|it| it.bit_width) {
        details.changed("bit_width", "", [&old.to_string(), &new.to_string()], Impact::ALL);
    }
    let written = |case: &EnumCase| format!("{}, \"{}\"", case.value, case.text);
    let [old, new] = both.map(|it| &it.cases);
    let paired = pair(old, new, &[&|it| it.symbol.clone(), &|it| it.text.clone()]);
    for (old, new) in paired.both {
        let symbol = &old.symbol;
        details.changed("name", symbol, [symbol, &new.symbol], Impact::ALL);
        details.changed("spelling", symbol, [&old.text, &new.text], Impact::ALL);
        details.changed(
            "value",
            symbol,
            [&old.value.to_string(), &new.value.to_string()],
            Impact::ALL,
        );
    }
    for case in paired.removed {
        details.removed("case", &case.symbol, &written(case), Impact::ALL);
    }
    for case in paired.added {
        details.added("case", &case.symbol, &written(case), Impact::NONE);
    }
}
