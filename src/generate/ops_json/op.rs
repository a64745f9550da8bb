//! One op.

use super::methods::{declared_methods, extra_code, extra_methods, parameters};
use super::owned;
use super::structures::Table;
use crate::document as json;
use crate::ods::{
    Arity, Attribute, BuildMethod, Builder, Constraint, CppTrait, Effect, Enum, EnumCase, Named,
    Op, Operand, Origin, Part, Property, ResultTypes, Rule, Trait, TraitKind, TypeSource,
};

pub(super) fn op<'r>(op: &Op<'r>, table: &mut Table<'r>) -> json::Op {
    let (inference, hooks) = (op.inference(), op.hooks());
    let arguments = Vec::from_iter(op.argument_parts().map(|(part, _)| part));
    let result = |(result, found): (_, &Option<TypeSource>), table: &mut Table<'r>| {
        let json::Operand { name, arity, summary, constraint, getter, decorators } =
            operand(result, table);
        let type_source = found.map(|found| source(op, &arguments, found));
        json::OpResult { name, arity, summary, constraint, type_source, getter, decorators }
    };
    json::Op {
        def: op.record().name().into(),
        name: op.name().into(),
        dialect: op.dialect().name().into(),
        mnemonic: op.mnemonic().to_owned().into(),
        cpp_class: op.cpp_name(),
        class_name: op.cpp_class().to_owned().into(),
        cpp_namespace: op.cpp_namespace().to_owned().into(),
        location: op.record().location().into(),
        summary: op.summary().into(),
        description: op.description().into(),
        assembly_format: owned(op.assembly_format()),
        has_custom_assembly_format: op.has_custom_assembly_format(),
        arguments: arguments.iter().map(|&part| reference(op, part)).collect(),
        operands: op.operands().iter().map(|it| operand(it, table)).collect(),
        attributes: op.attributes().iter().map(|it| attribute(it, table)).collect(),
        properties: op.properties().iter().map(|it| property(it, table)).collect(),
        results: op.results().iter().zip(inference.sources()).map(|it| result(it, table)).collect(),
        regions: op.regions().iter().map(|it| block(it, table)).collect(),
        successors: op.successors().iter().map(|it| block(it, table)).collect(),
        traits: op.traits().iter().map(|it| listed_trait(it, table)).collect(),
        cpp_traits: op.cpp_traits().iter().map(cpp_trait).collect(),
        effects: op.effects().into_iter().map(|found| effect(op, found)).collect(),
        effects_known: op.effects_known().into(),
        has_folder: hooks.folder.into(),
        has_verifier: hooks.verifier.into(),
        has_region_verifier: hooks.region_verifier.into(),
        has_canonicalizer: hooks.canonicalizer.into(),
        has_canonicalize_method: hooks.canonicalize_method.into(),
        has_custom_properties_printer: hooks.properties_printer.into(),
        has_strict_properties: op.has_strict_properties().into(),
        has_keyed_prop_dict: op.features.formats.keyed_prop_dict.into(),
        declared_methods: declared_methods(
            op.traits(),
            op.extra_definitions(),
            inference.result_types_known().then_some("inferReturnTypes"),
        ),
        extra_methods: extra_methods(op.extra_declarations()),
        extra_declarations: extra_code(op.extra_declarations()),
        extra_definitions: extra_code(op.extra_definitions()),
        builders: op.builders().iter().map(builder).collect(),
        skip_default_builders: op.skips_default_builders(),
        build_methods: op.build_methods().iter().map(build_method).collect(),
        result_types_known: inference.result_types_known(),
        can_infer_type: inference.can_infer(),
        inference: verdict(op),
    }
}

fn reference(op: &Op, part: Part) -> json::Part {
    let (kind, index) = match part {
        Part::Operand(index) => (json::PartKind::Operand, index),
        Part::Attribute(index) => (json::PartKind::Attribute, index),
        Part::Property(index) => (json::PartKind::Property, index),
        Part::Result(index) => (json::PartKind::Result, index),
        Part::Region(index) => (json::PartKind::Region, index),
        Part::Successor(index) => (json::PartKind::Successor, index),
    };
    json::Part { kind, index, name: op.part_name(part).into() }
}

fn effect(op: &Op, (effect, part): (Effect, Option<Part>)) -> json::Effect {
    json::Effect {
        name: effect.name(),
        effect: effect.cpp_class().into(),
        family: effect.family().into(),
        resource: effect.resource().into(),
        parameters: owned(effect.parameters()).into(),
        stage: effect.stage(),
        range: match effect.is_on_full_region() {
            true => json::EffectRange::Full,
            false => json::EffectRange::Partial,
        },
        on: part.map(|part| reference(op, part)),
    }
}

fn cpp_trait(found: &CppTrait) -> json::CppTrait {
    json::CppTrait { cpp: found.cpp_name().into(), reason: found.reason() }
}

fn build_method(method: &BuildMethod) -> json::BuildMethod {
    json::BuildMethod {
        custom: method.custom().is_some(),
        result_types: method.result_types().map(|types| match types {
            ResultTypes::OneByOne => json::ResultTypes::OneByOne,
            ResultTypes::AllAtOnce => json::ResultTypes::AllAtOnce,
            ResultTypes::Inferred => json::ResultTypes::Inferred,
            ResultTypes::FirstOperand => json::ResultTypes::FirstOperand,
            ResultTypes::FirstAttribute => json::ResultTypes::FirstAttribute,
        }),
        parameters: parameters(method.parameters()),
    }
}

pub(super) fn arity(arity: Arity) -> json::Arity {
    match arity {
        Arity::Single => json::Arity::Single,
        Arity::Optional => json::Arity::Optional,
        Arity::Variadic => json::Arity::Variadic,
        Arity::VariadicOfVariadic => json::Arity::VariadicOfVariadic,
    }
}

pub(super) fn constraint<'r>(of: Constraint<'r>, table: &mut Table<'r>) -> json::Constraint {
    json::Constraint {
        name: of.as_written(),
        summary: of.summary().into(),
        structure: table.key(of.record()).into(),
    }
}

fn operand<'r>(value: &Operand<'r>, table: &mut Table<'r>) -> json::Operand {
    let ty = value.constraint();
    let json::Constraint { name, summary, structure } = constraint(*ty, table);
    json::Operand {
        name: value.name().into(),
        arity: arity(value.arity()),
        summary: value.summary().into(),
        constraint: json::TypeConstraint {
            name,
            summary,
            cpp_type: ty.cpp_type().into(),
            builder_call: owned(ty.builder_call()),
            segment_attribute: owned(ty.segment_attribute()),
            structure,
        },
        getter: value.getter().into(),
        decorators: decorators(value, table).into(),
    }
}

fn attribute<'r>(attribute: &Attribute<'r>, table: &mut Table<'r>) -> json::Attribute {
    let attr = attribute.constraint();
    let json::Constraint { name, summary, structure } = constraint(*attr, table);
    json::Attribute {
        name: attribute.name().into(),
        optional: attr.is_optional(),
        has_default: attr.default_value().is_some(),
        derived: attr.is_derived(),
        summary: attribute.summary().into(),
        constraint: json::AttrConstraint {
            name,
            summary,
            base: attr.base().as_written(),
            cpp_type: attr.storage_type().into(),
            return_type: owned(attr.return_type()),
            builder_call: owned(attr.builder_call()),
            default: owned(attr.default_value()),
            r#enum: attr.enumeration().map(enumeration),
            structure,
            implied_type: owned(attr.value_type_builder()).into(),
        },
        getter: attribute.getter().unwrap_or_default().into(),
        setter: attribute.setter().into(),
        decorators: decorators(attribute, table).into(),
    }
}

fn property<'r>(property: &Property<'r>, table: &mut Table<'r>) -> json::Property {
    let prop = property.constraint();
    let json::Constraint { name, summary, structure } = constraint(*prop, table);
    json::Property {
        name: property.name().into(),
        has_default: prop.default_value().is_some(),
        summary: property.summary().into(),
        constraint: json::PropConstraint {
            name,
            summary,
            base: prop.base().as_written(),
            cpp_type: prop.storage_type().into(),
            return_type: prop.interface_type().into(),
            default: owned(prop.default_value()),
            r#enum: prop.enumeration().map(enumeration),
            structure,
            parser: prop.code().parser.to_owned().into(),
        },
        getter: property.getter().unwrap_or_default().into(),
        setter: property.setter().into(),
        decorators: decorators(property, table).into(),
    }
}

fn decorators<'r>(part: &Named<'r, impl Copy>, table: &mut Table<'r>) -> Vec<json::Decorator> {
    let all = part.decorators().into_iter();
    all.map(|it| json::Decorator { name: it.as_written(), structure: table.key(it) }).collect()
}

fn block<'r>(block: &Named<'r, Constraint<'r>>, table: &mut Table<'r>) -> json::RegionOrSuccessor {
    json::RegionOrSuccessor {
        name: block.name().into(),
        arity: arity(block.arity()),
        summary: block.summary().into(),
        constraint: constraint(block.constraint(), table),
        getter: block.getter().into(),
    }
}

pub(super) fn enumeration(enumeration: Enum) -> json::Enum {
    let case = |case: EnumCase| json::EnumCase {
        symbol: case.symbol().into(),
        text: case.text().into(),
        value: case.value(),
    };
    let flag_syntax = enumeration.flag_syntax().map(|it| json::FlagSyntax {
        separator: it.separator.into(),
        is_quoted: it.is_quoted,
        prefers_groups: it.prefers_groups,
    });
    let names = enumeration.functions();
    json::Enum {
        name: enumeration.name().into(),
        cpp_type: enumeration.cpp_type(),
        summary: enumeration.summary().into(),
        is_bit_enum: enumeration.is_bit_enum(),
        bit_width: enumeration.bit_width(),
        cases: enumeration.cases().into_iter().map(case).collect(),
        flag_syntax: flag_syntax.into(),
        attribute_class: owned(enumeration.attribute_class().map(|(name, _)| name)).into(),
        functions: [names.from_text, names.from_number, names.to_text]
            .into_iter()
            .map(str::to_owned)
            .collect(),
    }
}

pub(super) fn listed_trait<'r>(found: &Trait<'r>, table: &mut Table<'r>) -> json::Trait {
    let (origin, through) = match found.origin() {
        Origin::Listed => (json::TraitOrigin::Listed, None),
        Origin::List(list) => (json::TraitOrigin::List, Some(list.as_written())),
        Origin::Base(interface) => (json::TraitOrigin::Base, Some(interface.name().into())),
        Origin::Implied => (json::TraitOrigin::Implied, None),
    };
    json::Trait {
        def: found.record().name().into(),
        name: found.record().as_written(),
        kind: match found.kind() {
            TraitKind::Native => json::TraitKind::Native,
            TraitKind::Interface => json::TraitKind::Interface,
            TraitKind::Predicate => json::TraitKind::Predicate,
            TraitKind::Internal => json::TraitKind::Internal,
        },
        cpp_name: owned(found.cpp_name()),
        origin,
        through,
        has_verifier: found.interface().is_some_and(|it| it.code().verifier.is_some()).into(),
        structure: table.key(found.record()).into(),
    }
}

pub(super) fn builder(builder: &Builder) -> json::Builder {
    json::Builder {
        parameters: parameters(builder.parameters()),
        body: owned(builder.body()),
        deprecated: owned(builder.deprecation()),
    }
}

fn source(op: &Op, arguments: &[Part], source: TypeSource) -> json::TypeSource {
    use json::TypeSourceKind as Kind;
    let (builder_call, index, name, transform, r#trait) = Default::default();
    let bare =
        json::TypeSource { kind: Kind::Method, builder_call, index, name, transform, r#trait };
    let (part, transform, by) = match source {
        TypeSource::Argument { index, transform, by } => (arguments[index], transform, by),
        TypeSource::Result { index, transform, by } => (Part::Result(index), transform, by),
        TypeSource::Buildable(call) => {
            let builder_call = Some(call.into());
            return json::TypeSource { kind: Kind::Buildable, builder_call, ..bare };
        }
        TypeSource::FirstAttribute => {
            let name = Some(owned(op.attributes().first().map(Named::name)));
            return json::TypeSource { kind: Kind::FirstAttribute, name, ..bare };
        }
        TypeSource::Method => return bare,
    };
    let json::Part { index, name, .. } = reference(op, part);
    json::TypeSource {
        kind: match part {
            Part::Operand(_) => Kind::Operand,
            Part::Attribute(_) => Kind::Attribute,
            Part::Property(_) => Kind::Property,
            _ => Kind::Result,
        },
        index: Some(index),
        name: Some(Some(name)),
        transform: Some(owned(transform)),
        r#trait: Some(by.as_written()),
        ..bare
    }
}

fn verdict(op: &Op) -> json::Inference {
    json::Inference {
        rule: op.inference().rule().map(|rule| match rule {
            Rule::SameOperandsAndResultType => json::InferenceRule::SameOperandsAndResultType,
            Rule::FirstAttrDerivedResultType => json::InferenceRule::FirstAttrDerivedResultType,
            Rule::ImpliedInterface => json::InferenceRule::ImpliedInterface,
            Rule::ListedInterface => json::InferenceRule::ListedInterface,
        }),
        has_interface: op.inference().has_interface(),
        reasons: op.explain_inference(),
    }
}
