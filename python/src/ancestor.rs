//! The classes of a record, with the template arguments that they were given.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use tdr::ArgumentValue;

use crate::held::Held;
use crate::record_class::Record;
use crate::value::{self, Unresolved};

/// A class that a record derives from, with the template arguments that it was given.
#[pyclass(frozen, module = "tdr")]
pub struct Ancestor(pub Held<tdr::Ancestor<'static>>);

#[pymethods]
impl Ancestor {
    /// The name of the class.
    #[getter]
    fn name(&self) -> &str {
        self.0.class.name()
    }

    /// The class.
    #[getter]
    fn record(&self) -> Record {
        Record(self.0.hold(self.0.class))
    }

    /// The value of each template argument by its name, in order, defaults included.
    #[getter]
    pub fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let all = PyDict::new(py);
        for (name, value) in &self.0.arguments {
            all.set_item(name, self.convert(py, name, value)?)?;
        }
        Ok(all)
    }

    fn __repr__(&self) -> String {
        let names = Vec::from_iter(self.0.arguments.iter().map(|(name, _)| *name));
        format!("<ancestor {}<{}>>", self.name(), names.join(", "))
    }
}

impl Ancestor {
    /// The library bounds how deep the lists nest.
    fn convert<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        argument: &ArgumentValue<'static>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match argument {
            ArgumentValue::Unset => Ok(py.None().into_bound(py)),
            ArgumentValue::Bit(bit) => (*bit).into_bound_py_any(py),
            ArgumentValue::Int(number) => (*number).into_bound_py_any(py),
            ArgumentValue::Text(text) => (&**text).into_bound_py_any(py),
            ArgumentValue::Def(def) => Record(self.0.hold(*def)).into_bound_py_any(py),
            ArgumentValue::List(items) => {
                let list = PyList::empty(py);
                items.iter().try_for_each(|item| list.append(self.convert(py, name, item)?))?;
                Ok(list.into_any())
            }
            ArgumentValue::Other(other) => value::to_python(py, &self.0, *other),
            ArgumentValue::Written(text) => Unresolved(text.clone()).into_bound_py_any(py),
            _ => Unresolved(name.to_owned()).into_bound_py_any(py),
        }
    }
}
