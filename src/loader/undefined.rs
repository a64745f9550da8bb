//! Hints that tell where an undefined name is defined: further on, or in a file to include.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Cause, Diagnostic, Fix, Hint, Namespace};
use crate::records::store::Store;
use crate::source::{FileLookup, Includable, Sources, Span};
use crate::syntax::global_names;
use crate::threads::lock;

type Name = (Namespace, String);

pub(super) fn add_hints(
    diagnostics: &mut [Diagnostic],
    store: &Store,
    sources: &Sources,
    lookup: &dyn FileLookup,
    include_dirs: &[PathBuf],
    searches_nearby: bool,
    kept: Option<&Mutex<Option<Definers>>>,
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

    if !sought.is_empty() {
        let mut own = None;
        let mut kept = kept.map(lock);
        let wants_all = kept.is_some();
        let kept = kept.as_deref_mut().unwrap_or(&mut own);
        let definers = Definers::of(kept, include_dirs, searches_nearby, sources);
        definers.seek(&sought, wants_all, sources, lookup);
        for name in sought {
            if let Some(include) = definers.includes.get(&name) {
                hints.insert(name, Hint::including(include, ", which defines it"));
            }
        }
    }

    for diagnostic in diagnostics {
        if let Some(hint) = name_in(diagnostic).and_then(|name| hints.get(&name)) {
            let later = name_in(diagnostic).and_then(|name| definition(store, &name));
            let early = later.and_then(|span| earlier_include(diagnostic, sources, span));
            let fix = early.or_else(|| hint.fix.clone());
            *diagnostic.hints_mut() = vec![Hint { text: hint.text.clone(), fix }];
        }
    }
}

/// A file with a guard can be included again before the use, unless it is being read there.
fn earlier_include(error: &Diagnostic, sources: &Sources, definition: Span) -> Option<Fix> {
    let file = sources.file_at(definition.start);
    let mut being_read = error.location().into_iter().chain(error.includes());
    let name = file.included_at.as_ref()?.text().trim_matches('"');
    (being_read.all(|at| at.path() != file.path) && file.text.contains("#ifndef"))
        .then(|| Fix::Include(name.to_owned()))
}

/// A search for the files that define names. An editor keeps it, as each keystroke brings a name
/// that is in none of them.
pub(super) struct Definers {
    /// The include folders and the files of the input.
    made_for: Vec<PathBuf>,
    unsearched: Includable,
    includes: FxHashMap<Name, Arc<str>>,
}

impl Definers {
    fn of<'a>(
        kept: &'a mut Option<Self>,
        folders: &[PathBuf],
        nearby: bool,
        read: &Sources,
    ) -> &'a mut Self {
        let files = read.files().iter().map(|file| &file.path);
        let made_for = Vec::from_iter(folders.iter().chain(files).cloned());
        kept.take_if(|kept| kept.made_for != made_for);
        kept.get_or_insert_with(|| {
            let mut unsearched = Includable::new(folders, read);
            if let Some(input) = read.files().first().filter(|_| nearby) {
                unsearched = unsearched.or_beside(&input.path);
            }
            Definers { made_for, unsearched, includes: FxHashMap::default() }
        })
    }

    fn seek(
        &mut self,
        sought: &FxHashSet<Name>,
        wants_all: bool,
        read: &Sources,
        lookup: &dyn FileLookup,
    ) {
        let mut sought = Vec::from_iter(sought.iter().filter(|it| !self.includes.contains_key(it)));
        while !sought.is_empty()
            && let Some((include, text)) = self.unsearched.next(lookup)
        {
            // Few files mention a name at all, and searching is much quicker than lexing.
            let is_wanted = wants_all || sought.iter().any(|(_, name)| text.contains(name));
            if !is_wanted || read.files().iter().any(|file| *file.text == text) {
                continue;
            }
            let include = Arc::<str>::from(include);
            for (namespace, name) in global_names(&text) {
                self.includes.entry((namespace, name.to_owned())).or_insert(include.clone());
            }
            sought.retain(|name| !self.includes.contains_key(name));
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
