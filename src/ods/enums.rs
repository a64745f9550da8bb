//! Enums and their cases.

use super::fields::{Fields, qualified, record_view};
use crate::{Record, Records};

/// Before MLIR 21 every enum was an attribute constraint as well.
pub(super) fn class_name(records: &Records) -> &'static str {
    if records.class("EnumInfo").is_some() { "EnumInfo" } else { "EnumAttrInfo" }
}

/// The enum that an attribute or property constraint is, or wraps directly.
pub(super) fn held_by(constraint: Record<'_>) -> Option<Enum<'_>> {
    let class = class_name(constraint.records());
    let candidates = std::iter::once(constraint).chain(constraint.def("enum"));
    candidates.filter(|record| record.is_a(class)).map(Enum::new).next()
}

record_view! {
    /// A C++ enum: one of its cases, or for a bit enum, a set of them.
    Enum
}

impl<'r> Enum<'r> {
    /// The name of the C++ enum, without its namespace.
    pub fn name(self) -> &'r str {
        self.0.text("className").trim()
    }

    /// The C++ namespace, which may be empty.
    pub fn cpp_namespace(self) -> &'r str {
        self.0.text("cppNamespace")
    }

    /// The C++ enum with its namespace.
    pub fn cpp_type(self) -> String {
        qualified(self.cpp_namespace(), self.name())
    }

    /// The one-line description.
    pub fn summary(self) -> &'r str {
        self.0.text("summary")
    }

    /// Whether cases are flags that combine.
    pub fn is_bit_enum(self) -> bool {
        self.0.is_a("BitEnumBase") || self.0.is_a("BitEnumAttr")
    }

    /// The width of the integer that holds a value. The string enums of MLIR 14 have none.
    pub fn bit_width(self) -> Option<u32> {
        let of_attribute = || self.0.def("valueType")?.read("bitwidth");
        u32::try_from(self.0.read::<i64>("bitwidth").or_else(of_attribute)?).ok()
    }

    /// The cases in declared order.
    pub fn cases(self) -> Vec<EnumCase<'r>> {
        self.0.list("enumerants").into_iter().map(EnumCase::new).collect()
    }
}

record_view! {
    /// One case of an [`Enum`].
    EnumCase
}

impl<'r> EnumCase<'r> {
    /// The name in C++.
    pub fn symbol(self) -> &'r str {
        self.0.text("symbol").trim()
    }

    /// The spelling in IR.
    pub fn text(self) -> &'r str {
        self.0.text("str")
    }

    /// The number.
    pub fn value(self) -> i64 {
        self.0.read("value").unwrap_or(0)
    }
}
