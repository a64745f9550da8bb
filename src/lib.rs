//! A TableGen parser and evaluator with MLIR's op model, and no LLVM.

mod diagnostic;
#[cfg(feature = "cli")]
mod emit;
pub mod ods;
mod records;
mod source;

pub use diagnostic::{Diagnostic, Error, Severity};
pub use records::{
    Dag, DagArg, Field, FromValue, Record, Records, Type, TypeKind, Value, ValueKind,
};
pub use source::{DiskFiles, FileLookup, Location};
