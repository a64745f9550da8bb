//! Compares the old and the new version of one dialect, op, type, attribute or enum.

use super::builders::{self, Builders};
use super::context::Context;
use super::details::{Both, Details, pair, text, unrooted};
use super::item::Thing;
use super::paired::Parts;
use super::parts;
use super::syntax::{Formats, Owner, Syntax};
use super::traits::{self, Traits};
use super::{Caller, Impact, Verdict};
use crate::document::{AttrOrTypeDef, Dialect, Effect, Enum, EnumCase, Op};
use crate::order::Order;

pub(super) fn compare(both: [Thing; 2], context: &Context, details: &mut Details) {
    let classes = both.map(|it| unrooted(it.cpp_class()));
    // Python's classes have the names of C++'s, without the namespace.
    let [was, is] = classes.map(|it| it.rsplit("::").next());
    details.changed("class", "", classes, Impact::CPP | Impact::BINDINGS.when(was != is));
    match both {
        [Thing::Dialect(old), Thing::Dialect(new)] => dialect([old, new], details),
        [Thing::Op(old), Thing::Op(new)] => op([old, new], context, details),
        [Thing::AttrOrType(old), Thing::AttrOrType(new)] => {
            attr_or_type([old, new], context, details)
        }
        [Thing::Enum(old), Thing::Enum(new)] => enumeration([old, new], details),
        _ => unreachable!("only things of one kind are paired"),
    }
}

fn documentation(texts: [[&str; 2]; 2], details: &mut Details) {
    details.changed("summary", "", texts.map(|it| it[0]), Impact::NONE);
    details.changed("description", "", texts.map(|it| it[1]), Impact::NONE);
}

fn dialect(both: Both<Dialect>, details: &mut Details) {
    details.changed("namespace", "", both.map(|it| unrooted(&it.cpp_namespace)), Impact::CPP);
    let [was, is] = both.map(|it| it.def.replace('_', ""));
    details.changed("class", "", [&was, &is], Impact::CPP);
    // Hand-written C++ may read what the generated parser did.
    let attributes = both.map(|it| *it.has_default_attribute_syntax);
    let types = both.map(|it| *it.has_default_type_syntax);
    for (aspect, set) in
        [("has_default_attribute_syntax", attributes), ("has_default_type_syntax", types)]
    {
        details.flag(aspect, set, [Impact::ANY_IR.unsure(), Impact::NONE]);
    }
    documentation(both.map(|it| [&*it.summary, &it.description]), details);
}

fn op(both: Both<Op>, context: &Context, details: &mut Details) {
    let (parts, formats) = (Parts::of_op(both), Formats::new(both.map(Owner::of_op)));
    let syntax = Syntax::new(context, &formats, &parts);
    let builders = both.map(Builders::of_op);
    let builders = builders::Comparison::new(&builders);
    let lost_builder = builders.lost_generated();
    parts::Comparison {
        context,
        parts: &parts,
        syntax: &syntax,
        loses_builder: lost_builder.is_some(),
    }
    .report(details);
    inference(both, details);
    syntax.compare(details);
    let traits = both.map(|it| Traits {
        listed: &it.traits,
        of_class: it.cpp_traits.as_deref().unwrap_or_default(),
        can_infer: it.can_infer_type,
    });
    traits::compare(traits, context, syntax.of_segments(), details);
    let skips = both.map(|it| Some(it.skip_default_builders));
    let is_lost = lost_builder.is_some() || both.iter().any(|it| it.build_methods.is_none());
    details.switched("skip_default_builders", skips, Impact::CPP.when(is_lost) | Impact::BINDINGS);
    generated_builder(lost_builder, details);
    builders.report_custom(details);
    hooks(both, details);
    effects(both, &parts, details);
    documentation(both.map(|it| [&*it.summary, &it.description]), details);
}

/// Tells of it only if no other detail gives the cause.
fn generated_builder(lost: Option<String>, details: &mut Details) {
    if let Some(lost) =
        lost.filter(|_| details.impact().verdict_for(Caller::Cpp) != Verdict::Breaks)
    {
        details.removed("generated builder", "", &lost, Impact::CPP);
    }
}

fn attr_or_type(both: Both<AttrOrTypeDef>, context: &Context, details: &mut Details) {
    parameters_and_format(both, context, details);
    let traits = both.map(|it| Traits { listed: &it.traits, of_class: &[], can_infer: false });
    traits::compare(traits, context, Impact::NONE, details);
    details.flag(
        "has_accessors",
        both.map(|it| *it.has_accessors),
        [Impact::CPP.unsure(), Impact::NONE],
    );
    details.switched("has_verifier", both.map(|it| Some(it.has_verifier)), Impact::ANY_IR.unsure());
    documentation(both.map(|it| [&*it.summary, &it.description]), details);
}

pub(super) fn parameters_and_format(
    both: Both<AttrOrTypeDef>,
    context: &Context,
    details: &mut Details,
) {
    let (parts, formats) = (Parts::of_def(both), Formats::new(both.map(Owner::of_def)));
    let syntax = Syntax::new(context, &formats, &parts);
    let builders = both.map(Builders::of_def);
    let builders = builders::Comparison::new(&builders);
    let lost_builder = builders.lost_generated();
    let loses_builder = lost_builder.is_some();
    parts::Comparison { context, parts: &parts, syntax: &syntax, loses_builder }.report(details);
    syntax.compare(details);
    let skips = both.map(|it| Some(it.skip_default_builders));
    details.switched("skip_default_builders", skips, Impact::CPP.when(loses_builder));
    generated_builder(lost_builder, details);
    builders.report_custom(details);
}

fn inference(both: Both<Op>, details: &mut Details) {
    // An op that infers without the interface does so only in its C++ builders.
    let [old, new] = both.map(|op| match (op.can_infer_type, op.inference.has_interface) {
        (false, _) => (0, "no"),
        (true, false) => (1, "only in C++"),
        (true, true) => (2, "yes"),
    });
    // A constructor takes result types that are inferred by keyword, and others by position.
    let has_results = both.iter().all(|it| !it.results.is_empty());
    let bindings = Impact::BINDINGS.when(has_results && (old.0 == 0 || new.0 < old.0));
    let code = (Impact::CPP | Impact::PATTERNS.unsure()).when(new.0 < old.0);
    details.changed("inference", "", [old.1, new.1], bindings | code);
}

fn hooks(both: Both<Op>, details: &mut Details) {
    let mut hook = |name, has: fn(&Op) -> Option<bool>, when_set| {
        details.switched(name, both.map(has), when_set)
    };
    hook("has_folder", |it| *it.has_folder, Impact::NONE);
    hook("has_verifier", |it| *it.has_verifier, Impact::ANY_IR.unsure());
    hook("has_region_verifier", |it| *it.has_region_verifier, Impact::ANY_IR.unsure());
    hook("has_canonicalizer", |it| *it.has_canonicalizer, Impact::NONE);
    hook("has_canonicalize_method", |it| *it.has_canonicalize_method, Impact::NONE);
    hook("has_custom_properties_printer", |it| *it.has_custom_properties_printer, Impact::NONE);
}

/// Effects change what passes do with an op, but no caller stops working.
fn effects(both: Both<Op>, parts: &Parts, details: &mut Details) {
    let [Some(old), Some(new)] = both.map(|it| it.effects.as_ref()) else { return };
    let name = |it: &Effect| match &it.on {
        Some(part) => format!("{} on {}", it.name, parts.new_name(&part.name)),
        None => it.name.clone(),
    };
    // Those of the op as a whole are told as its traits.
    let [was, is] = [old, new].map(|all| {
        let mut names = Vec::from_iter(all.iter().filter(|it| it.on.is_some()).map(name));
        names.order();
        names.join(", ")
    });
    details.changed("effects", "", [&was, &is], Impact::NONE);
    for (old, new) in pair(old, new, &[&name]).both {
        let has_parameters = old.parameters.is_some() && new.parameters.is_some();
        let [was, is] = [old, new].map(|it| {
            let parameters = it.parameters.as_ref().filter(|_| has_parameters).map_or("", text);
            let Effect { effect, resource, stage, range, .. } = it;
            format!("{effect} on {resource}({parameters}), stage {stage}, {range:?}")
        });
        details.changed_cpp("effect", &name(old), [&was, &is], Impact::NONE);
    }
}

fn enumeration(both: Both<Enum>, details: &mut Details) {
    let code = Impact::CPP | Impact::BINDINGS;
    // Only an enum that is stored as an integer shows its numbers in IR.
    let numbers = match *both[0].attribute_class {
        Some(Some(_)) => Impact::GENERIC_IR,
        _ => Impact::GENERIC_IR.unsure(),
    };
    let kinds = both.map(|it| if it.is_bit_enum { "flags" } else { "one case" });
    details.changed("kind", "", kinds, Impact::ANY_IR.when(both[0].is_bit_enum) | code);
    if let [Some(old), Some(new)] = both.map(|it| it.bit_width) {
        details.changed(
            "bit_width",
            "",
            [&old.to_string(), &new.to_string()],
            numbers | Impact::CPP.unsure(),
        );
    }
    if let [Some(Some(old)), Some(Some(new))] = both.map(|it| it.flag_syntax.as_ref()) {
        let [was, is] = [old, new].map(|it| format!("\"{}\"", it.separator));
        let impact = Impact::ANY_IR.when(old.separator.trim() != new.separator.trim());
        details.changed_cpp("separator", "", [&was, &is], impact);
        details.flag("is_quoted", [old, new].map(|it| Some(it.is_quoted)), [Impact::ANY_IR; 2]);
        details.switched(
            "prefers_groups",
            [old, new].map(|it| Some(it.prefers_groups)),
            Impact::NONE,
        );
    }
    if let [Some(old), Some(new)] = both.map(|it| it.attribute_class.as_ref()) {
        details.changed(
            "attribute_class",
            "",
            [text(old), text(new)],
            Impact::CPP.when(old.is_some()),
        );
    }
    if let ([Some(old), Some(new)], true) =
        (both.map(|it| it.functions.as_ref()), both[0].name == both[1].name)
    {
        old.iter()
            .zip(new)
            .for_each(|(old, new)| details.changed("function", "", [old, new], Impact::CPP));
    }
    let written = |case: &EnumCase| format!("{}, \"{}\"", case.value, case.text);
    let [old, new] = both.map(|it| &it.cases);
    let paired = pair(old, new, &[&|it| it.symbol.clone(), &|it| it.text.clone()]);
    for (old, new) in paired.both {
        let symbol = &old.symbol;
        details.changed("name", symbol, [symbol, &new.symbol], code | Impact::PATTERNS.unsure());
        details.changed_exactly("spelling", symbol, [&old.text, &new.text], Impact::ANY_IR);
        details.changed("value", symbol, [&old.value.to_string(), &new.value.to_string()], numbers);
    }
    for case in paired.removed {
        details.removed("case", &case.symbol, &written(case), Impact::ALL);
    }
    for case in paired.added {
        details.added("case", &case.symbol, &written(case), Impact::NONE);
    }
}
