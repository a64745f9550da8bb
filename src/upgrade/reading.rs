//! The project, evaluated under one MLIR.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Mlir;
use crate::diagnostic::{Cause, Diagnostic, Edit, Error, Fix, Hint, Severity};
use crate::fix::{Mender, OwnFiles};
use crate::loader::Loader;
use crate::ods::model::EarlierArguments;
use crate::ods::{Checker, Level, STRICT_PROPERTIES};
use crate::project::Project;
use crate::records::{Dag, Record, Records};
use crate::source::Location;

/// Where the project's files are.
#[derive(Clone)]
pub(super) struct Sources {
    pub folder: PathBuf,
    pub excluded: Vec<PathBuf>,
}

pub(crate) struct Reading {
    /// It reads the texts that were evaluated, and is bound to no MLIR.
    pub(super) loader: Loader,
    /// The real paths of the project's `.td` files.
    pub(super) files: FxHashSet<PathBuf>,
    pub(super) roots: Vec<Records>,
    pub(super) faults: Vec<Diagnostic>,
}

impl AsRef<[Diagnostic]> for Reading {
    fn as_ref(&self) -> &[Diagnostic] {
        &self.faults
    }
}

impl Sources {
    pub fn project(&self, loader: &Loader) -> Project {
        self.excluded.iter().fold(Project::open(loader, &self.folder), Project::exclude)
    }

    /// A project may have no `.td` file, and use MLIR all the same.
    pub fn read(
        &self,
        loader: &Loader,
        mlir: &Mlir,
        earlier: EarlierArguments,
    ) -> Result<Reading, Error> {
        let project = self.project(&mlir.pin(loader));
        project.require_readable()?;
        let files = FxHashSet::from_iter(project.real_files().map(Path::to_owned));
        let checker = Checker::new().level(STRICT_PROPERTIES, Level::Warn)?.coming_from(earlier);
        let (mut faults, roots) = match files.is_empty() {
            true => Default::default(),
            false => project.check_keeping(&checker, |records| records),
        };
        faults.retain(|it| it.severity() != Severity::Note);
        Ok(Reading { loader: loader.clone(), files, roots, faults })
    }

    /// Passes over each `let` of a field that this MLIR lacks. A project that is half upgraded has
    /// those, and they would hide all that its dialects define.
    pub fn read_leniently(
        &self,
        loader: &Loader,
        mlir: &Mlir,
        own: &OwnFiles,
    ) -> Result<Reading, Error> {
        let with_one_fix = |mut fault: Diagnostic| {
            let at = fault
                .location()
                .filter(|_| matches!(fault.cause(), Some(Cause::NoField { is_set: true, .. })));
            let fix = at.map(|at| Fix::safe("Drop the `let`", [Edit::DropLet(at.clone())]));
            *fault.hints_mut() = Vec::from_iter(fix.map(|fix| Hint::fixing("drop it", fix)));
            fault
        };
        let diagnose = &|loader: &Loader| {
            let reading = self.read(loader, mlir, EarlierArguments::default())?;
            Ok(Reading {
                faults: reading.faults.into_iter().map(with_one_fix).collect(),
                ..reading
            })
        };
        let first = diagnose(loader)?;
        let mended = Mender { loader, own, takes_unsafe: false, diagnose }.run(&first)?;
        let Some(mut reading) = mended.found else { return Ok(first) };
        // The new MLIR may lack such a field too, and then that fault is not of its making.
        reading.faults.extend(first.faults.into_iter().filter(|it| it.fixes().next().is_some()));
        Ok(reading)
    }
}

impl Reading {
    /// Those of the ops that a pattern could name.
    pub(super) fn arguments(&self) -> EarlierArguments {
        let roots = self.roots.iter().filter(|it| it.defs_of("Pattern").next().is_some());
        let ops = roots.flat_map(|it| it.defs_of("Op")).filter_map(|op| {
            let names = op.get::<Dag>("arguments").ok()?.args().map(|it| it.name);
            Some((op.name().to_owned(), names.map(|it| it.unwrap_or_default().into()).collect()))
        });
        EarlierArguments::new(ops.collect())
    }

    pub(super) fn owns(&self, place: &Location) -> bool {
        self.files.contains(&place.real_path())
    }

    /// The line of the project that a diagnostic is about: one of its places, or else the `include`
    /// that leads there.
    pub(super) fn own_place<'d>(&self, diagnostic: &'d Diagnostic) -> Option<&'d Location> {
        diagnostic.places().chain(diagnostic.includes()).find(|place| self.owns(place))
    }

    /// Where the project defines a record, with a `def` or through a `defm`.
    pub(super) fn definition(&self, record: Record) -> Option<Location> {
        let defm = record.defm_chain().into_iter().next().map(|(_, at)| at);
        defm.into_iter().chain([record.location()]).find(|place| self.owns(place))
    }
}
