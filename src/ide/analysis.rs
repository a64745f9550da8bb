//! One evaluation of a root, with what each name in it means.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::buffers::Reading;
use crate::diagnostic::Diagnostic;
use crate::eval::listen::{Heard, Transcript};
use crate::loader::Run;
use crate::order::Order;
use crate::records::store::{DefId, Step};
use crate::records::{Record, Records};
use crate::source::{Location, SourceFile, Span, real_path};

/// Some bytes of a file, which is named by its real path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub path: PathBuf,
    pub range: Range<usize>,
}

impl Place {
    pub fn of(location: &Location) -> Self {
        Place { path: real_path(location.path()), range: location.range() }
    }
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        let ends = |place: &Place| (place.range.start, place.range.end);
        self.path.cmp(&other.path).then(ends(self).cmp(&ends(other)))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub(crate) struct Analysis {
    records: Records,
    pub(super) transcript: Transcript,
    /// Whether a limit, or the number of errors, kept the run from its end.
    pub(super) stopped_early: bool,
    /// One for each of the records' files, and then those that found nothing.
    pub(super) readings: Vec<Reading>,
    /// Indices into the transcript, in the order of the text.
    by_place: OnceCell<Vec<u32>>,
    /// By the start of their `def`'s name, and of each multiclass that a `defm` named for them.
    defs_by_origin: OnceCell<FxHashMap<u32, Vec<DefId>>>,
}

impl Analysis {
    pub(super) fn new(run: Run, readings: Vec<Reading>) -> Self {
        let Run { records, transcript, stopped_early } = run;
        let (by_place, defs_by_origin) = Default::default();
        Analysis { records, transcript, stopped_early, readings, by_place, defs_by_origin }
    }

    /// Those from before and after errors. A def that is half typed is not listed.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Those of the evaluation, without the ODS checks.
    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.records.diagnostics().iter().filter(|it| it.is_error())
    }

    /// Each with its real path. A file that was reached by two paths is there twice.
    pub(super) fn files(&self) -> impl Iterator<Item = (&Path, &Arc<SourceFile>)> {
        self.readings.iter().map(|it| it.real.as_path()).zip(self.records.sources.files())
    }

    pub(super) fn file(&self, path: &Path) -> Option<&Arc<SourceFile>> {
        let find = |path: &Path| Some(self.files().find(|file| file.0 == path)?.1);
        find(path).or_else(|| find(&real_path(path)))
    }

    pub fn is_in(&self, location: &Location, path: &Path) -> bool {
        let own = self.real_path_of(location);
        own == path || self.file(path).is_some_and(|file| file.path == location.path())
    }

    fn real_path_of(&self, location: &Location) -> PathBuf {
        let known = self.readings.iter().find(|it| it.path.as_os_str() == location.path());
        known.map_or_else(|| real_path(location.path()), |it| it.real.clone())
    }

    pub fn place(&self, location: &Location) -> Place {
        Place { path: self.real_path_of(location), range: location.range() }
    }

    /// A def from a multiclass has two: its `defm`, and its `def`.
    pub(super) fn places_of(&self, def: Record) -> Vec<Place> {
        let index = def.def_id().map(DefId::index);
        let mut defms = self.records.store.defms.iter();
        let defm = index.and_then(|index| defms.find(|it| it.defs.contains(&index)));
        let defm = defm.map(|it| self.records.sources.locate(it.span));
        defm.into_iter().chain([def.location()]).map(|it| self.place(&it)).collect()
    }

    pub fn location(&self, path: &Path, range: Range<usize>) -> Option<Location> {
        Some(self.records.sources.locate(self.span(path, range)?))
    }

    pub(super) fn span(&self, path: &Path, range: Range<usize>) -> Option<Span> {
        let file = self.file(path).filter(|file| file.text.get(range.clone()).is_some())?;
        Some(Span::new(file.base + range.start as u32, file.base + range.end as u32))
    }

    /// The names that end at `offset` or later, in the order of the text.
    pub(super) fn heard_from(&self, offset: u32) -> impl Iterator<Item = &Heard> {
        let names = &self.transcript.names;
        let at = move |index: &u32| names[*index as usize].at;
        let order = self.by_place.get_or_init(|| {
            // A name that was only missed takes no room.
            let written = (0..names.len() as u32).filter(|index| at(index).start < at(index).end);
            let mut order = Vec::from_iter(written);
            order.order_by_key(|index| at(index).start);
            order
        });
        let first = order.partition_point(|index| at(index).end < offset);
        order[first..].iter().map(|&index| &names[index as usize])
    }

    /// Also those that failed or are half typed, if they got as far as a name.
    pub(super) fn defs_from(&self, origin: u32) -> &[DefId] {
        let store = &self.records.store;
        let by_origin = self.defs_by_origin.get_or_init(|| {
            let mut by_origin = FxHashMap::<_, Vec<_>>::default();
            for (index, def) in store.defs.iter().enumerate() {
                let has_name = store.values.as_text(def.name).is_some();
                for step in store.history.steps(def.history).filter(|_| has_name) {
                    if let Step::Defined(span) | Step::Defm(_, span) = step {
                        by_origin.entry(span.start).or_default().push(DefId::new(index));
                    }
                }
            }
            by_origin
        });
        by_origin.get(&origin).map_or(&[], Vec::as_slice)
    }
}
