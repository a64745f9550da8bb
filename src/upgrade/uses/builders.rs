//! C++ that builds an op, a type or an attribute. A call is judged by its number of arguments.

use super::search::{Search, is_cpp, when};
use crate::diff::{Caller, Verdict};
use crate::document::Parameter;
use crate::upgrade::comparison::{Changed, Thing};
use crate::upgrade::text::{arguments, short_name, words};

/// The parameters of one `build` or `get`.
struct Overload {
    /// Each by the words of its type, without namespaces.
    types: Vec<Vec<String>>,
    required: usize,
}

pub(super) fn seek<'a>(search: &mut Search<'a>, it: Changed<'a>) {
    let Some(new) = it.new.filter(|new| !it.is_gone() && new.cpp_class == it.old.cpp_class) else {
        return;
    };
    let details = it.change.details.iter().filter(|it| {
        it.impact.verdict_for(Caller::Cpp) != Verdict::Harmless
            && !matches!(it.aspect, "name" | "method" | "signature" | "definition" | "trait")
    });
    let (details, [old, new]) = (Vec::from_iter(details.cloned()), [it.old, new].map(overloads));
    if details.is_empty() || old.is_empty() {
        return;
    }
    search.cause(it.old.cpp_class, "its builders change").details = details;
    let (meaning, is_op) = (search.meaning(it.old.cpp_class), it.old.op.is_some());
    search.seek(short_name(it.old.cpp_class), move |it| {
        let given = match is_op {
            _ if !(is_cpp(it) && it.means(&meaning)) => None,
            true => it.build_arguments(),
            false => it.after().strip_prefix("::get").and_then(arguments).map(|(given, _)| given),
        };
        given.map_or(Verdict::Harmless, |given| verdict(&old, &new, &given))
    });
}

fn verdict(old: &[Overload], new: &[Overload], given: &[&str]) -> Verdict {
    let count = given.len();
    let [old, new] =
        [old, new].map(|all| Vec::from_iter(all.iter().filter(|it| it.may_take(given))));
    let is_served = |old: &&&Overload| {
        new.iter().any(|new| {
            old.types.iter().zip(&new.types).take(count).all(|(old, new)| converts(old, new))
        })
    };
    match old.iter().filter(is_served).count() {
        served if served == old.len() => Verdict::Harmless,
        _ if new.is_empty() => Verdict::Breaks,
        // Which of several it is, the types of the arguments would tell.
        _ => when(!given.iter().any(|it| it.ends_with("...")), Verdict::Unknown),
    }
}

/// Whether what was passed for the old type is sure to do for the new one.
fn converts(old: &[String], new: &[String]) -> bool {
    match (old, new) {
        _ if old == new => true,
        ([old], [new]) => {
            let new = new.strip_suffix("Range").unwrap_or(new);
            old.ends_with(new) || new == "Attribute" && old.ends_with("Attr")
        }
        ([old], [wrapper, new]) => wrapper == "optional" && old == new,
        _ => false,
    }
}

impl Overload {
    fn new<'p>(
        leading: Option<&'p str>,
        parameters: impl Iterator<Item = (&'p str, bool)>,
    ) -> Self {
        let all = Vec::from_iter(leading.map(|ty| (ty, true)).into_iter().chain(parameters));
        let is_telling = |word: &&str| !matches!(*word, "const" | "mlir" | "llvm" | "std");
        let types =
            all.iter().map(|(ty, _)| words(ty).filter(is_telling).map(str::to_owned).collect());
        Overload { types: types.collect(), required: all.iter().filter(|it| it.1).count() }
    }

    /// Every op has builders that take its result types or operands as lists, and these would fit
    /// nearly any count. So the names of the arguments have a say.
    fn may_take(&self, given: &[&str]) -> bool {
        let is_list =
            |it: &&str| it.ends_with('}') || it.contains("Range") || last_word(it).ends_with('s');
        let is_type = |it: &&str| {
            let word = last_word(it).trim_end_matches('s');
            word == "type"
                || word.ends_with("Type")
                || word.ends_with("Ty")
                || it.contains("Type::get")
        };
        let starts_with =
            |part: &str| self.types.first().is_some_and(|it| it.iter().any(|it| it.contains(part)));
        let is_collective =
            self.types.last().is_some_and(|it| it.iter().any(|it| it == "NamedAttribute"));
        (self.required..=self.types.len()).contains(&given.len())
            && match given.first() {
                Some(first) if is_type(first) && !starts_with("Type") => false,
                Some(first) if starts_with("TypeRange") && !is_type(first) && !is_list(first) => {
                    false
                }
                _ => !is_collective || given.iter().any(is_list),
            }
    }
}

fn last_word(text: &str) -> &str {
    words(text).next_back().unwrap_or_default()
}

fn overloads(thing: Thing) -> Vec<Overload> {
    const CONTEXT: &str = "MLIRContext";
    fn listed(parameters: &[Parameter]) -> impl Iterator<Item = (&str, bool)> {
        parameters.iter().map(|it| (it.cpp_type.as_str(), it.default.is_none()))
    }
    let methods = thing.op.into_iter().flat_map(|op| op.build_methods.iter().flatten());
    let mut all = Vec::from_iter(methods.map(|it| Overload::new(None, listed(&it.parameters))));
    if let Some(def) = thing.attr_or_type {
        let context = |infers: bool| (!infers).then_some(CONTEXT);
        let custom = def.builders.iter();
        all.extend(
            custom.map(|it| {
                Overload::new(context(it.infers_context), listed(&it.builder.parameters))
            }),
        );
        let parameters = def.parameters.iter().map(|it| (it.cpp_type.as_str(), true));
        all.extend((!def.skip_default_builders).then(|| Overload::new(Some(CONTEXT), parameters)));
    }
    all
}
