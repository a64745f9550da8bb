//! MLIR's op definition specification, read from records.

pub(crate) mod format;
pub(crate) mod naming;
