//! Lints on custom builders that have the parameters of generated ones.

use rustc_hash::FxHashSet;

use super::{Find, Level, Lint, finding};
use crate::Diagnostic;
use crate::ods::{Argument, Arity, AttrConstraint, Builder, Op};

/// Earlier releases leave properties out of the builders that they generate.
const PROPERTY_PARAMETERS_SINCE: u32 = 20;

/// The parameter types of a builder, without those that every builder takes.
type Signature<'r> = Vec<&'r str>;

pub(super) const COLLIDING_BUILDER: Lint = Lint {
    name: "colliding-builder",
    about: "a custom builder differs from a generated one only in how its types are spelled",
    level: Level::Warn,
    find: Find::InOp(colliding_builder),
};

fn colliding_builder(op: &Op) -> Vec<Diagnostic> {
    let mut generated = [inferring_signatures(op), typed_signatures(op)].concat();
    // A custom builder that is spelled the same replaces the generated one.
    generated.retain(|types| !op.builders.iter().any(|it| accepts(it, types, str::to_owned)));
    let report = |builder: &Builder| {
        let types = generated.iter().find(|types| accepts(builder, types, unqualified))?.join(", ");
        let problem = format!("has a builder that collides with the generated `build({types})`");
        let hint = "both are declared, which does not compile; \
                    remove the custom one, or spell its types the same to replace the other";
        Some(finding(op, problem, hint).with_step("the builder", builder.record().location()))
    };
    op.builders.iter().filter_map(report).collect()
}

pub(super) const HIDDEN_BUILDER: Lint = Lint {
    name: "hidden-builder",
    about: "a custom builder replaces one that inference generates",
    level: Level::Allow,
    find: Find::InOp(hidden_builder),
};

fn hidden_builder(op: &Op) -> Vec<Diagnostic> {
    let generated = inferring_signatures(op);
    let report = |builder: &Builder| {
        let types = generated.iter().find(|types| accepts(builder, types, str::to_owned))?;
        let problem =
            format!("has a builder that hides the inferring `build({})`", types.join(", "));
        let hint = match builder.body() {
            None => "it has no body, so C++ must define it; remove it to get the generated one",
            Some(_) => "its body runs in place of inference; remove it to get the generated one",
        };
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

/// The generated builders that take no result types.
fn inferring_signatures<'r>(op: &Op<'r>) -> Vec<Signature<'r>> {
    if !op.inference.has_interface() || op.skips_default_builders() {
        return Vec::new();
    }
    let collective = collective(op).filter(|_| op.successors.is_empty());
    separate_forms(op).into_iter().chain(collective).collect()
}

/// The generated builders that take the result types, one by one or as a range.
fn typed_signatures<'r>(op: &Op<'r>) -> Vec<Signature<'r>> {
    const RANGE: &str = "::mlir::TypeRange";
    if op.skips_default_builders() {
        return Vec::new();
    }
    let one_by_one: Signature = (op.results.iter())
        .map(|result| if result.arity.is_variadic() { RANGE } else { "::mlir::Type" })
        .collect();
    let separate = separate_forms(op);
    let with_each = separate.iter().map(|rest| [&one_by_one[..], rest].concat());
    let collective = collective(op);
    let with_range = separate.iter().chain(&collective).map(|rest| [&[RANGE], &rest[..]].concat());
    with_each.chain(with_range).collect()
}

/// All operands as one range and all attributes as one list, unless a region count must follow.
fn collective(op: &Op) -> Option<Signature<'static>> {
    let has_fixed_regions = !op.regions.iter().any(|region| region.arity.is_variadic());
    has_fixed_regions
        .then(|| vec!["::mlir::ValueRange", "::llvm::ArrayRef<::mlir::NamedAttribute>"])
}

/// With attributes as they are stored, and as plain values.
fn separate_forms<'r>(op: &Op<'r>) -> [Signature<'r>; 2] {
    let as_plain_value = |attr: AttrConstraint<'r>| {
        attr.builder_call().and(attr.return_type()).unwrap_or(attr.storage_type())
    };
    [separate(op, AttrConstraint::storage_type), separate(op, as_plain_value)]
}

/// One parameter type for each argument, successor and variadic region.
fn separate<'r>(op: &Op<'r>, attr_type: impl Fn(AttrConstraint<'r>) -> &'r str) -> Signature<'r> {
    let sizes: FxHashSet<_> =
        op.operands.iter().filter_map(|operand| operand.constraint.segment_attribute()).collect();
    let arguments = op.arguments.iter().filter_map(|argument| match argument {
        Argument::Operand(operand) => Some(match operand.arity {
            Arity::Single | Arity::Optional => "::mlir::Value",
            Arity::Variadic => "::mlir::ValueRange",
            Arity::VariadicOfVariadic => "::llvm::ArrayRef<::mlir::ValueRange>",
        }),
        Argument::Attribute(attribute) if sizes.contains(attribute.name) => None,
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
