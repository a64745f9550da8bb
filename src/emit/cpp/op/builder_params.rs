//! The parameters of the builders that take an op's arguments one by one.

use super::parameter_names::ParameterNames;
use crate::emit::cpp::{Param, substitute};
use crate::ods::{Argument, Arity, AttrConstraint, Op};

/// How a builder takes attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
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

pub(super) fn has_variadic_region(op: &Op) -> bool {
    op.regions().last().is_some_and(|region| region.arity().is_variadic())
}

pub(super) fn result_types(op: &Op, names: &ParameterNames) -> Vec<Param> {
    let ty = |arity: Arity| if arity.is_variadic() { "::mlir::TypeRange" } else { "::mlir::Type" };
    let results = op.results().iter().zip(&names.results);
    results.map(|(result, name)| Param::new(ty(result.arity()), name)).collect()
}

/// The arguments, then the successors, then the number of variadic regions.
pub(super) fn arguments(op: &Op, names: &ParameterNames, style: Style) -> Vec<Param> {
    let first_default = first_default(op, style);
    // The builder works these out from the operands that they split.
    let implied = op.group_size_attributes();
    let [mut operands, mut attributes, mut properties] =
        [&names.operands, &names.attributes, &names.properties].map(|names| names.iter());
    let mut params = Vec::new();
    for (index, argument) in op.arguments().iter().enumerate() {
        let (ty, name) = match argument {
            Argument::Operand(operand) => {
                let ty = match operand.arity() {
                    Arity::Single | Arity::Optional => "::mlir::Value",
                    Arity::Variadic => "::mlir::ValueRange",
                    Arity::VariadicOfVariadic => "::llvm::ArrayRef<::mlir::ValueRange>",
                };
                (ty, operands.next())
            }
            Argument::Attribute(attribute) => {
                let constraint = attribute.constraint();
                let plain = style.plain_value(constraint);
                (plain.map_or(constraint.storage_type(), |(ty, _)| ty), attributes.next())
            }
            Argument::Property(it) => (it.constraint().interface_type(), properties.next()),
        };
        if let Some(name) = name.filter(|_| !implied.contains(argument.name())) {
            let default = (index >= first_default).then(|| default_value(argument, style));
            params.push(Param { default: default.flatten(), ..Param::new(ty, name) });
        }
    }
    params.extend(op.successors().iter().zip(&names.successors).map(|(successor, name)| {
        let ty =
            if successor.arity().is_variadic() { "::mlir::BlockRange" } else { "::mlir::Block *" };
        Param::new(ty, name)
    }));
    params.extend(names.region_count.iter().map(|name| Param::new("unsigned", name)));
    params
}

fn default_value(argument: &Argument, style: Style) -> Option<String> {
    match argument {
        Argument::Operand(_) => None,
        Argument::Property(property) => property.constraint().default_value().map(str::to_owned),
        Argument::Attribute(attribute) => {
            let value = attribute.constraint().default_value()?;
            Some(match style.plain_value(attribute.constraint()) {
                Some(_) => substitute(value, &[]),
                None => "nullptr".to_owned(),
            })
        }
    }
}

/// The position of the argument from which on the parameters have defaults.
fn first_default(op: &Op, style: Style) -> usize {
    let arguments = op.arguments();
    if !op.successors().is_empty() || has_variadic_region(op) {
        return arguments.len();
    }
    let first =
        arguments.iter().rposition(|last| !can_default(last, style)).map_or(0, |last| last + 1);

    // A call that leaves all defaults out must still tell the two styles apart. If no earlier
    // attribute does that, the first one with a default loses it in one of the styles.
    let attributes = || {
        arguments.iter().enumerate().filter_map(|(index, argument)| match argument {
            Argument::Attribute(attribute) => Some((index, attribute.constraint())),
            _ => None,
        })
    };
    let differs = |constraint: AttrConstraint| constraint.plain_value().is_some();
    let is_told_apart = style == Style::Attributes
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

fn can_default(argument: &Argument, style: Style) -> bool {
    let constraint = match argument {
        Argument::Operand(_) => return false,
        Argument::Property(property) => return property.constraint().default_value().is_some(),
        Argument::Attribute(attribute) => attribute.constraint(),
    };
    let Some(value) = constraint.default_value() else { return false };
    let takes_no_literal =
        matches!(constraint.return_type(), Some("::llvm::APInt" | "::llvm::APFloat"));
    // C++ does not let a default argument use another parameter.
    let needs_builder = style.plain_value(constraint).is_some() && value.contains("$_builder");
    !takes_no_literal && !needs_builder
}
