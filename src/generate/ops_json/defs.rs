//! What a dialect defines beside ops.

use serde_json::{Value, json};

use super::op::{self, parameter};
use super::structures::Table;
use super::{location, object};
use crate::ods::attr_type::{self, Def};
use crate::ods::pass::{Pass, PassOption, Statistic};
use crate::ods::{Builder, Dialect, Enum, Interface, InterfaceKind, Method};

pub(super) fn dialect(dialect: Dialect) -> Value {
    json!({
        "def": dialect.record().name(),
        "name": dialect.name(),
        "cpp_namespace": dialect.cpp_namespace(),
        "location": location(dialect.record().location()),
        "summary": dialect.summary(),
        "description": dialect.description(),
    })
}

pub(super) fn attr_or_type<'r>(def: &Def<'r>, table: &mut Table<'r>) -> Value {
    let builder = |builder: &Builder<'r>| {
        let mut entry = op::builder(builder);
        entry["return_type"] = def.return_type_of(builder).into();
        entry["infers_context"] = builder.infers_context().into();
        entry
    };
    object([
        ("def", def.record.name().into()),
        ("name", def.name().into()),
        ("dialect", def.dialect.name().into()),
        ("mnemonic", def.mnemonic().into()),
        ("cpp_class", def.cpp_name().into()),
        ("location", location(def.record.location())),
        ("summary", def.summary().into()),
        ("description", def.description().into()),
        ("assembly_format", def.assembly_format().into()),
        ("has_custom_assembly_format", matches!(def.syntax, attr_type::Syntax::Custom).into()),
        ("parameters", def.parameters.iter().map(|&it| def_parameter(it, table)).collect()),
        ("traits", def.traits.iter().map(|it| op::listed_trait(it, table)).collect()),
        ("builders", def.builders.iter().map(builder).collect()),
        ("skip_default_builders", (!def.has_default_builders()).into()),
        ("has_verifier", def.has_custom_verifier().into()),
        ("enum", def.enumeration().map(Enum::cpp_type).into()),
    ])
}

fn def_parameter<'r>(parameter: attr_type::Parameter<'r>, table: &mut Table<'r>) -> Value {
    json!({
        "name": parameter.name,
        "cpp_type": parameter.cpp_type,
        "accessor_type": parameter.accessor_type(),
        "storage_type": parameter.storage_type(),
        "summary": parameter.summary(),
        "optional": parameter.is_optional(),
        "default": parameter.default_value(),
        "is_self_type": parameter.is_self_type,
        "structure": parameter.record().map(|record| table.key(record)),
    })
}

pub(super) fn enumeration(enumeration: Enum) -> Value {
    let mut entry = op::enumeration(enumeration);
    entry["def"] = enumeration.record().name().into();
    entry["location"] = location(enumeration.record().location());
    entry
}

pub(super) fn interface(interface: Interface) -> Value {
    let kind = match interface.kind() {
        InterfaceKind::Op => "op",
        InterfaceKind::Attr => "attribute",
        InterfaceKind::Type => "type",
        InterfaceKind::Dialect => "dialect",
    };
    object([
        ("def", interface.record().name().into()),
        ("name", interface.name().into()),
        ("kind", kind.into()),
        ("cpp_class", interface.cpp_name().into()),
        ("location", location(interface.record().location())),
        ("description", interface.description().into()),
        ("bases", interface.bases().into_iter().map(Interface::cpp_name).collect()),
        ("methods", interface.methods().into_iter().map(method).collect()),
    ])
}

fn method(method: Method) -> Value {
    object([
        ("name", method.name().into()),
        ("description", method.description().into()),
        ("static", method.is_static().into()),
        ("pure_virtual", method.is_pure_virtual().into()),
        ("declaration_only", method.is_declaration().into()),
        ("return_type", method.return_type().into()),
        ("parameters", method.parameters().iter().map(parameter).collect()),
        ("body", method.body().into()),
        ("default_body", method.default_body().into()),
    ])
}

pub(super) fn pass(pass: Pass) -> Value {
    object([
        ("def", pass.name().into()),
        ("name", pass.flag().into()),
        ("base_class", pass.base_class().into()),
        ("location", location(pass.record().location())),
        ("summary", pass.summary().into()),
        ("description", pass.description().into()),
        ("constructor", pass.constructor().into()),
        ("dependent_dialects", pass.dependent_dialects().into()),
        ("options", pass.options().into_iter().map(option).collect()),
        ("statistics", pass.statistics().into_iter().map(statistic).collect()),
    ])
}

fn option(option: PassOption) -> Value {
    json!({
        "name": option.flag,
        "cpp_name": option.variable,
        "cpp_type": option.cpp_type,
        "is_list": option.is_list,
        "default": option.default_value,
        "description": option.description,
    })
}

fn statistic(it: Statistic) -> Value {
    json!({"name": it.name, "cpp_name": it.variable, "description": it.description})
}
