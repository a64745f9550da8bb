//! One class or def.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::Records;
use super::store::{
    Class, ClassId, Def, DefId, HistoryId, Id, Layout, Param, Printer, Step, Style, TypeId,
};
use crate::diagnostic::{Diagnostic, Edit};
use crate::source::Location;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Which {
    Def(DefId),
    Class(ClassId),
}

/// A def or a class. It displays as `llvm-tblgen` prints it.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    pub(super) records: &'r Records,
    which: Which,
}

/// What classes and defs have in common.
pub(super) struct Body<'r> {
    name: Id,
    pub params: &'r [Param],
    pub layout: Layout,
    pub values: &'r [Id],
    parents: TypeId,
    pub history: HistoryId,
}

impl<'r> Record<'r> {
    pub(crate) fn of_def(records: &'r Records, def: DefId) -> Self {
        Record { records, which: Which::Def(def) }
    }

    pub(crate) fn of_class(records: &'r Records, class: ClassId) -> Self {
        Record { records, which: Which::Class(class) }
    }

    #[inline]
    pub(super) fn body(self) -> Body<'r> {
        let store = &self.records.store;
        match self.which {
            Which::Def(def) => {
                let def @ &Def { name, layout, parents, history, .. } = store.def(def);
                Body { name, params: &[], layout, values: store.fields_of(def), parents, history }
            }
            Which::Class(class) => {
                let class @ &Class { name, layout, parents, history, .. } = store.class(class);
                Body {
                    name,
                    params: &class.params,
                    layout,
                    values: &class.fields,
                    parents,
                    history,
                }
            }
        }
    }

    /// Records with equal layouts declare the same fields, with the same types.
    pub(crate) fn layout(self) -> Layout {
        self.body().layout
    }

    pub(crate) fn values(self) -> &'r [Id] {
        self.body().values
    }

    pub(crate) fn history(self) -> HistoryId {
        self.body().history
    }

    pub(crate) fn def_id(self) -> Option<DefId> {
        if let Which::Def(def) = self.which { Some(def) } else { None }
    }

    /// The [`Records`] that this record belongs to.
    pub fn records(self) -> &'r Records {
        self.records
    }

    /// The name. That of an anonymous record is `anonymous_N`, numbered as LLVM does.
    pub fn name(self) -> &'r str {
        self.records.text(self.body().name)
    }

    /// The name, without the check that it is UTF-8, which would slow down a sort or a search.
    pub(crate) fn name_bytes(self) -> &'r [u8] {
        self.records.store.values.text_of(self.body().name)
    }

    /// Orders by name with runs of digits as numbers, so `Log2` precedes `Log10`. That is the order
    /// of LLVM's `getAllDerivedDefinitions`; its dumps and [`Records::defs_of`] go by bytes.
    pub fn cmp_numeric(&self, other: &Self) -> Ordering {
        natural_order(self.name_bytes(), other.name_bytes())
    }

    /// Whether this is a class rather than a def.
    pub fn is_class(self) -> bool {
        self.def_id().is_none()
    }

    /// Whether this is a def that was given no name.
    pub fn is_anonymous(self) -> bool {
        self.def_id().is_some_and(|def| self.records.store.def(def).is_anonymous)
    }

    /// Whether the record derives from the class with this name.
    pub fn is_a(self, class: &str) -> bool {
        let class = self.records.store.find_class(class);
        class.is_some_and(|class| self.records.store.derives_from(self.body().parents, class))
    }

    /// All superclasses, bases first.
    pub fn superclasses(self) -> impl ExactSizeIterator<Item = Record<'r>> {
        let classes = self.records.store.superclasses(self.body().parents);
        classes.into_iter().map(move |class| Record::of_class(self.records, class))
    }

    /// The superclasses that the record names itself, in that order.
    pub fn direct_superclasses(self) -> impl ExactSizeIterator<Item = Record<'r>> {
        let classes = self.records.store.types.classes(self.body().parents);
        classes.iter().map(move |&class| Record::of_class(self.records, class))
    }

    /// Where the record is written. For one from a multiclass, that is the `def` inside it.
    pub fn location(self) -> Location {
        self.records.sources.locate(self.records.store.history.definition(self.body().history))
    }

    /// Whether the input file itself defines it, with a `def` or through a `defm`.
    pub(crate) fn is_in_input(self) -> bool {
        self.location().included_at().is_none()
            || self.defm_chain().first().is_some_and(|(_, at)| at.included_at().is_none())
    }

    /// Whether one of these files defines it, itself or through a `defm`.
    pub(crate) fn stands_in(self, files: &FxHashSet<PathBuf>) -> bool {
        files.contains(self.location().path())
            || self.defm_chain().first().is_some_and(|(_, at)| files.contains(at.path()))
    }

    /// The multiclasses that made this def and where each was invoked, outermost first.
    pub fn defm_chain(self) -> Vec<(&'r str, Location)> {
        let steps = self.records.store.history.expansions(self.body().history).into_iter();
        steps
            .filter_map(|step| match step {
                Step::Defm(name, span) | Step::ParentMulticlass(name, span) => {
                    Some((self.records.text(name), self.records.sources.locate(span)))
                }
                _ => None,
            })
            .collect()
    }

    /// Whether it comes from a multiclass or a loop, so that its text may make other records too.
    pub(crate) fn is_repeated(self) -> bool {
        let steps = self.records.store.history.expansions(self.body().history);
        steps.iter().any(|step| !matches!(step, Step::Iteration(Id::NONE, _)))
    }

    /// The edit that gives a field this value, which is TableGen source.
    pub(crate) fn setting(self, field: &str, value: &str) -> Edit {
        let defm = self.defm_chain().into_iter().next().map(|(_, at)| at);
        Edit::SetField { record: self.location(), defm, field: field.into(), value: value.into() }
    }

    /// Makes an error that points at this record. If a `defm` made the record, the error points at
    /// the outermost `defm`, and its trace leads from there to the `def`.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        let mut chain = self.defm_chain().into_iter();
        let Some((_, outermost)) = chain.next() else {
            return Diagnostic::error(message).at(self.location());
        };
        let error = chain.fold(Diagnostic::error(message).at(outermost), |error, (name, at)| {
            error.with_step(format!("through multiclass `{name}`"), at)
        });
        error.with_step(format!("`{}` is defined here", self.name()), self.location())
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.records, other.records) && self.which == other.which
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.which.hash(state);
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(&self.records.store, Style::Llvm);
        match self.which {
            Which::Class(class) => printer.class(class),
            Which::Def(def) => {
                printer.text("def ");
                printer.def(def);
            }
        }
        f.write_str(&printer.into_string())
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Orders names with each run of digits as one number, so that `R9` precedes `R10`.
pub(crate) fn natural_order(left: &[u8], right: &[u8]) -> Ordering {
    fn parts(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let parts = name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        parts.map(|part| (if part[0].is_ascii_digit() { b'0' } else { part[0] }, part.len(), part))
    }
    parts(left).cmp(parts(right))
}
