//! How attributes, properties and regions are written in a format's text.

use super::is_keyword;
use crate::ods::fields::Fields;
use crate::ods::{AttrConstraint, Enum, Op, PropConstraint};

const ANY_ATTRIBUTE: &str = "::mlir::Attribute";

/// The form that an attribute takes in IR.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spelling<'r> {
    /// A case of an enum that is stored as an integer.
    Case(Enum<'r>),
    /// `@name`
    Symbol,
    /// As in an attribute dictionary.
    Full,
    /// Without `#dialect.mnemonic`, if the attribute's class allows that.
    Stripped,
}

impl<'r> AttrConstraint<'r> {
    pub(crate) fn spelling(self, qualified: bool) -> Spelling<'r> {
        let base = self.base();
        let is_integer_enum = base.record().is_a("EnumAttrInfo")
            && base.record().code("underlyingType").is_some()
            && base.builder_call().is_some();
        if is_integer_enum {
            Spelling::Case(Enum::new(base.record()))
        } else if base.record().name() == "SymbolNameAttr" {
            Spelling::Symbol
        } else if qualified || self.storage_type() == ANY_ATTRIBUTE {
            Spelling::Full
        } else {
            Spelling::Stripped
        }
    }

    /// The C++ that builds the type of the attribute's value, which then is not printed.
    pub(crate) fn value_type_builder(self) -> Option<&'r str> {
        self.value_type()?.builder_call()
    }

    pub(crate) fn may_be_left_out(self) -> bool {
        self.is_optional() || self.default_value().is_some()
    }

    pub(crate) fn is_unit(self) -> bool {
        self.base().record().name() == "UnitAttr"
    }
}

impl<'r> Enum<'r> {
    /// The cases that a parser takes without quotes.
    pub(crate) fn keywords(self) -> Vec<&'r str> {
        self.cases().iter().map(|case| case.text()).filter(|text| is_keyword(text)).collect()
    }

    /// The cases that a printer writes without quotes, unless that is all of them.
    #[cfg_attr(not(feature = "generate"), expect(dead_code))]
    pub(crate) fn bare_cases(self) -> Option<Vec<&'r str>> {
        let cases = self.cases();
        let is_one_value = |value: i64| !self.is_bit_enum() || value > 0 && value.count_ones() == 1;
        let bare =
            cases.iter().filter(|case| is_keyword(case.text()) && is_one_value(case.value()));
        Some(bare.map(|case| case.text()).collect::<Vec<_>>())
            .filter(|bare| bare.len() < cases.len())
    }

    /// The C++ functions from text to a value, and from a value to text.
    #[cfg_attr(not(feature = "generate"), expect(dead_code))]
    pub(crate) fn text_functions(self) -> [String; 2] {
        ["stringToSymbolFnName", "symbolToStringFnName"]
            .map(|field| format!("{}::{}", self.cpp_namespace(), self.record().text(field)))
    }
}

/// A property's C++, with the placeholders that `Property` in ODS documents.
#[cfg_attr(not(feature = "generate"), expect(dead_code))]
pub(crate) struct PropertySyntax<'r> {
    pub parser: &'r str,
    pub optional_parser: Option<&'r str>,
    pub printer: &'r str,
    pub from_storage: &'r str,
    pub from_attribute: &'r str,
}

impl<'r> PropConstraint<'r> {
    pub(crate) fn syntax(self) -> PropertySyntax<'r> {
        let record = self.record();
        PropertySyntax {
            parser: record.text("parser").trim(),
            optional_parser: record.code("optionalParser"),
            printer: record.text("printer").trim(),
            from_storage: record.text("convertFromStorage").trim(),
            from_attribute: record.text("convertFromAttribute").trim(),
        }
    }

    pub(super) fn may_be_left_out(self) -> bool {
        self.default_value().is_some() && self.syntax().optional_parser.is_some()
    }

    pub(crate) fn is_unit(self) -> bool {
        self.base().record().name() == "UnitProp"
    }
}

impl Op<'_> {
    /// Whether a parser supplies the terminator of each region, and a printer may leave it out.
    #[cfg_attr(not(feature = "generate"), expect(dead_code))]
    pub(crate) fn has_implicit_terminator(&self) -> bool {
        self.traits().iter().any(|found| found.record().is_a("SingleBlockImplicitTerminatorImpl"))
    }
}
