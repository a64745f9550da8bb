//! The functions and the attribute class that come with an enum.

use crate::Records;
use crate::ods::enums::class_name;
use crate::ods::fields::Fields;
use crate::ods::{Constraint, Enum, EnumCase};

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

impl<'r> Enum<'r> {
    /// All enums, sorted by def name.
    pub(crate) fn all(records: &'r Records) -> Vec<Self> {
        records.defs_of(class_name(records)).map(Enum::new).collect()
    }

    /// The C++ integer type, unless the compiler is to choose it.
    pub(crate) fn underlying_type(self) -> Option<&'r str> {
        self.record().code("underlyingType")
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
            record.text("specializedAttrClassName"),
            Constraint::new(record.def("baseAttrClass")?),
        ))
    }
}

impl EnumCase<'_> {
    /// Whether it is a name for several other cases of a bit enum.
    pub(crate) fn is_group(self) -> bool {
        self.record().is_a("BitEnumCaseGroup") || self.record().is_a("BitEnumAttrCaseGroup")
    }
}
