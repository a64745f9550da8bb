//! The functions that read and write a dialect's attributes and types in bytecode.
//!
//! Users' C++ can name `context`, `reader`, `writer`, the members, and the value that is being
//! written, which is `attribute` or `type`.

use std::collections::BTreeMap;

use super::attr_type::noun;
use super::{Method, file, if_then};
use crate::diagnostic::Error;
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators, options};
use crate::ods::attr_type::Kind;
use crate::ods::bytecode::{Entry, Member, Part, Shape, Table};
use crate::ods::check::validity;
use crate::ods::text::naming;

generators! {
    /// C++ that reads and writes attributes and types in bytecode
    "bytecode" => Cpp(bytecode), subjects: &["DialectAttributes", "DialectTypes"];
}

options! {
    struct Options {
        /// bytecode: the name in `DialectAttributes` and `DialectTypes`, if the files have several
        dialect: String = "bytecode-dialect" Text("NAME");
    }
}

/// The variable that an array's element is read into.
const ELEMENT: &str = "temp";

/// The entries of each C++ class. A value is tried against the classes in the order of their
/// names, which decides between a class and its subclass.
type Classes<'e, 'r> = BTreeMap<&'e str, Vec<&'e Entry<'r>>>;

fn bytecode(input: &Input, Options { dialect }: Options) -> Result<Generated, Error> {
    let tables = Table::of_dialect(input.records, &dialect)?;
    validity::bytecode::faults(&tables).refuse()?;
    let can_fail = input.features.defs.bytecode_writers_fail;
    let mut w = file("Bytecode readers and writers", input.records);
    for kind in [Kind::Attr, Kind::Type] {
        let listed = tables.iter().filter(|table| table.kind == kind).flat_map(|it| it.entries());
        let entries = listed.collect::<Result<Vec<_>, _>>()?;
        let mut classes = Classes::new();
        entries.iter().for_each(|it| classes.entry(&it.whole.cpp_type).or_default().push(it));

        let mut functions = Vec::new();
        for (class, variants) in &classes {
            functions.extend(variants.iter().map(|entry| entry_reader(kind, entry)));
            functions.push(class_writer(kind, class, variants, can_fail));
        }
        let has_codes = tables.iter().any(|table| table.kind == kind && !table.is_empty());
        functions
            .extend([any_reader(kind, &entries, has_codes), any_writer(kind, &classes, can_fail)]);
        functions.iter().for_each(|function| function.write_definition(&mut w, ""));
    }
    Ok(w.finish().into())
}

fn subject(kind: Kind) -> &'static str {
    kind.pick("attribute", "type")
}

/// Unlike elsewhere in ODS, a placeholder may run into the text after it.
fn fill(code: &str, values: &[(&str, &str)]) -> String {
    let replace = |code: String, (name, value): &(&str, &str)| {
        if code.contains(name) { code.replace(name, value) } else { code }
    };
    values.iter().fold(code.to_owned(), replace)
}

fn reader_function(kind: Kind, name: &str) -> Method {
    Method::new(format!("[[maybe_unused]] static ::mlir::{}", noun(kind)), format!("read{name}"))
        .param("::mlir::MLIRContext *", "context")
        .param("::mlir::DialectBytecodeReader &", "reader")
}

fn any_reader(kind: Kind, entries: &[Entry], has_codes: bool) -> Method {
    reader_function(kind, noun(kind)).body(|w| {
        // The messages say "attribute" for types too, as users' tests expect.
        if !has_codes {
            w.line("reader.emitError() << \"unknown attribute\";");
            return w.line("return {};");
        }
        w.line("uint64_t code;");
        leave_if(w, "::mlir::failed(reader.readVarInt(code))", "{}");
        if !entries.is_empty() {
            w.block("switch (code) {", '}', |w| {
                for Entry { code, whole, .. } in entries {
                    let name = whole.record.name();
                    w.line(format_args!("case {code}: return read{name}(context, reader);"));
                }
            });
        }
        w.line("reader.emitError() << \"unknown attribute code: \" << code;");
        w.line("return {};");
    })
}

fn entry_reader(kind: Kind, Entry { whole, .. }: &Entry) -> Method {
    reader_function(kind, whole.record.name()).body(|w| read_members(w, whole, "{}"))
}

fn leave_if(w: &mut Writer, condition: &str, failure: &str) {
    if_then(w, condition, format_args!("return {failure};"));
}

/// Reads a composite, and returns it or `failure`.
fn read_members(w: &mut Writer, whole: &Part, failure: &str) {
    // A member's parser can set one that comes later.
    for Member { name, part } in whole.members() {
        if part.parser().is_some() || !matches!(part.shape, Shape::Composite(_)) {
            w.line(format_args!("{} {name}{{}};", part.cpp_type));
        }
    }
    whole.members().iter().for_each(|member| read_into(w, member.name, &member.part, failure));
    let arguments = whole.members().iter().filter(|it| it.is_argument()).map(|it| it.name);
    return_built(w, whole, &Vec::from_iter(arguments).join(", "));
}

fn return_built(w: &mut Writer, part: &Part, arguments: &str) {
    let mut builder = part.builder().unwrap_or("get<$_resultType>(context)").to_owned();
    if arguments.is_empty() {
        let pieces = builder.split_inclusive("$_args").map(|it| match it.strip_suffix("$_args") {
            Some(before) => before.trim_end().trim_end_matches(','),
            None => it,
        });
        builder = pieces.collect();
    }
    let built = fill(&builder, &[("$_resultType", &part.cpp_type), ("$_args", arguments)]);
    w.line(format_args!("return {built};"));
}

fn read_into(w: &mut Writer, name: &str, part: &Part, failure: &str) {
    if let Some(parser) = part.parser() {
        let values = [("$_reader", "reader"), ("$_resultType", &part.cpp_type), ("$_var", name)];
        return leave_if(w, &format!("!({})", fill(parser, &values)), failure);
    }
    match &part.shape {
        Shape::Atom => {}
        Shape::Array(element) => {
            let call = match element.reference_kind() {
                Some(kind) => format!("read{}s({name})", noun(kind)),
                None => {
                    let function = define_reader(w, name, element);
                    match part.known_size() {
                        Some(size) => format!("readListWithKnownSize({name}, {size}, {function})"),
                        None => format!("readList({name}, {function})"),
                    }
                }
            };
            leave_if(w, &format!("::mlir::failed(reader.{call})"), failure);
        }
        Shape::Composite(_) => {
            let function = define_reader(w, name, part);
            w.line(format_args!("auto odsMaybe_{name} = {function}();"));
            leave_if(w, &format!("::mlir::failed(odsMaybe_{name})"), failure);
            w.line(format_args!("{} {name} = ::std::move(*odsMaybe_{name});", part.cpp_type));
        }
    }
}

/// Defines a lambda that reads and builds one `part` for `member`, and gives its name.
fn define_reader(w: &mut Writer, member: &str, part: &Part) -> String {
    let (name, cpp_type) = (format!("odsRead_{member}"), &part.cpp_type);
    let failure = "::mlir::failure()";
    w.block(format_args!("auto {name} = [&]() -> ::mlir::FailureOr<{cpp_type}> {{"), "};", |w| {
        if let Shape::Composite(_) = part.shape {
            return read_members(w, part, failure);
        }
        w.line(format_args!("{cpp_type} {ELEMENT}{{}};"));
        read_into(w, ELEMENT, part, failure);
        return_built(w, part, ELEMENT);
    });
    name
}

fn predicate(kind: Kind, entry: &Entry) -> Option<String> {
    entry.predicate.map(|code| fill(code, &[("$_val", subject(kind))]))
}

/// Fails for a value that has no encoding, which MLIR then writes as text.
fn any_writer(kind: Kind, classes: &Classes, can_fail: bool) -> Method {
    let (noun, subject) = (noun(kind), subject(kind));
    let function =
        Method::new("[[maybe_unused]] static ::mlir::LogicalResult", format!("write{noun}"))
            .param(format!("::mlir::{noun}"), "odsValue")
            .param("::mlir::DialectBytecodeWriter &", "writer");
    function.body(|w| {
        for (class, variants) in classes {
            let mut condition = format!("auto {subject} = ::llvm::dyn_cast<{class}>(odsValue)");
            let any: Option<Vec<_>> = variants.iter().map(|it| predicate(kind, it)).collect();
            if let Some(any) = any.filter(|_| !can_fail) {
                condition += &format!("; {subject} && (({}))", any.join(") || ("));
            }
            w.block(format_args!("if ({condition}) {{"), '}', |w| {
                if can_fail {
                    return w.line(format_args!("return write({subject}, writer);"));
                }
                w.line(format_args!("write({subject}, writer);"));
                w.line("return ::mlir::success();");
            });
        }
        w.line("return ::mlir::failure();");
    })
}

fn class_writer(kind: Kind, class: &str, variants: &[&Entry], can_fail: bool) -> Method {
    let returns = if can_fail { "static ::mlir::LogicalResult" } else { "static void" };
    let function = Method::new(returns, "write")
        .param(class, subject(kind))
        .param("::mlir::DialectBytecodeWriter &", "writer");
    function.body(|w| {
        for (index, entry) in variants.iter().enumerate() {
            let encode = |w: &mut Writer| {
                w.line(format_args!("writer.writeVarInt({});", entry.code));
                write_members(w, subject(kind), &entry.whole);
                if can_fail {
                    w.line("return ::mlir::success();");
                }
            };
            let start = if index == 0 { "if" } else { "else if" };
            match predicate(kind, entry) {
                Some(condition) => w.block(format_args!("{start} ({condition}) {{"), '}', encode),
                None => encode(w),
            }
        }
        if can_fail && variants.iter().all(|entry| entry.predicate.is_some()) {
            w.line("return ::mlir::failure();");
        }
    })
}

fn write_members(w: &mut Writer, subject: &str, whole: &Part) {
    for Member { name, part } in whole.members() {
        let getter = getter(subject, name, part, "$_attrType.$_getMember()");
        match &part.shape {
            Shape::Array(element) => write_array(w, subject, &getter, part, element),
            Shape::Composite(_) if part.parser().is_none() => {
                let open = format!("[&]({} {subject}) {{", part.cpp_type);
                w.block(open, format_args!("}}({getter});"), |w| write_members(w, subject, part));
                print(w, subject, &getter, part);
            }
            // The members of a composite that parses itself are those of its owner.
            Shape::Composite(_) | Shape::Atom => {
                write_members(w, subject, part);
                print(w, subject, &getter, part);
            }
        }
    }
}

fn write_array(w: &mut Writer, subject: &str, range: &str, array: &Part, element: &Part) {
    if let Some(kind) = element.reference_kind() {
        return w.line(format_args!("writer.write{}s({range});", noun(kind)));
    }
    let function = array.known_size().map_or("writeList", |_| "writeListWithKnownSize");
    let open = format!("writer.{function}({range}, [&]({} {subject}) {{", element.cpp_type);
    w.block(open, "});", |w| {
        write_members(w, subject, element);
        print(w, subject, &getter(subject, subject, element, "$_member"), element);
    });
}

fn getter(subject: &str, member: &str, part: &Part, default: &str) -> String {
    let values = [
        ("$_attrType", subject),
        ("$_member", member),
        ("$_getMember", &naming::getter(member, "")),
        ("$_writer", "writer"),
        ("$_name", subject),
    ];
    fill(part.getter().unwrap_or(default), &values)
}

fn print(w: &mut Writer, subject: &str, getter: &str, part: &Part) {
    if let Some(printer) = part.printer() {
        let values = [("$_writer", "writer"), ("$_name", subject), ("$_getter", getter)];
        w.line(format_args!("{};", fill(printer, &values)));
    }
}
