//! MLIR's op model (ODS): dialects with their ops, attributes, types, enums, interfaces and passes,
//! and the checks on them.
//!
//! [`Model::new`] reads the ops of evaluated [`Records`](crate::Records) and draws the conclusions that MLIR's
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
pub(crate) mod builders;
pub(crate) mod bytecode;
pub(crate) mod check;
pub(crate) mod constraint;
mod dialect;
mod enums;
mod features;
pub(crate) mod format;
mod inference;
mod interface;
pub(crate) mod llvm;
pub(crate) mod model;
pub(crate) mod op;
pub(crate) mod pass;
pub mod pattern;
mod reading;
pub(crate) mod text;
mod traits;

pub use builders::custom::{Builder, Parameter};
pub use builders::methods::{BuildMethod, ResultTypes};
pub use check::Checker;
pub use check::lint::{Level, Lint};
pub(crate) use check::lint::{STRICT_PROPERTIES, UNUSED_FILE};
pub use constraint::predicate::Predicate;
pub use constraint::structure::{Structure, StructureKind, Structures};
pub use constraint::{Arity, AttrConstraint, Constraint, PropConstraint, TypeConstraint};
pub use dialect::Dialect;
pub(crate) use dialect::{DialectHook, own_dialects};
pub(crate) use enums::{CppCase, EnumFunctions, FlagSyntax};
pub use enums::{Enum, EnumCase};
pub(crate) use features::{DefFacts, Features, NEWEST, OLDEST, OpFacts, retired, unknown_fields};
pub(crate) use inference::explain::short_place;
pub use inference::{Inference, Rule, TypeSource};
pub use interface::{Interface, InterfaceKind, Method};
pub use model::Model;
pub(crate) use model::context::Context;
pub use model::owned::OwnedModel;
pub(crate) use op::declared::prose_of;
pub use op::effect::Effect;
pub use op::part::Part;
pub use op::{
    Argument, Attribute, Hooks, Named, Op, OpResult, Operand, Property, Region, Successor,
};
pub use pass::{Pass, PassOption, Statistic};
pub use text::placeholders::substitute;
pub(crate) use text::prose::{dedent, dedented_lines, one_line};
pub use text::user_cpp::InterfaceCode;
pub(crate) use traits::cpp_class::ALL_TYPES_KNOWN;
pub use traits::cpp_class::{Cause, CppTrait};
pub use traits::{Origin, Trait, TraitKind};
