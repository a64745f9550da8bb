//! The fields and template arguments of a record.

use pyo3::prelude::*;

use crate::held::Held;
use crate::record_class::Record;
use crate::value::{self, brief};
use crate::{data, work};

/// A field of a record, with its type and where it was set.
#[pyclass(frozen, module = "tdr")]
pub struct Field(pub Held<tdr::Field<'static>>);

#[pymethods]
impl Field {
    /// The name.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The declared type as it is written, such as `list<int>`.
    #[getter]
    fn r#type(&self) -> String {
        self.0.ty().to_string()
    }

    /// The value, as `record[name]` gives it.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value::to_python(py, &self.0, self.0.value())
    }

    /// The bits of a `bits` value, lowest first, even if all are known; `None` for other values.
    ///
    /// Each is 0, 1, `None`, or `(field, index)` as after `let Inst{3-0} = rd;`.
    #[getter]
    fn bits<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        value::bits(py, self.0.value())
    }

    /// The declaration or `let` that last set the field.
    #[getter]
    fn location<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data::location(py, self.0.location())
    }

    /// The class that last set the field; `None` if the record or a `let` around it did.
    #[getter]
    fn set_by(&self) -> Option<Record> {
        self.0.set_by().map(|class| Record(self.0.hold(class)))
    }

    /// The JSON and the text of the story. The package makes `story` of them.
    fn _story(&self, py: Python, bits: Option<(u32, u32)>) -> PyResult<(String, String)> {
        let tell = || match bits {
            Some((first, last)) => self.0.story_of_bits(tdr::BitRange { first, last }),
            None => self.0.story(),
        };
        let texts = work::detached(py, || tell().map(|it| (it.to_json(), it.describe_fully())))?;
        texts.map_err(data::error)
    }

    fn __repr__(&self) -> String {
        format!("<field {} {} = {}>", self.0.ty(), self.name(), brief(self.0.value().as_written()))
    }
}

/// A template argument of a class.
#[pyclass(frozen, module = "tdr")]
pub struct TemplateArg(pub Held<tdr::TemplateArg<'static>>);

#[pymethods]
impl TemplateArg {
    /// The name, without the class's.
    #[getter]
    fn name(&self) -> &str {
        self.0.name
    }

    /// The declared type as it is written.
    #[getter]
    fn r#type(&self) -> String {
        self.0.ty.to_string()
    }

    /// Whether it has no default.
    #[getter]
    fn required(&self) -> bool {
        self.0.default.is_none()
    }

    /// The value that it has when it is left out; `None` also if it is required.
    #[getter]
    fn default<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.default.map(|it| value::to_python(py, &self.0, it)).transpose()
    }

    fn __repr__(&self) -> String {
        let default = self.0.default.map(|it| format!(" = {}", brief(it.as_written())));
        format!("<template argument {} {}{}>", self.0.ty, self.0.name, default.unwrap_or_default())
    }
}
