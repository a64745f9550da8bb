//! How attributes, properties and regions are written in a format's text.

use super::is_keyword;
use crate::ods::reading::accessors::Fields;
use crate::ods::{AttrConstraint, Enum, PropConstraint};

const ANY_ATTRIBUTE: &str = "::mlir::Attribute";

/// How a format asks for an attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// `$name`
    Plain,
    /// `qualified($name)`
    Qualified,
    /// `enum($name)`
    Enum,
    /// After its name and `=` in `prop-dict`.
    Keyed,
}

/// The form that an attribute takes in IR.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spelling<'r> {
    /// A case of an enum, as a keyword or in quotes.
    Case(Enum<'r>),
    /// The cases of a bit enum, as keywords with its separator between them.
    Flags(Enum<'r>),
    /// `@name`
    Symbol,
    /// As in an attribute dictionary.
    Full,
    /// Without `#dialect.mnemonic`, if the attribute's class allows that.
    Stripped,
}

impl<'r> AttrConstraint<'r> {
    pub(crate) fn spelling(self, form: Form) -> Spelling<'r> {
        let base = self.base();
        let is_bare = form == Form::Enum || form == Form::Keyed && base.has_usual_enum_format();
        if let Some(of) = self.enumeration().filter(|_| is_bare) {
            let is_list = of.flag_syntax().is_some_and(|it| form == Form::Keyed || !it.is_quoted);
            return if is_list { Spelling::Flags(of) } else { Spelling::Case(of) };
        }
        let is_integer_enum = base.record().is_a("EnumAttrInfo")
            && base.record().code("underlyingType").is_some()
            && base.builder_call().is_some();
        if is_integer_enum {
            Spelling::Case(Enum::new(base.record()))
        } else if base.record().name() == "SymbolNameAttr" {
            Spelling::Symbol
        } else if form == Form::Qualified || self.storage_type() == ANY_ATTRIBUTE {
            Spelling::Full
        } else {
            Spelling::Stripped
        }
    }

    /// Only an `EnumAttr` with exactly this format, to the space, has its bare value in `prop-dict`.
    fn has_usual_enum_format(self) -> bool {
        self.record().is_a("EnumAttr") && self.record().text("assemblyFormat") == "`<` $value `>`"
    }

    /// Whether its class can print it without `#dialect.mnemonic` or `array<...>`.
    pub(crate) fn has_short_form(self) -> bool {
        let base = self.base().record();
        base.is_a("AttrDef") && base.code("mnemonic").is_some() || base.is_a("DenseArrayAttrBase")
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
    /// Whether it is a bit enum with commas between its cases, and not `|`.
    pub(crate) fn has_commas(self) -> bool {
        self.flag_syntax().is_some_and(|it| it.separator.trim() == ",")
    }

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

    /// Whether its parser is the one that `Property` gives, which asks `FieldParser`.
    pub(crate) fn has_default_parser(self) -> bool {
        let base = self.base().record();
        let setter = base.field("parser").and_then(|field| field.set_by());
        setter.is_some_and(|class| class.name() == "Property")
            && base.text("parser") == self.record().text("parser")
    }
}
