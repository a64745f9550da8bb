//! A TableGen parser and evaluator with MLIR's op model, and no LLVM.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod emit;
mod eval;
#[cfg(fuzzing)]
pub mod fuzzing;
mod limits;
mod loader;
pub mod ods;
mod records;
mod source;
mod syntax;

pub use diagnostic::{Diagnostic, Error, Severity};
pub use limits::Limits;
pub use loader::Loader;
pub use records::{
    Dag, DagArg, Field, FromValue, Record, Records, Type, TypeKind, Value, ValueKind,
};
pub use source::{DiskFiles, FileLookup, Location};
