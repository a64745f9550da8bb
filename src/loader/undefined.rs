//! Hints that tell where an undefined name is defined: further on, or in a file to include.

use std::sync::Mutex;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Loader;
use super::definers::{Definer, Definers, Name, is_op};
use crate::diagnostic::{Cause, Diagnostic, Fix, Hint, Namespace};
use crate::records::store::Store;
use crate::source::{IncludeSearch, Location, Sources, Span, Tree};
use crate::threads::lock;

/// Where an input could include a file from.
pub(super) struct Surroundings<'a> {
    pub loader: &'a Loader,
    pub sources: &'a Sources,
    pub search: &'a IncludeSearch,
    pub definers: &'a Mutex<Definers>,
}

fn name_in(diagnostic: &Diagnostic) -> Option<Name> {
    match diagnostic.cause()? {
        Cause::Undefined(namespace, name) => Some((*namespace, name.clone())),
        _ => None,
    }
}

pub(super) fn add_hints(diagnostics: &mut [Diagnostic], store: &Store, around: &Surroundings) {
    let (mut sought, mut hints) = (IndexMap::new(), FxHashMap::default());
    for (name, error) in diagnostics.iter().filter_map(|it| Some((name_in(it)?, it))) {
        if let Some(span) = definition(store, &name) {
            let hint = format!("it is defined only later, at {}", around.sources.locate(span));
            hints.insert(name, Hint::from(hint));
        } else if let Some(place) = error.location() {
            sought.entry(name).or_insert(place);
        }
    }
    if !sought.is_empty() {
        hints.extend(around.includes_for(&sought));
    }

    for diagnostic in diagnostics {
        if let Some(hint) = name_in(diagnostic).and_then(|name| hints.get(&name)) {
            let later = name_in(diagnostic).and_then(|name| definition(store, &name));
            let early = later.and_then(|span| earlier_include(diagnostic, around.sources, span));
            let fix = early.or_else(|| hint.fix.clone());
            *diagnostic.hints_mut() = vec![Hint { text: hint.text.clone(), fix }];
        }
    }
}

impl Surroundings<'_> {
    /// In each round of [`Tree::all`], the shallowest file wins. A tie goes to the first tree.
    fn includes_for(&self, sought: &IndexMap<Name, &Location>) -> FxHashMap<Name, Hint> {
        let Loader { include_dirs, files, is_strict, .. } = self.loader;
        let input = self.sources.files().first().filter(|_| !is_strict);
        let (mut hints, mut definers) = (FxHashMap::default(), lock(self.definers));
        for trees in Tree::all(include_dirs, self.sources, input.map(|it| it.path.as_path())) {
            let names = Vec::from_iter(sought.keys().filter(|name| !hints.contains_key(*name)));
            if names.is_empty() {
                break;
            }
            let is_fit = |name: &Name, file: &Definer| self.would_add(file, sought[name]);
            let seek = |tree| definers.seek(tree, &names, files, is_fit);
            let found = Vec::from_iter(trees.iter().map(seek));
            for (index, &name) in names.iter().enumerate() {
                let mut files = found.iter().flat_map(|in_tree| &in_tree[index]);
                if let Some(file) = files.clone().min_by_key(|it| it.include.matches('/').count()) {
                    let hint = Hint::including(&file.include, ", which defines it");
                    let hint = if files.any(|other| other.text_hash != file.text_hash) {
                        hint.guessed()
                    } else if file.has_ops && !is_op(name.0, &name.1) {
                        // A generator would write the code of those ops a second time.
                        hint.risky()
                    } else {
                        hint
                    };
                    hints.insert(name.clone(), hint);
                }
            }
        }
        hints
    }

    /// Whether an include at `place` would find this file, and the input has not read it yet.
    fn would_add(&self, file: &Definer, place: &Location) -> bool {
        let mut paths = self.search.folders(place.path()).map(|folder| folder.join(&file.include));
        let text = paths.find_map(|path| self.loader.read_text(&path).ok());
        text.is_some_and(|text| {
            file.has_text(&text) && self.sources.files().iter().all(|read| *read.text != text)
        })
    }
}

/// A file with a guard can be included again before the use, unless it is being read there.
fn earlier_include(error: &Diagnostic, sources: &Sources, definition: Span) -> Option<Fix> {
    let file = sources.file_at(definition.start);
    let mut being_read = error.location().into_iter().chain(error.includes());
    let name = file.include_name()?;
    (being_read.all(|at| at.path() != file.path) && file.text.contains("#ifndef"))
        .then(|| Fix::including(name))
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
