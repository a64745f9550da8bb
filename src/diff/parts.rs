//! The arguments, results, regions and successors of an op, and the parameters of a type.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::details::{Both, Details, Json, Paired, Renamed, pair, plain, texts, unqualified};

struct Part<'a> {
    kind: &'static str,
    /// Its name, or `#` and its index among those of its kind.
    label: String,
    index: usize,
    /// Its place among all arguments, or else its index.
    position: usize,
    json: &'a Value,
    /// Whether its constraint is a `TypeDef`, and so takes the types of one class.
    is_of_one_class: bool,
    /// What it shares with its counterpart on the other side, if it has one.
    identity: String,
}

pub(super) fn of_op<'a>(
    both: Both<'a>,
    type_defs: &FxHashSet<&str>,
    details: &mut Details,
) -> Renamed {
    let marked = |mut parts: Vec<Part<'a>>| {
        parts.iter_mut().for_each(|it| it.is_of_one_class = type_defs.contains(&*it.constraint()));
        parts
    };
    // With segments, IR in the generic form gives a size even for an operand that is not there.
    let has = |name| both[1].list("traits").iter().any(|it| it["def"] == name);
    let mut renamed = compare(
        "argument order",
        both.map(arguments).map(marked),
        has("AttrSizedOperandSegments"),
        details,
    );
    for (order, kind, list, has_segments) in [
        ("result order", "result", "results", has("AttrSizedResultSegments")),
        ("region order", "region", "regions", false),
        ("successor order", "successor", "successors", false),
    ] {
        renamed.extend(compare(
            order,
            both.map(|op| marked(parts(op, kind, list))),
            has_segments,
            details,
        ));
    }
    renamed
}

pub(super) fn of_type_or_attribute(both: Both, details: &mut Details) -> Renamed {
    compare("parameter order", both.map(|it| parts(it, "parameter", "parameters")), false, details)
}

fn parts<'a>(owner: &'a Value, kind: &'static str, list: &str) -> Vec<Part<'a>> {
    let part = |(index, json): (usize, &'a Value)| {
        let name = Some(json.text("name")).filter(|name| !name.is_empty());
        let label = name.map_or_else(|| format!("#{index}"), str::to_owned);
        Part {
            kind,
            label,
            index,
            position: index,
            json,
            is_of_one_class: false,
            identity: String::new(),
        }
    };
    owner.list(list).iter().enumerate().map(part).collect()
}

/// Derived attributes come last.
fn arguments(op: &Value) -> Vec<Part<'_>> {
    let kinds = [("operand", "operands"), ("attribute", "attributes"), ("property", "properties")];
    let mut all = Vec::from_iter(kinds.into_iter().flat_map(|(kind, list)| parts(op, kind, list)));
    for part in &mut all {
        let is_it = |it: &Value| it["kind"] == part.kind && it["index"] == part.index;
        part.position = op.list("arguments").iter().position(is_it).unwrap_or(usize::MAX);
    }
    all.sort_by_key(|part| part.position);
    all
}

fn compare(
    order: &'static str,
    [mut old, mut new]: [Vec<Part>; 2],
    has_segments: bool,
    details: &mut Details,
) -> Renamed {
    identify(&mut old, &mut new);
    let Paired { both, removed, added } = pair(&old, &new, &[&|it| it.identity.clone()]);

    for part in removed {
        details.removed(part.kind, &part.label, &part.written(), true);
    }
    for part in added {
        let is_later = |(_, it): &(&Part, &Part)| it.kind == part.kind && it.index > part.index;
        let displaces = !part.is_keyed() && (has_segments || both.iter().any(is_later));
        details.added(part.kind, &part.label, &part.written(), part.is_required() || displaces);
    }
    let mut ordered = both.clone();
    ordered.retain(|(old, new)| !old.json.flag("derived") && !new.json.flag("derived"));
    let labels = |pairs: &[(&Part, &Part)]| {
        Vec::from_iter(pairs.iter().map(|(_, new)| new.label.as_str())).join(", ")
    };
    let before = labels(&ordered);
    ordered.sort_by_key(|(_, new)| new.position);
    details.changed(order, "", [&before, &labels(&ordered)], true);

    both.iter().for_each(|(old, new)| compare_part(old, new, details));
    let renamed = both.iter().filter(|(old, new)| old.label != new.label);
    renamed.map(|(old, new)| (old.label.clone(), new.label.clone())).collect()
}

/// Finds counterparts by their name, then by a like name, then by their place between those.
fn identify<'a>(old: &mut [Part<'a>], new: &mut [Part<'a>]) {
    const LEAST_LIKENESS: f64 = 0.6;
    let mut candidates = Vec::new();
    for (one, was) in old.iter().enumerate() {
        for (other, is) in new.iter().enumerate() {
            let is_named = |it: &Part| !it.json.text("name").is_empty();
            if was.label == is.label && (is_named(was) || was.kind == is.kind) {
                candidates.push((2.0, one, other));
            } else if was.kind == is.kind
                && [was, is].into_iter().all(is_named)
                && let likeness @ LEAST_LIKENESS.. = strsim::sorensen_dice(&was.label, &is.label)
                && was.written() == is.written()
            {
                candidates.push((likeness, one, other));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, one, other) in candidates {
        if old[one].identity.is_empty() && new[other].identity.is_empty() {
            old[one].identity = one.to_string();
            new[other].identity = one.to_string();
        }
    }
    for parts in [old, new] {
        let place = |part: &Part| {
            let kin = Vec::from_iter(parts.iter().filter(|it| it.kind == part.kind));
            let (before, after) = kin.split_at(kin.iter().position(|it| it.index == part.index)?);
            let is_known = |(_, it): &(usize, &&Part)| !it.identity.is_empty();
            let neighbours = [
                before.iter().rev().enumerate().find(is_known).ok_or(before.len()),
                after.iter().enumerate().find(is_known).ok_or(after.len()),
            ];
            let neighbours = neighbours.map(|it| it.map(|(distance, it)| (distance, &it.identity)));
            // IR knows an attribute by its name, so its place alone says little.
            let likeness = if part.is_keyed() { part.constraint() } else { String::new() };
            Some(format!("{} {neighbours:?} {} {likeness}", part.kind, part.json["arity"]))
        };
        let unknown = parts.iter().map(|it| it.identity.is_empty().then(|| place(it)).flatten());
        let places = Vec::from_iter(unknown);
        for (part, place) in parts.iter_mut().zip(places) {
            part.identity.extend(place);
        }
    }
}

fn compare_part(old: &Part, new: &Part, details: &mut Details) {
    let (label, both) = (old.label.as_str(), [old.json, new.json]);
    details.changed("name", label, texts(both, "name"), !old.json.text("name").is_empty());
    if old.kind != new.kind {
        let [old, new] = [old, new].map(|it| format!("{} {}", it.kind, it.written()));
        return details.changed("kind", label, [&old, &new], true);
    }
    details.changed("arity", label, texts(both, "arity"), true);
    if both.iter().all(|it| it["arity"].is_null()) {
        let breaking = new.is_required() || new.json.flag("derived");
        details.changed("presence", label, [old.presence(), new.presence()], breaking);
    }
    if old.presence() == new.presence() {
        let defaults = [old.default(), new.default()];
        details.changed_cpp("default", label, defaults, !defaults[0].is_empty());
    }
    if old.kind == "parameter" {
        return details.changed_cpp("type", label, texts(both, "cpp_type"), true);
    }
    let breaking = rejects_more(old, new);
    let names = [old.constraint(), new.constraint()];
    if names[0] == names[1] {
        details.changed("accepts", label, [old.summary(), new.summary()], breaking);
    } else {
        details.changed("constraint", label, [&names[0], &names[1]], breaking);
    }
    if old.is_keyed() && !breaking {
        let constraints = both.map(|it| &it["constraint"]);
        let enums = constraints.map(|it| it["enum"].text("name"));
        if enums.iter().all(|name| !name.is_empty()) {
            details.changed("enum", label, enums, true);
        }
    }
}

/// Whether the new constraint is sure to refuse something that the old one took. Predicates are
/// C++, so only plain cases can be told.
fn rejects_more(old: &Part, new: &Part) -> bool {
    let constraints = [old, new].map(|it| &it.json["constraint"]);
    if old.is_keyed() {
        let [was, is] = texts(constraints, "cpp_type").map(unqualified);
        let is_other_integer = was == "IntegerAttr"
            && [old, new].iter().all(|it| it.integer().is_some())
            && old.integer() != new.integer();
        if (was != is && is != "Attribute") || is_other_integer {
            return true;
        }
    } else {
        let [was, is] = texts(constraints, "builder_call").map(unqualified);
        let classes = texts(constraints, "cpp_type").map(unqualified);
        let is_other =
            (!is.is_empty() && was != is) || (new.is_of_one_class && classes[0] != classes[1]);
        if is_other && old.summary() != new.summary() {
            return true;
        }
    }
    let is_any = |it: &Part| {
        matches!(&*it.constraint(), "AnyType" | "AnyAttr" | "AnyRegion" | "AnySuccessor")
    };
    let [was, is] = [old, new].map(|it| BTreeSet::from_iter(it.summary().split(" or ")));
    let is_confined = old.is_keyed() && new.summary().starts_with(&format!("{} wh", old.summary()));
    (is_any(old) && !is_any(new) && was != is) || (is.is_subset(&was) && was != is) || is_confined
}

impl Part<'_> {
    fn is_keyed(&self) -> bool {
        matches!(self.kind, "attribute" | "property")
    }

    /// A variadic part may be empty, but constructors demand the empty list.
    fn is_required(&self) -> bool {
        self.presence() == "required" && self.json["arity"] != "optional"
    }

    fn presence(&self) -> &'static str {
        match () {
            () if self.json.flag("derived") => "derived",
            () if self.json.flag("optional") || self.json.flag("has_default") => "optional",
            () if !self.default().is_empty() => "optional",
            () => "required",
        }
    }

    fn default(&self) -> &str {
        if self.kind == "parameter" { self.json } else { &self.json["constraint"] }.text("default")
    }

    /// Without what says only whether, or how often, the part is there.
    fn constraint(&self) -> String {
        let constraint = &self.json["constraint"];
        let name = plain(constraint.text("name"));
        match self.kind {
            "parameter" => plain(self.json.text("cpp_type")),
            _ if self.is_keyed() => {
                // `base` would drop a `ConfinedAttr` too.
                let inner = unwrapped(&name, &["OptionalAttr<", "OptionalProp<"]);
                let is_defaulted = inner.starts_with("DefaultValued");
                if is_defaulted { plain(constraint.text("base")) } else { inner.to_owned() }
            }
            _ => unwrapped(
                &name,
                &["Variadic<", "Optional<", "VariadicRegion<", "VariadicSuccessor<"],
            )
            .to_owned(),
        }
    }

    fn summary(&self) -> &str {
        self.json["constraint"].text("summary").trim_start_matches("variadic of ")
    }

    /// Such as `32-bit signless`, for an attribute that holds one integer type.
    fn integer(&self) -> Option<&str> {
        let (ty, _) = self.summary().split_once(" attribute")?;
        (ty == "index" || ty.contains("-bit ")).then_some(ty)
    }

    fn written(&self) -> String {
        let how = match self.json.text("arity") {
            "" | "single" => self.presence(),
            arity => arity,
        };
        format!("{}, {how}", self.constraint())
    }
}

fn unwrapped<'a>(name: &'a str, wrappers: &[&str]) -> &'a str {
    let inner = wrappers.iter().find_map(|wrapper| name.strip_prefix(wrapper)?.strip_suffix('>'));
    inner.unwrap_or(name)
}
