//! Trying fixes in memory, round after round, until none helps.
//!
//! A round tries all fixes in one evaluation, and narrows them down only if some have not helped.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::edits::{FileEdit, Planner};
use super::own::OwnFiles;
use super::text::apply;
use super::verdict::{Candidate, Verdict, by_file, judge};
use crate::diagnostic::{Diagnostic, Error, Fix};
use crate::loader::Loader;
use crate::project::Styles;
use crate::source::{Location, decode};
use crate::syntax::Single;

/// Two fixes might undo each other for ever.
const MOST_ROUNDS: usize = 200;

/// A file's bytes before and after.
#[derive(Clone)]
pub(crate) struct Rewritten {
    pub path: PathBuf,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

pub(crate) struct Mended<T> {
    /// Sorted by real path.
    pub files: Vec<Rewritten>,
    /// Each fix that was kept, with the place of its first edit in the text of its round.
    pub applied: Vec<(Fix, Location)>,
    /// What is found in the new texts, if there are any.
    pub found: Option<T>,
}

/// `diagnose` must read every file through the loader that it is given.
pub(crate) struct Mender<'a, T> {
    pub loader: &'a Loader,
    pub own: &'a OwnFiles,
    pub takes_unsafe: bool,
    pub diagnose: &'a dyn Fn(&Loader) -> Result<T, Error>,
}

/// By real path.
type Files = BTreeMap<PathBuf, Rewritten>;

/// The state that a round starts from.
struct Round<'a> {
    files: &'a Files,
    found: &'a [Diagnostic],
}

/// The fixes that have helped in a round so far, and the state that they lead to.
struct Kept<'c, 'd, T> {
    batch: Vec<&'c Candidate<'d>>,
    result: Option<(Files, T)>,
}

impl<T: AsRef<[Diagnostic]>> Mender<'_, T> {
    /// `first` is what `diagnose` finds in the files as they are.
    pub fn run(&self, first: &T) -> Result<Mended<T>, Error> {
        let (mut files, mut applied, mut latest) = (Files::new(), Vec::new(), None);
        let may_edit = |at: &Location| self.own.contains(at);
        for _ in 0..MOST_ROUNDS {
            let found = latest.as_ref().unwrap_or(first).as_ref();
            let round = Round { files: &files, found };
            let batches = batches(found, &mut Planner::new(&may_edit), self.takes_unsafe);
            let mut kept = Kept { batch: Vec::new(), result: None };
            for batch in &batches {
                if kept.result.is_none() {
                    self.narrow(&round, &mut kept, batch.iter().collect())?;
                }
            }
            applied.extend(kept.batch.iter().map(|it| (it.as_applied(), it.edits[0].place())));
            let Some((edited, found)) = kept.result else { break };
            (files, latest) = (edited, Some(found));
        }
        let (styles, mut has_moved) = (Styles::new(self.loader.clone()), false);
        for Rewritten { path, old, new } in files.values_mut() {
            let format = |bytes: &[u8]| styles.format(path, &Single::parse(path, bytes), bytes);
            if format(old).is_ok_and(|formatted| formatted == *old) {
                let formatted = format(new)?;
                has_moved |= formatted != std::mem::replace(new, formatted.clone());
            }
        }
        if has_moved && latest.as_ref().is_some_and(|it| !it.as_ref().is_empty()) {
            latest = Some((self.diagnose)(&self.loader_of(&files))?);
        }
        let files = files.into_values().filter(|file| file.old != file.new).collect();
        Ok(Mended { files, applied, found: latest })
    }

    /// Adds to `kept` those of `batch` that help together with it.
    fn narrow<'c, 'd>(
        &self,
        round: &Round,
        kept: &mut Kept<'c, 'd, T>,
        mut batch: Vec<&'c Candidate<'d>>,
    ) -> Result<(), Error> {
        while !batch.is_empty() {
            let all = [&kept.batch[..], &batch].concat();
            let files = self.edited(round, &all)?;
            let found = (self.diagnose)(&self.loader_of(&files))?;
            let edited = Vec::from_iter(by_file(&all).into_keys());
            let with_other_roots = |found: &[Diagnostic], files| {
                [found, &self.own.check_other_roots(&self.loader_of(files), &edited)].concat()
            };
            let before = with_other_roots(round.found, round.files);
            match judge(&before, &all, &with_other_roots(found.as_ref(), &files)) {
                Verdict::Helped => {
                    *kept = Kept { batch: all, result: Some((files, found)) };
                    break;
                }
                Verdict::Failed(failed) if failed.iter().any(|&it| it >= kept.batch.len()) => {
                    let mut positions = kept.batch.len()..;
                    batch.retain(|_| positions.next().is_some_and(|it| !failed.contains(&it)));
                }
                _ if batch.len() == 1 => break,
                _ => {
                    let later = batch.split_off(batch.len() / 2);
                    self.narrow(round, kept, std::mem::replace(&mut batch, later))?;
                }
            }
        }
        Ok(())
    }

    fn edited(&self, round: &Round, batch: &[&Candidate]) -> Result<Files, Diagnostic> {
        let mut files = round.files.clone();
        for (real, edits) in by_file(batch) {
            let at = &edits[0].0.file;
            let path = at.path().to_owned();
            let mut file = match files.remove(&real) {
                Some(file) => file,
                None => {
                    let old = self.loader.read_bytes(&path);
                    let old = old.map_err(|error| Diagnostic::cannot_read(&path, error))?;
                    Rewritten { path, new: old.clone(), old }
                }
            };
            if decode(file.new.clone()).0 != **at.file_text() {
                let message = format!("`{}` has changed since tdr read it", file.path.display());
                return Err(Diagnostic::error(message));
            }
            file.new = apply(&file.path, &file.new, edits.iter().map(|(edit, _)| &edit.splice));
            files.insert(real, file);
        }
        Ok(files)
    }

    fn loader_of(&self, files: &Files) -> Loader {
        let texts = files.iter().map(|(real, file)| (real.clone(), file.new.clone()));
        self.loader.clone().with_edited(texts.collect())
    }
}

/// The fixes in the order to try them. No two of a batch overlap, or mend the same diagnostic. Those
/// that restore records go first and apart, since they excuse nearly any new error.
fn batches<'d>(
    found: &'d [Diagnostic],
    planner: &mut Planner,
    takes_unsafe: bool,
) -> Vec<Vec<Candidate<'d>>> {
    let mut candidates = IndexMap::<Vec<FileEdit>, (usize, Candidate)>::new();
    for diagnostic in found {
        let allowed = diagnostic.fixes().filter(|fix| fix.is_safe || takes_unsafe && !fix.is_guess);
        let planned = allowed.filter_map(|fix| Some((fix, planner.plan(diagnostic, fix)?)));
        for (choice, (fix, edits)) in planned.enumerate() {
            let new = || (0, Candidate::new(fix, edits.clone()));
            let (last_choice, candidate) = candidates.entry(edits.clone()).or_insert_with(new);
            *last_choice = choice.max(*last_choice);
            candidate.mends.push(diagnostic);
            candidate.effects.insert(&fix.effects);
        }
    }
    let mut batches = BTreeMap::<_, (Vec<_>, Taken)>::new();
    for (choice, candidate) in candidates.into_values() {
        for layer in 0.. {
            let (batch, taken) =
                batches.entry((!candidate.restores_records(), choice, layer)).or_default();
            if taken.take(&candidate.edits) {
                batch.push(candidate);
                break;
            }
        }
    }
    batches.into_values().map(|(batch, _)| batch).collect()
}

/// The start and the end of each edit of a batch, by real path.
#[derive(Default)]
struct Taken(FxHashMap<PathBuf, BTreeSet<(usize, usize)>>);

impl Taken {
    /// Takes them unless one overlaps an earlier edit.
    fn take(&mut self, edits: &[FileEdit]) -> bool {
        let is_free = |FileEdit { file, splice }: &FileEdit| {
            let taken = self.0.get(&file.real_path());
            let last = taken.and_then(|it| it.range(..(splice.range.end, 0)).next_back());
            last.is_none_or(|&(_, end)| end <= splice.range.start)
        };
        let are_free = edits.iter().all(is_free);
        for FileEdit { file, splice } in edits.iter().filter(|_| are_free) {
            let taken = self.0.entry(file.real_path()).or_default();
            taken.insert((splice.range.start, splice.range.end));
        }
        are_free
    }
}
