//! The JSON of `tdr ops --json` and `tdr eval --op`, as plain data. Needs the feature `generate`.
//!
//! ```no_run
//! let gpu = tdr::Loader::new().include_dir("mlir/include").load_model("GPUOps.td")?;
//! for op in gpu.model().document()?.ops.iter().filter(|op| op.can_infer_type) {
//!     println!("{}", op.name);
//! }
//! # Ok::<(), tdr::Error>(())
//! ```
//!
//! These types are the one definition of that JSON. A field is a key, and keys are written in the
//! order of the fields. The JSON Schema, the Python classes and the manual's tables of keys are
//! generated from the types and their comments by `BLESS=1 cargo test --lib document`.
//! A new key has the type [`Newer`], so that saved documents can still be read.

#[macro_use]
mod declare;
mod constraint;
mod defs;
#[cfg(test)]
mod derived;
mod interface;
mod location;
mod op;
mod pass;
mod pattern;
mod read;
pub(crate) mod record;
mod structure;

use std::collections::BTreeMap;

pub use constraint::*;
pub use declare::{IfApplies, Newer};
pub use defs::*;
pub use interface::*;
pub use location::Location;
pub use op::*;
pub use pass::*;
pub use pattern::*;
pub use structure::*;

/// Goes up when a key is removed or changes its meaning. New keys leave it as it is.
pub const SCHEMA_VERSION: u32 = 1;

objects! {
    /// All that the inputs and their includes define for MLIR. Each item is listed once, however
    /// many inputs include it.
    #[serde(rename = "Model")]
    pub struct Document {
        /// Goes up when a key is removed or changes its meaning.
        #[cfg_attr(test, schemars(extend("const" = SCHEMA_VERSION)))]
        pub schema_version: u32,
        /// The dialects, sorted by `name`.
        pub dialects: Vec<Dialect>,
        /// The ops, sorted by `name`.
        pub ops: Vec<Op>,
        /// Each `TypeDef`, sorted by `cpp_class`.
        pub types: Newer<Vec<AttrOrTypeDef>>,
        /// Each `AttrDef`, sorted by `cpp_class`.
        pub attributes: Newer<Vec<AttrOrTypeDef>>,
        /// The enums, sorted by `cpp_type`.
        pub enums: Newer<Vec<EnumDef>>,
        /// The interfaces, sorted by `cpp_class`.
        pub interfaces: Newer<Vec<Interface>>,
        /// The passes, sorted by `name`.
        pub passes: Newer<Vec<Pass>>,
        /// The rewrite rules, in the order in which they are added to a pattern set.
        pub patterns: Newer<Vec<Pattern>>,
        /// The constraints and traits that the lists use, sorted by their keys.
        pub structures: Newer<BTreeMap<String, Structure>>,
    }
}

/// What `tdr eval --op OP --json` prints: the keys of one op, and two more.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OpDocument {
    /// The op.
    #[serde(flatten)]
    pub op: Op,
    /// The constraints and traits that the op uses.
    pub structures: BTreeMap<String, Structure>,
    /// Goes up when a key is removed or changes its meaning.
    #[cfg_attr(test, schemars(extend("const" = SCHEMA_VERSION)))]
    pub schema_version: u32,
}
