//! The tests by which a printer decides what to leave out.

use super::{Subject, getter};
use crate::generate::cpp::OP_BUILDER;
use crate::generate::cpp::substitute::present_default;
use crate::ods::format::{Clause, Element, Kind, Typed};
use crate::ods::{Arity, Attribute, Property};

impl Subject<'_, '_> {
    /// The test of whether the anchor of a group has something to print.
    pub(super) fn anchor_is_present(&self, anchor: &Element<'_>) -> String {
        self.is_present(anchor, self.op.features.formats.omits_optional_defaults)
    }

    fn is_present(&self, element: &Element<'_>, omits_optional_defaults: bool) -> String {
        match element.kind {
            Kind::Operand(index) => self.has_values(Typed::Operand(index)),
            Kind::Type { of, .. } | Kind::FunctionalType { inputs: of, .. } => self.has_values(of),
            Kind::Region(index) => {
                format!("!{}.empty()", getter(self.op.regions()[index].name(), ""))
            }
            Kind::Attribute { index, .. } => {
                let attribute = self.op.attributes()[index];
                let value = getter(attribute.name(), "Attr");
                let omits_default =
                    omits_optional_defaults || !attribute.constraint().is_optional();
                match equals_default(attribute).filter(|_| omits_default) {
                    Some(is_default) => format!("({value} && !{is_default})"),
                    None => value,
                }
            }
            Kind::Property(index) => property_is_default(self.op.properties()[index])
                .map_or_else(|| "true".to_owned(), |is_default| format!("!({is_default})")),
            Kind::Custom { ref arguments, .. } => {
                let is_parsed = |kind: &Kind<'_>| !matches!(kind, Kind::Ref(_));
                self.any_is_present(arguments.iter(), is_parsed, omits_optional_defaults)
            }
            Kind::Ref(ref target) => self.is_present(target, omits_optional_defaults),
            _ => "true".to_owned(),
        }
    }

    pub(super) fn clause_is_present(&self, clause: &Clause<'_>) -> String {
        let elements = clause.all_elements().into_iter().filter(|element| {
            is_variable(&element.kind) || matches!(element.kind, Kind::Type { .. } | Kind::Operands)
        });
        self.any_is_present(elements, is_variable, true)
    }

    /// Tests the `preferred` elements, or all if none is.
    fn any_is_present<'e, 'r: 'e>(
        &self,
        elements: impl Iterator<Item = &'e Element<'r>>,
        preferred: fn(&Kind<'_>) -> bool,
        omits_optional_defaults: bool,
    ) -> String {
        let (first_choice, others): (Vec<_>, _) = elements.partition(|each| preferred(&each.kind));
        let deciding = if first_choice.is_empty() { others } else { first_choice };
        let tests: Vec<_> = deciding
            .iter()
            .map(|element| self.is_present(element, omits_optional_defaults))
            .collect();
        if tests.is_empty() { "false".to_owned() } else { tests.join(" || ") }
    }

    fn has_values(&self, typed: Typed) -> String {
        match typed.part(self.op).filter(|part| part.arity() == Arity::VariadicOfVariadic) {
            Some(groups) => format!("!{}.empty()", getter(groups.name(), "")),
            None => format!("!{}.empty()", values(typed)),
        }
    }
}

fn is_variable(kind: &Kind<'_>) -> bool {
    matches!(
        kind,
        Kind::Operand(_)
            | Kind::Attribute { .. }
            | Kind::Property(_)
            | Kind::Region(_)
            | Kind::FunctionalType { .. }
    )
}

/// The operands or results as a range, whatever their arity.
pub(super) fn values(typed: Typed) -> String {
    match typed {
        Typed::Operand(index) => format!("getODSOperands({index})"),
        Typed::Result(index) => format!("getODSResults({index})"),
        Typed::AllOperands => "getOperation()->getOperands()".to_owned(),
        Typed::AllResults => "getOperation()->getResults()".to_owned(),
    }
}

/// The test of whether the attribute holds its default value, if it can.
pub(super) fn attribute_is_default(attribute: Attribute<'_>) -> Option<String> {
    Some(format!("({} && {})", getter(attribute.name(), "Attr"), equals_default(attribute)?))
}

/// The same for an attribute that is there. It builds the default, which is not free.
fn equals_default(attribute: Attribute<'_>) -> Option<String> {
    let default = present_default(attribute.constraint(), OP_BUILDER)?;
    Some(format!("_ods::isSame({}, {default})", getter(attribute.name(), "Attr")))
}

/// The test of whether the property holds its default value, if it has one.
pub(super) fn property_is_default(property: Property<'_>) -> Option<String> {
    let default = property.constraint().default_value()?;
    Some(format!("{} == ({default})", getter(property.name(), "")))
}
