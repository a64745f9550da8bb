//! What changed between two versions of some dialects, and what of it breaks a caller.
//!
//! ```no_run
//! use tdr::diff::{Diff, Side};
//!
//! let loader = tdr::Loader::new();
//! let (old, new) = (Side::read(&loader, "old.json")?, Side::read(&loader, "ArithOps.td")?);
//! for change in Diff::new(&old, &new, &[])?.changes.iter().filter(|it| it.breaking) {
//!     println!("{} {}", change.kind, change.name);
//! }
//! # Ok::<(), tdr::Error>(())
//! ```

mod builders;
mod catalog;
mod compare;
mod constraint;
mod context;
mod cpp;
mod defaults;
mod details;
mod dialectless;
mod function;
mod identify;
mod impact;
mod interfaces;
mod item;
mod methods;
mod paired;
mod part;
mod parts;
mod passes;
mod scope;
mod side;
mod successor;
mod syntax;
mod things;
mod traits;

use serde::Serialize;
use serde_json::json;

pub use impact::{Caller, Impact, Verdict};
pub use side::Side;

/// Goes up when a key is removed or changes its meaning.
const SCHEMA_VERSION: u32 = 1;

/// The differences between two [`Side`]s.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diff {
    /// Dialects, ops, types, attributes, enums, interfaces and passes, in that order and then by name.
    pub changes: Vec<Change>,
    /// What was not compared, and why.
    pub notes: Vec<String>,
}

/// A dialect, op, type, attribute, enum, interface or pass that was added, removed or changed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// `dialect`, `op`, `type`, `attribute`, `enum`, `interface` or `pass`.
    pub kind: &'static str,
    /// Its name on the old side, if it is there.
    pub name: String,
    /// The dialect of an op, a type or an attribute.
    pub dialect: Option<String>,
    /// What became of it.
    pub status: Status,
    /// Whether it breaks a caller, or may do so.
    pub breaking: bool,
    /// Whom its removal or any of its details breaks.
    #[serde(flatten)]
    pub impact: Impact,
    /// The new name of a thing that was renamed, or what likely takes the place of one that went.
    /// It may be in another dialect.
    pub successor: Option<String>,
    /// How it changed.
    pub details: Vec<Detail>,
}

/// What became of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Only the new side has it.
    Added,
    /// Only the old side has it.
    Removed,
    /// Both have it.
    Changed,
}

/// One difference within a thing that both sides have.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Detail {
    /// What differs, such as `operand`, `arity` or `inference`.
    pub aspect: &'static str,
    /// The argument, result, parameter or case that it is of. One without a name is `#0`.
    pub part: Option<String>,
    /// What it was, unless it is new.
    pub old: Option<String>,
    /// What it is, unless it went.
    pub new: Option<String>,
    /// Whether code or IR that was written for the old side may fail with the new one.
    pub breaking: bool,
    /// Whom it breaks.
    #[serde(flatten)]
    pub impact: Impact,
}

impl Diff {
    /// Whether any change breaks a caller, or may do so.
    pub fn is_breaking(&self) -> bool {
        self.changes.iter().any(|change| change.breaking)
    }

    /// Takes every change for harmless, but for what it does to these callers.
    pub fn only_for(mut self, callers: &[Caller]) -> Self {
        let narrow = |impact: &mut Impact, breaking: &mut bool| {
            *impact = impact.only_for(callers);
            *breaking = impact.is_breaking();
        };
        for change in &mut self.changes {
            narrow(&mut change.impact, &mut change.breaking);
            change.details.iter_mut().for_each(|it| narrow(&mut it.impact, &mut it.breaking));
        }
        self
    }

    /// The document of `tdr diff --json`.
    pub fn to_json(&self) -> String {
        let document = json!({
            "schema_version": SCHEMA_VERSION,
            "breaking": self.is_breaking(),
            "notes": self.notes,
            "changes": self.changes,
        });
        format!("{document:#}\n")
    }
}
