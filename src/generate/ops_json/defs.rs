//! What a dialect defines beside ops.

use super::methods::{declared_methods, extra_code, extra_methods, parameters};
use super::structures::Table;
use super::{op, owned};
use crate::document as json;
use crate::ods::attr_type::{self, Def};
use crate::ods::pass::{Pass, PassOption, Statistic};
use crate::ods::text::cpp_reader::option_values;
use crate::ods::{Builder, Dialect, DialectHook, Enum, Features, Interface, InterfaceKind, Method};

pub(super) fn dialect(dialect: Dialect) -> json::Dialect {
    json::Dialect {
        def: dialect.record().name().into(),
        name: dialect.name().into(),
        cpp_namespace: dialect.cpp_namespace().into(),
        location: dialect.record().location().into(),
        summary: dialect.summary().into(),
        description: dialect.description().into(),
        has_default_attribute_syntax: dialect.has_hook(DialectHook::AttributeSyntax).into(),
        has_default_type_syntax: dialect.has_hook(DialectHook::TypeSyntax).into(),
        cpp_class: dialect.cpp_name().into(),
        class_name: dialect.cpp_class().into(),
        dependent_dialects: dialect.dependent_dialects().into_iter().map(str::to_owned).collect(),
        extra_declarations: dialect.extra_declarations().trim().to_owned().into(),
    }
}

pub(super) fn attr_or_type<'r>(
    def: &Def<'r>,
    features: Features,
    table: &mut Table<'r>,
) -> json::AttrOrTypeDef {
    let builder = |builder: &Builder<'r>| json::DefBuilder {
        builder: op::builder(builder),
        return_type: def.return_type_of(builder).into(),
        infers_context: builder.infers_context(),
    };
    let alias = (def.has_mnemonic_alias() && def.mnemonic().is_some()).then_some("getAlias");
    json::AttrOrTypeDef {
        def: def.record.name().into(),
        name: def.name().into(),
        dialect: def.dialect.name().into(),
        mnemonic: owned(def.mnemonic()),
        cpp_class: def.cpp_name(),
        class_name: def.cpp_class().to_owned().into(),
        cpp_namespace: def.dialect.cpp_namespace().to_owned().into(),
        location: def.record.location().into(),
        summary: def.summary().into(),
        description: def.description().into(),
        assembly_format: owned(def.assembly_format()),
        has_custom_assembly_format: matches!(def.syntax, attr_type::Syntax::Custom),
        parameters: def.parameters.iter().map(|&it| parameter(it, features, table)).collect(),
        traits: def.traits.iter().map(|it| op::listed_trait(it, table)).collect(),
        declared_methods: declared_methods(&def.traits, def.extra_definitions(), alias).into(),
        extra_methods: extra_methods(def.extra_declarations()),
        extra_declarations: extra_code(def.extra_declarations()),
        extra_definitions: extra_code(def.extra_definitions()),
        builders: def.builders.iter().map(builder).collect(),
        skip_default_builders: !def.has_default_builders(),
        has_verifier: def.has_custom_verifier(),
        r#enum: def.enumeration().map(Enum::cpp_type),
        has_accessors: def.has_accessors().into(),
    }
}

fn parameter<'r>(
    parameter: attr_type::Parameter<'r>,
    features: Features,
    table: &mut Table<'r>,
) -> json::DefParameter {
    json::DefParameter {
        name: parameter.name.into(),
        cpp_type: parameter.cpp_type.into(),
        accessor_type: parameter.accessor_type().into(),
        storage_type: parameter.storage_type().into(),
        summary: parameter.summary().into(),
        optional: parameter.is_optional(),
        default: owned(parameter.default_value()),
        is_self_type: parameter.is_self_type,
        structure: parameter.record().map(|record| table.key(record)),
        parser: owned(parameter.parser()).into(),
        has_brackets: parameter.needs_brackets(features).into(),
        getter: parameter.accessor().into(),
    }
}

pub(super) fn enumeration(enumeration: Enum) -> json::EnumDef {
    json::EnumDef {
        r#enum: op::enumeration(enumeration),
        def: enumeration.record().name().into(),
        location: enumeration.record().location().into(),
    }
}

pub(super) fn interface(interface: Interface) -> json::Interface {
    let code = interface.code();
    json::Interface {
        def: interface.record().name().into(),
        name: interface.name().into(),
        kind: match interface.kind() {
            InterfaceKind::Op => json::InterfaceKind::Op,
            InterfaceKind::Attr => json::InterfaceKind::Attribute,
            InterfaceKind::Type => json::InterfaceKind::Type,
            InterfaceKind::Dialect => json::InterfaceKind::Dialect,
        },
        cpp_class: interface.cpp_name(),
        location: interface.record().location().into(),
        description: interface.description().into(),
        bases: interface.bases().into_iter().map(Interface::cpp_name).collect(),
        methods: interface.methods().into_iter().map(method).collect(),
        extra_methods: extra_methods([code.in_interface, code.in_both, code.in_trait]),
        extra_declarations: code.in_interface.trim().to_owned().into(),
        extra_trait_declarations: code.in_trait.trim().to_owned().into(),
        extra_shared_declarations: code.in_both.trim().to_owned().into(),
    }
}

fn method(method: Method) -> json::Method {
    json::Method {
        name: method.name().into(),
        description: method.description().into(),
        r#static: method.is_static(),
        pure_virtual: method.is_pure_virtual().into(),
        declaration_only: method.is_declaration().into(),
        return_type: method.return_type().into(),
        parameters: parameters(&method.parameters()),
        body: owned(method.body()),
        default_body: owned(method.default_body()),
    }
}

pub(super) fn pass(pass: Pass) -> json::Pass {
    json::Pass {
        def: pass.name().into(),
        name: pass.flag().into(),
        base_class: pass.base_class().into(),
        anchor: owned(pass.anchor()).into(),
        location: pass.record().location().into(),
        summary: pass.summary().into(),
        description: pass.description().into(),
        constructor: owned(pass.constructor()),
        dependent_dialects: pass.dependent_dialects().into_iter().map(str::to_owned).collect(),
        options: pass.options().into_iter().map(option).collect(),
        statistics: pass.statistics().into_iter().map(statistic).collect(),
    }
}

fn option(option: PassOption) -> json::PassOption {
    let value = |[name, cpp]: [String; 2]| json::OptionValue { name, cpp };
    let values = option.modifiers.and_then(option_values);
    json::PassOption {
        name: option.flag.into(),
        cpp_name: option.variable.into(),
        cpp_type: option.cpp_type.into(),
        is_list: option.is_list,
        default: owned(option.default_value),
        values: values.map(|all| all.into_iter().map(value).collect::<Vec<_>>()).into(),
        description: option.description.into(),
    }
}

fn statistic(statistic: Statistic) -> json::PassStatistic {
    json::PassStatistic {
        name: statistic.name.into(),
        cpp_name: statistic.variable.into(),
        description: statistic.description.into(),
    }
}
