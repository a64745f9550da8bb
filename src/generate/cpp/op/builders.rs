//! The bodies of the `build` methods.

use super::attributes::from_plain_value;
use super::create;
use super::members::Members;
use super::parameter_names::{self, ParameterNames};
use super::subject::{Subject, Values};
use super::values::splitter;
use crate::generate::cpp::{Helpers, Method, code, getter, if_then, literal, setter, substitute};
use crate::generate::writer::Writer;
use crate::ods::builders::methods::{BuildMethod, Recipe, ResultTypes, Style, takes_region_count};
use crate::ods::{Arity, Attribute, Property};

pub(super) fn add(subject: &Subject, members: &mut Members) {
    let names = &ParameterNames::new(subject.op);
    let overloads = subject.op.build_methods();
    if overloads.iter().any(|it| it.recipe.types() == Some(ResultTypes::Inferred)) {
        members.private(|members| add_inference(subject, members));
    }
    for BuildMethod { recipe, parameters } in overloads {
        let mut own = names.spell(&parameters);
        let deprecation = deprecation(subject, recipe);
        let method = Method::new("void", "build")
            .deprecated(deprecation)
            .static_()
            .never_inlined()
            .param("::mlir::OpBuilder &", "odsBuilder")
            .param("::mlir::OperationState &", "odsState")
            .params(&own);
        match recipe {
            Recipe::Custom(builder) => {
                own = parameter_names::for_create(subject.op, &own);
                let method = method.deprecated(builder.deprecation());
                let named = [("_builder", "odsBuilder"), ("_state", "odsState")];
                match builder.body() {
                    Some(body) => members.define(method, |w| code(w, &substitute(body, &named))),
                    None => drop(members.class.add(method)),
                }
            }
            Recipe::Separate(style, types) => members.define(method, |w| {
                write_arguments(w, subject, names, style, types);
                write_types(w, subject, names, types);
            }),
            Recipe::Collective { takes_properties, types } => members.define(method, |w| {
                write_collections(w, subject, takes_properties, types);
                write_types(w, subject, names, types);
            }),
        }
        if subject.facts().create_methods {
            create::add(subject, &own, deprecation, members);
        }
    }
}

/// That of a generated builder.
fn deprecation(subject: &Subject, recipe: Recipe) -> Option<&'static str> {
    let takes_list = matches!(recipe, Recipe::Collective { takes_properties: false, .. });
    (takes_list && subject.facts().splits_attribute_lists && subject.op.has_properties())
        .then_some("use the overload taking Properties and discardableAttributes instead")
}

fn fixed_region_count(subject: &Subject) -> usize {
    subject.op.regions().iter().filter(|region| !region.arity().is_variadic()).count()
}

fn write_arguments(
    w: &mut Writer,
    subject: &Subject,
    names: &ParameterNames,
    style: Style,
    types: ResultTypes,
) {
    let Subject { op, helpers, .. } = subject;
    let sets_result_sizes = types == ResultTypes::OneByOne && subject.results.sizes.is_some();
    let properties = if subject.facts().builders_take_properties { op.properties() } else { &[] };
    let takes_more_than_operands = !subject.stored.is_empty() || !properties.is_empty();
    if takes_more_than_operands && !subject.uses_dictionary
        || subject.operands.sizes.is_some()
        || sets_result_sizes
    {
        w.line(format_args!("auto &odsStorage = {helpers}::propertiesIn<Properties>(odsState);"));
    }
    for (operand, name) in op.operands().iter().zip(&names.operands) {
        if operand.arity() == Arity::VariadicOfVariadic {
            let sizes = format!("{helpers}::addOperandGroups(odsState, {name})");
            w.line(assignment(subject, splitter(operand), &sizes));
        } else {
            write_addition(w, helpers, "Operand", operand.arity(), name);
        }
    }
    write_sizes(w, subject, &subject.operands, &names.operands);
    for (property, name) in properties.iter().zip(&names.properties) {
        w.line(format_args!("odsStorage.{}({name});", setter(property.name(), "")));
    }
    let implied = op.group_size_attributes();
    for (attribute, name) in op.attributes().iter().zip(&names.attributes) {
        if !implied.contains(attribute.name()) {
            write_attribute(w, subject, attribute, name, style);
        }
    }
    match (fixed_region_count(subject), &names.region_count) {
        (0, None) => {}
        (fixed, None) => w.line(format_args!("{helpers}::addRegions(odsState, {fixed});")),
        (fixed, Some(more)) => {
            w.line(format_args!("{helpers}::addRegions(odsState, {fixed} + {more});"))
        }
    }
    for name in &names.successors {
        w.line(format_args!("odsState.addSuccessors({name});"));
    }
}

/// Adds the parameter `name` to the state. `what` is "Operand" or "Type".
fn write_addition(w: &mut Writer, helpers: &Helpers, what: &str, arity: Arity, name: &str) {
    match arity {
        Arity::Single => w.line(format_args!("{helpers}::add{what}(odsState, {name});")),
        Arity::Optional => {
            w.line(format_args!("if ({name}) {helpers}::add{what}(odsState, {name});"))
        }
        _ => w.line(format_args!("{helpers}::add{what}s(odsState, {name});")),
    }
}

fn write_sizes(w: &mut Writer, subject: &Subject, values: &Values, names: &[String]) {
    let Some(member) = values.sizes else { return };
    let sizes = values.groups.iter().zip(names).map(|(group, name)| match group.arity() {
        Arity::Single => "1".to_owned(),
        Arity::Optional => format!("{name} ? 1 : 0"),
        Arity::Variadic => format!("int32_t({name}.size())"),
        Arity::VariadicOfVariadic => {
            format!("int32_t({}::countOperands({name}))", subject.helpers)
        }
    });
    w.line(format_args!("odsStorage.{member} = {{{{{}}}}};", sizes.collect::<Vec<_>>().join(", ")));
}

/// A statement that gives the op in `odsState` an attribute.
fn assignment(subject: &Subject, name: &str, value: &str) -> String {
    if subject.uses_dictionary {
        let key = format!("{}::{}(odsState.name)", subject.name, getter(name, "AttrName"));
        format!("odsState.addAttribute({key}, {value});")
    } else {
        format!("odsStorage.{name} = {value};")
    }
}

/// `name` is the parameter.
fn write_attribute(
    w: &mut Writer,
    subject: &Subject,
    attribute: &Attribute,
    name: &str,
    style: Style,
) {
    let constraint = attribute.constraint();
    let plain = style.plain_value(constraint);
    let value =
        plain.map_or(name.to_owned(), |(_, call)| from_plain_value(call, "odsBuilder", name));
    // An absent value must not undo what a custom builder has set before it calls this one.
    let may_be_absent = match plain {
        Some(_) => {
            constraint.is_unit() || constraint.is_optional() && constraint.default_value().is_none()
        }
        None => constraint.may_be_left_out(),
    };
    let assignment = assignment(subject, attribute.name(), &value);
    if may_be_absent {
        w.line(format_args!("if ({name}) {assignment}"));
    } else {
        w.line(assignment);
    }
}

fn write_collections(
    w: &mut Writer,
    subject: &Subject,
    takes_properties: bool,
    types: ResultTypes,
) {
    let Subject { helpers, info, .. } = subject;
    let regions = if takes_region_count(subject.op, types) {
        "numRegions".to_owned()
    } else {
        fixed_region_count(subject).to_string()
    };
    w.line(format_args!("{helpers}::addAll({info}, odsState, operands, attributes, {regions});"));
    if takes_properties {
        w.line(format_args!("{helpers}::lendProperties(odsState, properties);"));
    } else if subject.op.has_properties() {
        w.line(format_args!("auto &odsStorage = {helpers}::propertiesIn<Properties>(odsState);"));
        if_then(w, "!attributes.empty()", conversion(subject));
        // Afterwards, so that no default is built only to be replaced.
        w.line("populateDefaultProperties(odsState.name, odsStorage);");
    }
}

/// A statement that moves those entries of a list of attributes that belong in the properties.
///
/// Older versions keep the op's attributes in the list too, where a hand-written
/// `inferReturnTypes` may look for them. MLIR takes those out when it creates the op.
fn conversion(subject: &Subject) -> String {
    let Subject { op, helpers, .. } = subject;
    let names = (op.properties().iter().map(Property::name))
        .chain(subject.stored.iter().map(Attribute::name))
        .chain(subject.sizes_with_old_names().flatten());
    let names = Vec::from_iter(names.map(|name| literal(name).to_string()));
    let splits = subject.facts().splits_attribute_lists;
    let taken = if splits { names.len() } else { op.properties().len() };
    let names = names.join(", ");
    format!("{helpers}::attributesToProperties(odsState, {{{names}}}, {taken});")
}

fn write_types(w: &mut Writer, subject: &Subject, names: &ParameterNames, types: ResultTypes) {
    let Subject { op, helpers, info, .. } = subject;
    match types {
        ResultTypes::OneByOne => {
            for (result, name) in op.results().iter().zip(&names.results) {
                write_addition(w, helpers, "Type", result.arity(), name);
            }
            write_sizes(w, subject, &subject.results, &names.results);
        }
        ResultTypes::AllAtOnce => {
            w.line(format_args!("{helpers}::addAllTypes({info}, odsState, resultTypes);"))
        }
        ResultTypes::Inferred => w.line("odsAddInferredTypes(odsState);"),
        ResultTypes::FirstOperand => {
            w.line(format_args!("{helpers}::repeatOperandType({info}, odsState);"))
        }
        ResultTypes::FirstAttribute => {
            let index =
                subject.op.stored_attributes().first().map_or(0, |a| subject.table_index(a.name()));
            let properties = match subject.uses_dictionary {
                true => "nullptr".to_owned(),
                false => format!("&{helpers}::propertiesIn<Properties>(odsState)"),
            };
            w.line(format_args!(
                "{helpers}::repeatAttributeType({info}, odsState, {index}, {properties});"
            ));
        }
    }
}

fn add_inference(subject: &Subject, members: &mut Members) {
    let method = Method::new("void", "odsAddInferredTypes").static_().never_inlined();
    members.define(method.param("::mlir::OperationState &", "odsState"), |w| {
        w.line(format_args!("{}::Inference in(odsState);", subject.helpers));
        w.line(
            "in.finish(inferReturnTypes(in.context, in.location(), in.operands(), in.attributes, \
             in.properties, in.regions(), in.types));",
        );
    });
}
