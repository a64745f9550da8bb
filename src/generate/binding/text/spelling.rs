//! How one value is written so that MLIR's parser for its C++ type reads it back.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::class::Class;
use crate::generate::binding::enum_form::Form;
use crate::generate::binding::value::{CppNames, Value, ValueKind, library_name};
use crate::ods::Enum;
use crate::ods::attr_type::{Def, Kind, Parameter, Syntax};
use crate::ods::format::is_keyword;
use crate::records::Record;

/// What an argument may be, and how it becomes text.
#[derive(Clone)]
pub(crate) enum Spelling<'r> {
    Bool,
    /// A width of 0 is no limit.
    Integer {
        width: u32,
        is_signed: bool,
    },
    Float(u32),
    String,
    Enum(Cases<'r>),
    AffineMap,
    /// An attribute or type, as MLIR prints it.
    Printed {
        kind: Kind,
        class: Option<Class>,
        /// Whether a colon may follow. An attribute without a type then gets `: none`, or else it
        /// would take what follows the colon for its type.
        is_before_colon: bool,
    },
    /// The first for an attribute, and the second for any other value.
    Either(Box<Self>, Box<Self>),
    Between(String, Box<Self>, String),
    /// Values between commas.
    List(Box<Self>),
    /// The language's `None` or `nothing` is the empty text.
    Optional(Box<Self>),
}

#[derive(Clone)]
pub(crate) struct Cases<'r> {
    pub enumeration: Enum<'r>,
    /// The numbers by spelling. Of cases with one spelling, MLIR's parser finds only the first.
    pub numbers: IndexMap<&'r str, u64>,
    /// What stands between flags. It is empty unless the cases combine.
    pub separator: &'r str,
    /// Whether several flags make one string.
    pub is_quoted: bool,
    /// Whether the text is the case's number, and not its spelling.
    pub is_numeric: bool,
    /// How to get the case's spelling out of an attribute, if one may be given in its place.
    pub wrapper: Option<Box<Spelling<'r>>>,
}

/// The classes that a parameter's parser reads as `[1, 2]`, with their elements in the IR.
const DENSE_ARRAYS: &[(&str, &str, Spelling)] = &[
    ("DenseBoolArrayAttr", "i1", Spelling::Bool),
    ("DenseI8ArrayAttr", "i8", Spelling::Integer { width: 8, is_signed: true }),
    ("DenseI16ArrayAttr", "i16", Spelling::Integer { width: 16, is_signed: true }),
    ("DenseI32ArrayAttr", "i32", Spelling::Integer { width: 32, is_signed: true }),
    ("DenseI64ArrayAttr", "i64", Spelling::Integer { width: 64, is_signed: true }),
    ("DenseF32ArrayAttr", "f32", Spelling::Float(32)),
    ("DenseF64ArrayAttr", "f64", Spelling::Float(64)),
];

/// Chooses spellings, with what the inputs say about nested attributes and types.
pub(super) struct Speller<'d, 'r> {
    defs: FxHashMap<Record<'r>, &'d Def<'r>>,
    names: &'d CppNames<'r>,
}

impl<'d, 'r> Speller<'d, 'r> {
    pub fn new(defs: &'d [Def<'r>], names: &'d CppNames<'r>) -> Self {
        Speller { defs: defs.iter().map(|def| (def.record, def)).collect(), names }
    }

    /// `None` if MLIR has no parser for such a value.
    pub fn of(
        &self,
        parameter: Parameter<'r>,
        value: &Value<'r>,
        is_before_colon: bool,
    ) -> Option<Spelling<'r>> {
        let one = |value| self.single(parameter, value, is_before_colon);
        match &value.kind {
            // Flags between commas would run into the next element.
            ValueKind::Array(element) => {
                let element = one(element).filter(|it| it.continues_with() != Some(","))?;
                Some(Spelling::List(element.into()))
            }
            ValueKind::Optional(inner) => {
                use ValueKind::{Attribute, Bool, Enum, Integer};
                // In an optional, MLIR would make an `ArrayAttr` of a dense array's `[1, 2]`.
                let is_known = matches!(inner.kind, Bool | Integer(_) | Enum(_) | Attribute(_))
                    && !DENSE_ARRAYS.iter().any(|it| it.0 == library_name(inner.cpp_type));
                Some(Spelling::Optional(one(inner).filter(|_| is_known)?.into()))
            }
            _ => one(value),
        }
    }

    /// The spelling of an enum's attribute in a `struct`, which has only its case.
    pub fn bare_case(&self, enumeration: Enum<'r>, value: &Value<'r>) -> Spelling<'r> {
        let wrapper = self.class(value).map(|it| printed(Kind::Attr, Some(it.inside())).into());
        Spelling::Enum(Cases { wrapper, ..Cases::new(enumeration) })
    }

    fn single(
        &self,
        parameter: Parameter<'r>,
        value: &Value<'r>,
        is_before_colon: bool,
    ) -> Option<Spelling<'r>> {
        Some(match value.kind {
            ValueKind::Bool => Spelling::Bool,
            ValueKind::Integer(it) => {
                Spelling::Integer { width: it.width, is_signed: it.is_signed }
            }
            ValueKind::ApInt => Spelling::Integer { width: 0, is_signed: true },
            ValueKind::Float(width) => Spelling::Float(width),
            ValueKind::ApFloat => Spelling::Float(64),
            ValueKind::String => Spelling::String,
            ValueKind::Enum(enumeration) => {
                let cases = Cases::new(enumeration);
                let is_quoted = cases.is_quoted && !parameter.has_parser_of_enum();
                Spelling::Enum(Cases { is_quoted, ..cases })
            }
            ValueKind::AffineMap => Spelling::AffineMap,
            ValueKind::Type(_) => printed(Kind::Type, self.class(value)),
            ValueKind::Attribute(_) => self.attribute(value, is_before_colon),
            ValueKind::Array(_) | ValueKind::Optional(_) | ValueKind::Other => return None,
        })
    }

    /// Where a plain value stands for just one attribute of the class, it may be given too.
    fn attribute(&self, value: &Value<'r>, is_before_colon: bool) -> Spelling<'r> {
        let between = |before: &str, inner: Spelling<'r>, after: &str| {
            Spelling::Between(before.to_owned(), inner.into(), after.to_owned())
        };
        let (def, name) = (self.def(value), library_name(value.cpp_type));
        if let Some((_, ty, element)) = DENSE_ARRAYS.iter().find(|it| it.0 == name && def.is_none())
        {
            let given = printed(Kind::Attr, Some(Class::dense_array(&name, ty)));
            let list = Spelling::List(element.clone().into());
            return between("[", Spelling::Either(given.into(), list.into()), "]");
        }
        let untyped = if is_before_colon { " : none" } else { "" };
        let plain = match (def, name.as_str()) {
            (Some(def), _) => self
                .wrapped_case(def)
                .map(|(before, case, after)| between(&before, case, &(after + untyped))),
            (_, "BoolAttr") => Some(Spelling::Bool),
            (_, "StringAttr") if is_before_colon => Some(between("", Spelling::String, untyped)),
            (_, "StringAttr") => Some(Spelling::String),
            (_, "FlatSymbolRefAttr" | "SymbolRefAttr") => Some(between("@", Spelling::String, "")),
            (_, "TypeAttr") => Some(printed(Kind::Type, None)),
            _ => self.numbered_enum(value).and_then(|it| {
                let number = Spelling::Enum(Cases { is_numeric: true, ..Cases::new(it) });
                Some(between("", number, &format!(" : i{}", it.bit_width()?)))
            }),
        };
        let given =
            Spelling::Printed { kind: Kind::Attr, class: self.class(value), is_before_colon };
        match plain {
            Some(plain) => Spelling::Either(given.into(), plain.into()),
            None => given,
        }
    }

    /// The spelling of the case in an attribute that has nothing else, and the texts around it.
    fn wrapped_case(&self, def: &Def<'r>) -> Option<(String, Spelling<'r>, String)> {
        let (Form::Wrapped { before, after, .. }, &[only]) =
            (Form::wrapped(def)?, &def.parameters[..])
        else {
            return None;
        };
        let value = self.names.value(only.cpp_type, def.dialect.cpp_namespace());
        let is_case = matches!(value.kind, ValueKind::Enum(_)) && !only.is_parsed_by_hand();
        Some((before, is_case.then(|| self.single(only, &value, false))??, after))
    }

    /// The enum of a class that is an `IntegerAttr` with a case's number.
    fn numbered_enum(&self, value: &Value<'r>) -> Option<Enum<'r>> {
        let ValueKind::Attribute(record) = value.kind else { return None };
        record.filter(|it| !self.defs.contains_key(it)).map(Enum::new)
    }

    /// The def of a class that is not one of MLIR's own.
    fn def(&self, value: &Value<'r>) -> Option<&'d Def<'r>> {
        let (ValueKind::Attribute(record) | ValueKind::Type(record)) = value.kind else {
            return None;
        };
        self.defs.get(&record?).copied().filter(|def| def.dialect.name() != "builtin")
    }

    /// If the text does not tell the class, MLIR's parser checks it.
    fn class(&self, value: &Value<'r>) -> Option<Class> {
        let Some(def) = self.def(value) else {
            return Class::builtin(&library_name(value.cpp_type));
        };
        let is_by_hand =
            matches!(def.syntax, Syntax::Custom) && !def.dialect.has_hook(def.kind.syntax_hook());
        Some(Class::of_def(def, def.mnemonic().filter(|it| is_keyword(it) && !is_by_hand)?))
    }
}

fn printed<'r>(kind: Kind, class: Option<Class>) -> Spelling<'r> {
    Spelling::Printed { kind, class, is_before_colon: false }
}

impl<'r> Cases<'r> {
    /// As MLIR's `FieldParser` for the enum reads them.
    fn new(enumeration: Enum<'r>) -> Self {
        let mut numbers = IndexMap::new();
        for case in enumeration.cpp_cases() {
            numbers.entry(case.text).or_insert(case.value);
        }
        let flags = enumeration.flag_syntax();
        let separator = flags.map_or("", |it| it.separator.trim());
        let is_quoted = flags.is_some_and(|it| it.is_quoted);
        Cases { enumeration, numbers, separator, is_quoted, is_numeric: false, wrapper: None }
    }

    /// The spelling of the case that has this number.
    pub fn text_of(&self, number: u64) -> Option<&'r str> {
        self.numbers.iter().find(|(_, it)| **it == number).map(|(text, _)| *text)
    }
}

impl<'r> Spelling<'r> {
    /// The enum whose cases it takes, at any depth.
    pub fn cases(&self) -> Option<&Cases<'r>> {
        match self {
            Self::Enum(cases) => Some(cases),
            Self::Either(_, inner)
            | Self::Between(_, inner, _)
            | Self::List(inner)
            | Self::Optional(inner) => inner.cases(),
            _ => None,
        }
    }

    /// The spelling of a value that is there.
    pub fn present(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// The token after which MLIR's parser reads more of the same value.
    pub(super) fn continues_with(&self) -> Option<&'r str> {
        match self {
            Self::List(_) => Some(","),
            Self::Enum(it) if !it.is_quoted && !it.separator.is_empty() => Some(it.separator),
            Self::Optional(inner) => inner.continues_with(),
            _ => None,
        }
    }
}
