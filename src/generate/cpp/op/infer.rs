//! `inferReturnTypes`, for ops whose result types ODS knows.

use super::members::{Members, require};
use super::subject::{LOGICAL_RESULT, SUCCESS, Subject};
use crate::generate::cpp::{Method, substitute};
use crate::generate::writer::Writer;
use crate::ods::{Part, TypeSource};

pub(super) fn add(subject: &Subject, members: &mut Members) {
    let inference = subject.op.inference();
    if !inference.result_types_known() {
        return;
    }
    let arguments = Vec::from_iter(subject.op.argument_parts().map(|(part, _)| part));
    let mut steps = Vec::new();
    for &result in inference.order() {
        if let Some(&Some(source)) = inference.sources().get(result) {
            steps.push((result, origin(subject, &arguments, source)));
        }
    }
    // Spelled as the interface spells it, so that this method replaces a declared one.
    let properties = subject.op.inferred_properties_type().unwrap_or("::mlir::OpaqueProperties");
    let method = Method::new(LOGICAL_RESULT, "inferReturnTypes")
        .static_()
        .param("::mlir::MLIRContext *", "context")
        .param("::std::optional<::mlir::Location>", "location")
        .param("::mlir::ValueRange", "operands")
        .param("::mlir::DictionaryAttr", "attributes")
        .param(properties, "properties")
        .param("::mlir::RegionRange", "regions")
        .param("::llvm::SmallVectorImpl<::mlir::Type>&", "inferredReturnTypes");
    members.define(method, |w| write_body(w, subject, &steps));
}

/// How one result's type is made.
struct Origin<'r> {
    /// C++ for the type that it starts from, which may be null.
    input: Option<String>,
    /// C++ for the type, in which the input is `$_self`.
    code: &'r str,
}

fn origin<'r>(subject: &Subject<'_, 'r>, arguments: &[Part], source: TypeSource<'r>) -> Origin<'r> {
    let (input, code) = match source {
        TypeSource::Buildable(call) => (None, Some(call)),
        TypeSource::Argument { index, transform, .. } => {
            (Some(argument_type(subject, arguments[index])), transform)
        }
        TypeSource::Result { index, transform, .. } => {
            (Some(format!("odsTypes[{index}]")), transform)
        }
        TypeSource::FirstAttribute | TypeSource::Method => (None, Some("::mlir::Type()")),
    };
    Origin { input, code: code.unwrap_or("$_self") }
}

/// The argument is no property: such an op is not valid.
fn argument_type(subject: &Subject, argument: Part) -> String {
    let Subject { op, helpers, info, .. } = subject;
    if let Part::Operand(operand) = argument {
        return operand_type(subject, operand);
    }
    let entry = subject.table_index(op.part_name(argument));
    let properties = match subject.uses_dictionary {
        true => "nullptr",
        false => "properties ? properties.as<Properties *>() : nullptr",
    };
    format!("{helpers}::attributeType({info}, {entry}, {properties}, attributes)")
}

/// Counts from the nearer end where it can, which works even before the sizes are known.
fn operand_type(subject: &Subject, index: usize) -> String {
    let Subject { helpers, info, operands, .. } = subject;
    let rest = &operands.groups[index..];
    if operands.is_fixed_before(index) {
        format!("{helpers}::operandType(operands, {index})")
    } else if operands.is_fixed_from(index) {
        format!("{helpers}::operandType(operands, operands.size() - {})", rest.len())
    } else {
        let by = |sizes: &str| format!("{helpers}::groupType({info}, operands, {index}, {sizes})");
        match operands.sizes {
            None => by("static_cast<const int32_t *>(nullptr)"),
            Some(_) => {
                let stored = by(&operands.sizes_in("(*properties.as<Properties *>())"));
                format!("properties ? {stored} : {}", by("attributes"))
            }
        }
    }
}

fn write_body(w: &mut Writer, subject: &Subject, steps: &[(usize, Origin)]) {
    let (helpers, count) = (subject.helpers, steps.len());
    w.line(format_args!(
        "[[maybe_unused]] ::mlir::Type *odsTypes = {helpers}::resizeTypes(inferredReturnTypes, {count});"
    ));
    if steps.iter().any(|(_, origin)| origin.code != "$_self") {
        w.line("[[maybe_unused]] ::mlir::Builder odsBuilder(context);");
    }
    for (result, Origin { input, code }) in steps {
        let variable = format!("odsInput{result}");
        if let Some(input) = input {
            w.line(format_args!("::mlir::Type {variable} = {input};"));
            require(w, &variable);
        }
        let placeholders =
            [("_self", &*variable), ("_ctxt", "context"), ("_builder", "odsBuilder")];
        w.line(format_args!("odsTypes[{result}] = {};", substitute(code, &placeholders)));
    }
    w.line(SUCCESS);
}
