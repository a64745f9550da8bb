//! The functions and the attribute class that come with an enum.

use crate::ods::enums::class_name;
use crate::ods::fields::Fields;
use crate::ods::{Constraint, Enum, EnumCase};
use crate::{Record, Records};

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
    pub is_group: bool,
}

impl<'r> Enum<'r> {
    /// All enums, sorted by def name.
    pub(crate) fn all(records: &'r Records) -> Vec<Self> {
        records.defs_of(class_name(records)).map(Enum::new).collect()
    }

    /// The C++ integer type, unless the compiler is to choose it.
    pub(crate) fn underlying_type(self) -> Option<&'r str> {
        self.record().code("underlyingType")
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
                is_group: case.is_group(),
            });
        }
        cases
    }

    pub(crate) fn functions(self) -> EnumFunctions<'r> {
        let record = self.record();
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
        let record = self.record();
        self.is_bit_enum().then(|| FlagSyntax {
            separator: record.read("separator").unwrap_or("|"),
            prefers_groups: record.flag("printBitEnumPrimaryGroups"),
            is_quoted: record.read("printBitEnumQuoted").unwrap_or(true),
        })
    }

    /// The name of the enum's own subclass of `IntegerAttr`, and which integers are of that class.
    pub(crate) fn attribute_class(self) -> Option<(&'r str, Constraint<'r>)> {
        let record = Some(self.record()).filter(|record| record.flag("genSpecializedAttr"))?;
        Some((
            record.text("specializedAttrClassName").trim(),
            Constraint::new(record.def("baseAttrClass")?),
        ))
    }
}

impl EnumCase<'_> {
    /// Whether it is a name for several other cases of a bit enum.
    fn is_group(self) -> bool {
        self.record().is_a("BitEnumCaseGroup") || self.record().is_a("BitEnumAttrCaseGroup")
    }
}
