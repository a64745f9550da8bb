//! The lint on custom builders that stand in the way of inferring ones.

use super::{Find, Level, Lint, finding};
use crate::Diagnostic;
use crate::ods::{Argument, Arity, AttrConstraint, Builder, Op};

/// Earlier releases leave properties out of the builders that they generate.
const PROPERTY_PARAMETERS_SINCE: u32 = 20;

pub(super) const HIDDEN_BUILDER: Lint = Lint {
    name: "hidden-builder",
    about: "a custom builder has the parameters of one that inference generates",
    level: Level::Warn,
    find: Find::InOp(hidden_builder),
};

fn hidden_builder(op: &Op) -> Vec<Diagnostic> {
    if !op.inference.has_interface() || op.skips_default_builders() {
        return Vec::new();
    }
    let generated = inferring_signatures(op);
    let report = |builder: &Builder| {
        let signature = generated.iter().find(|types| accepts(builder, types, unqualified))?;
        let types = signature.join(", ");
        let (problem, hint) = if !accepts(builder, signature, str::to_owned) {
            ("collides with", "only the spelling of the types differs, so remove the custom one")
        } else if builder.body().is_none() {
            ("hides", "it has no body, so C++ must define it; remove it to get the generated one")
        } else {
            ("hides", "its body runs in place of inference; remove it to get the generated one")
        };
        let problem = format!("has a builder that {problem} the inferring `build({types})`");
        Some(finding(op, problem, hint).with_step("the builder", builder.record().location()))
    };
    op.builders.iter().filter_map(report).collect()
}

/// Whether a call with exactly `types` fits the builder, when types are compared by `key`.
fn accepts(builder: &Builder, types: &[&str], key: fn(&str) -> String) -> bool {
    builder.parameters().split_at_checked(types.len()).is_some_and(|(given, rest)| {
        given.iter().zip(types).all(|(parameter, ty)| key(parameter.cpp_type) == key(ty))
            && rest.iter().all(|parameter| parameter.default_value.is_some())
    })
}

fn unqualified(cpp_type: &str) -> String {
    let parts = ["::mlir::", "mlir::", "::llvm::", "llvm::", " "];
    parts.iter().fold(cpp_type.to_owned(), |text, part| text.replace(part, ""))
}

/// The parameter types of the generated builders that take no result types.
fn inferring_signatures<'r>(op: &Op<'r>) -> Vec<Vec<&'r str>> {
    let as_plain_value = |attr: AttrConstraint<'r>| {
        attr.builder_call().and(attr.return_type()).unwrap_or(attr.storage_type())
    };
    let mut signatures =
        vec![separate(op, AttrConstraint::storage_type), separate(op, as_plain_value)];
    if op.successors.is_empty() && !op.regions.iter().any(|region| region.arity.is_variadic()) {
        signatures.push(vec!["::mlir::ValueRange", "::llvm::ArrayRef<::mlir::NamedAttribute>"]);
    }
    signatures
}

/// One parameter type for each argument, successor and variadic region.
fn separate<'r>(op: &Op<'r>, attr_type: impl Fn(AttrConstraint<'r>) -> &'r str) -> Vec<&'r str> {
    let holds_sizes = |name| {
        op.operands.iter().any(|operand| operand.constraint.segment_attribute() == Some(name))
    };
    let arguments = op.arguments.iter().filter_map(|argument| match argument {
        Argument::Operand(operand) => Some(match operand.arity {
            Arity::Single | Arity::Optional => "::mlir::Value",
            Arity::Variadic => "::mlir::ValueRange",
            Arity::VariadicOfVariadic => "::llvm::ArrayRef<::mlir::ValueRange>",
        }),
        Argument::Attribute(attribute) if holds_sizes(attribute.name) => None,
        Argument::Attribute(attribute) => Some(attr_type(attribute.constraint)),
        Argument::Property(_) if op.inference.version < PROPERTY_PARAMETERS_SINCE => None,
        Argument::Property(property) => Some(property.constraint.interface_type()),
    });
    let successors = op.successors.iter().map(|successor| match successor.arity {
        Arity::Single => "::mlir::Block *",
        _ => "::mlir::BlockRange",
    });
    let counts = op.regions.iter().filter(|region| region.arity.is_variadic()).map(|_| "unsigned");
    arguments.chain(successors).chain(counts).collect()
}
