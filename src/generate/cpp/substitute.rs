//! The C++ that builds an attribute, with its placeholders filled in.

use crate::ods::AttrConstraint;
pub(crate) use crate::ods::text::placeholders::{substitute, substitute_with};

/// The attribute that holds `value`.
pub(super) fn build_attribute(
    constraint: AttrConstraint<'_>,
    builder: &str,
    value: &str,
) -> Option<String> {
    Some(substitute(constraint.builder_call()?, &[("_builder", builder), ("0", value)]))
}

/// C++ that builds the attribute's default, if it has one.
pub(super) fn default_attr(constraint: AttrConstraint, builder: &str) -> Option<String> {
    let value = substitute(constraint.default_value()?, &[("_builder", builder)]);
    build_attribute(constraint, builder, &value)
}

/// As [`default_attr`], but a unit that is false has none: it is simply absent.
pub(super) fn present_default(constraint: AttrConstraint, builder: &str) -> Option<String> {
    let is_absent = constraint.default_value() == Some("false") && constraint.is_unit();
    default_attr(constraint, builder).filter(|_| !is_absent)
}
