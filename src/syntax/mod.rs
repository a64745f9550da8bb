//! From text to syntax trees, one top-level statement at a time.

pub(crate) mod ast;
mod directive;
mod include;
mod parser;
mod stream;
mod token;

pub(crate) use include::Includes;
pub(crate) use parser::{declared_names, parse};
pub(crate) use stream::{Chunk, TokenStream};
