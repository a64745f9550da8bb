//! The class `Record`, apart from its methods, so that values and fields can make one.

use pyo3::prelude::*;

use crate::held::Held;

/// A def or a class, and a mapping from the names of its fields to their values.
///
/// `str` gives what `tdr eval --def` prints. A record keeps the records around it alive.
#[pyclass(frozen, mapping, module = "tdr")]
pub struct Record(pub Held<tdr::Record<'static>>);

impl Record {
    pub fn all<T>(
        owner: &Held<T>,
        records: impl Iterator<Item = tdr::Record<'static>>,
    ) -> Vec<Self> {
        records.map(|record| Record(owner.hold(record))).collect()
    }
}
