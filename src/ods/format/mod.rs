//! Declarative assembly formats.

mod error;
mod lexer;
mod literal;

pub(crate) use error::FormatError;
pub(crate) use lexer::{Token, TokenKind, Tokens};
pub(crate) use literal::{Literal, Spacing, Whitespace, is_keyword};
