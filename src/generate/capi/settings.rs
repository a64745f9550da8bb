//! The options of the two generators.

use std::str::FromStr;

use super::names::identifier;
use crate::generate::options;

options! {
    pub(super) struct Options {
        /// C API: start each name with this [default: `mlir` and the dialect's name]
        prefix: Prefix = "capi-prefix" Text("PREFIX");
        /// C API: pass a C++ type as a C type, perhaps through two functions. It can be repeated
        conversions: List<Conversion> = "capi-convert" Texts("CPP=C[,TO_CPP,TO_C]");
        /// C API: leave out these functions, attributes, types or enums. It can be repeated
        skipped: List<Skipped> = "capi-skip" Texts("NAME,...");
        /// C API: include this file in the output. It can be repeated
        includes: List<Include> = "capi-include" Texts("FILE");
    }
}

/// The values of an option that is given several times.
pub(super) struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        List(Vec::new())
    }
}

impl<T: FromStr> FromStr for List<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(str::parse).collect::<Result<_, _>>().map(List)
    }
}

/// It is empty if the user gives none.
#[derive(Default)]
pub(super) struct Prefix(pub String);

impl FromStr for Prefix {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_valid = text.is_empty() || identifier(text) == text;
        is_valid.then(|| Prefix(text.to_owned())).ok_or("expected a C identifier")
    }
}

pub(super) struct Skipped(pub Vec<String>);

impl FromStr for Skipped {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = text.split([',', ' ']).filter(|name| !name.is_empty());
        Ok(Skipped(names.map(str::to_owned).collect()))
    }
}

/// What follows `#include`.
pub(super) struct Include(pub String);

impl FromStr for Include {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bracketed = text.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
        if bracketed.unwrap_or(text).contains(|c: char| "\"<>".contains(c) || c.is_control()) {
            return Err("expected a file name without quotes, or one in angle brackets");
        }
        Ok(Include(bracketed.map_or_else(|| format!("\"{text}\""), |_| text.to_owned())))
    }
}

/// How the user passes a C++ type.
pub(super) struct Conversion {
    pub cpp_type: String,
    pub c_type: String,
    /// The function to C++, and the one to C.
    pub functions: Option<[String; 2]>,
}

impl FromStr for Conversion {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected `CPP_TYPE=C_TYPE` or `CPP_TYPE=C_TYPE,TO_CPP,TO_C`";
        let is_made_of = |text: &str, marks: &str| {
            let fits = |c: char| c.is_alphanumeric() || c == '_' || marks.contains(c);
            text.contains(char::is_alphabetic) && text.chars().all(fits)
        };
        let (cpp_type, rest) = text.split_once('=').ok_or(EXPECTED)?;
        let (c_type, functions) = match Vec::from_iter(rest.split(',').map(str::trim))[..] {
            [c_type] => (c_type, None),
            [c_type, to_cpp, to_c] if is_made_of(to_cpp, ":") && is_made_of(to_c, ":") => {
                (c_type, Some([to_cpp, to_c].map(str::to_owned)))
            }
            _ => return Err(EXPECTED),
        };
        let (cpp_type, c_type) = (cpp_type.trim().to_owned(), c_type.to_owned());
        let is_valid = !cpp_type.is_empty() && is_made_of(&c_type, " *");
        is_valid.then_some(Conversion { cpp_type, c_type, functions }).ok_or(EXPECTED)
    }
}
