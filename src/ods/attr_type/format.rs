//! The elements of an attribute's or type's assembly format. Parameters are named by index.

use super::Parameter;
use crate::ods::Features;
use crate::ods::format::{Literal, Spacing, Whitespace};

/// One element of an assembly format.
#[derive(Debug)]
#[non_exhaustive]
pub enum Element<'r> {
    /// A keyword or punctuation in backquotes.
    Literal(Literal<'r>),
    /// Backquotes that only steer the printer.
    Whitespace(Whitespace),
    /// A variable or a custom directive.
    Item(Item<'r>),
    /// `params`: values between commas.
    Params(Vec<Item<'r>>),
    /// `struct(...)`: `name = value` pairs in any order. Each item binds one parameter.
    Struct(Vec<Item<'r>>),
    /// An optional group.
    Group(Group<'r>),
}

/// What parses and prints the values of parameters.
#[derive(Debug)]
#[non_exhaustive]
pub enum Item<'r> {
    /// One parameter, in the syntax of its type.
    Variable(Variable),
    /// Any number of them, by the user's C++.
    Custom(Custom<'r>),
}

/// `$name` or `qualified($name)`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Variable {
    /// The position in [`Def::parameters`](super::Def::parameters).
    pub parameter: usize,
    /// Whether an attribute or type is printed with its dialect and mnemonic.
    pub is_qualified: bool,
}

/// `custom<Name>(...)`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Custom<'r> {
    /// What follows `parse` and `print` in the names of the C++ functions.
    pub name: &'r str,
    /// What those functions take after the parser or printer.
    pub arguments: Vec<Argument>,
}

/// An argument of a [`Custom`] directive.
#[derive(Debug)]
#[non_exhaustive]
pub enum Argument {
    /// A parameter that the directive parses.
    Bound(usize),
    /// `ref($name)`: a parameter that was parsed before.
    Ref(usize),
    /// A C++ expression.
    Code(String),
}

/// `(first)?` or `(first):(second)?`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Group<'r> {
    /// The parser takes this branch if it finds its first literal or item.
    pub first: Vec<Element<'r>>,
    /// The branch after the colon, which may be empty.
    pub second: Vec<Element<'r>>,
    /// The printer takes the branch with the anchor if one of these differs from its default.
    pub anchor: Vec<usize>,
    /// Which branch has the `^`.
    pub anchor_is_in_first: bool,
}

impl<'r> Element<'r> {
    /// The variables and custom directives, other than those in a group.
    pub fn items(&self) -> &[Item<'r>] {
        match self {
            Element::Item(item) => std::slice::from_ref(item),
            Element::Params(items) | Element::Struct(items) => items,
            Element::Literal(_) | Element::Whitespace(_) | Element::Group(_) => &[],
        }
    }

    pub(crate) fn is_parsed(&self) -> bool {
        !matches!(self, Element::Whitespace(_))
    }
}

/// The state in which a format starts to print.
pub(crate) fn first_spacing(features: Features) -> Spacing {
    match features.defs.space_goes_with_mnemonic {
        true => Spacing { wants_space: false, after_punctuation: true },
        false => Spacing::AFTER_WORD,
    }
}

/// Whether the mnemonic is printed with a space after it, ahead of this format.
pub(crate) fn has_space_before(format: &[Element], features: Features) -> bool {
    let hugs = |first: &Element| match first {
        Element::Literal(token) => matches!(token.text(), "<" | "(" | "{" | "["),
        Element::Whitespace(whitespace) => *whitespace == Whitespace::Nothing,
        Element::Group(_) => true,
        Element::Item(_) | Element::Params(_) | Element::Struct(_) => false,
    };
    features.defs.space_goes_with_mnemonic && !format.first().is_none_or(hugs)
}

impl Item<'_> {
    /// The parameters that it parses.
    pub fn bound(&self) -> impl Iterator<Item = usize> {
        self.parameters(false)
    }

    /// The parameters that it parses or refers to.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        self.parameters(true)
    }

    fn parameters(&self, with_refs: bool) -> impl Iterator<Item = usize> {
        let (variable, arguments) = match self {
            Item::Variable(variable) => (Some(variable.parameter), &[][..]),
            Item::Custom(custom) => (None, &custom.arguments[..]),
        };
        variable.into_iter().chain(arguments.iter().filter_map(move |argument| match *argument {
            Argument::Bound(index) => Some(index),
            Argument::Ref(index) => with_refs.then_some(index),
            Argument::Code(_) => None,
        }))
    }
}

impl<'r> Parameter<'r> {
    /// The C++ type of its elements, if MLIR's own code prints and parses it as `a, b, c`.
    pub(crate) fn list_element(self) -> Option<&'r str> {
        let is_by_hand = self.parser().is_some() || self.printer().is_some();
        let (container, arguments) = self.storage_type().split_once('<').filter(|_| !is_by_hand)?;
        let arguments = arguments.trim_end().strip_suffix('>')?;
        let is_size = |text: &str| text.trim().parse::<u32>().is_ok();
        let sized = arguments.rsplit_once(',').filter(|(_, size)| is_size(size));
        ["SmallVector", "std::vector"]
            .contains(&short_cpp_name(container))
            .then(|| sized.map_or(arguments, |(element, _)| element).trim())
    }

    /// The `T` of a parameter that is stored as a `std::optional<T>`.
    pub(crate) fn optional_element(self) -> Option<&'r str> {
        short_cpp_name(self.storage_type()).strip_prefix("std::optional<")?.strip_suffix('>')
    }

    /// Whether it must have brackets wherever a `struct` lists another entry after it.
    pub(crate) fn needs_brackets(self, features: Features) -> bool {
        if let Some(flags) = self.wrapped_enum().and_then(|it| it.flag_syntax()) {
            return !flags.is_quoted && flags.separator.trim() == ",";
        }
        let classes = ["ArrayRefParameter", "OptionalArrayRefParameter"];
        features.defs.brackets_arrays_in_structs
            && self.record().is_some_and(|record| classes.iter().any(|class| record.is_a(class)))
            && self.parser().or(self.printer()).is_none()
    }

    /// Whether it is a list whose elements never start with `[`, so that in a `struct` a `[` can
    /// only open the list itself.
    pub(crate) fn is_flat_list(self) -> bool {
        const FLAT: [&str; 9] = [
            "Type",
            "std::string",
            "BoolAttr",
            "FlatSymbolRefAttr",
            "FloatAttr",
            "IntegerAttr",
            "StringAttr",
            "SymbolRefAttr",
            "TypeAttr",
        ];
        self.list_element().is_some_and(|it| is_integer(it) || FLAT.contains(&short_cpp_name(it)))
    }
}

/// A C++ name without a leading `::`, `mlir::` or `llvm::`.
pub(crate) fn short_cpp_name(name: &str) -> &str {
    let name = name.trim().trim_start_matches("::");
    name.strip_prefix("mlir::").or_else(|| name.strip_prefix("llvm::")).unwrap_or(name)
}

/// Whether MLIR reads a value of this C++ type as an integer.
pub(crate) fn is_integer(cpp_type: &str) -> bool {
    const WORDS: [&str; 8] =
        ["APInt", "bool", "int", "long", "short", "signed", "size_t", "unsigned"];
    let name = short_cpp_name(cpp_type).trim_start_matches("std::");
    let width = name.trim_start_matches('u').strip_prefix("int");
    matches!(width, Some("8_t" | "16_t" | "32_t" | "64_t"))
        || name.split(' ').all(|word| WORDS.contains(&word))
}
