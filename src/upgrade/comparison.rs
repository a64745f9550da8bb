//! A diff of two documents, with what each change is about.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Reading;
use crate::diagnostic::Error;
use crate::diff::{Change, Diff, Side, Status};
use crate::document::{AttrOrTypeDef, Document, Enum, Location, Op, Pass};
use crate::generate::ops_json;
use crate::ods::Context;
use crate::ods::model::select::Selection;
use crate::records::Records;
use crate::threads::Threads;

/// All that these roots define, but for what is ill-formed.
pub(super) fn document<'r>(
    roots: impl IntoIterator<Item = &'r Records>,
) -> Result<Document, Error> {
    let contexts = roots.into_iter().map(|records| Context::new(records, None));
    let readable = contexts.filter(|it| it.require_readable().is_ok());
    let models = Vec::from_iter(readable.map(|it| it.partial_model().0.clone()));
    ops_json::document(&models, &Selection::default())
}

/// Works on the old and the new side at once.
pub(super) fn both<T: Send, R: Send>(
    threads: &Threads,
    sides: [T; 2],
    work: impl Fn(T) -> R + Sync,
) -> [R; 2] {
    let mut results = threads.map(2, sides, work).into_iter();
    [(); 2].map(|()| results.next().expect("each side has a result"))
}

pub(super) struct Comparison {
    sides: [Side; 2],
    changes: Vec<Change>,
}

/// A dialect, op, type, attribute, enum, interface or pass of one side.
#[derive(Clone, Copy)]
pub(super) struct Thing<'d> {
    pub def: &'d str,
    /// A pass has none, and a dialect has its namespace.
    pub cpp_class: &'d str,
    pub location: &'d Location,
    pub op: Option<&'d Op>,
    pub attr_or_type: Option<&'d AttrOrTypeDef>,
    pub enumeration: Option<&'d Enum>,
    pub pass: Option<&'d Pass>,
}

impl Thing<'_> {
    /// Whether it has the interface of this C++ class.
    pub fn implements(self, interface: &str) -> bool {
        let traits = self.op.map(|it| &it.traits).or(self.attr_or_type.map(|it| &it.traits));
        let mut classes = traits.into_iter().flatten().filter_map(|it| it.cpp_name.as_deref());
        let interface = interface.trim_start_matches("::");
        classes.any(|it| it.trim_start_matches("::").trim_end_matches("::Trait") == interface)
    }
}

/// A change, with what it is about.
#[derive(Clone, Copy)]
pub(super) struct Changed<'d> {
    pub change: &'d Change,
    pub old: Thing<'d>,
    /// The thing itself, or else its likely successor.
    pub new: Option<Thing<'d>>,
}

impl Comparison {
    /// Compares the project's own defs.
    pub fn of_project(readings: [&Reading; 2]) -> Result<Self, Error> {
        let threads = readings[0].loader.spare_threads();
        let [old, new] = both(&threads, readings, |it| document(&it.roots));
        let sources = readings.iter().flat_map(|reading| {
            let files = reading.roots.iter().flat_map(|it| it.sources.files());
            files.filter(|file| reading.files.contains(file.real_path()))
        });
        let own = FxHashSet::from_iter(sources.map(|file| file.path.as_path()));
        Comparison::new([old?, new?], |at| own.contains(Path::new(&at.file)))
    }

    /// Compares what `is_wanted` chooses by its place.
    pub fn new(
        documents: [Document; 2],
        is_wanted: impl Fn(&Location) -> bool,
    ) -> Result<Self, Error> {
        let sides = documents.map(|mut document| {
            // The other things tell what the parts of ops are.
            document.ops.retain(|op| is_wanted(&op.location));
            let wanted = things(&document).into_values().filter(|it| is_wanted(it.location));
            let defs = wanted.map(|it| it.def.to_owned()).collect();
            Side::of_document(document, defs)
        });
        let changes = Diff::new(&sides[0], &sides[1], &[])?.changes;
        Ok(Comparison { sides, changes })
    }

    pub fn documents(&self) -> [&Document; 2] {
        self.sides.each_ref().map(Side::document)
    }

    /// Keeps a removal only if `has_gone` holds for the file that had the thing.
    pub fn retain_removed(&mut self, has_gone: impl Fn(&Path) -> bool) {
        let old = things(self.sides[0].document());
        self.changes.retain(|it| {
            let thing =
                old.get(&(it.kind, it.name.clone())).filter(|_| it.status == Status::Removed);
            thing.is_none_or(|it| has_gone(Path::new(&it.location.file)))
        });
    }

    /// What has changed or gone, and what has come.
    pub fn changes(&self) -> (Vec<Changed<'_>>, Vec<Thing<'_>>) {
        let [old, new] = self.documents().map(things);
        let (mut changed, mut added) = (Vec::new(), Vec::new());
        for change in &self.changes {
            let name = change.successor.as_ref().unwrap_or(&change.name);
            let new = new.get(&(change.kind, name.clone())).copied();
            match old.get(&(change.kind, change.name.clone())) {
                _ if change.status == Status::Added => added.extend(new),
                old => changed.extend(old.map(|&old| Changed { change, old, new })),
            }
        }
        (changed, added)
    }
}

/// By their kinds and names in a diff.
pub(super) fn things(document: &Document) -> FxHashMap<(&'static str, String), Thing<'_>> {
    fn plain<'d>(def: &'d str, class: &'d str, location: &'d Location) -> Thing<'d> {
        let (op, attr_or_type, enumeration, pass) = Default::default();
        let cpp_class = class.trim_start_matches("::");
        Thing { def, cpp_class, location, op, attr_or_type, enumeration, pass }
    }
    let mut all = FxHashMap::default();
    for it in &document.dialects {
        all.insert(("dialect", it.name.clone()), plain(&it.def, &it.cpp_namespace, &it.location));
    }
    for it in &document.ops {
        let thing = Thing { op: Some(it), ..plain(&it.def, &it.cpp_class, &it.location) };
        all.insert(("op", it.name.clone()), thing);
    }
    for (kind, sigil, defs) in
        [("type", '!', &document.types), ("attribute", '#', &document.attributes)]
    {
        for it in defs.iter().flatten() {
            let thing =
                Thing { attr_or_type: Some(it), ..plain(&it.def, &it.cpp_class, &it.location) };
            let mnemonic = it.mnemonic.as_ref().filter(|it| !it.is_empty());
            let name = mnemonic.map(|mnemonic| format!("{sigil}{}.{mnemonic}", it.dialect));
            all.insert((kind, name.unwrap_or_else(|| thing.cpp_class.to_owned())), thing);
        }
    }
    for it in document.enums.iter().flatten() {
        let thing = plain(&it.def, &it.r#enum.cpp_type, &it.location);
        all.insert(
            ("enum", thing.cpp_class.to_owned()),
            Thing { enumeration: Some(&it.r#enum), ..thing },
        );
    }
    for it in document.interfaces.iter().flatten() {
        let thing = plain(&it.def, &it.cpp_class, &it.location);
        all.insert(("interface", thing.cpp_class.to_owned()), thing);
    }
    for it in document.passes.iter().flatten() {
        all.insert(
            ("pass", it.name.clone()),
            Thing { pass: Some(it), ..plain(&it.def, "", &it.location) },
        );
    }
    all
}
