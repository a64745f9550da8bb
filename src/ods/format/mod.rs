//! Declarative assembly formats.

mod ambiguity;
mod bindings;
mod directive;
mod element;
mod error;
mod lexer;
mod literal;
mod nesting;
mod parse;
mod spelling;
mod strict;
mod types;

pub(crate) use directive::{Directive, NEWER_DIRECTIVE};
pub(crate) use element::{Clause, Element, Group, Kind, Oilist, Typed};
pub(crate) use error::FormatError;
pub(crate) use lexer::{Token, TokenKind, Tokens};
pub use literal::{Literal, Whitespace};
pub(crate) use literal::{Spacing, is_keyword};
pub(crate) use spelling::{Form, Spelling};
pub(crate) use strict::{STRICT_FIELD, Unnamed, turning_off};
pub(crate) use types::{Source, Transform, TypeOrigin, TypeOrigins};

use rustc_hash::FxHashMap;

use super::{Op, Part};
use crate::diagnostic::Diagnostic;

/// What the names in a format, and in the traits that tie its types, stand for.
type Names<'r> = FxHashMap<&'r str, Part>;

/// An op's assembly format, checked against the op.
#[derive(Debug)]
pub(crate) struct Format<'r> {
    pub elements: Vec<Element<'r>>,
    pub types: TypeOrigins<'r>,
}

impl<'r> Format<'r> {
    /// The op's format, if it has one, or else the first fault in it.
    pub fn of(op: &Op<'r>) -> Result<Option<Self>, Diagnostic> {
        let read = |text| Self::read(op, text).and_then(|it| strict::check(op, &it).map(|()| it));
        op.assembly_format().map(read).transpose().map_err(|error| error.locate(op.record()))
    }

    /// Reads `text` as a format of the op, and lets it pass what strict properties refuse.
    pub fn read(op: &Op<'r>, text: &'r str) -> Result<Self, FormatError> {
        let names = Names::from_iter(op.named_parts());
        let (elements, bindings) = parse::parse(op, &names, text)?;
        bindings.check_complete()?;
        let types = TypeOrigins::of(op, &names, &bindings)?;
        if op.features.formats.guards_optional_attributes {
            nesting::check_unguarded(op, &elements)?;
        }
        if op.features.formats.refuses_ambiguities {
            ambiguity::check_neighbours(op, &elements)?;
        }
        ambiguity::check_oilists(&elements)?;
        ambiguity::check_flags(op, &elements)?;
        Ok(Format { elements, types })
    }

    /// Every element at any depth, but not what a `ref` refers to.
    pub fn all_elements(&self) -> Vec<&Element<'r>> {
        element::flatten(&self.elements)
    }
}
