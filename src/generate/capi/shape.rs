//! How a value crosses between C and C++.
//!
//! In C a value is a few function parameters, its columns. An array puts a count before the columns
//! of its element and makes each of those a pointer, and an optional puts a `bool` before them.

use std::cell::Cell;

use super::enums::Enums;
use super::settings::Conversion;
use crate::diagnostic::Diagnostic;
use crate::generate::binding::{CppNames, Value, ValueKind, library_name};
use crate::generate::cpp::literal;
use crate::ods::text::naming::{lower_camel, upper_camel};

/// Classes of MLIR that are one pointer, and whose name in C has `Mlir` before it.
const POINTERS: [&str; 5] = ["AffineExpr", "AffineMap", "IntegerSet", "Location", "TypeID"];

pub(super) struct Shape {
    cpp_type: String,
    form: Form,
}

enum Form {
    Single {
        c_type: String,
        /// The C++ from `$_self` to an optional of the C++ type, and from `$_self` to the C type.
        read: String,
        write: String,
    },
    ApInt,
    Array(Box<Shape>),
    Optional(Box<Shape>),
}

/// A function that reads a value or a part of it.
pub(super) struct Getter {
    /// What follows the class in its name.
    pub verb: String,
    pub comment: String,
    pub returns: String,
    /// The parameters after the attribute or type.
    pub parameters: Vec<(String, String)>,
    /// The statements, in which `self` is the attribute or type.
    pub body: Vec<String>,
}

/// Gives values their shapes.
pub(super) struct Shapes<'a, 'r> {
    enums: &'a Enums<'r>,
    /// With whether each was used.
    conversions: Vec<(&'a Conversion, Cell<bool>)>,
}

impl<'a, 'r> Shapes<'a, 'r> {
    pub fn new(enums: &'a Enums<'r>, conversions: &'a [Conversion]) -> Self {
        Shapes { enums, conversions: conversions.iter().map(|it| (it, Cell::new(false))).collect() }
    }

    /// The error is the C++ type that needs a conversion.
    pub fn of(&self, value: &Value<'r>) -> Result<Shape, &'r str> {
        let cpp = value.cpp_type;
        if let Some(conversion) = self.conversion(value) {
            return Ok(Shape { cpp_type: cpp.to_owned(), form: converted(cpp, conversion) });
        }
        let form = match &value.kind {
            ValueKind::Bool => number(cpp, "bool"),
            ValueKind::Integer(integer) => number(cpp, integer.name),
            ValueKind::Float(width) => number(cpp, if *width == 32 { "float" } else { "double" }),
            ValueKind::String => {
                // A `Twine` cannot outlive its expression.
                let cpp = if library_name(cpp) == "Twine" { "::llvm::StringRef" } else { cpp };
                let read = format!("_call.string<{cpp}>($_self)");
                single("MlirStringRef", read, "::tdr_capi::string(self.getContext(), $_self)")
            }
            ValueKind::Enum(it) => {
                let (c_type, read) = self.enums.reader(*it, cpp);
                single(c_type, read, format!("static_cast<{c_type}>($_self)"))
            }
            ValueKind::ApInt => Form::ApInt,
            ValueKind::ApFloat => {
                let write = "::tdr_capi::floatAttr(self.getContext(), $_self)";
                single("MlirAttribute", "_call.apFloat($_self)", write)
            }
            ValueKind::Attribute(_) => handle(cpp, "Attribute"),
            ValueKind::Type(_) => handle(cpp, "Type"),
            ValueKind::Array(element) => Form::Array(self.of(element)?.into()),
            ValueKind::Optional(inner) => Form::Optional(self.of(inner)?.into()),
            ValueKind::AffineMap | ValueKind::Other => match library_name(cpp).as_str() {
                name if POINTERS.contains(&name) => {
                    let write = format!("Mlir{name}{{$_self.getAsOpaquePointer()}}");
                    single(
                        &format!("Mlir{name}"),
                        format!("_call.pointer<{cpp}>($_self.ptr)"),
                        write,
                    )
                }
                "NamedAttribute" => {
                    single("MlirNamedAttribute", "_call.named($_self)", "::tdr_capi::named($_self)")
                }
                _ => return Err(cpp),
            },
        };
        Ok(Shape { cpp_type: cpp.replacen("SmallVectorImpl<", "SmallVector<", 1), form })
    }

    /// The last one for this type. It may lack namespaces. For an unknown type it may also add
    /// some, but `my::Type` must not stand for MLIR's `Type`.
    fn conversion(&self, value: &Value) -> Option<&'a Conversion> {
        let compact = |text: &str| format!("::{}", text.replace(' ', "").trim_start_matches("::"));
        let (found, is_used) = self.conversions.iter().rfind(|(it, _)| {
            let (wanted, given) = (compact(value.cpp_type), compact(&it.cpp_type));
            wanted.ends_with(&given) || value.kind == ValueKind::Other && given.ends_with(&wanted)
        })?;
        is_used.set(true);
        Some(found)
    }

    pub fn unused_conversions(&self) -> impl Iterator<Item = Diagnostic> {
        self.conversions.iter().filter(|(_, is_used)| !is_used.get()).map(|(it, _)| {
            Diagnostic::warning(format!("no parameter uses the conversion of `{}`", it.cpp_type))
        })
    }
}

fn single(c_type: &str, read: impl Into<String>, write: impl Into<String>) -> Form {
    Form::Single { c_type: c_type.to_owned(), read: read.into(), write: write.into() }
}

fn number(cpp: &str, c_type: &str) -> Form {
    let read = format!("::std::make_optional(static_cast<{cpp}>($_self))");
    single(c_type, read, format!("static_cast<{c_type}>($_self)"))
}

fn handle(cpp: &str, base: &str) -> Form {
    let read = format!("_call.handle<{cpp}>($_self, {})", literal(cpp));
    single(&format!("Mlir{base}"), read, format!("::wrap(::mlir::{base}($_self))"))
}

fn converted(cpp: &str, Conversion { c_type, functions, .. }: &Conversion) -> Form {
    let kind = CppNames::new(&[]).value(c_type, "").kind;
    let [to_cpp, to_c] = match (functions, c_type.as_str(), kind) {
        (Some([to_cpp, to_c]), ..) => [to_cpp, to_c].map(|it| it.trim_start_matches("::")),
        (_, "MlirAttribute", _) => return handle(cpp, "Attribute"),
        (_, "MlirType", _) => return handle(cpp, "Type"),
        (.., ValueKind::Bool | ValueKind::Float(_)) => return number(cpp, c_type),
        (.., ValueKind::Integer(_)) => {
            let write = format!("static_cast<{c_type}>($_self)");
            return single(c_type, format!("_call.integer<{cpp}>($_self)"), write);
        }
        _ => ["unwrap", "wrap"],
    };
    let read = format!("_call.converted<{cpp}>(::{to_cpp}($_self))");
    single(c_type, read, format!("::{to_c}($_self)"))
}

impl Shape {
    /// The C types and names of the parameters that pass a value called `name`.
    pub fn columns(&self, name: &str) -> Vec<(String, String)> {
        let column = |c_type: &str, name: String| (c_type.to_owned(), name);
        let (lower, upper) = (lower_camel(name), upper_camel(name));
        match &self.form {
            Form::Single { c_type, .. } => vec![column(c_type, lower)],
            Form::ApInt => vec![
                column("unsigned", format!("{lower}BitWidth")),
                column("uint64_t const *", format!("{lower}Words")),
            ],
            Form::Array(element) => {
                let point = |(c_type, name): (String, _)| (declare(&c_type, "const *"), name);
                let elements = element.columns(name).into_iter().map(point);
                [column("intptr_t", format!("n{upper}"))].into_iter().chain(elements).collect()
            }
            Form::Optional(inner) => {
                [vec![column("bool", format!("has{upper}"))], inner.columns(name)].concat()
            }
        }
    }

    /// The C++ that makes an optional of the value from the expressions of its columns.
    pub fn read(&self, columns: &[String]) -> String {
        let (cpp, first, rest) = (&self.cpp_type, &columns[0], &columns[1..]);
        match &self.form {
            Form::Single { read, .. } => read.replace("$_self", first),
            Form::ApInt => format!("_call.apInt({})", columns.join(", ")),
            Form::Array(element) => {
                let index = format!("_i{}", columns.len());
                let at = Vec::from_iter(rest.iter().map(|it| format!("{it}[{index}]")));
                let (pointers, element) = (rest.join(", "), element.read(&at));
                let each = format!("[&](intptr_t {index}) {{ return {element}; }}");
                format!("_call.array<{cpp}>({first}, {{{pointers}}}, {each})")
            }
            Form::Optional(inner) => {
                format!("_call.optional<{cpp}>({first}, [&] {{ return {}; }})", inner.read(rest))
            }
        }
    }

    /// The functions that read the parameter `name`, whose value is the expression `value`.
    pub fn getters(&self, name: &str, value: &str) -> Vec<Getter> {
        self.getters_within(&upper_camel(name), &format!("`{name}`"), value, 0)
    }

    fn getters_within(&self, noun: &str, what: &str, value: &str, depth: usize) -> Vec<Getter> {
        let getter = |verb, comment, returns: &str, result: String| {
            let (returns, body) = (returns.to_owned(), vec![format!("return {result};")]);
            Getter { verb, comment, returns, parameters: Vec::new(), body }
        };
        let inside = "At".repeat(depth);
        match &self.form {
            Form::Single { c_type, write, .. } => {
                let (verb, comment) = (format!("Get{noun}"), format!("Returns {what}."));
                vec![getter(verb, comment, c_type, write.replace("$_self", value))]
            }
            Form::ApInt => {
                let (verb, comment) =
                    (format!("Get{noun}BitWidth"), format!("Returns the width of {what}."));
                let width = getter(verb, comment, "unsigned", format!("{value}.getBitWidth()"));
                let comment =
                    format!("Writes the (width + 63) / 64 words of {what}, lowest first.");
                let copy = format!("::tdr_capi::copyWords({value}, words)");
                let words = getter(format!("Get{noun}Words"), comment, "void", copy);
                vec![
                    width,
                    Getter { parameters: vec![("uint64_t *".into(), "words".into())], ..words },
                ]
            }
            Form::Array(element) => {
                let (verb, comment) =
                    (format!("GetNum{noun}{inside}"), format!("Returns the length of {what}."));
                let count = getter(
                    verb,
                    comment,
                    "intptr_t",
                    format!("static_cast<intptr_t>({value}.size())"),
                );
                let index = if depth == 0 { "pos".to_owned() } else { format!("pos{}", depth + 1) };
                let (what, value) =
                    (format!("element `{index}` of {what}"), format!("{value}[{index}]"));
                let mut getters = element.getters_within(noun, &what, &value, depth + 1);
                for it in &mut getters {
                    it.parameters.insert(0, ("intptr_t".to_owned(), index.clone()));
                }
                [count].into_iter().chain(getters).collect()
            }
            Form::Optional(inner) => {
                let (verb, comment) =
                    (format!("Has{noun}{inside}"), format!("Returns whether {what} has a value."));
                let test = getter(verb, comment, "bool", format!("{value}.has_value()"));
                let mut getters = inner.getters_within(noun, what, &format!("(*{value})"), depth);
                for it in &mut getters {
                    let zero = if it.returns == "void" { "" } else { " {}" };
                    it.body.insert(0, format!("if (!{value}.has_value()) return{zero};"));
                }
                [test].into_iter().chain(getters).collect()
            }
        }
    }
}

/// `int x`, or `int *x`.
pub(super) fn declare(c_type: &str, name: &str) -> String {
    format!("{c_type}{}{name}", if c_type.ends_with('*') { "" } else { " " })
}
