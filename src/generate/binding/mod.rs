//! The decisions that the bindings for C, Julia and Python share. Each language only adds its syntax.

mod enum_form;
mod members;
mod parameters;
mod plan;
mod scope;
pub(super) mod text;
mod value;

pub(super) use enum_form::{Form, enum_wrappers};
pub(super) use members::Members;
pub(super) use parameters::{DefaultValue, ParameterPlan, is_value_initialized};
pub(super) use plan::{Derivation, Plan, ResultTypes, Sizes, Slot};
pub(super) use scope::{Scope, snake_case};
pub(super) use value::{CppNames, Value, ValueKind, library_name, path};
