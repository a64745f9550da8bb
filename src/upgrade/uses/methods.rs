//! C++ that calls or defines a method: an accessor, a hand-written one, or that of an interface.

use std::sync::OnceLock;

use super::search::{Search, is_cpp, when};
use crate::diff::{Caller, Detail, Verdict};
use crate::ods::text::naming::upper_camel;
use crate::upgrade::comparison::{Changed, Thing};
use crate::upgrade::report::Kind;
use crate::upgrade::text::{Meaning, Mention, arguments, has_word, last_word, short_name, words};

/// Every op has these, whatever its parts are called.
const OF_EVERY_OP: [&str; 8] =
    ["Operand", "Operands", "Result", "Results", "Region", "Regions", "Successor", "Successors"];

pub(super) fn seek<'a>(search: &mut Search<'a>, it: Changed<'a>) {
    let details = it
        .change
        .details
        .iter()
        .filter(|it| it.impact.verdict_for(Caller::Cpp) != Verdict::Harmless);
    for detail in details.filter(|_| it.old.enumeration.is_none()) {
        let Some(part) = detail.part.as_deref() else { continue };
        match (detail.aspect, &detail.old, &detail.new) {
            ("required method", None, _) => required(search, it.old, part, detail),
            ("definition", Some(_), None) => {
                let class = short_name(it.old.cpp_class);
                search.cause(
                    format!("{class}::{part}"),
                    "is no longer declared, so its definition must go or be asked for",
                );
                search.seek(part, move |it| {
                    when(
                        is_cpp(it) && it.is_declared() && short_name(it.qualifier().0) == class,
                        Verdict::Breaks,
                    )
                });
            }
            ("definition", ..) | (_, None, _) => {}
            ("signature" | "implemented signature", Some(old), Some(new)) => {
                respelled(search, it.old, part, [old, new], detail);
            }
            ("method", Some(old), None) => {
                gone(search, it.old, part, Signature::parse(old), detail)
            }
            ("name", ..) if !has_part(it.old, part) => gone(search, it.old, part, None, detail),
            _ if has_part(it.old, part) => accessors(search, it.old, part, detail),
            _ => {}
        }
    }
}

fn has_part(thing: Thing, name: &str) -> bool {
    let of_op = thing.op.is_some_and(|op| {
        let blocks = op.regions.iter().chain(&op.successors).map(|it| &it.name);
        let values =
            op.arguments.iter().map(|it| &it.name).chain(op.results.iter().map(|it| &it.name));
        values.chain(blocks).any(|it| it == name)
    });
    of_op || thing.attr_or_type.is_some_and(|it| it.parameters.iter().any(|it| it.name == name))
}

/// How sure it is that a call is one of this class's method.
fn is_call_on(mention: &Mention, class: &str, meaning: &Meaning) -> Verdict {
    if !is_cpp(mention) || mention.arguments().is_none() || mention.is_declared() {
        return Verdict::Harmless;
    }
    let names_class = |code| mention.others_in(code, class).any(|it| it.means(meaning));
    match mention.object() {
        None => when(names_class(mention.qualifier().0), Verdict::Breaks),
        Some(object) if names_class(object) => Verdict::Breaks,
        Some(object) => {
            let is_untold = object.is_empty() || has_word(object, "auto") && !object.contains('<');
            let function = mention.before().rsplit("\n}").next().unwrap_or_default();
            when(is_untold && names_class(function), Verdict::Unknown)
        }
    }
}

fn accessors<'a>(search: &mut Search<'a>, thing: Thing<'a>, part: &str, detail: &Detail) {
    let (class, name) = (short_name(thing.cpp_class), upper_camel(part));
    let is_lost = detail.aspect == "name" || detail.new.is_none();
    if thing.op.is_some() && OF_EVERY_OP.contains(&name.as_str()) {
        return;
    }
    let subject = format!("{class}::get{name}");
    match is_lost {
        true => search.gone(
            subject,
            detail.new.as_ref().map(|it| format!("get{}", upper_camel(it))).as_deref(),
        ),
        false => search.cause(subject, "gives another type").details.push(detail.clone()),
    }
    for [verb, suffix] in
        [["get", ""], ["set", ""], ["get", "Attr"], ["set", "Attr"], ["get", "Mutable"]]
    {
        let meaning = search.meaning(thing.cpp_class);
        search.seek(format!("{verb}{name}{suffix}"), move |it| {
            match is_call_on(it, class, &meaning) {
                verdict if is_lost => verdict,
                verdict => when(verdict == Verdict::Breaks, Verdict::Unknown),
            }
        });
    }
}

/// A declaration, as a diff writes it.
#[derive(Clone)]
struct Signature<'s> {
    /// The words of the result's type, and then of each parameter's.
    types: Vec<Vec<&'s str>>,
    required: usize,
}

impl<'s> Signature<'s> {
    fn parse(written: &'s str) -> Option<Self> {
        // The parameters are the parentheses that close last.
        let mut opening = written.match_indices('(').map(|(at, _)| written.split_at(at));
        let (head, parameters) = opening.find_map(|(head, rest)| match arguments(rest)? {
            (parameters, "") => Some((head, parameters)),
            _ => None,
        })?;
        let type_of = |declaration: &'s str| {
            let declaration = declaration.split('=').next().unwrap_or_default().trim_end();
            let mut all =
                Vec::from_iter(words(declaration).filter(|it| !matches!(*it, "static" | "std")));
            all.truncate(
                all.len().saturating_sub(usize::from(
                    all.len() > 1 && !last_word(declaration).is_empty(),
                )),
            );
            all
        };
        let required = parameters.iter().filter(|it| !it.contains('=')).count();
        Some(Signature {
            types: [head].into_iter().chain(parameters).map(type_of).collect(),
            required,
        })
    }

    fn takes(&self, count: usize) -> bool {
        (self.required..self.types.len()).contains(&count)
    }

    /// Whether a definition has these parameters, as far as the classes that they name tell.
    fn is_spelled_in(&self, parameters: &[&str]) -> bool {
        let has_classes = |(ty, written): (&Vec<&str>, &&str)| {
            ty.iter()
                .rfind(|it| it.starts_with(char::is_uppercase))
                .is_none_or(|it| has_word(written, it))
        };
        parameters.len() + 1 == self.types.len()
            && self.types[1..].iter().zip(parameters).all(has_classes)
    }
}

/// How sure it is that a definition is one of the method of this interface.
fn is_definition_for(mention: &Mention, interface: &str, implementers: &[&str]) -> Verdict {
    match short_name(mention.qualifier().0) {
        _ if !is_cpp(mention) || !mention.is_declared() => Verdict::Harmless,
        class if implementers.contains(&class) => Verdict::Breaks,
        _ => when(mention.text.has_word(interface), Verdict::Breaks),
    }
}

/// The project's ops, types and attributes that have this interface.
pub(super) fn implementers<'a>(search: &Search<'a>, interface: Thing) -> Vec<Thing<'a>> {
    search.setting.ours.iter().copied().filter(|it| it.implements(interface.cpp_class)).collect()
}

fn implementer_names<'a>(search: &Search<'a>, interface: Thing) -> Vec<&'a str> {
    implementers(search, interface).iter().map(|it| short_name(it.cpp_class)).collect()
}

fn is_interface(thing: Thing) -> bool {
    thing.op.is_none() && thing.attr_or_type.is_none()
}

fn gone<'a>(
    search: &mut Search<'a>,
    thing: Thing<'a>,
    name: &'a str,
    old: Option<Signature<'a>>,
    detail: &Detail,
) {
    let (class, implementers) = (short_name(thing.cpp_class), implementer_names(search, thing));
    search.gone(format!("{class}::{name}"), detail.new.as_deref());
    let (new, is_unique) = (&search.setting.trees[1], OnceLock::new());
    let (meaning, at_most) =
        (search.meaning(thing.cpp_class), detail.impact.verdict_for(Caller::Cpp));
    search.seek(name, move |it| {
        let Some(given) =
            it.arguments().filter(|given| old.as_ref().is_none_or(|old| old.takes(given.len())))
        else {
            return Verdict::Harmless;
        };
        let is_defined =
            is_interface(thing) && old.as_ref().is_none_or(|old| old.is_spelled_in(&given));
        // A name that all of MLIR has lost is suspect on any object.
        let is_suspect = is_interface(thing)
            && is_cpp(it)
            && it.object().is_some()
            && *is_unique.get_or_init(|| new.files_with(name) == 0);
        let verdicts = [
            is_call_on(it, class, &meaning),
            when(is_defined, is_definition_for(it, class, &implementers)),
            when(is_suspect, Verdict::Unknown),
        ];
        verdicts.into_iter().fold(Verdict::Harmless, Verdict::max).min(at_most)
    });
}

fn respelled<'a>(
    search: &mut Search<'a>,
    thing: Thing<'a>,
    name: &'a str,
    both: [&'a str; 2],
    detail: &'a Detail,
) {
    let [Some(old), Some(new)] = both.map(Signature::parse) else { return };
    let (class, implementers) = (short_name(thing.cpp_class), implementer_names(search, thing));
    let subject = format!("{class}::{name}");
    let only_in = |one: &Signature<'a>, other: &Signature<'a>| {
        let all = one
            .types
            .iter()
            .enumerate()
            .flat_map(|(at, ty)| ty.iter().map(move |&word| (at, word)));
        Vec::from_iter(
            all.filter(|(at, word)| other.types.get(*at).is_none_or(|it| !it.contains(word))),
        )
    };
    let (lost, gained) = (only_in(&old, &new), only_in(&new, &old));
    let is_as_long = old.types.len() == new.types.len();
    if let (&[(_, lost)], &[(_, gained)], true) =
        (&lost[..], &gained[..], is_as_long && search.kind == Kind::Mlir)
        && search.setting.trees[1].files_with(lost) == 0
    {
        return replaced_type(search, thing, [name, lost, gained]);
    }
    search.cause(subject, "its signature changes").details.push(detail.clone());
    let (meaning, calls) =
        (search.meaning(thing.cpp_class), detail.impact.verdict_for(Caller::Cpp));
    search.seek(name, move |it| {
        let Some(given) = it.arguments() else { return Verdict::Harmless };
        if !it.is_declared() {
            let is_refused = old.takes(given.len()) && !new.takes(given.len());
            return when(is_refused, is_call_on(it, class, &meaning).min(calls));
        }
        let result = it.qualifier().1.rsplit([';', '{', '}']).next().unwrap_or_default();
        let has = |&(at, word): &(usize, &str)| {
            has_word(given.get(at.wrapping_sub(1)).unwrap_or(&result), word)
        };
        let is_stale =
            !is_as_long || lost.iter().any(has) || lost.is_empty() && !gained.iter().all(has);
        when(
            is_interface(thing) && is_stale && old.is_spelled_in(&given),
            is_definition_for(it, class, &implementers),
        )
    });
}

/// A class that MLIR's `.td` files no longer name at all. Helpers pass it on, so it is sought
/// everywhere, and the headers tell whether it is still there.
fn replaced_type<'a>(
    search: &mut Search<'a>,
    thing: Thing<'a>,
    [method, lost, gained]: [&'a str; 3],
) {
    let subject = format!("{}::{method}", short_name(thing.cpp_class));
    search.cause(subject, format!("`{gained}` takes the place of `{lost}` in the signature"));
    let ([old, new], elsewhere) = (search.setting.trees, OnceLock::new());
    search.seek(lost, move |it| {
        let function = it.before().rsplit_once('(').map(|(head, _)| last_word(head.trim_end()));
        let file = old.relative(&thing.location.file);
        let by_headers = || match [old, new].map(|tree| tree.declares(file, lost)) {
            [_, Some(true)] => Verdict::Harmless,
            [Some(true), Some(false)] => Verdict::Breaks,
            _ => Verdict::Unknown,
        };
        match function {
            _ if !is_cpp(it) => Verdict::Harmless,
            Some(function) if function == method => Verdict::Breaks,
            _ => *elsewhere.get_or_init(by_headers),
        }
    });
}

/// An external model, or a subclass of a dialect interface, must define a new method.
fn required<'a>(search: &mut Search<'a>, interface: Thing<'a>, name: &'a str, detail: &Detail) {
    let meaning = search.meaning(interface.cpp_class);
    search
        .cause(interface.cpp_class, "has a new method that its models must define")
        .details
        .push(detail.clone());
    search.seek(short_name(interface.cpp_class), move |it| {
        let is_model = ["::ExternalModel", "::FallbackModel"]
            .iter()
            .any(|model| it.after().trim_start().starts_with(model));
        let is_base = it.qualifier().1.trim_end().ends_with("public")
            && it.after().trim_start().starts_with('{');
        when(
            is_cpp(it) && (is_model || is_base) && it.means(&meaning) && !it.text.has_word(name),
            Verdict::Breaks,
        )
    });
}
