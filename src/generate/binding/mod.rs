//! The decisions that the bindings for C, Julia and Python share. Each language only adds its syntax.

mod enum_form;
mod members;
#[allow(dead_code)]
mod parameters;
mod plan;
mod scope;
pub(super) mod text;
#[allow(dead_code)]
mod value;

pub(super) use enum_form::{Form, enum_wrappers};
pub(super) use members::Members;
#[allow(unused_imports)]
pub(super) use parameters::{DefaultValue, ParameterPlan};
pub(super) use plan::{Derivation, Plan, ResultTypes, Sizes, Slot};
pub(super) use scope::{Scope, snake_case};
#[allow(unused_imports)]
pub(super) use value::{CppNames, Integer, Value, ValueKind, library_name, path};
