//! Uses of generated bindings in Python and Julia, such as `arith.AddIOp` and `arith.addi`.

use super::search::{Search, when};
use crate::diff::{Caller, Verdict};
use crate::upgrade::comparison::{Changed, Thing};
use crate::upgrade::text::{Language, Mention, last_word, short_name};

pub(super) fn seek<'a>(search: &mut Search<'a>, it: Changed<'a>) {
    let (Some(module), class) = (module(it.old), short_name(it.old.cpp_class)) else { return };
    let (old, new) = (names(it.old), it.new.map(names).unwrap_or_default());
    for (index, name) in old.iter().enumerate() {
        if it.is_gone() || new.get(index).is_some_and(|new| new != name) {
            search.gone(
                &it.change.name,
                it.change.successor.as_deref().or(new.get(index).map(String::as_str)),
            );
            search.seek(name, move |it| when(is_from(it, module), Verdict::Breaks));
        }
    }
    for detail in &it.change.details {
        let verdict = detail.impact.verdict_for(Caller::Bindings);
        let is_lost = detail.old.is_some() && (detail.aspect == "name" || detail.new.is_none());
        match detail.part.as_deref() {
            _ if verdict == Verdict::Harmless => {}
            Some(case) if it.old.enumeration.is_some() && is_lost => {
                search.gone(format!("{class}.{case}"), detail.new.as_deref());
                search.seek(case, move |it| when(is_from(it, class), verdict));
            }
            _ if it.old.op.is_none() => {}
            part => {
                search
                    .cause(&it.change.name, "its bindings take other arguments")
                    .details
                    .push(detail.clone());
                for name in &old {
                    search.seek(name, move |it| {
                        let Some(given) = it.arguments().filter(|_| is_from(it, module)) else {
                            return Verdict::Harmless;
                        };
                        let mut keywords = given
                            .iter()
                            .flat_map(|it| it.split(';'))
                            .filter_map(|it| it.split_once('='));
                        let is_named = keywords.any(|(keyword, _)| Some(keyword.trim()) == part);
                        // Other arguments go by their places, and only their types would tell those.
                        let moves_others = !matches!(
                            detail.aspect,
                            "name"
                                | "attribute"
                                | "default"
                                | "constraint"
                                | "accepts"
                                | "condition"
                        ) || detail.old.is_none();
                        match is_named {
                            true if is_lost => Verdict::Breaks,
                            true => when(detail.old.is_some(), Verdict::Unknown),
                            false => when(moves_others, Verdict::Unknown),
                        }
                    });
                }
            }
        }
    }
}

/// The module that has its bindings. An enum is in that of its namespace.
fn module(thing: Thing<'_>) -> Option<&str> {
    let of_enum = || thing.enumeration.and(thing.cpp_class.rsplit("::").nth(1));
    thing.op.map(|op| op.dialect.as_str()).or_else(of_enum)
}

/// Its class, and for an op its function.
fn names(thing: Thing) -> Vec<String> {
    let class = short_name(thing.cpp_class);
    let mnemonic =
        thing.op.and_then(|op| op.name.split_once('.')).map(|(_, it)| it.replace('.', "_"));
    [class.to_owned()].into_iter().chain(mnemonic).collect()
}

/// Whether it follows this module, or an alias such as `arith_dialect`, or is imported from it.
fn is_from(mention: &Mention, module: &str) -> bool {
    if !matches!(mention.text.language, Language::Python | Language::Julia) || !mention.is_code() {
        return false;
    }
    let module = module.to_lowercase();
    match mention.before().strip_suffix('.').map(last_word) {
        Some(owner) => {
            let owner = owner.to_lowercase();
            owner.trim_matches('_').trim_end_matches("_dialect").trim_end_matches("_d") == module
        }
        None => mention.is_imported_from(&module),
    }
}
