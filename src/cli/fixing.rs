//! The flags that apply fixes, for every command that has them.

use std::collections::BTreeMap;
use std::path::Path;

use super::input::STDIN_NAME;
use super::output::patch::{Names, patch};
use super::output::print;
use super::output::rewrite::rewrite;
use super::report::{Failure, Outcome, Reporter};
use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::fix::{Mender, OwnFiles, Planner, Rewritten};
use crate::loader::Loader;
use crate::source::Location;
use crate::view::counted;

#[derive(clap::Args)]
pub(super) struct FixArgs {
    /// Apply the fixes that keep the meaning and the printed IR
    #[arg(long)]
    fix: bool,
    /// Like `--fix`, with the fixes that may change the meaning or the printed IR
    #[arg(long)]
    unsafe_fixes: bool,
    /// Write nothing, and print the fixes as a patch for `git apply`
    #[arg(long)]
    diff: bool,
}

impl FixArgs {
    pub fn prints_patch(&self) -> bool {
        self.diff
    }

    pub fn takes_unsafe(&self) -> bool {
        self.unsafe_fixes
    }

    /// Runs `diagnose`, and fixes what the flags ask for. Gives what it finds in the files as they
    /// are afterwards, and the lines about fixes that the report should end with.
    ///
    /// `diagnose` must read every file through the loader that it is given, which has the edits.
    pub fn run<T: AsRef<[Diagnostic]>>(
        &self,
        loader: &Loader,
        own: &OwnFiles,
        reporter: &Reporter,
        diagnose: impl Fn(&Loader) -> Result<T, Error>,
    ) -> Outcome<(T, Vec<String>)> {
        let first = diagnose(loader)?;
        if !self.is_on() {
            let summary = reporter.is_for_people().then(|| self.offers(first.as_ref(), own));
            let summary = summary.unwrap_or_default();
            return Ok((first, summary));
        }
        let takes_unsafe = self.unsafe_fixes;
        let mended = Mender { loader, own, takes_unsafe, diagnose: &diagnose }.run(&first)?;
        let (fixes, files) = (counted(mended.applied.len(), "fix", "fixes"), mended.files);
        let done = format!("{fixes} in {}", counted(files.len(), "file", "files"));
        if self.diff {
            let patches = files.iter().map(|Rewritten { path, old, new }| {
                let real = loader.real_path(path);
                patch(path, Names { prefixes: ["a/", "b/"], top: own.top_of(&real) }, old, new)
            });
            print_all(Vec::from_iter(patches).concat())?;
        } else {
            let (piped, saved): (Vec<_>, Vec<_>) =
                files.into_iter().partition(|file| file.path == Path::new(STDIN_NAME));
            rewrite(&saved).map_err(|error| error.with_hint("no fix is applied"))?;
            // Standard input is passed on even if nothing in it has changed.
            let piped = piped.into_iter().next().map(|file| file.new);
            let piped = piped.or_else(|| loader.read_bytes(Path::new(STDIN_NAME)).ok());
            print_all(piped.unwrap_or_default())?;
        }
        let verb = if self.diff { "would apply" } else { "applied" };
        let notes = mended.applied.into_iter().map(|(fix, at)| {
            let note = Diagnostic::error(format!("{verb}: {}", fix.title)).at(at);
            note.with_severity(Severity::Note).with_hints(fix.effects)
        });
        reporter.report_briefly(&Vec::from_iter(notes));
        let mut summary = vec![format!("{verb} {done}")];
        summary.extend(self.offers(mended.found.as_ref().unwrap_or(&first).as_ref(), own));
        Ok((mended.found.filter(|_| !self.diff).unwrap_or(first), summary))
    }

    pub fn is_on(&self) -> bool {
        self.fix || self.unsafe_fixes || self.diff
    }

    /// How many of these can be fixed, and with which flag; or after a run, why they were not.
    fn offers(&self, found: &[Diagnostic], own: &OwnFiles) -> Vec<String> {
        let (is_own, anywhere) = (|at: &Location| own.contains(at), |_: &Location| true);
        let (mut planner, mut unbounded) = (Planner::new(&is_own), Planner::new(&anywhere));
        let mut counts = BTreeMap::<String, usize>::new();
        for diagnostic in found {
            let fixes = diagnostic.fixes().filter(|fix| !fix.is_guess);
            let fixes = fixes.filter(|fix| planner.plan(diagnostic, fix).is_some());
            let safety = fixes.map(|fix| fix.is_safe).max();
            let mut note = |state: &str| *counts.entry(state.to_owned()).or_default() += 1;
            match safety {
                Some(true) if !self.is_on() => note("can be fixed with `--fix`"),
                Some(false) if !self.unsafe_fixes => note("can be fixed with `--unsafe-fixes`"),
                Some(_) => note("stayed, as the fix did not help"),
                None => {}
            }
            let is_barred = self.is_on() && safety != Some(true);
            let mut barred = diagnostic.fixes().filter(|fix| is_barred && fix.is_safe);
            if let Some(edits) = barred.find_map(|fix| unbounded.plan(diagnostic, fix)) {
                let file = edits[0].file.path().display();
                note(&format!("stayed, as the fix is in `{file}`, which this run may not edit"));
            }
        }
        let line = |(state, count)| format!("{} {state}", counted(count, "problem", "problems"));
        counts.into_iter().map(line).collect()
    }
}

/// A reader that has had enough does not end the report.
fn print_all(bytes: Vec<u8>) -> Outcome {
    match print(bytes) {
        Err(Failure::ClosedPipe) => Ok(()),
        printed => printed,
    }
}
