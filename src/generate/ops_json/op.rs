//! One op.

use serde_json::{Value, json};

use super::structures::Table;
use super::{location, object};
use crate::ods::{
    Attribute, BuildMethod, Builder, Constraint, CppTrait, Effect, Enum, EnumCase, Method, Named,
    Op, Operand, Origin, Parameter, Part, Property, ResultTypes, Rule, Trait, TraitKind,
    TypeSource,
};

pub(super) fn op<'r>(op: &Op<'r>, table: &mut Table<'r>) -> Value {
    let (inference, hooks) = (op.inference(), op.hooks());
    let result = |(index, result): (usize, _), table: &mut Table<'r>| {
        let mut result = typed(result, table);
        result["type_source"] = inference.sources()[index].map(|found| source(op, found)).into();
        result
    };
    object([
        ("def", op.record().name().into()),
        ("name", op.name().into()),
        ("dialect", op.dialect().name().into()),
        ("cpp_class", op.cpp_name().into()),
        ("location", location(op.record().location())),
        ("summary", op.summary().into()),
        ("description", op.description().into()),
        ("assembly_format", op.assembly_format().into()),
        ("has_custom_assembly_format", op.has_custom_assembly_format().into()),
        ("arguments", arguments(op).collect()),
        ("operands", op.operands().iter().map(|it| typed(it, table)).collect()),
        ("attributes", op.attributes().iter().map(|it| attribute(it, table)).collect()),
        ("properties", op.properties().iter().map(|it| property(it, table)).collect()),
        ("results", op.results().iter().enumerate().map(|it| result(it, table)).collect()),
        ("regions", op.regions().iter().map(|it| block(it, table)).collect()),
        ("successors", op.successors().iter().map(|it| block(it, table)).collect()),
        ("traits", op.traits().iter().map(|it| listed_trait(it, table)).collect()),
        ("cpp_traits", op.cpp_traits().iter().map(cpp_trait).collect()),
        ("effects", op.effects().into_iter().map(|found| effect(op, found)).collect()),
        ("effects_known", op.effects_known().into()),
        ("has_folder", hooks.folder.into()),
        ("has_verifier", hooks.verifier.into()),
        ("has_region_verifier", hooks.region_verifier.into()),
        ("has_canonicalizer", hooks.canonicalizer.into()),
        ("has_canonicalize_method", hooks.canonicalize_method.into()),
        ("has_custom_properties_printer", hooks.properties_printer.into()),
        ("has_strict_properties", op.has_strict_properties().into()),
        ("declared_methods", op.traits().iter().flat_map(declared_methods).collect()),
        ("builders", op.builders().iter().map(builder).collect()),
        ("skip_default_builders", op.skips_default_builders().into()),
        ("build_methods", op.build_methods().iter().map(build_method).collect()),
        ("result_types_known", inference.result_types_known().into()),
        ("can_infer_type", inference.can_infer().into()),
        ("inference", verdict(op)),
    ])
}

/// Each argument as a reference into the list of its kind.
fn arguments(op: &Op) -> impl Iterator<Item = Value> {
    op.argument_parts().map(|(part, _)| reference(op, part))
}

fn reference(op: &Op, part: Part) -> Value {
    let (kind, index) = part.kind_and_index();
    json!({"kind": kind, "index": index, "name": op.part_name(part)})
}

fn effect(op: &Op, (effect, part): (Effect, Option<Part>)) -> Value {
    json!({
        "name": effect.name(),
        "effect": effect.cpp_class(),
        "family": effect.family(),
        "resource": effect.resource(),
        "parameters": effect.parameters(),
        "stage": effect.stage(),
        "range": if effect.is_on_full_region() { "full" } else { "partial" },
        "on": part.map(|part| reference(op, part)),
    })
}

fn cpp_trait(found: &CppTrait) -> Value {
    json!({"cpp": found.cpp_name(), "reason": found.reason()})
}

fn build_method(method: &BuildMethod) -> Value {
    let result_types = method.result_types().map(|types| match types {
        ResultTypes::OneByOne => "one_by_one",
        ResultTypes::AllAtOnce => "all_at_once",
        ResultTypes::Inferred => "inferred",
        ResultTypes::FirstOperand => "first_operand",
        ResultTypes::FirstAttribute => "first_attribute",
    });
    object([
        ("custom", method.custom().is_some().into()),
        ("result_types", result_types.into()),
        ("parameters", method.parameters().iter().map(parameter).collect()),
    ])
}

fn part<'k, C: Copy>(
    part: &Named<C>,
    own: impl IntoIterator<Item = (&'k str, Value)>,
    constraint: Value,
) -> Value {
    let first = [("name", part.name().into())];
    let last = [("summary", part.summary().into()), ("constraint", constraint)];
    object(first.into_iter().chain(own).chain(last))
}

fn constraint<'k, 'r>(
    constraint: Constraint<'r>,
    own: impl IntoIterator<Item = (&'k str, Value)>,
    table: &mut Table<'r>,
) -> Value {
    let shared =
        [("name", constraint.as_written().into()), ("summary", constraint.summary().into())];
    let last = [("structure", table.key(constraint.record()).into())];
    object(shared.into_iter().chain(own).chain(last))
}

fn typed<'r>(value: &Operand<'r>, table: &mut Table<'r>) -> Value {
    let ty = value.constraint();
    let details = [
        ("cpp_type", ty.cpp_type().into()),
        ("builder_call", ty.builder_call().into()),
        ("segment_attribute", ty.segment_attribute().into()),
    ];
    part(value, [("arity", value.arity().to_string().into())], constraint(*ty, details, table))
}

fn attribute<'r>(attribute: &Attribute<'r>, table: &mut Table<'r>) -> Value {
    let attr = attribute.constraint();
    let flags = [
        ("optional", attr.is_optional().into()),
        ("has_default", attr.default_value().is_some().into()),
        ("derived", attr.is_derived().into()),
    ];
    let details = [
        ("base", attr.base().as_written().into()),
        ("cpp_type", attr.storage_type().into()),
        ("return_type", attr.return_type().into()),
        ("builder_call", attr.builder_call().into()),
        ("default", attr.default_value().into()),
        ("enum", attr.enumeration().map(enumeration).into()),
    ];
    part(attribute, flags, constraint(*attr, details, table))
}

fn property<'r>(property: &Property<'r>, table: &mut Table<'r>) -> Value {
    let prop = property.constraint();
    let details = [
        ("base", prop.base().as_written().into()),
        ("cpp_type", prop.storage_type().into()),
        ("return_type", prop.interface_type().into()),
        ("default", prop.default_value().into()),
        ("enum", prop.enumeration().map(enumeration).into()),
    ];
    let flags = [("has_default", prop.default_value().is_some().into())];
    part(property, flags, constraint(*prop, details, table))
}

/// A region or a successor.
fn block<'r>(block: &Named<'r, Constraint<'r>>, table: &mut Table<'r>) -> Value {
    part(
        block,
        [("arity", block.arity().to_string().into())],
        constraint(block.constraint(), [], table),
    )
}

pub(super) fn enumeration(enumeration: Enum) -> Value {
    let case = |case: EnumCase| json!({"symbol": case.symbol(), "text": case.text(), "value": case.value()});
    object([
        ("name", enumeration.name().into()),
        ("cpp_type", enumeration.cpp_type().into()),
        ("summary", enumeration.summary().into()),
        ("is_bit_enum", enumeration.is_bit_enum().into()),
        ("bit_width", enumeration.bit_width().into()),
        ("cases", enumeration.cases().into_iter().map(case).collect()),
    ])
}

pub(super) fn listed_trait<'r>(found: &Trait<'r>, table: &mut Table<'r>) -> Value {
    let kind = match found.kind() {
        TraitKind::Native => "native",
        TraitKind::Interface => "interface",
        TraitKind::Predicate => "predicate",
        TraitKind::Internal => "internal",
    };
    let (origin, through) = match found.origin() {
        Origin::Listed => ("listed", None),
        Origin::List(list) => ("list", Some(list.as_written())),
        Origin::Base(interface) => ("base", Some(interface.name().to_owned())),
        Origin::Implied => ("implied", None),
    };
    json!({
        "def": found.record().name(),
        "name": found.record().as_written(),
        "kind": kind,
        "cpp_name": found.cpp_name(),
        "origin": origin,
        "through": through,
        "structure": table.key(found.record()),
    })
}

fn declared_methods(found: &Trait) -> Vec<Value> {
    let method = |method: Method| {
        object([
            ("interface", found.interface().map(|interface| interface.cpp_name()).into()),
            ("name", method.name().into()),
            ("static", method.is_static().into()),
            ("return_type", method.return_type().into()),
            ("parameters", method.parameters().iter().map(parameter).collect()),
        ])
    };
    found.declared_methods().into_iter().map(method).collect()
}

pub(super) fn parameter(parameter: &Parameter) -> Value {
    json!({"name": parameter.name, "cpp_type": parameter.cpp_type, "default": parameter.default_value})
}

pub(super) fn builder(builder: &Builder) -> Value {
    object([
        ("parameters", builder.parameters().iter().map(parameter).collect()),
        ("body", builder.body().into()),
        ("deprecated", builder.deprecation().into()),
    ])
}

fn source(op: &Op, source: TypeSource) -> Value {
    match source {
        TypeSource::Buildable(call) => json!({"kind": "buildable", "builder_call": call}),
        TypeSource::Argument { index, transform, by } => {
            let mut argument = arguments(op).nth(index).unwrap_or_default();
            argument["transform"] = transform.into();
            argument["trait"] = by.as_written().into();
            argument
        }
        TypeSource::Result { index, transform, by } => json!({
            "kind": "result",
            "index": index,
            "name": op.results()[index].name(),
            "transform": transform,
            "trait": by.as_written(),
        }),
        TypeSource::FirstAttribute => {
            json!({"kind": "first_attribute", "name": op.attributes().first().map(Named::name)})
        }
        TypeSource::Method => json!({"kind": "method"}),
    }
}

fn verdict(op: &Op) -> Value {
    let rule = op.inference().rule().map(|rule| match rule {
        Rule::SameOperandsAndResultType => "same_operands_and_result_type",
        Rule::FirstAttrDerivedResultType => "first_attr_derived_result_type",
        Rule::ImpliedInterface => "implied_interface",
        Rule::ListedInterface => "listed_interface",
    });
    json!({
        "rule": rule,
        "has_interface": op.inference().has_interface(),
        "reasons": op.explain_inference(),
    })
}
