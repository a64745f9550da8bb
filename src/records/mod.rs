//! The classes and defs that an input defines, and a read-only API over them.
//!
//! [`Records`] owns the data, which lies in the tables of `store`. [`Record`], [`Field`], [`Value`]
//! and [`Type`] are small handles into those tables. This layer computes no values. A question
//! that needs evaluation goes through the trait [`Origins`], which the evaluator implements.

mod ancestors;
mod convert;
mod expansion;
mod field;
mod record;
mod room;
pub(crate) mod store;
mod story;
mod ty;
mod value;

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub(crate) use ancestors::Origins;
pub use ancestors::{Ancestor, ArgumentValue};
pub use convert::FromValue;
pub use expansion::Expansion;
pub use field::{Field, TemplateArg};
pub use record::Record;
pub(crate) use record::natural_order;
pub(crate) use room::Room;
pub use story::{BitRange, Piece, Role, Story};
pub(crate) use story::{Outline, Replay, SetRange};
pub use ty::{Type, TypeKind};
pub use value::{Dag, DagArg, Value, ValueKind};

use crate::diagnostic::Diagnostic;
use crate::source::Sources;
use crate::threads::Threads;
use store::{ClassId, DefId, Id, Store};

/// Everything that an input defines. [`Loader`](crate::Loader) makes one.
pub struct Records {
    pub(crate) store: Store,
    origins: Box<dyn Origins>,
    /// Present if the run had no listener.
    replay: Option<Box<dyn Replay>>,
    pub(crate) sources: Sources,
    /// The threads that the load was allowed to use. Code that writes the records uses them too.
    pub(crate) threads: Threads,
    diagnostics: Vec<Diagnostic>,
    lazy: Lazy,
}

/// Tables that are computed when they are first needed.
#[derive(Default)]
struct Lazy {
    defs_by_name: OnceLock<Vec<DefId>>,
    first_def_without_room: OnceLock<Option<DefId>>,
    /// For each def, [`Record::as_written`] if that was asked for and is short.
    written: OnceLock<Box<[OnceLock<Box<str>>]>>,
    replayed: OnceLock<Result<Box<Records>, Diagnostic>>,
    /// Readable forms of the strings that `!substr` cut inside a character.
    repaired_text: OnceLock<FxHashMap<Id, String>>,
}

impl Records {
    pub(crate) fn new(
        store: Store,
        origins: Box<dyn Origins>,
        replay: Option<Box<dyn Replay>>,
        sources: Sources,
        diagnostics: Vec<Diagnostic>,
        threads: Threads,
    ) -> Self {
        Records { store, origins, replay, sources, threads, diagnostics, lazy: Lazy::default() }
    }

    /// The def with this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        let name = self.store.values.find_string(name.as_bytes())?;
        self.store.values.def_of(name).map(|def| Record::of_def(self, def))
    }

    /// The class with this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.store.find_class(name).map(|class| Record::of_class(self, class))
    }

    /// The value of a top-level `defvar` or `defset`.
    pub fn global(&self, name: &str) -> Option<Value<'_>> {
        let name = self.store.values.find_string(name.as_bytes())?;
        self.store.globals.get(&name).map(|&value| Value::new(self, value))
    }

    /// All defs, sorted by name.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.def_ids().iter().map(|&def| Record::of_def(self, def))
    }

    /// All defs, in the order they were defined. One made by `Class<args>` stands where its
    /// arguments became known, which is mostly before the def that uses it.
    pub fn defs_in_order(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.named_defs().map(|def| Record::of_def(self, def))
    }

    /// All classes, sorted by name.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.class_ids().into_iter().map(|class| Record::of_class(self, class))
    }

    /// All classes, in the order they were declared.
    pub(crate) fn classes_in_order(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.store.classes.len()).map(|index| Record::of_class(self, ClassId::new(index)))
    }

    /// The defs that derive from `class`, sorted by name. An unknown class has none.
    pub fn defs_of<'r>(&'r self, class: &str) -> impl Iterator<Item = Record<'r>> + use<'r> {
        let class = self.store.find_class(class);
        let derives = |&def: &DefId| {
            class.is_some_and(|class| self.store.derives_from(self.store.def(def).parents, class))
        };
        let derived = (0..self.def_count()).map(DefId::new).filter(derives);
        let defs = self.by_name(derived.filter(|&def| self.store.is_named(def)));
        defs.into_iter().map(|def| Record::of_def(self, def))
    }

    /// The files that were read, the input first.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.sources.files().iter().map(|file| file.path.as_path())
    }

    /// The warnings, and the output of `dump` statements.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether a field, list or dag may hold one of these defs. It is far quicker than a search.
    pub(crate) fn may_hold<'r>(&self, defs: impl Iterator<Item = Record<'r>>) -> bool {
        let mut is_wanted = vec![false; self.def_count()];
        defs.filter_map(Record::def_id).for_each(|def| is_wanted[def.index()] = true);
        let holds =
            |id: &Id| id.as_def().is_some_and(|def| is_wanted.get(def.index()) == Some(&true));
        self.store.def_fields.iter().any(holds) || self.store.values.all_items().iter().any(holds)
    }

    /// Keeps only the defs that are an item of some list or dag.
    pub(crate) fn retain_items(&self, defs: &mut Vec<Record>) {
        let items = self.store.values.all_items().iter().filter_map(|item| item.as_def());
        let items = rustc_hash::FxHashSet::from_iter(items);
        defs.retain(|def| def.def_id().is_some_and(|def| items.contains(&def)));
    }

    /// The number of defs, including those that failed and so have no name.
    pub(crate) fn def_count(&self) -> usize {
        self.store.defs.len()
    }

    pub(crate) fn def_ids(&self) -> &[DefId] {
        self.lazy.defs_by_name.get_or_init(|| self.by_name(self.store.named_defs()))
    }

    fn by_name(&self, defs: impl Iterator<Item = DefId>) -> Vec<DefId> {
        let with_name = |def| (self.store.values.text_of(self.store.def(def).name), def);
        let mut defs: Vec<_> = defs.map(with_name).collect();
        defs.sort_unstable();
        defs.into_iter().map(|(_, def)| def).collect()
    }

    pub(crate) fn class_ids(&self) -> Vec<ClassId> {
        let mut classes: Vec<_> = (0..self.store.classes.len()).map(ClassId::new).collect();
        classes.sort_by_key(|&class| self.store.values.text_of(self.store.class(class).name));
        classes
    }

    pub(crate) fn text(&self, string: Id) -> &str {
        let values = &self.store.values;
        std::str::from_utf8(values.text_of(string)).unwrap_or_else(|_| {
            let repaired = self.lazy.repaired_text.get_or_init(|| {
                let broken =
                    values.texts().filter(|&id| str::from_utf8(values.text_of(id)).is_err());
                broken.map(|id| (id, String::from_utf8_lossy(values.text_of(id)).into())).collect()
            });
            &repaired[&string]
        })
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records")
            .field("classes", &self.store.classes.len())
            .field("defs", &self.store.defs.len())
            .finish_non_exhaustive()
    }
}
