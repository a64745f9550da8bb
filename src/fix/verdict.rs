//! Whether a batch of fixes has helped.
//!
//! A fix has helped if one of its diagnostics is gone, and none is new that it may have caused.
//! An error hides others in its def, and one of evaluation hides any. Those are not held against
//! the fix that brings them to light.

use std::ops::Range;
use std::path::PathBuf;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::FileEdit;
use crate::diagnostic::{Cause, Diagnostic, Edit, Fix, cap_notice};
use crate::order::Order;
use crate::source::Location;
use crate::syntax::record_starts;

/// Edits, and the diagnostics that ask for just these.
pub(super) struct Candidate<'d> {
    pub fix: &'d Fix,
    pub edits: Vec<FileEdit>,
    pub mends: Vec<&'d Diagnostic>,
    /// One edit of a class may change many ops, and each diagnostic tells of its own.
    pub effects: IndexSet<&'d Vec<String>>,
}

impl<'d> Candidate<'d> {
    pub fn new(fix: &'d Fix, edits: Vec<FileEdit>) -> Self {
        Candidate { fix, edits, mends: Vec::new(), effects: IndexSet::new() }
    }

    pub fn as_applied(&self) -> Fix {
        Fix {
            effects: self.effects.iter().copied().flatten().cloned().collect(),
            ..self.fix.clone()
        }
    }

    /// Whether it mends an error of evaluation. Nothing that uses the failed record was checked.
    pub fn restores_records(&self) -> bool {
        let is_of_names =
            |it: &Edit| matches!(it, Edit::Replace { .. } | Edit::Include(_) | Edit::DropLet(_));
        self.mends.iter().any(|it| it.is_error() && it.lint().is_none())
            && self.fix.edits.iter().any(is_of_names)
    }
}

pub(super) enum Verdict {
    Helped,
    /// These positions in the batch have not.
    Failed(FxHashSet<usize>),
    /// Something is worse, and any of them may be the cause.
    Unclear,
}

/// A real path, and an offset in the text from before the batch.
type Point = (PathBuf, usize);

/// Where an edit stands in the texts after and before the batch.
struct Written {
    new: Range<usize>,
    old: Range<usize>,
    candidate: usize,
}

#[derive(Default)]
struct Shifts(FxHashMap<PathBuf, Vec<Written>>);

/// The edits of a batch by their real paths and in order, each with the position of its candidate.
pub(super) fn by_file<'c>(
    batch: &[&'c Candidate],
) -> FxHashMap<PathBuf, Vec<(&'c FileEdit, usize)>> {
    let mut files = FxHashMap::<_, Vec<_>>::default();
    for (index, candidate) in batch.iter().enumerate() {
        for edit in &candidate.edits {
            files.entry(edit.file.real_path()).or_default().push((edit, index));
        }
    }
    let ends = |(edit, _): &(&FileEdit, usize)| (edit.splice.range.start, edit.splice.range.end);
    files.values_mut().for_each(|edits| edits.order_by_key(ends));
    files
}

impl Shifts {
    fn of(batch: &[&Candidate]) -> Self {
        let of_file = |(path, edits): (PathBuf, Vec<(&FileEdit, usize)>)| {
            let (mut old_end, mut new_end) = (0, 0);
            let written = edits.into_iter().map(|(FileEdit { splice, .. }, candidate)| {
                let start = new_end + splice.range.start - old_end;
                (old_end, new_end) = (splice.range.end, start + splice.text.len());
                Written { new: start..new_end, old: splice.range.clone(), candidate }
            });
            (path, written.collect())
        };
        Shifts(by_file(batch).into_iter().map(of_file).collect())
    }

    fn last_before(&self, place: &Location) -> Option<&Written> {
        let edits = self.0.get(&place.real_path())?;
        edits[..edits.partition_point(|it| it.new.start <= place.range().start)].last()
    }

    /// The candidate that wrote the start of this place.
    fn author(&self, place: &Location) -> Option<usize> {
        self.last_before(place).filter(|it| place.range().start < it.new.end).map(|it| it.candidate)
    }

    fn point(&self, place: &Location) -> Point {
        let start = place.range().start;
        let offset = self.last_before(place).map_or(start, |edit| {
            start.checked_sub(edit.new.end).map_or(edit.old.start, |past| edit.old.end + past)
        });
        (place.real_path(), offset)
    }

    /// What stays the same about a diagnostic. An edit may renumber the anonymous records.
    fn key(&self, diagnostic: &Diagnostic) -> (String, Vec<Point>) {
        let parts = diagnostic.message().split("anonymous_");
        let message = parts.map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()));
        (message.collect(), diagnostic.places().map(|at| self.point(at)).collect())
    }
}

/// The starts of the records in each file of one evaluation, and whether each is a def.
#[derive(Default)]
struct Starts(FxHashMap<PathBuf, Vec<(usize, bool)>>);

impl Starts {
    /// The start of the first def that a diagnostic points into, or else its own place. A class does
    /// not count, since an edit there may harm its other defs.
    fn subject(&mut self, diagnostic: &Diagnostic) -> Option<Location> {
        let def_around = |at: &Location| {
            let starts =
                self.0.entry(at.real_path()).or_insert_with(|| record_starts(at.file_text()));
            let &(start, is_def) =
                starts[..starts.partition_point(|it| it.0 <= at.range().start)].last()?;
            is_def.then(|| at.in_same_file(start..start))
        };
        diagnostic.places().find_map(def_around).or_else(|| diagnostic.location().cloned())
    }
}

pub(super) fn judge(before: &[Diagnostic], batch: &[&Candidate], after: &[Diagnostic]) -> Verdict {
    let (unmoved, shifts) = (Shifts::default(), Shifts::of(batch));
    let mut gone = FxHashMap::<_, usize>::default();
    for diagnostic in before {
        *gone.entry(unmoved.key(diagnostic)).or_default() += 1;
    }
    let is_new = |diagnostic: &&Diagnostic| {
        let left = gone.get_mut(&shifts.key(diagnostic)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_none()
    };
    let new = Vec::from_iter(after.iter().filter(is_new));
    let has_helped = |it: &Candidate| it.mends.iter().any(|it| gone[&unmoved.key(it)] > 0);
    let mut failed = FxHashSet::from_iter((0..batch.len()).filter(|&at| !has_helped(batch[at])));

    let (mut starts, mut mended_in) = (Starts::default(), FxHashMap::<_, Vec<_>>::default());
    for (index, candidate) in batch.iter().enumerate().filter(|_| !new.is_empty()) {
        for &mended in &candidate.mends {
            let subject = starts.subject(mended).map(|at| unmoved.point(&at));
            mended_in.entry(subject).or_default().push((index, mended));
        }
    }
    let mut starts = Starts::default();
    let may_reveal_any =
        batch.iter().any(|it| it.restores_records()) || before.contains(&cap_notice());
    let mut is_unclear = false;
    for diagnostic in new {
        let includes =
            |place| std::iter::successors(Some(place), |it: &&Location| it.included_at());
        let author = diagnostic.places().flat_map(includes).find_map(|at| shifts.author(at));
        let subject = starts.subject(diagnostic).map(|at| shifts.point(&at));
        let near = mended_in.get(&subject).map_or(&[][..], Vec::as_slice);
        let writer = diagnostic.location().and_then(|at| shifts.author(at));
        let of_writer = writer.into_iter().flat_map(|index| &batch[index].mends);
        let was_hidden = match diagnostic.cause() {
            Some(Cause::Excess) => false,
            _ if may_reveal_any => true,
            // A mended error may have hidden anything in its def. A lint may go on to report the
            // rest of what it found, or the text that the fix wrote, such as an opt-out.
            _ => near.iter().map(|(_, mended)| mended).chain(of_writer).any(|mended| {
                mended.is_error() || !diagnostic.is_error() && mended.lint() == diagnostic.lint()
            }),
        };
        // An included file may have faults that the next round mends.
        let is_in_new_text = diagnostic.places().any(|at| shifts.author(at).is_some())
            || author.is_some() && !diagnostic.fixes().any(|fix| fix.is_safe);
        if !was_hidden || is_in_new_text && diagnostic.is_error() {
            match author.or(near.first().map(|(index, _)| *index)) {
                Some(index) => drop(failed.insert(index)),
                None => is_unclear = true,
            }
        }
    }
    match () {
        _ if !failed.is_empty() => Verdict::Failed(failed),
        _ if is_unclear => Verdict::Unclear,
        _ => Verdict::Helped,
    }
}
