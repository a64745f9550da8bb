//! Places inside string literals.

use std::ops::Range;

use logos::Logos;

use super::token::{Tok, unescape};
use crate::source::Location;

/// Where the bytes `range` of the string `value` are written, if that is in a literal of the
/// statement that starts at `start`. The value may be pasted together from several.
pub(crate) fn inside_string(
    start: &Location,
    value: &str,
    range: Range<usize>,
) -> Option<Location> {
    let mut matched = 0;
    for (literal, text) in strings_of_statement(start) {
        let Some(first) = value[matched..].find(&text).map(|at| matched + at) else { continue };
        matched = first + text.len();
        if (first..matched).contains(&range.start) || range == (matched..matched) {
            let source = literal.text().as_bytes();
            let is_quoted = source[0] == b'"';
            let body = if is_quoted { 1 } else { 2 };
            let is_escape = |at: usize| is_quoted && source[at] == b'\\';
            let written =
                |end| (first..end).fold(body, |at, _| at + 1 + usize::from(is_escape(at)));
            return Some(literal.onward(written(range.start)..written(range.end.min(matched))));
        }
    }
    None
}

/// The strings and blocks of code from `start` to the next `;` or body, each with its value.
pub(crate) fn strings_of_statement(start: &Location) -> impl Iterator<Item = (Location, String)> {
    let source = start.text_onward();
    let tokens = Tok::lexer(source).spanned();
    let tokens =
        tokens.take_while(|(kind, _)| !matches!(kind, Ok(Tok::Semicolon | Tok::OpenBrace)));
    tokens.filter_map(|(kind, span)| {
        let text = match kind {
            Ok(Tok::String) => unescape(&source[span.clone()]).ok()?,
            Ok(Tok::Code) => source[span.start + 2..span.end - 2].to_owned(),
            _ => return None,
        };
        Some((start.onward(span), text))
    })
}
