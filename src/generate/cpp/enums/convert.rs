//! Conversions of an enum to and from text and numbers.

use super::{Case, CppEnum};
use crate::generate::cpp::{Method, literal};

/// The conversions of an enum whose cases do not combine.
pub(super) fn functions(it: &CppEnum) -> Vec<Method> {
    let name = it.name;
    let mut functions = vec![
        to_text(it).body(|w| {
            w.block("switch (value) {", "}", |w| {
                for Case { symbol, text, .. } in it.distinct_cases() {
                    w.line(format_args!("case {name}::{symbol}: return {};", literal(text)));
                }
            });
            w.line("return \"\";");
        }),
        // Plain comparisons compile faster than a `StringSwitch`, and to the same code. With the
        // literal first, the compiler knows the length and needs no call of `memcmp`.
        from_text(it).body(|w| {
            for Case { symbol, text, .. } in &it.cases {
                w.line(format_args!("if ({} == text) return {name}::{symbol};", literal(text)));
            }
            w.line("return ::std::nullopt;");
        }),
    ];
    if it.cases.iter().any(|case| case.is_counted) {
        return functions;
    }

    functions.push(from_number(it).body(|w| {
        w.block(format_args!("switch (static_cast<{name}>(number)) {{"), "}", |w| {
            for case in it.distinct_cases() {
                w.line(format_args!("case {name}::{}:", case.symbol));
            }
            if !it.cases.is_empty() {
                w.indented(|w| w.line(format_args!("return static_cast<{name}>(number);")));
            }
        });
        w.line("return ::std::nullopt;");
    }));
    // MLIR declares the result as `unsigned`, so only the low half of a value counts.
    let maximum = it.cases.iter().map(|case| case.value as u32).max().unwrap_or(0);
    let function = Method::new("unsigned", it.names.maximum).specifier("constexpr");
    functions.push(function.returning(maximum));
    functions
}

/// `stringifyEnum` and `symbolizeEnum`, by which generic code reaches the conversions.
pub(super) fn generic_functions(it: &CppEnum) -> [Method; 3] {
    let stringify = Method::new(it.names.text_type, "stringifyEnum").param(it.name, "value");
    let symbolize = |ty: &str, name: String| {
        Method::new(format!("::std::optional<{ty}>"), name).param("::llvm::StringRef", "text")
    };
    let special = symbolize(it.name, format!("symbolizeEnum<{}>", it.name)).template("");
    [
        stringify.specifier("inline").returning(format!("{}(value)", it.names.to_text)),
        symbolize("EnumType", "symbolizeEnum".to_owned()).template("typename EnumType"),
        // Inline, it would make every file instantiate the `std::optional`.
        special.body(|w| w.line(format_args!("return {}(text);", it.names.from_text))),
    ]
}

pub(super) fn to_text(it: &CppEnum) -> Method {
    Method::new(it.names.text_type, it.names.to_text).param(it.name, "value")
}

pub(super) fn from_text(it: &CppEnum) -> Method {
    Method::new(it.optional(), it.names.from_text).param("::llvm::StringRef", "text")
}

pub(super) fn from_number(it: &CppEnum) -> Method {
    Method::new(it.optional(), it.names.from_number).param(it.integer, "number")
}
