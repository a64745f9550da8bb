//! The bodies of the `build` methods.

use super::attributes::from_plain_value;
use super::builder_overloads::{Recipe, Types, overloads, takes_region_count};
use super::builder_params::{self as params, Style};
use super::create;
use super::members::Members;
use super::subject::{Subject, Values, getter, setter};
use super::values::splitter;
use crate::Diagnostic;
use crate::emit::cpp::{Method, code, substitute};
use crate::emit::writer::Writer;
use crate::ods::{Arity, Attribute};

pub(super) fn add(subject: &Subject, members: &mut Members) -> Result<(), Diagnostic> {
    let overloads = overloads(subject)?;
    if overloads.iter().any(|(_, recipe)| recipe.types() == Some(Types::Inferred)) {
        members.private(|members| add_inference(subject, members));
    }
    for (method, recipe) in overloads {
        let own = method.params[2..].to_vec();
        match recipe {
            Recipe::Custom(builder) => match builder.body() {
                Some(body) => members.define(method, |w| {
                    code(
                        w,
                        &substitute(body, &[("_builder", "odsBuilder"), ("_state", "odsState")]),
                    );
                }),
                None => drop(members.class.add(method)),
            },
            Recipe::Separate(style, types) => members.define(method, |w| {
                write_arguments(w, subject, style, types);
                write_types(w, subject, types);
            }),
            Recipe::Collective { takes_properties, types } => members.define(method, |w| {
                write_collections(w, subject, takes_properties, types);
                write_types(w, subject, types);
            }),
        }
        create::add(subject, own, members);
    }
    Ok(())
}

fn fixed_region_count(subject: &Subject) -> usize {
    subject.op.regions().iter().filter(|region| !region.arity().is_variadic()).count()
}

fn write_arguments(w: &mut Writer, subject: &Subject, style: Style, types: Types) {
    let Subject { op, support, .. } = subject;
    let sets_result_sizes = types == Types::OneByOne && subject.results.sizes.is_some();
    let takes_more_than_operands = op.arguments().len() > op.operands().len();
    if takes_more_than_operands && !subject.uses_dictionary
        || subject.operands.sizes.is_some()
        || sets_result_sizes
    {
        w.line("auto &odsStorage = odsState.getOrAddProperties<Properties>();");
    }
    for (index, operand) in op.operands().iter().enumerate() {
        let name = params::operand_name(op, index);
        match operand.arity() {
            Arity::Single => w.line(format_args!("odsState.operands.push_back({name});")),
            Arity::Optional => {
                w.line(format_args!("if ({name}) odsState.operands.push_back({name});"))
            }
            Arity::Variadic => w.line(format_args!("odsState.addOperands({name});")),
            Arity::VariadicOfVariadic => {
                let sizes = format!("{support}::addOperandGroups(odsState, {name})");
                w.line(assignment(subject, splitter(operand), &sizes));
            }
        }
    }
    write_sizes(w, subject, &subject.operands, |index| params::operand_name(op, index));
    for property in op.properties() {
        w.line(format_args!("odsStorage.{}({});", setter(property.name(), ""), property.name()));
    }
    for attribute in subject.declared_attributes().iter().filter(|a| !params::is_implied(op, a)) {
        write_attribute(w, subject, attribute, style);
    }
    match (fixed_region_count(subject), params::region_count_name(op)) {
        (0, None) => {}
        (fixed, None) => w.line(format_args!("{support}::addRegions(odsState, {fixed});")),
        (fixed, Some(more)) => {
            w.line(format_args!("{support}::addRegions(odsState, {fixed} + {more});"))
        }
    }
    for index in 0..op.successors().len() {
        w.line(format_args!("odsState.addSuccessors({});", params::successor_name(op, index)));
    }
}

fn write_sizes(
    w: &mut Writer,
    subject: &Subject,
    values: &Values,
    name_at: impl Fn(usize) -> String,
) {
    let Some(member) = values.sizes else { return };
    let sizes = values.groups.iter().enumerate().map(|(index, group)| match group.arity() {
        Arity::Single => "1".to_owned(),
        Arity::Optional => format!("{} ? 1 : 0", name_at(index)),
        Arity::Variadic => format!("int32_t({}.size())", name_at(index)),
        Arity::VariadicOfVariadic => {
            format!("int32_t({}::countOperands({}))", subject.support, name_at(index))
        }
    });
    w.line(format_args!("odsStorage.{member} = {{{{{}}}}};", sizes.collect::<Vec<_>>().join(", ")));
}

/// A statement that gives the op in `odsState` an attribute.
fn assignment(subject: &Subject, name: &str, value: &str) -> String {
    if subject.uses_dictionary {
        format!("odsState.addAttribute({}(odsState.name), {value});", getter(name, "AttrName"))
    } else {
        format!("odsStorage.{name} = {value};")
    }
}

fn write_attribute(w: &mut Writer, subject: &Subject, attribute: &Attribute, style: Style) {
    let (name, constraint) = (attribute.name(), attribute.constraint());
    let plain = style.plain_value(constraint);
    let value =
        plain.map_or(name.to_owned(), |(_, call)| from_plain_value(call, "odsBuilder", name));
    // An absent value must not undo what a custom builder has set before it calls this one.
    let may_be_absent = match plain {
        Some(_) => {
            constraint.is_flag() || constraint.is_optional() && constraint.default_value().is_none()
        }
        None => constraint.may_be_left_out(),
    };
    let assignment = assignment(subject, name, &value);
    if may_be_absent {
        w.line(format_args!("if ({name}) {assignment}"));
    } else {
        w.line(assignment);
    }
}

fn write_collections(w: &mut Writer, subject: &Subject, takes_properties: bool, types: Types) {
    let Subject { support, info, .. } = subject;
    let regions = if takes_region_count(subject, types) {
        "numRegions".to_owned()
    } else {
        fixed_region_count(subject).to_string()
    };
    w.line(format_args!("{support}::addAll({info}, odsState, operands, attributes, {regions});"));
    if takes_properties {
        w.line("odsState.useProperties(const_cast<Properties &>(properties));");
    } else if subject.has_properties() {
        w.line("if (!attributes.empty())");
        let storage = "&odsState.getOrAddProperties<Properties>()";
        w.indented(|w| {
            w.line(format_args!("{support}::attributesToProperties(odsState, {storage});"))
        });
    }
}

fn write_types(w: &mut Writer, subject: &Subject, types: Types) {
    let Subject { op, support, info, .. } = subject;
    match types {
        Types::OneByOne => {
            for (index, result) in op.results().iter().enumerate() {
                let name = params::result_name(op, index);
                match result.arity() {
                    Arity::Single => w.line(format_args!("odsState.types.push_back({name});")),
                    Arity::Optional => {
                        w.line(format_args!("if ({name}) odsState.types.push_back({name});"))
                    }
                    _ => w.line(format_args!("{support}::addTypes(odsState, {name});")),
                }
            }
            write_sizes(w, subject, &subject.results, |index| params::result_name(op, index));
        }
        Types::AllAtOnce => {
            w.line(format_args!("{support}::addAllTypes({info}, odsState, resultTypes);"))
        }
        Types::Inferred => w.line("odsAddInferredTypes(odsState);"),
        Types::FirstOperand => {
            w.line(format_args!(
                "{support}::repeatType({info}, odsState, odsState.operands[0].getType());"
            ));
        }
        Types::FirstAttribute => {
            let index =
                subject.declared_attributes().first().map_or(0, |a| subject.table_index(a.name()));
            w.line(format_args!("{support}::repeatAttributeType({info}, odsState, {index});"));
        }
    }
}

fn add_inference(subject: &Subject, members: &mut Members) {
    let method = Method::new("void", "odsAddInferredTypes").static_();
    members.define(method.param("::mlir::OperationState &", "odsState"), |w| {
        w.line(format_args!("{}::Inference in(odsState);", subject.support));
        w.line(
            "in.finish(inferReturnTypes(in.context, in.location, in.operands, in.attributes, \
             in.properties, in.regions, in.types));",
        );
    });
}
