//! Reading and writing an op's properties in MLIR's bytecode.

use super::members::{Members, require};
use super::properties::statements;
use super::subject::{LOGICAL_RESULT, SUCCESS, Subject};
use crate::generate::cpp::{Method, OP_CONTEXT};
use crate::generate::writer::Writer;
use crate::ods::{Attribute, Property};

/// One stretch of the encoding.
enum Part<'a, 'r> {
    Attribute(Attribute<'r>),
    Property(&'a Property<'r>),
    Sizes(&'static str),
    /// Group sizes as the attribute that they once were. Only old versions have them.
    OldSizes(&'r str),
}

pub(super) fn add(subject: &Subject, members: &mut Members) {
    if !subject.op.has_properties() {
        return;
    }
    let read = Method::new(LOGICAL_RESULT, "readProperties")
        .static_()
        .param("::mlir::DialectBytecodeReader &", "reader")
        .param("::mlir::OperationState &", "state");
    let write =
        Method::new("void", "writeProperties").param("::mlir::DialectBytecodeWriter &", "writer");
    if subject.op.hooks().properties_encoding {
        members.class.add(read);
        members.class.add(write);
    } else {
        let parts = parts(subject);
        members.define(read, |w| write_reader(w, subject, &parts));
        members.define(write, |w| write_writer(w, subject, &parts));
    }
}

fn parts<'a, 'r>(subject: &Subject<'a, 'r>) -> Vec<Part<'a, 'r>> {
    let members: Vec<_> = (subject.stored.iter().copied().map(Part::Attribute))
        .chain(subject.op.properties().iter().map(Part::Property))
        .chain(subject.stored_sizes().map(|(name, _)| Part::Sizes(name)))
        .collect();
    // Old sizes stand where their old name sorts among all attributes, derived ones too.
    let last = members.len().saturating_sub(1);
    let place =
        |old_name| subject.op.attributes().iter().filter(|a| a.name() < old_name).count().min(last);
    let old_sizes =
        Vec::from_iter(subject.sizes_with_old_names().map(|[name, old]| (place(old), name)));
    let mut parts = Vec::new();
    for (index, member) in members.into_iter().enumerate() {
        let here = old_sizes.iter().filter(|&&(place, _)| place == index);
        parts.extend(here.map(|&(_, name)| Part::OldSizes(name)));
        parts.push(member);
    }
    parts
}

fn write_reader(w: &mut Writer, subject: &Subject, parts: &[Part]) {
    let helpers = subject.helpers;
    w.line(format_args!("auto &prop = {helpers}::propertiesIn<Properties>(state);"));
    for part in parts {
        match part {
            Part::Attribute(attribute) => {
                let (name, required) =
                    (attribute.name(), !attribute.constraint().may_be_left_out());
                require(w, format_args!("{helpers}::readAs<{required}>(reader, prop.{name})"));
            }
            Part::Sizes(name) => {
                require(w, format_args!("{helpers}::readSizes(reader, prop.{name})"))
            }
            Part::OldSizes(name) => {
                require(w, format_args!("{helpers}::readOldSizes(reader, prop.{name})"))
            }
            Part::Property(property) => {
                let name = property.name();
                w.block(
                    format_args!("auto odsRead_{name} = [&]() -> {LOGICAL_RESULT} {{"),
                    "};",
                    |w| {
                        let placeholders = [
                            ("_storage", "propStorage"),
                            ("_reader", "reader"),
                            ("_ctxt", "reader.getContext()"),
                        ];
                        w.line(format_args!("[[maybe_unused]] auto &propStorage = prop.{name};"));
                        // In braces, or a compiler would warn that the next line is misindented.
                        let code = property.constraint().code().read_bytecode;
                        w.block('{', '}', |w| statements(w, code, &placeholders));
                        w.line(SUCCESS);
                    },
                );
                require(w, format_args!("odsRead_{name}().succeeded()"));
            }
        }
    }
    w.line(SUCCESS);
}

fn write_writer(w: &mut Writer, subject: &Subject, parts: &[Part]) {
    let helpers = subject.helpers;
    w.line("auto &prop = odsProperties();");
    for part in parts {
        match part {
            Part::Attribute(attribute) => {
                let kind = if attribute.constraint().may_be_left_out() { "Optional" } else { "" };
                w.line(format_args!("writer.write{kind}Attribute(prop.{});", attribute.name()));
            }
            Part::Sizes(name) => {
                w.line(format_args!("{helpers}::writeSizes(writer, prop.{name});"))
            }
            Part::OldSizes(name) => {
                w.line(format_args!(
                    "{helpers}::writeOldSizes(writer, {OP_CONTEXT}, prop.{name});"
                ));
            }
            // A lambda, so that a `return` in the user's code ends only this property.
            Part::Property(property) => w.block("[&] {", "}();", |w| {
                let placeholders =
                    [("_storage", "propStorage"), ("_writer", "writer"), ("_ctxt", OP_CONTEXT)];
                w.line(format_args!(
                    "[[maybe_unused]] auto &propStorage = prop.{};",
                    property.name()
                ));
                statements(w, property.constraint().code().write_bytecode, &placeholders);
            }),
        }
    }
}
