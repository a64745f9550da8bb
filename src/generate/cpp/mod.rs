//! MLIR's C++ generators, on one model of a class and a few text helpers.

pub(super) mod attr_type;
pub(super) mod bytecode;
mod class;
pub(super) mod dialect;
pub(super) mod enums;
mod helpers;
pub(super) mod interface;
mod method;
pub(super) mod op;
mod op_format;
pub(super) mod pass;
mod predicate_trait;
pub(super) mod rewriters;
mod signature;
mod steps;
mod substitute;
mod text;
pub(super) mod translation;

pub(crate) use crate::ods::text::naming::{getter, setter};
pub(crate) use class::{Class, Visibility};
pub(crate) use helpers::Helpers;
pub(crate) use method::Method;
pub(crate) use signature::Param;
pub(crate) use substitute::substitute;
pub(crate) use text::{
    code, doc_comment, file, if_then, literal, namespace, qualified, section, type_id,
};

/// The context, in a method of an op. An argument named `context` hides the op's own getter.
const OP_CONTEXT: &str = "(*this)->getContext()";
const OP_BUILDER: &str = "::mlir::Builder((*this)->getContext())";
const EMIT_ERROR: &str = "::llvm::function_ref<::mlir::InFlightDiagnostic()>";
