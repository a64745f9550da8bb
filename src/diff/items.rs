//! How one dialect, op, type, attribute or enum differs from its former self.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::details::{Both, Details, Json, Renamed, pair, plain, texts, unqualified};
use super::{format, parts};

pub(super) fn compare(kind: &str, both: Both, type_defs: &FxHashSet<&str>, details: &mut Details) {
    let rooted = |key| texts(both, key).map(|name| name.trim_start_matches("::"));
    match kind {
        "dialect" => details.changed("namespace", "", rooted("cpp_namespace"), true),
        "enum" => return enumeration(both, details),
        _ => {
            details.changed("class", "", rooted("cpp_class"), true);
            let renamed = match kind {
                "op" => parts::of_op(both, type_defs, details),
                _ => parts::of_type_or_attribute(both, details),
            };
            inference(both, details);
            format::compare(both, &renamed, details);
            traits(both, details);
            builders(both, details);
            behaviour(both, &renamed, details);
        }
    }
    for key in ["summary", "description"] {
        details.changed(key, "", texts(both, key), false);
    }
}

fn inference(both: Both, details: &mut Details) {
    // An op that infers without the interface does so only in its C++ builders.
    let reach =
        |op: &Value| match (op.flag("can_infer_type"), op["inference"].flag("has_interface")) {
            (false, _) => (0, "no"),
            (true, false) => (1, "only in C++"),
            (true, true) => (2, "yes"),
        };
    let [old, new] = both.map(reach);
    details.changed("inference", "", [old.1, new.1], new.0 < old.0);
}

fn traits(both: Both, details: &mut Details) {
    let name = |it: &Value| {
        let name = plain(it.text("name"));
        let declared =
            name.strip_prefix("Declare").and_then(|it| it.split_once("InterfaceMethods<"));
        match declared {
            Some((_, rest)) => rest.split([',', '>']).next().unwrap_or_default().to_owned(),
            None => name,
        }
    };
    let cpp = |it: &Value| it.text("cpp_name").trim_start_matches("::").to_owned();
    let lists = both.map(|it| {
        let mut list = Vec::from_iter(it.list("traits"));
        let mut seen = FxHashSet::default();
        list.retain(|it| seen.insert(name(it)));
        list
    });
    let paired = pair(&lists[0], &lists[1], &[&|it| name(it)]);
    for (side, alone) in [paired.removed, paired.added].into_iter().enumerate() {
        let other = both[1 - side];
        for found in alone {
            let (cpp_name, through) = (cpp(found), found.text("through"));
            let is_interface = found["kind"] == "interface";
            let is_same = |it: &Value| !cpp_name.is_empty() && cpp(it) == cpp_name;
            let is_implied = |it: &Value| it.text("cpp").trim_start_matches("::") == cpp_name;
            let is_on_both = other.list("traits").iter().any(is_same)
                || other.list("cpp_traits").iter().any(is_implied);
            // Effects differ from def to def; any other trait is its C++ class. The interface
            // that inference implies is told as inference.
            let is_told =
                found["origin"] == "implied" && both.iter().any(|it| it.flag("can_infer_type"));
            if is_told || (is_on_both && !cpp_name.contains("Effect")) {
                continue;
            }
            let is_whole_list = found["origin"] == "list"
                && other.list("traits").iter().all(|it| it["through"] != through);
            let name = if is_whole_list { through.to_owned() } else { name(found) };
            if side == 1 {
                details.added("trait", "", &name, name.starts_with("AttrSized"));
            } else if is_interface && !is_on_both {
                details.0.retain(|it| it.aspect != "trait" || it.old.as_ref() != Some(&name));
                details.removed("trait", "", &name, true);
            } else if details.0.iter().all(|it| it.old.as_ref() != Some(&name)) {
                details.removed("trait", "", &name, false);
            }
        }
    }
}

fn builders(both: Both, details: &mut Details) {
    let types = |builder: &Value| -> Vec<String> {
        builder.list("parameters").iter().map(|it| unqualified(it.text("cpp_type"))).collect()
    };
    let required = |builder: &Value| {
        builder.list("parameters").iter().filter(|it| it["default"].is_null()).count()
    };
    let written = |builder: &Value| {
        let parameter = |it: &Value| {
            let ty = it.text("cpp_type").replace("::mlir::", "").replace("::llvm::", "");
            if it["default"].is_null() { ty } else { format!("{ty} = {}", it.text("default")) }
        };
        format!("({})", Vec::from_iter(builder.list("parameters").iter().map(parameter)).join(", "))
    };
    let [old, new] = both.map(|it| it.list("builders"));
    let paired = pair(old, new, &[&|it| format!("{:?} {}", types(it), required(it))]);
    for builder in paired.removed {
        let mut candidates = new.iter().chain(both[1].list("build_methods"));
        let is_served = candidates
            .any(|it| types(it).starts_with(&types(builder)) && required(it) <= required(builder));
        details.removed("builder", "", &written(builder), !is_served);
    }
    for builder in paired.added {
        details.added("builder", "", &written(builder), false);
    }
    switch(both, "skip_default_builders", details, true);
}

/// What only newer JSON tells.
fn behaviour(both: Both, renamed: &Renamed, details: &mut Details) {
    let hooks = [
        "has_folder",
        "has_verifier",
        "has_region_verifier",
        "has_canonicalizer",
        "has_canonicalize_method",
        "has_custom_properties_printer",
    ];
    hooks.into_iter().for_each(|key| switch(both, key, details, false));
    // Text with one of the op's own attributes in `attr-dict` no longer parses.
    let has_dict =
        |op: &Value| op["assembly_format"].is_string() && !op.list("attributes").is_empty();
    if both.iter().all(|it| has_dict(it)) {
        switch(both, "has_strict_properties", details, true);
    }
    if both.iter().all(|it| it["effects"].is_array()) {
        // Those of the op as a whole are told as its traits.
        let [old, new] = both.map(|op| {
            let on_parts = op.list("effects").iter().filter(|it| it["on"].is_object());
            let written = |it: &Value| {
                let part = it["on"].text("name");
                let part = renamed.iter().find(|(old, _)| old == part).map_or(part, |(_, new)| new);
                format!("{} on {part}", it.text("name"))
            };
            let mut effects = Vec::from_iter(on_parts.map(written));
            effects.sort();
            effects.join(", ")
        });
        details.changed("effects", "", [&old, &new], false);
    }
}

fn switch(both: Both, key: &'static str, details: &mut Details, breaks_when_set: bool) {
    if let [Some(old), Some(new)] = both.map(|it| it[key].as_bool()) {
        let words = [old, new].map(|is_set| if is_set { "yes" } else { "no" });
        details.changed(key, "", words, new && breaks_when_set);
    }
}

fn enumeration(both: Both, details: &mut Details) {
    let kinds = both.map(|it| if it.flag("is_bit_enum") { "flags" } else { "one case" });
    details.changed("kind", "", kinds, true);
    if let [Some(old), Some(new)] = both.map(|it| it["bit_width"].as_u64()) {
        details.changed("bit_width", "", [&old.to_string(), &new.to_string()], true);
    }
    let written = |case: &Value| format!("{}, \"{}\"", case["value"], case.text("text"));
    let [old, new] = both.map(|it| it.list("cases"));
    let keys: [&dyn Fn(&Value) -> String; _] =
        [&|it| it.text("symbol").to_owned(), &|it| it.text("text").to_owned()];
    let paired = pair(old, new, &keys);
    for (old, new) in paired.both {
        let symbol = old.text("symbol");
        details.changed("name", symbol, texts([old, new], "symbol"), true);
        details.changed("spelling", symbol, texts([old, new], "text"), true);
        details.changed(
            "value",
            symbol,
            [&old["value"].to_string(), &new["value"].to_string()],
            true,
        );
    }
    for case in paired.removed {
        details.removed("case", case.text("symbol"), &written(case), true);
    }
    for case in paired.added {
        details.added("case", case.text("symbol"), &written(case), false);
    }
}
