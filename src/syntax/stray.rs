//! Text that is no token, and what its author probably meant.

use std::ops::Range;

use super::directive::directive_at;
use super::token::{LexError, line_length};
use crate::diagnostic::{Diagnostic, LookAlike};

/// The error, with no place yet, for the start of `text`.
pub(super) fn describe(error: LexError, text: &str) -> Diagnostic {
    let first = text.chars().next().unwrap_or_default();
    let unexpected = match first.is_ascii_graphic() {
        true => format!("unexpected character `{first}`"),
        false => format!("unexpected character `{}`", first.escape_debug()),
    };
    let (message, hint) = match (error, first) {
        (LexError::OpenComment, _) => ("this comment is never closed", Some("comments nest")),
        (LexError::OpenCode, _) => ("this code block is never closed", None),
        (LexError::OpenString, _) => {
            ("this string is not closed on its line", Some("use `[{ }]` for several lines"))
        }
        (_, '\0') => (&*unexpected, Some("UTF-16 needs a byte order mark; or save as UTF-8")),
        (_, '+' | '*' | '/') => {
            (&*unexpected, Some("arithmetic is written `!add(a, b)` and the like"))
        }
        (_, '!') => ("expected an operator name after `!`", None),
        (_, '$') => ("expected a name after `$`", None),
        (_, '\'') => (&*unexpected, Some("strings are quoted with `\"`")),
        (_, '\x0b') => (&*unexpected, Some("replace it with a plain space")),
        _ => (&*unexpected, None),
    };
    Diagnostic::error(message).with_hints(hint.map(Into::into).or_else(|| LookAlike::hint(first)))
}

/// Whether the tokens around `range` are as meant if it is read as a space.
pub(super) fn passes_for_space(text: &str, range: Range<usize>) -> bool {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '!');
    match text[range.start..].chars().next().and_then(LookAlike::of) {
        Some(LookAlike::Space) => true,
        Some(LookAlike::Nothing) => {
            !text[..range.start].ends_with(is_in_word) || !text[range.end..].starts_with(is_in_word)
        }
        _ => false,
    }
}

/// No directive needs more, and so a long line of stray characters takes no quadratic time.
const LONGEST_DIRECTIVE: usize = 256;

/// The offset of a look-alike that spoils the directive on the line that holds `at`.
pub(super) fn in_directive(text: &str, at: usize) -> Option<usize> {
    let window = at.saturating_sub(LONGEST_DIRECTIVE);
    let start = match memchr::memrchr(b'\n', &text.as_bytes()[window..at]) {
        Some(newline) => window + newline + 1,
        None if window == 0 => 0,
        None => return None,
    };
    let is_before_comment = |&(_, c): &(usize, char)| !matches!(c, '\n' | '/');
    let line =
        || text[start..].char_indices().take(LONGEST_DIRECTIVE).take_while(is_before_comment);
    let (offset, _) = line().find(|&(_, c)| LookAlike::of(c).is_some())?;
    let as_seen = line().filter_map(|(_, c)| match LookAlike::of(c) {
        None => Some(c),
        Some(LookAlike::Space) => Some(' '),
        Some(LookAlike::Nothing) => None,
        Some(LookAlike::Ascii(plain)) => Some(plain),
    });
    directive_at(as_seen.collect::<String>().trim_start()).map(|_| start + offset)
}

/// The offset of the first look-alike that spoils any directive.
pub(super) fn in_any_directive(text: &str) -> Option<usize> {
    let next_line =
        |&at: &usize| Some(at + line_length(&text[at..]) + 1).filter(|&at| at < text.len());
    std::iter::successors(Some(0), next_line).find_map(|at| in_directive(text, at))
}
