//! A TableGen parser and evaluator with MLIR's op model, and no LLVM.
//!
//! A [`Loader`] evaluates a file to [`Records`], which own their data and are `Send + Sync`.
//! [`Record::get`] reads a field as a Rust type.
//!
//! ```
//! let text = "class Dish<int p> { int price = p; } def Soup : Dish<4>; def Pie : Dish<7>;";
//! let records = tdr::Loader::new().source("menu.td", text).load("menu.td")?;
//!
//! let mut menu = Vec::new();
//! for dish in records.defs_of("Dish") {
//!     menu.push((dish.name(), dish.get::<i64>("price")?));
//! }
//! assert_eq!(menu, [("Pie", 7), ("Soup", 4)]);
//! # Ok::<(), tdr::Error>(())
//! ```
//!
//! # Errors
//!
//! The library never prints. Bad input gives an [`Error`] with every [`Diagnostic`] of the run.
//! A field of the wrong type is reported where it was set, and [`Record::error`] places a
//! backend's own complaint.
//!
//! ```
//! let text = "def Soup {\n  string price = \"four\";\n}";
//! let records = tdr::Loader::new().source("menu.td", text).load("menu.td")?;
//! let error = records.def("Soup").unwrap().get::<i64>("price").unwrap_err();
//! assert_eq!(error.location().unwrap().line(), 2);
//! # Ok::<(), tdr::Error>(())
//! ```
//!
//! # MLIR's ops
//!
//! [`Loader::load_model`] also reads the records as MLIR does. In a `build.rs`,
//! [`Records::files`] tells Cargo what to watch.
//!
//! ```no_run
//! let gpu = tdr::Loader::new().include_dir("mlir/include").load_model("GPUOps.td")?;
//! for file in gpu.records().files() {
//!     println!("cargo::rerun-if-changed={}", file.display());
//! }
//! assert!(gpu.model().op("gpu.block_dim")?.inference().can_infer());
//! # Ok::<(), tdr::Error>(())
//! ```
//!
//! # Features
//!
//! `generate` adds `Job`, which runs any generator, and `Project`, which finds a folder's roots.
//! `cli`, on by default, implies it and builds the binaries. Depend on the library with
//! `default-features = false`.

// The lower layers have code that only the optional ones call. The full build finds what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

macro_rules! debug_as_display {
    ($ty:ty) => {
        impl std::fmt::Debug for $ty {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
#[cfg(feature = "generate")]
pub mod diff;
#[cfg(feature = "generate")]
pub mod document;
mod eval;
#[cfg(feature = "generate")]
mod fix;
mod format;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "cli")]
mod ide;
mod limits;
mod loader;
pub mod ods;
mod order;
#[cfg(feature = "generate")]
mod project;
mod records;
mod source;
mod syntax;
mod threads;
#[cfg(feature = "generate")]
pub mod upgrade;
#[cfg(feature = "cli")]
mod view;

pub use diagnostic::{Diagnostic, Error, Severity};
pub use format::{format, format_bytes};
#[cfg(feature = "generate")]
pub use generate::{Job, Output};
pub use limits::Limits;
pub use loader::Loader;
#[cfg(feature = "generate")]
pub use project::{Project, Root};
pub use records::{
    Ancestor, ArgumentValue, BitRange, Dag, DagArg, Expansion, Field, FromValue, Piece, Record,
    Records, Role, Story, TemplateArg, Type, TypeKind, Value, ValueKind,
};
pub use source::{DiskFiles, EntryKind, FileLookup, Location};
