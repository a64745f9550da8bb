//! The `build` methods of an op: those that the user writes, and those that ODS generates.

pub(crate) mod covering;
pub(super) mod custom;
pub(crate) mod methods;
pub(super) mod parameters;
