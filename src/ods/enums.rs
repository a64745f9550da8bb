//! Enums and their cases.

use super::reading::accessors::{Fields, qualified, record_view};
use crate::records::{Record, Records};

/// Before MLIR 21 every enum was an attribute constraint as well.
pub(super) fn class_name(records: &Records) -> &'static str {
    if records.class("EnumInfo").is_some() { "EnumInfo" } else { "EnumAttrInfo" }
}

/// The enum that an attribute, a property or a parameter is, or wraps directly.
pub(super) fn held_by(constraint: Record<'_>) -> Option<Enum<'_>> {
    let class = class_name(constraint.records());
    let wrapper = constraint.def("attr").filter(|_| constraint.is_a("EnumAttrParameter"));
    let candidates = std::iter::once(constraint).chain(wrapper.unwrap_or(constraint).def("enum"));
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

    /// All enums, sorted by def name.
    pub(crate) fn all(records: &'r Records) -> Vec<Self> {
        records.defs_of(class_name(records)).map(Enum::new).collect()
    }

    /// Whether it is an attribute constraint as well.
    pub(crate) fn is_attribute(self) -> bool {
        self.0.is_a("EnumAttrInfo")
    }

    /// The C++ integer type, unless the compiler is to choose it.
    pub(crate) fn underlying_type(self) -> Option<&'r str> {
        self.0.code("underlyingType")
    }

    /// The most that the integer type holds, if it is one of a stated width.
    pub(crate) fn largest_value(self) -> Option<u64> {
        let name = self.underlying_type()?.rsplit("::").next()?.strip_suffix("_t")?;
        let (sign, width) = name.split_once("int")?;
        let sign_bits = ["u", ""].iter().position(|known| *known == sign)?;
        let unused = 64_usize.checked_sub(width.parse().ok()?)?;
        u64::MAX.checked_shr(u32::try_from(unused + sign_bits).ok()?)
    }

    pub(crate) fn cpp_cases(self) -> Vec<CppCase<'r>> {
        let (is_bit_enum, all_bits) = (self.is_bit_enum(), self.largest_value());
        let mut cases: Vec<CppCase> = Vec::new();
        for case in self.cases() {
            let underscore = if case.symbol().starts_with(char::is_numeric) { "_" } else { "" };
            let value = match u64::try_from(case.value()) {
                Ok(value) => value,
                // Flags with the highest bit among them.
                Err(_) if is_bit_enum => case.value().cast_unsigned() & all_bits.unwrap_or(!0),
                Err(_) => cases.last().map_or(0, |previous| previous.value.wrapping_add(1)),
            };
            cases.push(CppCase {
                record: case.record(),
                symbol: format!("{underscore}{}", case.symbol()),
                text: case.text(),
                value,
                is_counted: case.value() < 0 && !is_bit_enum,
                is_group: case.0.is_a("BitEnumCaseGroup") || case.0.is_a("BitEnumAttrCaseGroup"),
            });
        }
        cases
    }

    pub(crate) fn functions(self) -> EnumFunctions<'r> {
        let record = self.0;
        EnumFunctions {
            from_number: record.text("underlyingToSymbolFnName"),
            from_text: record.text("stringToSymbolFnName"),
            to_text: record.text("symbolToStringFnName"),
            text_type: record.text("symbolToStringFnRetType"),
            maximum: record.text("maxEnumValFnName"),
        }
    }

    /// `None` unless it is a bit enum.
    pub(crate) fn flag_syntax(self) -> Option<FlagSyntax<'r>> {
        let record = self.0;
        self.is_bit_enum().then(|| FlagSyntax {
            separator: record.read("separator").unwrap_or("|"),
            prefers_groups: record.flag("printBitEnumPrimaryGroups"),
            is_quoted: record.read("printBitEnumQuoted").unwrap_or(true),
        })
    }

    /// The name of its own subclass of `IntegerAttr`, and the constraint on that class's integers.
    pub(crate) fn attribute_class(self) -> Option<(&'r str, Record<'r>)> {
        let constraint =
            self.0.def("baseAttrClass").filter(|_| self.0.flag("genSpecializedAttr"))?;
        Some((self.0.text("specializedAttrClassName").trim(), constraint))
    }
}

/// The names of an enum's functions.
pub(crate) struct EnumFunctions<'r> {
    pub from_number: &'r str,
    pub from_text: &'r str,
    pub to_text: &'r str,
    /// What `to_text` returns.
    pub text_type: &'r str,
    pub maximum: &'r str,
}

/// How a value of a bit enum is written.
#[derive(Clone, Copy)]
pub(crate) struct FlagSyntax<'r> {
    /// A `|` or a `,`, perhaps with spaces.
    pub separator: &'r str,
    /// Whether a group is printed in place of its members, rather than beside them.
    pub prefers_groups: bool,
    /// Whether several flags make one quoted string, rather than a list of keywords.
    pub is_quoted: bool,
}

/// A case as C++ declares it.
pub(crate) struct CppCase<'r> {
    pub record: Record<'r>,
    pub symbol: String,
    pub text: &'r str,
    pub value: u64,
    /// Whether the value is just one more than that of the case before.
    pub is_counted: bool,
    /// Whether it is a name for several other cases of a bit enum.
    pub is_group: bool,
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
