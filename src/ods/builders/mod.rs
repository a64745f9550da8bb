//! The `build` methods of an op: those that the user writes, and those that ODS generates.

pub(super) mod custom;
pub(crate) mod methods;
pub(crate) mod overloads;
pub(super) mod parameters;
