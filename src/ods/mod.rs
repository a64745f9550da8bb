//! MLIR's op model (ODS): dialects with their ops, attributes, types, enums, interfaces and passes,
//! and the checks on them.
//!
//! [`Model::new`] reads the ops of evaluated [`Records`] and draws the conclusions that MLIR's
//! own library draws from them.
//!
//! ```no_run
//! # fn list(records: &tdr::Records) -> Result<(), tdr::Error> {
//! let model = tdr::ods::Model::new(records)?;
//! for op in model.ops().iter().filter(|op| op.inference().can_infer()) {
//!     println!("{}", op.name());
//! }
//! # Ok(())
//! # }
//! ```

pub mod attr_type;
pub(crate) mod build_method;
mod build_parameters;
mod builder;
pub(crate) mod bytecode;
mod checker;
pub(crate) mod clause;
mod constraint;
mod context;
#[cfg(feature = "generate")]
mod cpp_code;
mod cpp_traits;
#[cfg(feature = "cli")]
pub(crate) mod declared;
mod dialect;
#[cfg(feature = "generate")]
pub(crate) mod docs;
pub(crate) mod effect;
mod enums;
mod explain;
mod features;
mod field_types;
mod fields;
pub(crate) mod format;
mod from_record;
mod holders;
mod infer;
mod inference;
mod interface;
pub(crate) mod lint;
mod model;
pub(crate) mod naming;
mod op;
pub(crate) mod overloads;
mod owned;
mod part;
pub(crate) mod pass;
pub mod pattern;
pub(crate) mod predicate;
mod prose;
mod read_op;
#[cfg(feature = "generate")]
pub(crate) mod select;
mod structure;
mod traits;
pub(crate) mod translation;
pub(crate) mod validity;

pub use build_method::{BuildMethod, ResultTypes};
pub use builder::{Builder, Parameter};
pub use checker::Checker;
pub use constraint::{Arity, AttrConstraint, Constraint, PropConstraint, TypeConstraint};
pub(crate) use context::Context;
pub use cpp_traits::{Cause, CppTrait};
pub use dialect::Dialect;
pub(crate) use dialect::{DialectHook, own_dialects};
pub use effect::Effect;
pub use enums::{Enum, EnumCase};
#[cfg(feature = "generate")]
pub(crate) use features::DefFacts;
pub(crate) use features::{Features, unknown_fields};
pub use inference::{Inference, Rule, TypeSource};
pub use interface::{Interface, InterfaceKind, Method};
#[cfg(feature = "generate")]
pub(crate) use lint::UNUSED_FILE;
pub use lint::{Level, Lint};
pub use model::Model;
pub use op::{
    Argument, Attribute, Hooks, Named, Op, OpResult, Operand, Property, Region, Successor,
};
pub use owned::OwnedModel;
pub use part::Part;
pub use pass::{Pass, PassOption, Statistic};
pub(crate) use predicate::Predicate;
pub(crate) use prose::one_line;
pub use structure::{Structure, StructureKind, Structures};
pub use traits::{Origin, Trait, TraitKind};
#[cfg(feature = "cli")]
pub(crate) use {cpp_traits::ALL_TYPES_KNOWN, declared::prose_of, explain::short_place};
#[cfg(feature = "generate")]
pub(crate) use {
    enums::{CppCase, EnumFunctions, FlagSyntax},
    features::{NEWEST, OLDEST, OpFacts},
    prose::{dedent, dedented_lines},
};
