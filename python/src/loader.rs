//! The native half of `tdr.load`, `tdr.check`, `tdr.diff` and `tdr.upgrade`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tdr::Limits;
use tdr::diff::{Caller, Diff};
use tdr::ods::{Checker, Level};
use tdr::upgrade::{Mlir, Upgrade};

use crate::data::{self, Report};
use crate::records::Records;
use crate::work;

/// The options that `load`, `check`, `diff` and `upgrade` share.
#[pyclass(frozen, module = "tdr._native")]
pub struct Loader(tdr::Loader);

/// One version for `diff`: its path, its own include folders and its MLIR release.
type Side = (PathBuf, Vec<PathBuf>, Option<u32>);

#[pymethods]
impl Loader {
    #[new]
    fn new(
        include: Vec<PathBuf>,
        define: Vec<String>,
        sources: Vec<(PathBuf, PyBackedBytes)>,
        limits: Vec<(String, usize)>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Self> {
        let mut loader = tdr::Loader::new().limits(read_limits(limits)?);
        loader = include.into_iter().fold(loader, tdr::Loader::include_dir).search_environment();
        loader = define.into_iter().fold(loader, tdr::Loader::define);
        loader = sources.into_iter().fold(loader, |all, (path, text)| all.source(path, &*text));
        Ok(Loader(threads.into_iter().fold(loader, tdr::Loader::threads)))
    }

    fn load(&self, py: Python, path: PathBuf, ods_version: Option<u32>) -> PyResult<Records> {
        let records = work::detached(py, || self.0.load(path))?.map_err(data::error)?;
        Ok(Records::new(records, ods_version))
    }

    fn check(
        &self,
        py: Python,
        paths: Vec<PathBuf>,
        exclude: Vec<PathBuf>,
        allow_warn_deny: [Vec<String>; 3],
        ods_version: Option<u32>,
    ) -> PyResult<Vec<Report>> {
        let mut checker = Checker::new().version(ods_version).map_err(data::error)?;
        for (lints, level) in
            allow_warn_deny.into_iter().zip([Level::Allow, Level::Warn, Level::Deny])
        {
            for lint in lints {
                checker = checker.level(&lint, level).map_err(data::error)?;
            }
        }
        work::detached(py, || data::reports(&checker.run_on_paths(&self.0, paths, &exclude)))
    }

    /// Gives the JSON and the text. `callers` says for each of [`Caller::ALL`] whether it counts.
    fn diff(
        &self,
        py: Python,
        old: Side,
        new: Side,
        dialects: Vec<String>,
        exclude: Vec<PathBuf>,
        callers: Vec<bool>,
    ) -> PyResult<(String, String)> {
        tdr::Project::check_exclusions(&self.0, &[&old.0, &new.0], &exclude)
            .map_err(data::error)?;
        let read = |(path, include, version): Side| {
            let loader = self.0.clone().own_place_first(&include);
            tdr::diff::Side::read_with(&loader, &path, version, &exclude)
        };
        let compare = || Diff::new(&read(old)?, &read(new)?, &dialects);
        let diff = work::detached(py, compare)?.map_err(data::error)?;
        let callers = Caller::ALL.into_iter().zip(callers).filter(|it| it.1).map(|it| it.0);
        let callers = Vec::from_iter(callers);
        let diff = if callers.is_empty() { diff } else { diff.only_for(&callers) };
        Ok((diff.to_json(), diff.describe()))
    }

    /// Gives the JSON and the text.
    fn upgrade(
        &self,
        py: Python,
        project: PathBuf,
        old: PathBuf,
        new: PathBuf,
        exclude: Vec<PathBuf>,
    ) -> PyResult<(String, String)> {
        let find = |name| Mlir::find(&self.0, name).map_err(data::error);
        let upgrade = Upgrade::new(&self.0, project, find(old)?, find(new)?);
        let upgrade = exclude.into_iter().fold(upgrade, Upgrade::exclude);
        let report = work::detached(py, || upgrade.report())?.map_err(data::error)?;
        Ok((report.to_json(), report.describe()))
    }
}

fn read_limits(given: Vec<(String, usize)>) -> PyResult<Limits> {
    let mut limits = Limits::default();
    let mut all = [
        ("include_depth", &mut limits.include_depth),
        ("nesting", &mut limits.nesting),
        ("instantiation_depth", &mut limits.instantiation_depth),
        ("list_length", &mut limits.list_length),
        ("string_length", &mut limits.string_length),
        ("bits_width", &mut limits.bits_width),
        ("value_size", &mut limits.value_size),
        ("work", &mut limits.work),
        ("output_size", &mut limits.output_size),
    ];
    for (name, value) in given {
        let Some((_, limit)) = all.iter_mut().find(|(known, _)| *known == name) else {
            let known = all.map(|(known, _)| known).join(", ");
            return Err(PyValueError::new_err(format!("there is no limit `{name}`, only {known}")));
        };
        **limit = value;
    }
    Ok(limits)
}
