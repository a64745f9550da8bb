//! What MLIR's files say about LLVM: translations to its IR, and the clauses of its directive languages.

pub(crate) mod clause;
pub(crate) mod translation;
