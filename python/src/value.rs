//! Converts TableGen values to Python values.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};
use tdr::{Value, ValueKind};

use crate::held::Held;
use crate::record_class::Record;

/// A `repr` ends after this many characters.
const LONGEST_REPR: usize = 200;

/// Lists can nest to any depth, so this keeps its own stack.
pub fn to_python<'py, T>(
    py: Python<'py>,
    owner: &Held<T>,
    value: Value<'static>,
) -> PyResult<Bound<'py, PyAny>> {
    let Some(items) = value.as_list() else { return single(py, owner, value) };
    let whole = PyList::empty(py);
    let mut open = vec![(whole.clone(), items)];
    while let Some((list, items)) = open.last_mut() {
        let Some(item) = items.next() else {
            open.pop();
            continue;
        };
        if let Some(items) = item.as_list() {
            let inner = PyList::empty(py);
            list.append(&inner)?;
            open.push((inner, items));
        } else {
            list.append(single(py, owner, item)?)?;
        }
    }
    Ok(whole.into_any())
}

fn single<'py, T>(
    py: Python<'py>,
    owner: &Held<T>,
    value: Value<'static>,
) -> PyResult<Bound<'py, PyAny>> {
    match value.kind() {
        ValueKind::Unset => Ok(py.None().into_bound(py)),
        ValueKind::Bit => value.as_bool().into_bound_py_any(py),
        ValueKind::Int => value.as_int().into_bound_py_any(py),
        ValueKind::String | ValueKind::Code => value.as_str().into_bound_py_any(py),
        ValueKind::Def => value.as_def().map(|it| Record(owner.hold(it))).into_bound_py_any(py),
        ValueKind::Dag => Dag(owner.hold(value)).into_bound_py_any(py),
        ValueKind::Bits => {
            match value.as_bits().into_iter().flatten().collect::<Option<Vec<_>>>() {
                Some(known) => unsigned(py, &known),
                None => bits(py, value)?.into_bound_py_any(py),
            }
        }
        _ => Unresolved(value.as_written()).into_bound_py_any(py),
    }
}

fn unsigned<'py>(py: Python<'py>, bits: &[bool]) -> PyResult<Bound<'py, PyAny>> {
    let number = |bits: &[bool]| bits.iter().rfold(0, |high, &bit| high << 1 | u64::from(bit));
    if bits.len() <= 64 {
        return number(bits).into_bound_py_any(py);
    }
    let bytes = Vec::from_iter(bits.chunks(8).map(|byte| number(byte) as u8));
    py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &bytes), "little"))
}

/// Each bit as 0, 1, `None`, or the field and the index that it refers to.
pub fn bits<'py>(py: Python<'py>, value: Value) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let bit = |(known, reference): (Option<bool>, Option<(&str, usize)>)| match known {
        Some(known) => u8::from(known).into_bound_py_any(py),
        None => reference.into_bound_py_any(py),
    };
    let both = value.as_bits().zip(value.bit_references());
    both.map(|(known, references)| known.into_iter().zip(references).map(bit).collect()).transpose()
}

pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

pub fn brief(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_REPR) {
        text.replace_range(end.., "...");
    }
    text
}

/// A dag such as `(ins I32:$lhs, I32:$rhs)`. `str` gives it as source text.
#[pyclass(frozen, module = "tdr")]
pub struct Dag(Held<Value<'static>>);

impl Dag {
    fn dag(&self) -> tdr::Dag<'static> {
        self.0.as_dag().expect("only a dag becomes a `Dag`")
    }
}

#[pymethods]
impl Dag {
    /// The operator, such as the record `ins`.
    #[getter]
    fn operator<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0, self.dag().operator())
    }

    /// The operator's name, as in `(add:$sum a, b)`, or `None`.
    #[getter]
    fn operator_name(&self) -> Option<&str> {
        self.dag().operator_name()
    }

    /// Each argument as `(value, name)`. A name has no `$`, and either may be `None`.
    #[getter]
    fn args<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyAny>, Option<&str>)>> {
        self.dag().args().map(|it| Ok((to_python(py, &self.0, it.value)?, it.name))).collect()
    }

    fn __eq__(&self, other: &Self) -> bool {
        *self.0 == *other.0
    }

    fn __hash__(&self) -> u64 {
        hash(self.__str__())
    }

    fn __str__(&self) -> String {
        self.0.as_written()
    }

    fn __repr__(&self) -> String {
        format!("<dag {}>", brief(self.__str__()))
    }
}

/// A value that still has variables, as in a class. `str` gives it as source text.
#[pyclass(frozen, eq, hash, module = "tdr")]
#[derive(PartialEq, Hash)]
pub struct Unresolved(pub String);

#[pymethods]
impl Unresolved {
    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self) -> String {
        format!("<unresolved {}>", brief(self.0.clone()))
    }
}
