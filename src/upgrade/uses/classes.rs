//! Uses by name in C++ and in `.td` files: of classes, of the cases of enums, and of ops in patterns.

use std::path::Path;

use super::search::{Search, is_cpp, when};
use crate::diff::{Caller, Verdict};
use crate::upgrade::comparison::{Changed, Thing};
use crate::upgrade::successors::likest;
use crate::upgrade::text::{Language, short_name};
use crate::upgrade::upstream::{dialect_folder, included};

pub(super) fn seek<'a>(search: &mut Search<'a>, it: Changed<'a>, added: &[Thing<'a>]) {
    let [old, new] = [Some(it.old), it.new].map(|thing| Some(class(thing?, it.change.kind)));
    let old = old.unwrap_or_default();
    if it.is_gone() || new.as_ref().is_some_and(|new| *new != old) {
        // A class without a name in IR is known only by this one.
        let beside =
            added.iter().filter(|added| added.attr_or_type.is_some() && it.change.name == old);
        let candidates = beside.map(|added| {
            (
                added.cpp_class,
                Path::new(&added.location.file).file_name()
                    == Path::new(&it.old.location.file).file_name(),
            )
        });
        search.gone(&old, new.as_deref().or_else(|| likest(&old, candidates)));
        seek_lost_name(search, &old, it.old);
        let file = search.setting.trees[0].relative(&it.old.location.file);
        let mut kept = search.setting.trees[1].texts().iter().map(|(path, _)| path);
        let folder = dialect_folder(file).filter(|_| it.change.kind == "dialect");
        if let Some(folder) = folder.filter(|folder| !kept.any(|path| path.starts_with(folder))) {
            let folder = included(folder) + "/";
            search.seek(folder, |it| {
                when(it.text.language == Language::Cpp && it.is_in_string(), Verdict::Breaks)
            });
        }
    }
    for detail in &it.change.details {
        let part = detail.part.as_deref().unwrap_or_default();
        match detail.aspect {
            "case" | "name"
                if it.old.enumeration.is_some() && detail.old.is_some() && !part.is_empty() =>
            {
                search.gone(format!("{old}::{part}"), detail.new.as_deref());
                let meaning = search.meaning(&format!("{old}::{part}"));
                search
                    .seek(part, move |it| when(is_cpp(it) && it.means(&meaning), Verdict::Breaks));
            }
            // A pattern that no longer fits is a fault. These changes leave it well-formed.
            "argument order" | "inference"
                if detail.impact.verdict_for(Caller::Patterns) != Verdict::Harmless =>
            {
                let message = format!("its {} changes, which patterns rely on", detail.aspect);
                search.cause(&it.change.name, message).details.push(detail.clone());
                search.seek(it.old.def, |it| {
                    let is_reference = it.is_code() && !it.before().trim_end().ends_with("def");
                    when(it.text.language == Language::TableGen && is_reference, Verdict::Unknown)
                });
            }
            _ => {}
        }
    }
}

fn class(thing: Thing, kind: &str) -> String {
    match kind {
        "dialect" => format!("{}::{}", thing.cpp_class, thing.def.replace('_', "")),
        _ => thing.cpp_class.to_owned(),
    }
}

/// A class or function that `thing` no longer brings. A header may keep it, as a deprecated alias.
pub(super) fn seek_lost_name<'a>(search: &mut Search<'a>, qualified: &str, thing: Thing<'a>) {
    let ([old, new], meaning) = (search.setting.trees, search.meaning(qualified));
    let is_kept = std::sync::OnceLock::new();
    search.seek(short_name(qualified), move |it| {
        if !(is_cpp(it) && it.means(&meaning)) {
            return Verdict::Harmless;
        }
        let declares = || new.declares(old.relative(&thing.location.file), it.word());
        if *is_kept.get_or_init(declares) == Some(true) {
            Verdict::Unknown
        } else {
            Verdict::Breaks
        }
    });
}

/// A new class in the namespace `mlir` competes with the project's class of that name, wherever
/// that is named from outside its own namespace.
pub(super) fn seek_clash<'a>(search: &mut Search<'a>, added: Thing<'a>) {
    let Some(name) = added.cpp_class.strip_prefix("mlir::") else { return };
    for &namespace in search.setting.rivals.get(name).into_iter().flatten() {
        search.cause(added.cpp_class, format!("new, and may be taken for `{namespace}::{name}`"));
        search.seek(name, move |it| {
            let is_bare = is_cpp(it) && it.qualifier().0.is_empty();
            when(is_bare && it.uses(namespace) && !it.is_inside(namespace), Verdict::Unknown)
        });
    }
}
