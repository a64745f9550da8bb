//! The native half of `tdr.Records`.

use std::ffi::OsStr;
use std::sync::OnceLock;

use pyo3::prelude::*;
use tdr::ods::{Model, Predicate};

use crate::data::{self, Report};
use crate::held::Held;
use crate::record_class::Record;
use crate::{value, work};

/// What `tdr.Records` wraps.
#[pyclass(frozen, module = "tdr._native")]
pub struct Records {
    records: Held<&'static tdr::Records>,
    ods_version: Option<u32>,
    model: OnceLock<Held<Model<'static>>>,
}

impl Records {
    pub fn new(records: tdr::Records, ods_version: Option<u32>) -> Self {
        Records { records: Held::new(records), ods_version, model: OnceLock::new() }
    }

    /// Two threads may both read it. No lock is held meanwhile, for a child of `fork` to wait on.
    fn model(&self, py: Python) -> PyResult<&Model<'static>> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let read = || Model::with_version(*self.records, self.ods_version);
        let model = work::detached(py, read)?.map_err(data::error)?;
        Ok(self.model.get_or_init(|| self.records.hold(model)))
    }
}

#[pymethods]
impl Records {
    fn find(&self, is_class: bool, name: &str) -> Option<Record> {
        let found = if is_class { self.records.class(name) } else { self.records.def(name) };
        found.map(|record| Record(self.records.hold(record)))
    }

    fn all(&self, is_class: bool) -> Vec<Record> {
        match is_class {
            true => Record::all(&self.records, self.records.classes()),
            false => Record::all(&self.records, self.records.defs()),
        }
    }

    fn count(&self, is_class: bool) -> usize {
        if is_class { self.records.classes().len() } else { self.records.defs().len() }
    }

    fn named(&self, is_class: bool, name: &str) -> PyResult<Record> {
        self.find(is_class, name)
            .ok_or_else(|| missing(if is_class { "class" } else { "def" }, name))
    }

    fn defs_of(&self, name: &str, numeric: bool) -> PyResult<Vec<Record>> {
        self.named(true, name)?;
        let mut defs = Vec::from_iter(self.records.defs_of(name));
        if numeric {
            defs.sort_by(tdr::Record::cmp_numeric);
        }
        Ok(Record::all(&self.records, defs.into_iter()))
    }

    fn defs_in_order(&self) -> Vec<Record> {
        Record::all(&self.records, self.records.defs_in_order())
    }

    fn global_<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let found = self.records.global(name).ok_or_else(|| missing("global variable", name))?;
        value::to_python(py, &self.records, found)
    }

    fn files(&self) -> Vec<&OsStr> {
        self.records.files().map(|path| path.as_os_str()).collect()
    }

    fn diagnostics(&self) -> Vec<Report> {
        data::reports(self.records.diagnostics())
    }

    fn model_json(&self, py: Python) -> PyResult<String> {
        let model = self.model(py)?;
        work::detached(py, || model.to_json())?.map_err(data::error)
    }

    fn def_of_op(&self, py: Python, name: &str) -> PyResult<&str> {
        Ok(self.model(py)?.op(name).map_err(data::not_found)?.record().name())
    }

    fn has_trait(&self, py: Python, op: &Record, name: &str) -> PyResult<bool> {
        Ok(self.model(py)?.op_of(*op.0).is_some_and(|op| op.has_trait_named(name)))
    }

    fn describe_op(&self, py: Python, name: &str) -> PyResult<String> {
        let op = self.model(py)?.op(name).map_err(data::not_found)?;
        work::detached(py, || op.describe())
    }

    fn generate(
        &self,
        py: Python,
        generator: String,
        others: Vec<Py<Records>>,
        options: Vec<(String, String)>,
    ) -> PyResult<(String, Vec<Report>)> {
        let version = self.ods_version.map(|it| ("ods-version".to_owned(), it.to_string()));
        let options = version.into_iter().chain(options);
        let job = options.fold(tdr::Job::new(generator), |job, (name, it)| job.option(name, it));
        let inputs = [self].into_iter().chain(others.iter().map(Py::get)).map(|it| *it.records);
        let output = work::detached(py, || job.run_on(inputs))?.map_err(data::error)?;
        Ok((output.text().to_owned(), data::reports(output.warnings())))
    }
}

/// The C++ of a predicate, or of the one that a constraint or a trait has.
#[pyfunction]
pub fn condition(py: Python, record: &Record) -> PyResult<Option<String>> {
    let Some(predicate) = Predicate::of(*record.0).or_else(|| record.0.get("predicate").ok())
    else {
        return Ok(None);
    };
    work::detached(py, || predicate.condition())?.map(Some).map_err(data::error)
}

/// The error for a name that is not there, as the package's own look-ups raise it.
#[pyfunction]
pub fn not_found(py: Python, kind: &str, name: &str) -> Py<PyAny> {
    missing(kind, name).into_value(py).into_any()
}

fn missing(kind: &str, name: &str) -> PyErr {
    data::not_found(tdr::Diagnostic::error(format!("there is no {kind} `{name}`")))
}
