//! What another version of MLIR breaks in a project. Needs the feature `generate`.
//!
//! ```no_run
//! use tdr::upgrade::{Mlir, Upgrade};
//!
//! let loader = tdr::Loader::new();
//! let (old, new) = (Mlir::find(&loader, "23")?, Mlir::find(&loader, "../llvm-project")?);
//! for finding in Upgrade::new(&loader, "shop", old, new).report()?.findings {
//!     println!("{}, in {} places", finding.title(), finding.places.len());
//! }
//! # Ok::<(), tdr::Error>(())
//! ```
//!
//! `reading` evaluates the project under one side, and `faults` keeps what is wrong only under the
//! new one. `upstream` compares the parts of MLIR that the project names, and `uses` says where
//! each change of those, and of the project's own defs, hits.

mod comparison;
mod faults;
mod formats;
mod mlir;
mod reading;
mod report;
mod scan;
mod successors;
mod text;
mod upstream;
mod uses;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Error, Fix, Severity};
use crate::fix::{Mender, OwnFiles};
use crate::loader::Loader;
use crate::ods::model::EarlierArguments;
use crate::ods::{Features, STRICT_PROPERTIES};
use crate::project::Project;
use comparison::Comparison;
use faults::Known;
use formats::OldFormats;
pub use mlir::Mlir;
pub(crate) use reading::Reading;
use reading::Sources;
pub use report::{Finding, Kind, Report};
use scan::Files;
use successors::Successors;
use upstream::Tree;

/// A project's move from one MLIR to another.
#[derive(Clone)]
pub struct Upgrade {
    loader: Loader,
    sources: Sources,
    old: Mlir,
    new: Mlir,
}

impl Upgrade {
    /// Everything is read through `loader`, but no MLIR that it finds takes the place of these two.
    pub fn new(loader: &Loader, folder: impl Into<PathBuf>, old: Mlir, new: Mlir) -> Self {
        let sources = Sources { folder: folder.into(), excluded: Vec::new() };
        Upgrade { loader: loader.clone().uncapped(), sources, old, new }
    }

    /// Leaves out this file or folder, which is relative to the project's.
    pub fn exclude(mut self, path: impl Into<PathBuf>) -> Self {
        self.sources.excluded.push(path.into());
        self
    }

    /// What `tdr upgrade` reports. It fails if the project cannot be read, and writes nothing.
    pub fn report(&self) -> Result<Report, Error> {
        let run = self.start()?;
        run.report(run.read(&self.loader)?)
    }

    /// Reads the project under the old MLIR.
    pub(crate) fn start(&self) -> Result<Run<'_>, Error> {
        let Upgrade { loader, sources, old, new } = self;
        let folders = std::slice::from_ref(&sources.folder);
        Project::check_exclusions(loader, folders, &sources.excluded)?;
        let own = OwnFiles::new(loader, folders, &sources.excluded);
        let before = sources.read_leniently(loader, old, &own)?;
        let (known, formats) = (Known::of(&before), OldFormats::new(loader, old));
        let (trees, successors) =
            ([old, new].map(|it| Tree::read(loader, it)), Successors::default());
        Ok(Run {
            upgrade: self,
            own,
            earlier: before.arguments(),
            before,
            known,
            formats,
            trees,
            successors,
            makes_strict: false,
        })
    }
}

/// An upgrade whose old side has been read. Fixes are tried on the new side only.
pub(crate) struct Run<'u> {
    upgrade: &'u Upgrade,
    pub own: OwnFiles,
    before: Reading,
    earlier: EarlierArguments,
    known: Known,
    formats: OldFormats,
    trees: [Tree<'u>; 2],
    successors: Successors,
    makes_strict: bool,
}

impl Run<'_> {
    /// Counts all that stands in the way of strict properties as faults, if the new MLIR has those.
    pub fn making_strict(self, makes_strict: bool) -> Self {
        Run { makes_strict, ..self }
    }

    /// Reads the project under the new MLIR, and keeps the faults that this brings.
    pub fn read(&self, loader: &Loader) -> Result<Reading, Error> {
        let Upgrade { sources, new, .. } = self.upgrade;
        let mut reading = sources.read(loader, new, self.earlier.clone())?;
        let found = std::mem::take(&mut reading.faults).into_iter();
        let has_strict = |root| Features::of(root, None).formats.knows_strict_properties();
        let makes_strict = self.makes_strict && reading.roots.iter().any(has_strict);
        let new = found.filter_map(|fault| match fault.lint() {
            // An opt-out is offered where an op's text no longer parses.
            Some(STRICT_PROPERTIES) if fault.fixes().any(|fix| fix.is_safe) => {
                (!self.known.has(&fault, &reading)).then(|| fault.with_severity(Severity::Error))
            }
            Some(STRICT_PROPERTIES) => makes_strict.then_some(fault),
            _ => (!self.known.has(&fault, &reading)).then_some(fault),
        });
        let hinted =
            |fault: Diagnostic| self.successors.hint(fault, &self.trees, [&self.before, &reading]);
        let faults = new.map(hinted).chain(self.formats.changes(&reading)).collect();
        Ok(Reading { faults, ..reading })
    }

    /// Tries the safe fixes in memory, to see what lies behind the faults that they mend. All
    /// places are in the texts that `reading` has read.
    pub fn report(&self, reading: Reading) -> Result<Report, Error> {
        let (loader, passed) = (&reading.loader, RefCell::new(Vec::new()));
        let diagnose = &|loader: &Loader| {
            self.read(loader).inspect(|it| passed.borrow_mut().extend_from_slice(&it.faults))
        };
        let mender = Mender { loader, own: &self.own, takes_unsafe: false, diagnose };
        let result = mender.run(&reading)?;
        // A trial that failed may have had faults of its own making.
        let applied = FxHashSet::from_iter(result.applied.iter().map(|(fix, _)| &fix.title));
        let is_applied = |fix: &Fix| applied.contains(&fix.title);
        let passed =
            Vec::from_iter(passed.take().into_iter().filter(|it| it.fixes().any(is_applied)));
        let mended = result.found;
        let (mended, Upgrade { sources, old, new, .. }) =
            (mended.as_ref().unwrap_or(&reading), self.upgrade);
        let mut notes = Vec::from_iter(self.known.note(old));
        let files = Files::read(loader, &sources.project(loader), &mut notes);
        if files.is_empty() {
            let message = format!(
                "there is no .td, C++, Python, Julia or .mlir file in `{}`",
                Path::new(".").join(&sources.folder).display()
            );
            return Err(Diagnostic::error(message).into());
        }
        let upstream = upstream::compare(&self.trees, &files, &mut notes)?;
        let own = Comparison::of_project([&self.before, mended])?;
        let mut uses = uses::findings([&upstream, &own], mended, &self.trees, &files)?;
        faults::move_to_unfixed(&mut uses, [&reading, mended]);
        Ok(Report::new(
            [old, new],
            [faults::findings(&reading, &passed, mended), uses].concat(),
            notes,
        ))
    }
}
