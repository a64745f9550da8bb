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
    let (source, mut matched) = (start.text_onward(), 0);
    for (kind, span) in Tok::lexer(source).spanned() {
        let (text, body) = match kind {
            Ok(Tok::String) => (unescape(&source[span.clone()]).ok()?, span.start + 1),
            Ok(Tok::Code) => (source[span.start + 2..span.end - 2].to_owned(), span.start + 2),
            Ok(Tok::Semicolon | Tok::OpenBrace) => break,
            _ => continue,
        };
        let Some(first) = value[matched..].find(&text).map(|at| matched + at) else { continue };
        matched = first + text.len();
        if (first..matched).contains(&range.start) || range == (matched..matched) {
            let is_escape = |at: usize| kind == Ok(Tok::String) && source.as_bytes()[at] == b'\\';
            let written =
                |end| (first..end).fold(body, |at, _| at + 1 + usize::from(is_escape(at)));
            return Some(start.onward(written(range.start)..written(range.end.min(matched))));
        }
    }
    None
}
