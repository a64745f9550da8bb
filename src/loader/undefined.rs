//! Hints that tell where an undefined name is defined: further on, in a file to include, or under
//! its dialect's prefix.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definers::{Name, is_op};
use super::surroundings::Surroundings;
use crate::diagnostic::{Cause, Diagnostic, Fix, Hint, Namespace};
use crate::records::store::Store;
use crate::source::{Location, Sources, Span};
use crate::threads::lock;

const MOST_PREFIXED: usize = 3;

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
    if sought.is_empty() && hints.is_empty() {
        return;
    }
    hints.extend(around.includes_for(&sought));
    let guess = |(name, place): (&Name, &&Location)| {
        let mut guesses = prefixed_in(store, name);
        if guesses.is_empty() && !hints.contains_key(name) {
            guesses = around.prefixed(name, place);
        }
        (name.clone(), guesses)
    };
    let guesses = FxHashMap::from_iter(sought.iter().map(guess));

    for diagnostic in diagnostics {
        let Some(name) = name_in(diagnostic) else { continue };
        let guesses = guesses.get(&name).into_iter().flatten().cloned();
        if let Some(hint) = hints.get(&name) {
            let later = definition(store, &name);
            let early = later.and_then(|span| earlier_include(diagnostic, around.sources, span));
            let fix = early.or_else(|| hint.fix.clone());
            *diagnostic.hints_mut() = vec![Hint { text: hint.text.clone(), fix }];
            diagnostic.hints_mut().extend(guesses);
        } else {
            let mut all = Vec::from_iter(guesses);
            diagnostic.hints_mut().retain(|slip| all.iter().all(|it| it.text != slip.text));
            all.append(diagnostic.hints_mut());
            *diagnostic.hints_mut() = all;
        }
    }
}

/// Whether `full` is `short` behind a prefix such as `Arith_`, which the name in C++ lacks.
fn is_prefixed(full: &str, short: &str) -> bool {
    let prefix = full.strip_suffix(short).and_then(|it| it.strip_suffix('_'));
    short.starts_with(|it: char| it.is_ascii_uppercase())
        && prefix.is_some_and(|it| !it.is_empty() && !it.contains('_'))
}

fn suggestion(short: &str, full: &str) -> Hint {
    Hint::replacing(short, full, format!("did you mean `{full}`?"))
}

/// Among the input's own names. The latest come first, as they are nearest to the user's dialect.
fn prefixed_in(store: &Store, (namespace, short): &Name) -> Vec<Hint> {
    let names: Vec<_> = match namespace {
        Namespace::Value => store.named_defs().map(|def| store.def(def).name).collect(),
        Namespace::Type => store.classes.iter().map(|class| class.name).collect(),
        Namespace::Multiclass => store.multiclasses.iter().map(|it| it.0).collect(),
    };
    let texts = names.into_iter().rev().map(|name| store.values.text_of(name));
    let texts = texts.filter(|it| it.ends_with(short.as_bytes())).flat_map(str::from_utf8);
    let fitting = texts.filter(|full| is_prefixed(full, short)).take(MOST_PREFIXED);
    fitting.map(|full| suggestion(short, full)).collect()
}

impl Surroundings<'_> {
    /// In each round of [`Self::trees`], the shallowest file wins. A tie goes to the first tree.
    fn includes_for(&self, sought: &IndexMap<Name, &Location>) -> FxHashMap<Name, Hint> {
        let (mut hints, mut definers) = (FxHashMap::default(), lock(self.definers));
        for trees in self.trees() {
            let names = Vec::from_iter(sought.keys().filter(|name| !hints.contains_key(*name)));
            if names.is_empty() {
                break;
            }
            let is_fit = |name: &Name, file: &_| self.unread(file, sought[name].path()).is_some();
            let seek = |tree| definers.seek(tree, &names, &self.loader.files, is_fit);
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

    /// Among the files to include, once [`Self::includes_for`] has searched them in vain.
    fn prefixed(&self, (namespace, short): &Name, place: &Location) -> Vec<Hint> {
        let rank = |own, full: &str| (own == *namespace && is_prefixed(full, short)).then_some(0);
        let found = self.noted(place.path(), rank, 4 * MOST_PREFIXED);
        let mut seen = FxHashSet::default();
        let firsts = found.iter().filter(|it| seen.insert(&it.name)).take(MOST_PREFIXED);
        firsts.map(|it| suggestion(short, &it.name).needing(&it.include)).collect()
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
