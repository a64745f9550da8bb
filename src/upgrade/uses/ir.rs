//! Uses in IR: in `.mlir` files, in their `CHECK` lines, and in strings of any language.

use rustc_hash::FxHashSet;

use super::format::Format;
use super::narrowing::Refused;
use super::search::{Search, when};
use crate::diff::{Caller, Detail, Verdict};
use crate::document::{Attribute, Document, Enum, Op};
use crate::ods::one_line;
use crate::upgrade::comparison::{Changed, Thing};
use crate::upgrade::text::{Language, Statement, has_word};

pub(super) fn seek<'a>(search: &mut Search<'a>, it: Changed<'a>, documents: [&'a Document; 2]) {
    let (change, name) = (it.change, &it.change.name);
    if let Some(enumeration) = it.old.enumeration {
        return cases(search, it, enumeration, documents[0]);
    } else if it.old.op.is_none() && !name.starts_with(['!', '#']) {
        return;
    } else if it.is_gone() || change.successor.is_some() {
        search.gone(name, change.successor.as_deref());
        return each_statement(search, name, |_| Verdict::Breaks);
    }
    let Some(new) = it.new else { return };
    for detail in &change.details {
        match (detail.aspect, it.old.op.zip(new.op)) {
            ("format", _) => format(search, name, detail, [it.old, new]),
            (_, Some((old, new))) => of_op(search, detail, [old, new], documents),
            // No line gives anything to look at for a verifier that is new.
            _ if detail.part.is_none() && detail.impact.verdict() != Verdict::Breaks => {}
            (_, None) if detail.impact.verdict_for(Caller::Ir) != Verdict::Harmless => {
                search.cause(name, "its parameters change").details.push(detail.clone());
                // A `struct` has the names of parameters, and leaves out optional ones.
                let is_struct = format_of(it.old).is_some_and(|it| it.contains("struct"));
                let part = detail.part.as_deref().filter(|_| is_struct && detail.old.is_some());
                let is_lost = detail.aspect == "name" || detail.new.is_none();
                each_statement(search, name, move |statement| match part {
                    Some(part) if detail.aspect == "default" => {
                        when(!statement.has(part) && !statement.is_partial, Verdict::Unknown)
                    }
                    Some(part) if is_lost => when(statement.has(part), Verdict::Breaks),
                    Some(part) => when(statement.has(part), Verdict::Unknown),
                    None => Verdict::Unknown,
                });
            }
            _ => {}
        }
    }
}

/// A type or an attribute has two spellings, `#d.name<..>` and `#d<name ..>`.
fn each_statement<'a>(
    search: &mut Search<'a>,
    name: &str,
    judge: impl Fn(&Statement) -> Verdict + Sync + Clone + 'a,
) {
    let inside = name.starts_with(['!', '#']).then(|| name.replacen('.', "<", 1));
    for word in [name.to_owned()].into_iter().chain(inside) {
        let judge = judge.clone();
        search.seek(word, move |it| it.statement().map_or(Verdict::Harmless, |it| judge(&it)));
    }
}

fn format_of(thing: Thing<'_>) -> Option<&str> {
    let of_def = || thing.attr_or_type?.assembly_format.as_deref();
    thing.op.map_or_else(of_def, |op| op.assembly_format.as_deref())
}

fn format<'a>(search: &mut Search<'a>, name: &str, detail: &Detail, both: [Thing<'a>; 2]) {
    let verdict = detail.impact.verdict_for(Caller::Ir);
    if verdict == Verdict::Harmless {
        return;
    }
    search.cause(name, "its syntax changes").details.push(detail.clone());
    let formats = both.map(|it| Format::parse(format_of(it)?));
    each_statement(search, name, move |statement| match &formats {
        _ if statement.is_generic => Verdict::Harmless,
        [Some(old), Some(new)] => old.verdict_of_change(new, statement),
        _ => when(!statement.is_partial, verdict),
    });
}

fn of_op<'a>(
    search: &mut Search<'a>,
    detail: &'a Detail,
    [old, new]: [&'a Op; 2],
    documents: [&Document; 2],
) {
    let part = detail.part.as_deref().unwrap_or_default();
    let verdict = |it: &Statement| {
        detail.impact.verdict_for(if it.is_generic { Caller::GenericIr } else { Caller::Ir })
    };
    let hits_ir = [Caller::Ir, Caller::GenericIr].map(|it| detail.impact.verdict_for(it))
        != [Verdict::Harmless; 2];
    if detail.aspect == "attribute" && detail.old.is_none() {
        adopted(search, new, part, documents[0]);
    }
    match detail.aspect {
        "place" => moved(search, new, part, detail),
        "has_strict_properties" if new.has_strict_properties.unwrap_or_default() => {
            old.attributes.iter().for_each(|it| moved(search, new, &it.name, detail));
        }
        "prop-dict" => {
            search
                .cause(&old.name, "its properties are printed in another way")
                .details
                .push(detail.clone());
            let is_hit = |it: &Statement| it.is_check && !it.is_generic && it.has("<{");
            each_statement(search, &old.name, move |it| when(is_hit(it), Verdict::Breaks));
        }
        _ if !hits_ir => {}
        "attribute" | "presence" if detail.aspect == "presence" || detail.old.is_none() => {
            let Some(attribute) = new.attributes.iter().find(|it| it.name == part) else { return };
            search.cause(&old.name, format!("needs the attribute `{part}`"));
            let format = new.assembly_format.as_deref().and_then(Format::parse);
            // The change of a format is judged by itself.
            let is_in_format =
                detail.old.is_none() && format.as_ref().is_some_and(|it| it.has_variable(part));
            each_statement(search, &old.name, move |it| {
                let is_judged = it.is_partial || is_in_format && !it.is_generic;
                match shows(it, new, format.as_ref(), attribute) {
                    _ if is_judged => Verdict::Harmless,
                    Some(is_shown) => when(!is_shown, verdict(it)),
                    // A hand-written parser nearly always changes along with its op.
                    None => when(format.is_some(), Verdict::Unknown),
                }
            });
        }
        _ => match old.attributes.iter().find(|it| it.name == part) {
            Some(attribute) => changed_attribute(search, detail, [old, new], attribute),
            // Where the diff cannot tell either, no line gives anything to look at.
            None if detail.impact.verdict() != Verdict::Breaks => {}
            None => {
                let refused = Refused::by(part, [old, new], documents);
                let message = match (&refused, detail.aspect) {
                    (Some(it), _) => format!("no longer takes `{}`", it.0.join("` or `")),
                    (_, "constraint" | "accepts" | "condition") => {
                        "may refuse types that it took".to_owned()
                    }
                    _ => "its parts or traits change".to_owned(),
                };
                let cause = search.cause(&old.name, message);
                cause.details.extend(refused.is_none().then(|| detail.clone()));
                // Another operand or result may be the one that has the type.
                each_statement(search, &old.name, move |it| {
                    let is_hit = !it.is_partial && refused.as_ref().is_none_or(|ty| ty.is_in(it));
                    when(is_hit, verdict(it).min(Verdict::Unknown))
                });
            }
        },
    }
}

/// A new attribute may take over a discardable one, which had its name or that with the dialect's.
fn adopted<'a>(search: &mut Search<'a>, op: &'a Op, part: &'a str, old: &Document) {
    let format = op.assembly_format.as_deref().and_then(Format::parse);
    let is_spelled = format.as_ref().is_some_and(|it| it.has_variable(part));
    let is_strict = format.is_some() && op.has_strict_properties.unwrap_or_default();
    let subject = format!("`{part}` of {}", op.name);
    search.cause(&subject, "is now the op's own, and leaves `attr-dict`").hints = new_format(op);
    each_statement(search, &op.name, move |it| {
        let is_there = !it.is_generic && it.dictionaries_with(part).any(|it| !it);
        when(is_there && (is_strict || is_spelled && it.is_check), Verdict::Breaks)
    });
    let prefixed = format!("{}.{part}", op.dialect);
    if old.ops.iter().all(|it| it.name != prefixed) {
        search.cause(subject, format!("new, and may take the place of \"{prefixed}\""));
        search.seek(prefixed, |it| {
            let [before, after] = it.as_written();
            let is_whole = before.ends_with(['"', '\'']) && after.starts_with(['"', '\'']);
            when(
                is_whole && it.is_in_string() && it.text.language != Language::Ir,
                Verdict::Unknown,
            )
        });
    }
}

fn new_format(op: &Op) -> Vec<String> {
    let hint = |format| format!("the format of {} is now: {}", op.name, one_line(format));
    Vec::from_iter(op.assembly_format.as_deref().map(hint))
}

/// An attribute that has left a dictionary. A check of printed IR fails even if the text parses.
fn moved<'a>(search: &mut Search<'a>, op: &'a Op, part: &'a str, detail: &'a Detail) {
    let was_property = detail.old.as_deref() == Some("prop-dict");
    let is_refused =
        detail.impact.verdict_for(Caller::Ir) == Verdict::Breaks || detail.aspect != "place";
    let message = match (was_property, is_refused) {
        (true, _) => "can no longer stand in `prop-dict`",
        (false, true) => "can no longer stand in `attr-dict`",
        (false, false) => "is no longer printed in `attr-dict`",
    };
    search.cause(format!("`{part}` of {}", op.name), message).hints = new_format(op);
    each_statement(search, &op.name, move |it| {
        let is_there = !it.is_generic && it.dictionaries_with(part).any(|it| it == was_property);
        when(is_there && (is_refused || it.is_check), Verdict::Breaks)
    });
}

fn changed_attribute<'a>(
    search: &mut Search<'a>,
    detail: &'a Detail,
    [old, new]: [&'a Op; 2],
    attribute: &'a Attribute,
) {
    let name = &attribute.name;
    let subject = format!("`{name}` of {}", old.name);
    if matches!(detail.aspect, "name" | "attribute") {
        // In `attr-dict` the old key still parses and prints, as a discardable attribute.
        search.gone(&subject, detail.new.as_deref());
        each_statement(search, &old.name, move |it| {
            let mut places = it.dictionaries_with(name);
            when(places.any(|is_property| is_property || detail.aspect == "name"), Verdict::Breaks)
        });
        search.cause(subject, "no longer defined, so the op ignores it");
        return each_statement(search, &old.name, move |it| {
            when(it.dictionaries_with(name).next().is_some() && !it.is_check, Verdict::Unknown)
        });
    }
    let message = format!("its {} changes", detail.aspect.replace("accepts", "constraint"));
    search.cause(subject, message).details.push(detail.clone());
    let cases = |op: &'a Op| {
        let of_enum = op
            .attributes
            .iter()
            .find(|it| it.name == *name)
            .and_then(|it| it.constraint.r#enum.as_ref());
        FxHashSet::from_iter(of_enum.iter().flat_map(|it| &it.cases).map(|it| &it.text))
    };
    let has_lost_case = !cases(old).is_subset(&cases(new));
    let class = |op: &'a Op| {
        op.attributes.iter().find(|it| it.name == *name).map(|it| &it.constraint.cpp_type)
    };
    let (format, is_of_other_class) =
        (old.assembly_format.as_deref().and_then(Format::parse), class(old) != class(new));
    each_statement(search, &old.name, move |it| {
        let verdict =
            detail.impact.verdict_for(if it.is_generic { Caller::GenericIr } else { Caller::Ir });
        let is_key = it.dictionaries_with(name).next().is_some();
        match (detail.aspect, shows(it, old, format.as_ref(), attribute)) {
            ("default", shown) => {
                when(shown != Some(true) && !it.is_partial, verdict.min(Verdict::Unknown))
            }
            (_, Some(false)) => Verdict::Harmless,
            // A case that has gone is sought by itself.
            ("syntax", _) if has_lost_case => Verdict::Harmless,
            ("syntax", Some(true)) => verdict.min(has_old_syntax(it, attribute, detail)),
            (_, Some(true)) if is_of_other_class && is_key => verdict,
            _ => when(!it.is_partial, verdict.min(Verdict::Unknown)),
        }
    });
}

/// What tells the two syntaxes of an enum apart is whether its case follows a `<`.
fn has_old_syntax(statement: &Statement, attribute: &Attribute, detail: &Detail) -> Verdict {
    let [old, new] = [&detail.old, &detail.new]
        .map(|it| it.as_deref().unwrap_or_default().trim_end_matches('>'));
    let brackets = [old, new]
        .map(|it| it.matches('<').count() > usize::from(it.contains('#') && it.contains(' ')));
    let cases = attribute.constraint.r#enum.iter().flat_map(|it| &it.cases);
    let mut shown = cases.filter(|it| statement.has(&it.text)).peekable();
    match shown.peek() {
        Some(_) if brackets[0] != brackets[1] => {
            let has_bracket = shown.any(|it| statement.has(&format!("<{}", it.text)));
            when(has_bracket == brackets[0], Verdict::Breaks)
        }
        _ => Verdict::Unknown,
    }
}

/// Whether the statement gives this attribute, if that can be told.
fn shows(
    statement: &Statement,
    op: &Op,
    format: Option<&Format>,
    attribute: &Attribute,
) -> Option<bool> {
    let name = &attribute.name;
    let is_spelled =
        op.has_custom_assembly_format || format.is_some_and(|it| it.has_variable(name));
    match (&attribute.constraint.r#enum, format) {
        _ if statement.dictionaries_with(name).next().is_some() => Some(true),
        _ if statement.is_generic || !is_spelled => Some(false),
        (Some(it), _) => Some(it.cases.iter().any(|case| statement.has(&case.text))),
        (None, Some(format)) => format.shows(name, statement),
        // A hand-written parser nearly always introduces an optional attribute by its name.
        (None, None) => (attribute.optional && !statement.has(name)).then_some(false),
    }
}

/// A case that is gone or respelled hits the ops and the attribute that hold the enum.
fn cases<'a>(search: &mut Search<'a>, it: Changed<'a>, old: &'a Enum, document: &'a Document) {
    for detail in it.change.details.iter().filter(|it| matches!(it.aspect, "case" | "spelling")) {
        let Some(case) = old.cases.iter().find(|case| detail.part.as_ref() == Some(&case.symbol))
        else {
            continue;
        };
        if it
            .new
            .and_then(|it| it.enumeration)
            .is_some_and(|it| it.cases.iter().any(|it| it.text == case.text))
        {
            continue;
        }
        search.gone(format!("`{}` of {}", case.text, old.name), detail.new.as_deref());
        let holds = |it: &Attribute| {
            it.constraint.r#enum.as_ref().is_some_and(|it| it.cpp_type == old.cpp_type)
        };
        let ops = document
            .ops
            .iter()
            .filter(|op| op.attributes.iter().any(holds))
            .map(|it| it.name.clone());
        let defs = document
            .attributes
            .iter()
            .flatten()
            .filter(|it| it.r#enum.as_ref() == Some(&old.cpp_type));
        let defs = defs.filter_map(|it| Some(format!("#{}.{}", it.dialect, it.mnemonic.as_ref()?)));
        for name in ops.chain(defs) {
            let is_value =
                |text: &str| text.split('%').skip(1).any(|it| it.starts_with(&case.text));
            each_statement(search, &name, move |it| {
                when(has_word(it.text, &case.text) && !is_value(it.text), Verdict::Breaks)
            });
        }
    }
}
