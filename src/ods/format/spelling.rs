//! How attributes, properties and regions are written in a format's text.

use super::is_keyword;
use crate::ods::fields::Fields;
use crate::ods::{AttrConstraint, Enum, PropConstraint};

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
}

impl<'r> PropConstraint<'r> {
    pub(super) fn may_be_left_out(self) -> bool {
        self.default_value().is_some() && self.record().code("optionalParser").is_some()
    }

    pub(crate) fn is_unit(self) -> bool {
        self.base().record().name() == "UnitProp"
    }
}
