//! The lexer, the preprocessor and the parser.
//!
//! `stream` gives the tokens of an input with its includes, and `parser` turns them into syntax trees,
//! one top-level statement at a time. `single` parses one file alone, for the formatter and the editor.

pub(crate) mod ast;
mod batch;
mod directive;
mod include;
mod inside;
mod outline;
mod parser;
mod prefetch;
mod repair;
mod similar;
mod single;
mod stray;
mod stream;
mod token;
mod unfinished;
mod written;

pub(crate) use batch::{Batch, Batches, SharedBatches, Unit};
pub(crate) use include::Includes;
pub(crate) use inside::{inside_string, strings_of_statement};
pub(crate) use outline::{global_names, included_names, leading_include, without_line_comments};
pub(crate) use similar::SimilarFiles;
pub(crate) use single::{Lexed, Single};
pub(crate) use stream::TokenStream;
pub(crate) use token::{Tok, Token};
pub(crate) use written::{record_starts, written_dags, written_value};
