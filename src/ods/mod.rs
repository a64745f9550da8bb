//! MLIR's op definition specification, read from records.

pub(crate) mod naming;
