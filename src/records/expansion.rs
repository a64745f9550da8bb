//! The defs that a multiclass or a `defm` makes.

use std::fmt;

use super::store::{DefId, Id, Step};
use super::{Record, Records};
use crate::source::{Location, Span};

/// A multiclass or a `defm`, with the defs that came of it.
///
/// ```
/// let text = "multiclass Sizes { def _small; def _large; } defm Soup : Sizes;";
/// let records = tdr::Loader::new().source("menu.td", text).load("menu.td")?;
/// let made: Vec<_> = records.defm("Soup").unwrap().defs().map(|def| def.name()).collect();
/// assert_eq!(made, ["Soup_small", "Soup_large"]);
/// # Ok::<(), tdr::Error>(())
/// ```
#[derive(Clone)]
pub struct Expansion<'r> {
    records: &'r Records,
    name: &'r str,
    span: Span,
    defs: Vec<DefId>,
}

impl Records {
    /// The multiclass with this name. Its defs are those of all its uses, also through others.
    pub fn multiclass(&self, name: &str) -> Option<Expansion<'_>> {
        let store = &self.store;
        let &(id, span) = store.multiclasses.iter().find(|&&(id, _)| self.text(id) == name)?;
        let is_use = |step| matches!(step, Step::Defm(used, _) | Step::ParentMulticlass(used, _) if used == id);
        let defs = store
            .named_defs()
            .filter(|&def| store.history.steps(store.def(def).history).any(is_use));
        Some(Expansion { records: self, name: self.text(id), span, defs: defs.collect() })
    }

    /// The `defm` with this name, outside any multiclass. Several with one name count as one,
    /// at the place of the first.
    pub fn defm(&self, name: &str) -> Option<Expansion<'_>> {
        let store = &self.store;
        let named = || store.defms.iter().filter(|defm| self.text(defm.name) == name);
        let first = named().next()?;
        let made = named().flat_map(|defm| defm.defs.clone()).map(DefId::new);
        // Among them stand the records of `Class<args>`, which belong to no statement.
        let defs = made
            .filter(|&def| store.def(def).instance == Id::NONE && store.is_named(def))
            .collect();
        Some(Expansion { records: self, name: self.text(first.name), span: first.span, defs })
    }

    /// The names that [`Self::multiclass`] and [`Self::defm`] know.
    pub(crate) fn expansion_names(&self) -> impl Iterator<Item = &str> {
        let multiclasses = self.store.multiclasses.iter().map(|&(name, _)| name);
        multiclasses
            .chain(self.store.defms.iter().map(|defm| defm.name))
            .map(|name| self.text(name))
    }
}

impl<'r> Expansion<'r> {
    /// The name.
    pub fn name(&self) -> &'r str {
        self.name
    }

    /// Where the name is written.
    pub fn location(&self) -> Location {
        self.records.sources.locate(self.span)
    }

    /// The defs, in the order they were made.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'r>> {
        self.defs.iter().map(|&def| Record::of_def(self.records, def))
    }
}

impl fmt::Debug for Expansion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
