//! The methods of a def or class.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

use crate::ancestor::Ancestor;
use crate::field::{Field, TemplateArg};
use crate::record_class::Record;
use crate::value::{self, brief};
use crate::{data, work};

impl Record {
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let all = PyDict::new(py);
        for field in self.0.fields() {
            all.set_item(field.name(), value::to_python(py, &self.0, field.value())?)?;
        }
        Ok(all)
    }
}

#[pymethods]
impl Record {
    /// The name. That of an anonymous record is `anonymous_N`, numbered as LLVM does.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The name, or for a record made by `Class<args>`, that expression.
    #[getter]
    fn as_written(&self) -> String {
        self.0.as_written()
    }

    /// Whether this is a class rather than a def.
    #[getter]
    fn is_class(&self) -> bool {
        self.0.is_class()
    }

    /// Whether this is a def that was given no name.
    #[getter]
    fn is_anonymous(&self) -> bool {
        self.0.is_anonymous()
    }

    /// Where the record is written. For one from a multiclass, that is the `def` inside it.
    #[getter]
    fn location<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data::location(py, self.0.location())
    }

    /// All superclasses, bases first.
    #[getter]
    fn superclasses(&self) -> Vec<Record> {
        Record::all(&self.0, self.0.superclasses())
    }

    /// The superclasses that the record names itself, in that order.
    #[getter]
    fn direct_superclasses(&self) -> Vec<Record> {
        Record::all(&self.0, self.0.direct_superclasses())
    }

    /// All superclasses with the arguments that they were given, each once and depth first.
    #[getter]
    fn ancestors(&self, py: Python) -> PyResult<Vec<Ancestor>> {
        let all = work::detached(py, || self.0.ancestors())?;
        Ok(all.into_iter().map(|it| Ancestor(self.0.hold(it))).collect())
    }

    /// The arguments that this superclass was given, by name. Raises `NotFoundError`.
    #[pyo3(signature = (name, /))]
    fn arguments_of<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyDict>> {
        let found = self.ancestors(py)?.into_iter().find(|it| it.0.class.name() == name);
        let message = || format!("`{}` does not derive from `{name}`", self.as_written());
        found.ok_or_else(|| data::not_found(self.0.error(message())))?.arguments(py)
    }

    /// The multiclasses that made this def and where each was invoked, outermost first.
    #[getter]
    fn defm_chain<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.defm_chain().into_iter().map(|(name, at)| data::invocation(py, name, at)).collect()
    }

    /// The template arguments of a class, in order. A def has none.
    #[getter]
    fn template_args(&self) -> Vec<TemplateArg> {
        self.0.template_args().map(|it| TemplateArg(self.0.hold(it))).collect()
    }

    /// The fields in the order they were declared.
    #[getter]
    fn fields(&self) -> Vec<Field> {
        self.0.fields().map(|it| Field(self.0.hold(it))).collect()
    }

    /// The field with this name, for its type and origin. Raises `NotFoundError`.
    fn field(&self, name: &str) -> PyResult<Field> {
        self.0.get::<tdr::Value>(name).map_err(data::not_found)?;
        Ok(Field(self.0.hold(self.0.field(name).expect("it has a value"))))
    }

    /// Whether the record derives from the class with this name.
    #[pyo3(signature = (name, /))]
    fn is_a(&self, name: &str) -> bool {
        self.0.is_a(name)
    }

    /// An `Error` at this record, for a backend to raise.
    fn error(&self, py: Python, message: String) -> Py<PyAny> {
        data::error(self.0.error(message)).into_value(py).into_any()
    }

    /// The value of a field, or `default` if the record has no such field.
    #[pyo3(signature = (name, default = None, /))]
    fn get<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        default: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        match self.0.field(name) {
            Some(field) => value::to_python(py, &self.0, field.value()).map(Some),
            None => Ok(default),
        }
    }

    /// The names of the fields.
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let names = PyDict::new(py);
        self.0.fields().try_for_each(|field| names.set_item(field.name(), py.None()))?;
        names.call_method0("keys")
    }

    /// The values of the fields.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_dict(py)?.call_method0("values")
    }

    /// The name and the value of each field.
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_dict(py)?.call_method0("items")
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        value::to_python(py, &self.0, self.0.get(name).map_err(data::not_found)?)
    }

    fn __contains__(&self, name: &Bound<PyAny>) -> bool {
        name.extract().is_ok_and(|name| self.0.field(name).is_some())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.fields().map(tdr::Field::name))?.try_iter()
    }

    fn __len__(&self) -> usize {
        self.0.fields().len()
    }

    /// Unlike an empty `dict`, a record without fields is there.
    fn __bool__(&self) -> bool {
        true
    }

    fn __eq__(&self, other: &Self) -> bool {
        *self.0 == *other.0
    }

    fn __hash__(&self) -> u64 {
        value::hash(*self.0)
    }

    fn __str__(&self, py: Python) -> PyResult<String> {
        work::detached(py, || self.0.describe())?.map_err(data::error)
    }

    fn __repr__(&self) -> String {
        let (kind, written) = (if self.is_class() { "class" } else { "def" }, self.as_written());
        let parents = Vec::from_iter(self.0.direct_superclasses().map(tdr::Record::name));
        let whole = match parents.is_empty() || written != self.name() {
            true => written,
            false => format!("{written} : {}", parents.join(", ")),
        };
        format!("<{kind} {}>", brief(whole))
    }
}
