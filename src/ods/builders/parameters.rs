//! The parameters of the builders that take an op's arguments one by one.

use crate::ods::{Argument, Arity, AttrConstraint, Op, Parameter, Part};

/// How a builder takes attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Such as `IntegerAttr`.
    Attributes,
    /// Such as `uint32_t`, for each attribute that can be built from one.
    PlainValues,
}

impl Style {
    /// The styles in which an op's builders differ.
    pub fn all_of(op: &Op) -> &'static [Style] {
        let has_plain_value =
            op.attributes().iter().any(|a| a.constraint().plain_value().is_some());
        if has_plain_value {
            &[Style::Attributes, Style::PlainValues]
        } else {
            &[Style::Attributes]
        }
    }

    /// The type of the plain value and the call that converts it, if the builder takes one.
    pub fn plain_value(self, constraint: AttrConstraint<'_>) -> Option<(&str, &str)> {
        constraint.plain_value().filter(|_| self == Style::PlainValues)
    }
}

pub(crate) fn has_variadic_region(op: &Op) -> bool {
    op.regions.last().is_some_and(|region| region.arity().is_variadic())
}

fn parameter<'r>(cpp_type: &'r str, name: &'r str, part: Part) -> Parameter<'r> {
    Parameter { part: Some(part), ..Parameter::new(cpp_type, name) }
}

pub(super) fn result_types<'r>(op: &Op<'r>) -> Vec<Parameter<'r>> {
    let ty = |arity: Arity| if arity.is_variadic() { "::mlir::TypeRange" } else { "::mlir::Type" };
    let results = op.results.iter().zip(0..);
    results.map(|(it, at)| parameter(ty(it.arity), it.name, Part::Result(at))).collect()
}

/// The arguments, then the successors, then the number of variadic regions.
pub(crate) fn arguments<'r>(op: &Op<'r>, style: Style) -> Vec<Parameter<'r>> {
    let first_default = first_default(op, style);
    // The builder works these out from the operands that they split.
    let implied = op.group_size_attributes();
    let mut parameters = Vec::new();
    for (index, (part, argument)) in op.argument_parts().enumerate() {
        let (ty, default) = match argument {
            _ if implied.contains(argument.name()) => continue,
            Argument::Property(_) if !op.features.ops.builders_take_properties => continue,
            Argument::Operand(operand) => match operand.arity {
                Arity::Single | Arity::Optional => ("::mlir::Value", None),
                Arity::Variadic => ("::mlir::ValueRange", None),
                Arity::VariadicOfVariadic => ("::llvm::ArrayRef<::mlir::ValueRange>", None),
            },
            Argument::Attribute(it) => match style.plain_value(it.constraint) {
                Some((ty, _)) => (ty, it.constraint.default_value()),
                None => (it.constraint.storage_type(), Some("nullptr")),
            },
            Argument::Property(it) => {
                (it.constraint.interface_type(), it.constraint.default_value())
            }
        };
        let default_value = default.filter(|_| index >= first_default);
        parameters.push(Parameter { default_value, ..parameter(ty, argument.name(), part) });
    }
    parameters.extend(op.successors.iter().zip(0..).map(|(it, at)| {
        let ty = if it.arity.is_variadic() { "::mlir::BlockRange" } else { "::mlir::Block *" };
        parameter(ty, it.name, Part::Successor(at))
    }));
    let variadic = op.regions.iter().zip(0..).last().filter(|(it, _)| it.arity.is_variadic());
    parameters.extend(variadic.map(|(it, at)| parameter("unsigned", it.name, Part::Region(at))));
    parameters
}

/// The position of the argument from which on the parameters have defaults.
fn first_default(op: &Op, style: Style) -> usize {
    let arguments = op.arguments();
    if !op.successors().is_empty() || has_variadic_region(op) {
        return arguments.len();
    }
    let first =
        arguments.iter().rposition(|last| !can_default(op, last, style)).map_or(0, |last| last + 1);

    // A call that leaves all defaults out must still tell the two styles apart. If no earlier
    // attribute does that, the first one with a default loses it in one of the styles.
    let attributes = || {
        arguments.iter().enumerate().filter_map(|(index, argument)| match argument {
            Argument::Attribute(attribute) => Some((index, attribute.constraint())),
            _ => None,
        })
    };
    let differs = |constraint: AttrConstraint| constraint.plain_value().is_some();
    let is_told_apart = op.features.ops.keeps_unambiguous_defaults
        && style == Style::Attributes
        && attributes().any(|(_, found)| found.default_value().is_none() && differs(found));
    match attributes().find(|&(index, _)| index >= first) {
        Some((index, found))
            if !is_told_apart && differs(found) == (style == Style::Attributes) =>
        {
            index + 1
        }
        _ => first,
    }
}

fn can_default(op: &Op, argument: &Argument, style: Style) -> bool {
    let constraint = match argument {
        Argument::Operand(_) => return false,
        Argument::Property(property) => {
            return op.features.ops.builders_take_properties
                && property.constraint().default_value().is_some();
        }
        Argument::Attribute(attribute) => attribute.constraint(),
    };
    let Some(value) = constraint.default_value() else { return false };
    let takes_no_literal =
        matches!(constraint.return_type(), Some("::llvm::APInt" | "::llvm::APFloat"));
    // C++ does not let a default argument use another parameter.
    let needs_builder = style.plain_value(constraint).is_some() && value.contains("$_builder");
    !takes_no_literal && !needs_builder
}
