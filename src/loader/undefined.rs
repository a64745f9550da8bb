//! Hints that tell where an undefined name is defined: further on, or in a file to include.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Cause, Diagnostic, Hint, Namespace};
use crate::records::store::Store;
use crate::source::{FileLookup, Includable, Sources, Span};
use crate::syntax::global_names;

type Name = (Namespace, String);

pub(super) fn add_hints(
    diagnostics: &mut [Diagnostic],
    store: &Store,
    sources: &Sources,
    lookup: &dyn FileLookup,
    include_dirs: &[PathBuf],
) {
    let name_in = |it: &Diagnostic| match it.cause()? {
        Cause::Undefined(namespace, name) => Some((*namespace, name.clone())),
        _ => None,
    };
    let mut sought: FxHashSet<Name> = diagnostics.iter().filter_map(name_in).collect();
    let mut hints = FxHashMap::default();
    for name in &sought {
        if let Some(span) = definition(store, name) {
            let hint = format!("it is defined only later, at {}", sources.locate(span));
            hints.insert(name.clone(), Hint::from(hint));
        }
    }
    sought.retain(|name| !hints.contains_key(name));

    let mut files = Includable::new(include_dirs, sources);
    while !sought.is_empty()
        && let Some((include, text)) = files.next(lookup)
    {
        // Few files mention a name at all, and searching is much quicker than lexing.
        let is_read = || sources.files().iter().any(|file| *file.text == text);
        if !sought.iter().any(|(_, name)| text.contains(name)) || is_read() {
            continue;
        }
        for (namespace, name) in global_names(&text) {
            if let Some(name) = sought.take(&(namespace, name.to_owned())) {
                hints.insert(name, Hint::including(&include, ", which defines it"));
            }
        }
    }

    for diagnostic in diagnostics {
        if let Some(hint) = name_in(diagnostic).and_then(|name| hints.get(&name)) {
            *diagnostic.hints_mut() = vec![hint.clone()];
        }
    }
}

/// Where the def or class was defined by the end of the input.
fn definition(store: &Store, (namespace, name): &Name) -> Option<Span> {
    let name = store.values.find_string(name.as_bytes())?;
    let history = match namespace {
        Namespace::Value => store.def(store.values.def_of(name)?).history,
        Namespace::Type => store.class(*store.class_by_name.get(&name)?).history,
        Namespace::Multiclass => return None,
    };
    Some(store.history.definition(history))
}
