//! Compares two versions of a pass, for pipelines and for C++. A pipeline counts as IR text.

use rustc_hash::FxHashMap;

use super::Impact;
use super::details::{Both, Details, pair, text, unrooted};
use super::successor::{agreement, likeness};
use crate::document::{OptionValue, Pass, PassOption};
use crate::ods::text::cpp_reader::type_key;
use crate::order::Order;

pub(super) fn compare(both: Both<Pass>, details: &mut Details) {
    // The struct of options, the macros and the functions that register it are named after the def.
    details.changed("C++ name", "", both.map(|it| &*it.def), Impact::CPP);
    anchor(both, details);
    constructor(both, details);
    options(both, details);
    let statistics = pair(&both[0].statistics, &both[1].statistics, &[&|it| it.name.clone()]);
    for it in statistics.removed {
        details.removed("statistic", "", &it.name, Impact::NONE);
    }
    for it in statistics.added {
        details.added("statistic", "", &it.name, Impact::NONE);
    }
    details.changed("summary", "", both.map(|it| &*it.summary), Impact::NONE);
    details.changed("description", "", both.map(|it| &*it.description), Impact::NONE);
}

/// Whether two C++ names differ only in the outer namespaces that one of them spells out.
fn is_same_name(names: [&str; 2]) -> bool {
    let [one, other] = names.map(|name| unrooted(name.trim()));
    // MLIR's own `ModuleOp` is not that of a dialect.
    let ends_with = |long: &str, short: &str| match long.strip_suffix(short) {
        Some("" | "mlir::") => true,
        Some(outer) => outer.ends_with("::") && short != "ModuleOp",
        None => false,
    };
    ends_with(one, other) || ends_with(other, one)
}

fn anchor(both: Both<Pass>, details: &mut Details) {
    let [Some(old), Some(new)] = both.map(|it| it.anchor.as_ref().map(text)) else { return };
    let bases = both.map(|it| type_key(it.base_class.split('<').next().unwrap_or_default()));
    let impact = Impact::IR | Impact::CPP;
    if !is_same_name([old, new]) {
        // A pass that may run on more ops is no longer nested by itself, and gets another class.
        let may_be_wider = new.is_empty() || bases[1] == "InterfacePass" && !old.is_empty();
        let anchors = [old, new].map(|it| if it.is_empty() { "any op" } else { unrooted(it) });
        details.changed("anchor", "", anchors, if may_be_wider { impact.unsure() } else { impact });
    } else if bases[0] != bases[1] {
        details.changed("base", "", both.map(|it| &*it.base_class), Impact::CPP.unsure());
    }
}

fn constructor(both: Both<Pass>, details: &mut Details) {
    let calls = both.map(|it| match &it.constructor {
        Some(call) => call.clone(),
        None if it.options.is_empty() => format!("create{}() (generated)", it.def),
        None => format!("create{0}([{0}Options]) (generated)", it.def),
    });
    let [old, new] = calls.each_ref().map(|it| it.split_once('(').unwrap_or((it, "")));
    let impact = match both.map(|it| it.constructor.is_some()) {
        _ if !is_same_name([old.0, new.0]) => Impact::CPP,
        [false, false] => return,
        [true, true] if type_key(old.1) == type_key(new.1) => return,
        [false, true] if both[0].options.is_empty() && new.1.trim() == ")" => Impact::NONE,
        // Only a header tells what the hand-written function takes.
        _ => Impact::CPP.unsure(),
    };
    details.changed("constructor", "", [&calls[0], &calls[1]], impact);
}

fn options(both: Both<Pass>, details: &mut Details) {
    let [old, new] = both.map(|it| Vec::from_iter(it.options.iter().enumerate()));
    let paired = pair(&old, &new, &[&|it| it.1.name.clone(), &|it| it.1.cpp_name.clone()]);
    let mut paired = paired.with_renames(|(_, old), (_, new)| {
        let by_type = if type_key(&old.cpp_type) == type_key(&new.cpp_type) { 0.0 } else { -0.1 };
        likeness(&old.name, &new.name) + by_type + agreement(&old.description, &new.description)
    });
    paired.both.order_by_key(|(old, _)| old.0);
    for (old, new) in &paired.both {
        option([old.1, new.1], details);
    }
    for (_, old) in paired.removed {
        details.removed("option", &old.name, &written(old), Impact::IR | Impact::CPP);
    }
    // C++ fills the struct of options by position, as in `createPass({1, true})`.
    let last = paired.both.iter().map(|(_, new)| new.0).max();
    for &(at, new) in paired.added {
        let is_inserted = Some(at) < last;
        let place = if is_inserted { ", ahead of older ones" } else { "" };
        details.added("option", &new.name, &(written(new) + place), Impact::CPP.when(is_inserted));
    }
    if !paired.both.is_sorted_by_key(|(_, new)| new.0) {
        let order = |all: &[(&(usize, &PassOption), _)]| {
            Vec::from_iter(all.iter().map(|(old, _)| &*old.1.name)).join(", ")
        };
        let before = order(&paired.both);
        paired.both.order_by_key(|(_, new)| new.0);
        details.changed("option order", "", [&before, &order(&paired.both)], Impact::CPP);
    }
}

fn written_type(option: &PassOption) -> String {
    format!("{}{}", if option.is_list { "list of " } else { "" }, option.cpp_type)
}

fn written(option: &PassOption) -> String {
    option.default.iter().fold(written_type(option), |ty, default| format!("{ty} = {default}"))
}

fn option(both: Both<PassOption>, details: &mut Details) {
    let ([old, new], name) = (both, &both[0].name);
    details.changed("name", name, [name, &new.name], Impact::IR);
    details.changed("C++ name", name, both.map(|it| &*it.cpp_name), Impact::CPP);
    let [from, to] = both.map(|it| type_key(&it.cpp_type));
    let values = both.map(|it| it.values.as_ref().map(Option::as_deref));
    if from != to || old.is_list != new.is_list {
        let takes_all =
            from == to || to == "string" || values.iter().all(|it| it.flatten().is_some());
        let pipelines =
            Impact::IR.when(old.is_list && !new.is_list) | Impact::IR.unsure().when(!takes_all);
        let types = both.map(written_type);
        details.changed("type", name, [&types[0], &types[1]], Impact::CPP | pipelines);
    }
    let defaults = both.map(|it| text(&it.default));
    if default_key(defaults[0]) != default_key(defaults[1]) {
        details.changed("default", name, defaults, Impact::IR | Impact::CPP);
    }
    match values {
        [Some(Some(old)), Some(Some(new))] => listed_values(name, [old, new], details),
        [Some(old), Some(new)] if from == to => {
            let words = |all: Option<&[OptionValue]>| match all {
                Some(all) => Vec::from_iter(all.iter().map(|it| &*it.name)).join(", "),
                None => "written in C++".to_owned(),
            };
            details.changed("values", name, [&words(old), &words(new)], Impact::IR.unsure());
        }
        _ => {}
    }
    details.changed("description", name, both.map(|it| &*it.description), Impact::NONE);
}

/// An option without a default is zero or empty.
fn default_key(cpp: &str) -> String {
    let key = type_key(cpp);
    let is_zero = ["false", "0", "0 . 0", "\"\"", "{ }", "string ( )"].contains(&&*key);
    if is_zero { String::new() } else { key }
}

fn listed_values(option: &str, [old, new]: [&[OptionValue]; 2], details: &mut Details) {
    let enumerator = |it: &OptionValue| it.cpp.rsplit("::").next().unwrap_or_default().to_owned();
    let paired = pair(old, new, &[&|it| it.name.clone(), &enumerator]);
    let words = FxHashMap::from_iter(new.iter().map(|it| (enumerator(it), &it.name)));
    for (old, new) in paired.both {
        details.changed("value", option, [&old.name, &new.name], Impact::IR);
        if enumerator(old) != enumerator(new) {
            // The word now means what another did, or only its enumerator has a new name.
            let impact =
                if words.contains_key(&enumerator(old)) { Impact::IR } else { Impact::CPP };
            let [old, new] = [old, new].map(|it| format!("{} = {}", it.name, it.cpp));
            details.changed("value", option, [&old, &new], impact);
        }
    }
    for it in paired.removed {
        details.removed("value", option, &it.name, Impact::IR);
    }
    for it in paired.added {
        details.added("value", option, &it.name, Impact::NONE);
    }
}
