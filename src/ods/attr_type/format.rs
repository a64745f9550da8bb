//! The elements of an attribute's or type's assembly format. Parameters are named by index.

use crate::ods::format::{Literal, Whitespace};

#[derive(Debug)]
pub(crate) enum Element<'r> {
    Literal(Literal<'r>),
    Whitespace(Whitespace),
    Item(Item<'r>),
    /// `params`: values between commas.
    Params(Vec<Item<'r>>),
    /// `struct(...)`: `name = value` pairs in any order. Each item binds one parameter.
    Struct(Vec<Item<'r>>),
    Group(Group<'r>),
}

/// What parses and prints the values of parameters.
#[derive(Debug)]
pub(crate) enum Item<'r> {
    Variable(Variable),
    Custom(Custom<'r>),
}

/// `$name` or `qualified($name)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub parameter: usize,
    /// Whether an attribute or type is printed with its dialect and mnemonic.
    pub is_qualified: bool,
}

/// `custom<Name>(...)`.
#[derive(Debug)]
pub(crate) struct Custom<'r> {
    pub name: &'r str,
    pub arguments: Vec<Argument>,
}

#[derive(Debug)]
pub(crate) enum Argument {
    /// A parameter that the directive parses.
    Bound(usize),
    /// `ref($name)`: a parameter that was parsed before.
    Ref(usize),
    /// A C++ expression.
    Code(String),
}

/// `(first)?` or `(first):(second)?`.
#[derive(Debug)]
pub(crate) struct Group<'r> {
    /// The parser takes this branch if it finds its first literal or item.
    pub first: Vec<Element<'r>>,
    pub second: Vec<Element<'r>>,
    /// The printer takes the branch with the anchor if one of these differs from its default.
    pub anchor: Vec<usize>,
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

    pub fn is_parsed(&self) -> bool {
        !matches!(self, Element::Whitespace(_))
    }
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
