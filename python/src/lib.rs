//! `tdr._native`: the library, with Python's types. The package in `python/tdr` is its only caller.
//!
//! Nothing here runs Python code. An interpreter that shuts down ends its daemon threads inside
//! such code, and to unwind through Rust from there would abort the process.

mod ancestor;
mod data;
mod field;
mod held;
mod loader;
mod record_class;
mod record_methods;
mod records;
mod value;
mod work;

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

#[pyfunction]
fn generators() -> Vec<&'static str> {
    tdr::Job::generators().collect()
}

#[pyfunction]
fn format<'py>(py: Python<'py>, name: PathBuf, text: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    let formatted = work::detached(py, || tdr::format_bytes(name, text))?.map_err(data::error)?;
    Ok(PyBytes::new(py, &formatted))
}

#[pyfunction]
fn substitute(code: &str, values: Vec<(String, String)>) -> String {
    tdr::ods::substitute(code, &Vec::from_iter(values.iter().map(|(name, it)| (&**name, &**it))))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<loader::Loader>()?;
    module.add_class::<records::Records>()?;
    module.add_class::<record_class::Record>()?;
    module.add_class::<ancestor::Ancestor>()?;
    module.add_class::<field::Field>()?;
    module.add_class::<field::TemplateArg>()?;
    module.add_class::<value::Dag>()?;
    module.add_class::<value::Unresolved>()?;
    module.add_function(wrap_pyfunction!(records::condition, module)?)?;
    module.add_function(wrap_pyfunction!(records::not_found, module)?)?;
    module.add_function(wrap_pyfunction!(substitute, module)?)?;
    module.add_function(wrap_pyfunction!(generators, module)?)?;
    module.add_function(wrap_pyfunction!(format, module)?)
}
