//! The faults that the new MLIR brings, with those of one cause together.

use std::path::PathBuf;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::formats::FIELD;
use super::report::{Finding, Kind};
use super::{Mlir, Reading};
use crate::diagnostic::{Cause, Diagnostic, Edit};
use crate::diff::Verdict;
use crate::source::{Location, is_source};

/// What stays the same about a fault when its line moves: its message, its file and the line's text.
type Key = (String, Option<(PathBuf, String)>);

fn key(fault: &Diagnostic, reading: &Reading) -> Key {
    let place = reading.own_place(fault);
    // What goes wrong inside another's file differs between its versions.
    let is_inside = place.is_some() && fault.places().all(|it| !reading.owns(it));
    let parts = fault.message().split("anonymous_").filter(|_| !is_inside);
    let message = parts.map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()));
    (message.collect(), place.map(|at| (at.real_path(), at.excerpt().0.trim().to_owned())))
}

/// The faults that the project has under the old MLIR.
pub(super) struct Known {
    keys: FxHashSet<Key>,
    first_error: Option<String>,
}

impl Known {
    pub fn of(reading: &Reading) -> Self {
        let is_hiding = |it: &&Diagnostic| it.is_error() && it.fixes().next().is_none();
        let mut errors = reading.faults.iter().filter(is_hiding);
        let first_error =
            errors.find_map(|it| Some(format!("{}: {}", reading.own_place(it)?, it.message())));
        Known { keys: reading.faults.iter().map(|it| key(it, reading)).collect(), first_error }
    }

    pub fn has(&self, fault: &Diagnostic, reading: &Reading) -> bool {
        self.keys.contains(&key(fault, reading))
    }

    pub fn note(&self, old: &Mlir) -> Option<String> {
        let (place, old) = (self.first_error.as_ref()?, old.name());
        Some(format!(
            "errors that the project has under {old} are left out, with what they hide; the first \
             is at {place}"
        ))
    }
}

/// The faults of the files as they are, and those that showed while the safe fixes were made: the
/// ones `passed` on the way, and those that are left.
pub(super) fn findings(reading: &Reading, passed: &[Diagnostic], mended: &Reading) -> Vec<Finding> {
    let [mut seen, left] = [reading, mended]
        .map(|side| FxHashSet::from_iter(side.faults.iter().map(|it| key(it, side))));
    let passed = Vec::from_iter(
        passed
            .iter()
            .filter(|it| !left.contains(&key(it, reading)) && seen.insert(key(it, reading))),
    );
    let hidden = passed
        .into_iter()
        .chain(mended.faults.iter().filter(|it| !seen.contains(&key(it, reading))));
    let (mut lines, mut groups) = (Lines::new(reading), IndexMap::new());
    for fault in reading.faults.iter().chain(hidden) {
        let verdict = if fault.is_error() { Verdict::Breaks } else { Verdict::Unknown };
        let is_fixable = !left.contains(&key(fault, reading));
        let new = || Finding { is_fixable, ..Finding::new(Kind::Fault, verdict, fault.message()) };
        let finding = groups.entry((cause(fault), verdict, is_fixable)).or_insert_with(new);
        let place = reading.own_place(fault).map(|at| lines.unfixed(at));
        finding.places.push(place.into_iter().fold(fault.clone(), Diagnostic::at));
    }
    groups.into_values().collect()
}

/// Moves the places at the project's defs from the fixed texts to the files as they are.
pub(super) fn move_to_unfixed(findings: &mut [Finding], [reading, mended]: [&Reading; 2]) {
    let mut lines = Lines::new(reading);
    for found in findings.iter_mut().flat_map(|it| &mut it.places) {
        if let Some(place) = found.location().filter(|at| is_source(at.path()) && mended.owns(at)) {
            *found = found.clone().at(lines.unfixed(place));
        }
    }
}

/// What the faults of one cause have in common. Names that are the project's differ among them.
fn cause(fault: &Diagnostic) -> String {
    let message = fault.message();
    let by_edit = |edit: &Edit| match edit {
        Edit::SetField { field, .. } => Some(field.clone()),
        Edit::NameValue { .. } => Some(FIELD.to_owned()),
        Edit::AddArgument { .. } => message.rsplit('`').nth(1).map(str::to_owned),
        _ => None,
    };
    let without_names = || {
        let unquoted = message.split('`').step_by(2);
        unquoted.flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect()
    };
    match fault.cause() {
        Some(Cause::Undefined(..) | Cause::MissingInclude(_) | Cause::NoField { .. }) => {
            message.to_owned()
        }
        _ => {
            let fix = fault.fixes().min_by_key(|fix| !fix.is_safe);
            fix.and_then(|it| it.edits.iter().find_map(by_edit)).unwrap_or_else(without_names)
        }
    }
}

/// The start of a file as it is, and the offset there of each line of a fixed text.
type Unfixed = (Location, Vec<usize>);

/// Finds the lines of fixed texts in the files as they are.
struct Lines<'r> {
    reading: &'r Reading,
    /// By the path and the length of a fixed text.
    files: FxHashMap<(PathBuf, usize), Option<Unfixed>>,
}

impl<'r> Lines<'r> {
    fn new(reading: &'r Reading) -> Self {
        Lines { reading, files: FxHashMap::default() }
    }

    fn unfixed(&mut self, place: &Location) -> Location {
        let compare = || {
            let bytes = self.reading.loader.read_bytes(place.path()).ok()?;
            let start = Location::start_of(place.path(), bytes)?;
            let offsets = line_offsets(start.file_text(), place.file_text());
            Some((start, offsets))
        };
        let file = self
            .files
            .entry((place.path().to_owned(), place.file_text().len()))
            .or_insert_with(compare)
            .as_ref();
        let found = file.and_then(|(start, offsets)| {
            let (offset, (line, within)) = (*offsets.get(place.line() - 1)?, place.excerpt());
            let within = if start.file_text()[offset..].starts_with(line) { within } else { 0..0 };
            Some(start.in_same_file(offset + within.start..offset + within.end))
        });
        found.unwrap_or_else(|| place.clone())
    }
}

fn line_offsets(unfixed: &str, fixed: &str) -> Vec<usize> {
    let [old, new] = [unfixed, fixed].map(|text| crate::fix::lines(text.as_bytes()));
    let starts = old.iter().scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())));
    let starts = Vec::from_iter(starts.chain([unfixed.len()]));
    let steps = crate::fix::compare_lines(&old, &new);
    let lines = steps.iter().flat_map(|step| {
        let (old, count) = (step.old_range(), step.new_range().len());
        (0..count).map(move |index| old.start + index.min(old.len().saturating_sub(1)))
    });
    lines.map(|line| starts[line]).collect()
}
