//! The decisions that Julia's and Python's bindings share. Each language only adds its syntax.

mod enum_form;
mod members;
mod plan;
mod scope;

pub(super) use enum_form::{Form, enum_wrappers};
pub(super) use members::Members;
pub(super) use plan::{Derivation, Plan, ResultTypes, Sizes, Slot};
pub(super) use scope::Scope;
