//! Accessors of operands, results, regions and successors.

use super::members::{Members, inline_as};
use super::subject::{Subject, Values};
use crate::generate::cpp::{Class, Method, getter};
use crate::ods::{Arity, Op, Operand};

pub(super) const SPAN: &str = "::std::pair<unsigned, unsigned>";

pub(super) fn add(subject: &Subject, members: &mut Members) {
    let facts = subject.facts();
    members.declare(|class| {
        if facts.operand_indices {
            declare_indices(&subject.operands, class);
        }
        if facts.result_indices {
            declare_indices(&subject.results, class);
        }
    });
    for values in [&subject.operands, &subject.results] {
        add_span(subject, values, members);
        members.declare(|class| add_getters(subject, values, class));
    }
    for (index, operand) in subject.operands.named() {
        add_mutable_getter(subject, index, operand, members);
    }
    members.declare(|class| add_block_getters(subject.op, class));
    if subject.op.first_printed_result_name().is_some() {
        let Subject { helpers, info, .. } = subject;
        let sizes = subject.results.sizes_in("odsProperties()");
        members.define_as(
            Method::new("void", "getAsmResultNames")
                .param("::mlir::OpAsmSetValueNameFn", "setNameFn"),
            format_args!("{helpers}::nameResults({info}, getOperation(), {sizes}, setNameFn)"),
        );
    }
}

fn declare_indices(values: &Values, class: &mut Class) {
    for (index, group) in values.named() {
        class.declare(format!("static constexpr int odsIndex_{} = {index};", group.name()));
    }
}

/// C++ for the span of the group at `index`, where every group is one value.
pub(super) fn single_span(subject: &Subject) -> String {
    format!("{}::singleAt(index)", subject.helpers)
}

fn add_span(subject: &Subject, values: &Values, members: &mut Members) {
    let Subject { helpers, info, .. } = subject;
    let Values { kind, list, .. } = values;
    let method =
        || Method::new(SPAN, format!("getODS{kind}IndexAndLength")).param("unsigned", "index");
    if values.is_fixed() {
        return members.declare(|class| inline_as(class, method(), single_span(subject)));
    }
    let sizes = values.sizes_in("odsProperties()");
    members.define_as(
        method(),
        format_args!("{helpers}::locate({info}.{list}, index, (*this)->getNum{kind}s(), {sizes})"),
    );
}

fn add_getters(subject: &Subject, values: &Values, class: &mut Class) {
    let (kind, lower) = (values.kind, values.kind.to_ascii_lowercase());
    let range = format!("::mlir::Operation::{lower}_range");
    let all = Method::new(&range, format!("getODS{kind}s")).param("unsigned", "index");
    let (helpers, span) = (subject.helpers, format!("getODS{kind}IndexAndLength(index)"));
    inline_as(class, all, format_args!("{helpers}::{lower}sIn(getOperation(), {span})"));
    for (index, group) in values.named() {
        let name = getter(group.name(), "");
        let typed = || value_type(subject, group.constraint().cpp_type());
        let value_at = |position: &str| format!("{helpers}::{lower}At(getOperation(), {position})");
        match group.arity() {
            Arity::Single => {
                inline_as(class, Method::new(typed(), name), value_at(&start(values, index)));
            }
            Arity::Optional => {
                class.add(Method::new(typed(), name).inline_body(|w| {
                    w.line(format_args!("auto span = getODS{kind}IndexAndLength({index});"));
                    w.line(format_args!(
                        "return span.second ? {} : nullptr;",
                        value_at("span.first")
                    ));
                }));
            }
            Arity::Variadic => {
                inline_as(class, Method::new(&range, name), format_args!("getODS{kind}s({index})"));
            }
            Arity::VariadicOfVariadic => inline_as(
                class,
                Method::new("::mlir::OperandRangeRange", name),
                format_args!(
                    "getODSOperands({index}).split({}())",
                    getter(splitter(group), "Attr")
                ),
            ),
        }
    }
}

/// What the getter of one value returns.
fn value_type(subject: &Subject, class: &str) -> String {
    let is_specific = class != "::mlir::Type" && class.starts_with("::");
    match is_specific || subject.facts().always_typed_values {
        true => format!("::mlir::TypedValue<{class}>"),
        false => "::mlir::Value".to_owned(),
    }
}

/// C++ for the position of the first value of a group.
pub(super) fn start(values: &Values, index: usize) -> String {
    if values.is_fixed_before(index) {
        index.to_string()
    } else {
        format!("getODS{}IndexAndLength({index}).first", values.kind)
    }
}

/// The attribute with the sizes of a variadic of variadics.
pub(super) fn splitter<'r>(operand: &Operand<'r>) -> &'r str {
    operand.constraint().segment_attribute().unwrap_or_default()
}

fn add_mutable_getter(subject: &Subject, index: usize, operand: &Operand, members: &mut Members) {
    let Subject { helpers, info, operands, .. } = subject;
    let method = |returns| Method::new(returns, getter(operand.name(), "Mutable"));
    let range = || {
        let sizes = operands.sizes_in("odsProperties()");
        format!("{helpers}::mutableOperands({info}, getOperation(), {index}, {sizes})")
    };
    match operand.arity() {
        Arity::Single => members.declare(|class| {
            let value = format!("getOperation()->getOpOperand({})", start(operands, index));
            inline_as(class, method("::mlir::OpOperand &"), value);
        }),
        Arity::Optional | Arity::Variadic => {
            members.define_as(method("::mlir::MutableOperandRange"), range());
        }
        Arity::VariadicOfVariadic => {
            let sizes = getter(splitter(operand), "Attr");
            members.define_as(
                method("::mlir::MutableOperandRangeRange"),
                format_args!("{}.split(::mlir::NamedAttribute({sizes}Name(), {sizes}()))", range()),
            );
        }
    }
}

fn add_block_getters(op: &Op, class: &mut Class) {
    let mut add = |name: &str, returns: &str, value: String| {
        if !name.is_empty() {
            inline_as(class, Method::new(returns, getter(name, "")), value);
        }
    };
    for (index, region) in op.regions().iter().enumerate() {
        if region.arity().is_variadic() {
            let rest = format!("getOperation()->getRegions().drop_front({index})");
            add(region.name(), "::mlir::MutableArrayRef<::mlir::Region>", rest);
        } else {
            add(region.name(), "::mlir::Region &", format!("getOperation()->getRegion({index})"));
        }
    }
    for (index, successor) in op.successors().iter().enumerate() {
        if successor.arity().is_variadic() {
            let rest = format!("getOperation()->getSuccessors().drop_front({index})");
            add(successor.name(), "::mlir::SuccessorRange", rest);
        } else {
            add(
                successor.name(),
                "::mlir::Block *",
                format!("getOperation()->getSuccessor({index})"),
            );
        }
    }
}
