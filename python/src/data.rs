//! Converts locations, diagnostics and errors to what the Python classes are made from.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};

pyo3::import_exception!(tdr, Error);
pyo3::import_exception!(tdr, NotFoundError);

/// A diagnostic as JSON, as plain lines and with its source, and the include that it misses.
pub type Report = (String, String, String, Option<String>);

pub fn reports(diagnostics: &[tdr::Diagnostic]) -> Vec<Report> {
    let report = |it: &tdr::Diagnostic| {
        (it.to_json(), it.to_string(), it.render(false), it.missing_include().map(str::to_owned))
    };
    diagnostics.iter().map(report).collect()
}

pub fn error(error: impl Into<tdr::Error>) -> PyErr {
    Error::new_err(reports(error.into().diagnostics()))
}

pub fn not_found(error: tdr::Diagnostic) -> PyErr {
    NotFoundError::new_err(reports(&[error]))
}

pub fn location(py: Python<'_>, at: tdr::Location) -> PyResult<Bound<'_, PyAny>> {
    static LOCATION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let keys = PyDict::new(py);
    keys.set_item("file", at.path().as_os_str())?;
    keys.set_item("line", at.line())?;
    keys.set_item("column", at.column())?;
    LOCATION.import(py, "tdr", "Location")?.call1((keys,))
}

pub fn invocation<'py>(
    py: Python<'py>,
    multiclass: &str,
    at: tdr::Location,
) -> PyResult<Bound<'py, PyAny>> {
    static INVOCATION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let keys = PyDict::new(py);
    keys.set_item("multiclass", multiclass)?;
    keys.set_item("location", location(py, at)?)?;
    INVOCATION.import(py, "tdr", "Invocation")?.call1((keys,))
}
