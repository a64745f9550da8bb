//! What the bindings of every language share. Julia and Python only spell it.

mod enum_form;
mod members;
mod plan;
mod scope;

pub(super) use enum_form::Form;
pub(super) use members::Members;
pub(super) use plan::{Derivation, Plan, ResultTypes, Sizes, Slot, stored_attributes};
pub(super) use scope::Scope;
