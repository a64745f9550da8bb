//! POSIX extended regular expressions, for `!match` and `!instances`.

use std::fmt::Write;
use std::sync::Arc;

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::Id;

const STEPS_TO_COMPILE: usize = 20_000;

#[derive(Clone, Default)]
pub(in crate::eval) struct Patterns(FxHashMap<Id, Arc<Regex>>);

impl Evaluator {
    /// The regular expression that a string spells.
    pub(super) fn pattern(&mut self, text: Id) -> Fallible<Arc<Regex>> {
        if let Some(regex) = self.patterns.0.get(&text) {
            return Ok(regex.clone());
        }
        self.spend(STEPS_TO_COMPILE)?;
        let regex = translate(self.store.values.text_of(text)).and_then(|pattern| {
            let built = RegexBuilder::new(&pattern)
                .unicode(false)
                .dot_matches_new_line(true)
                .size_limit(1 << 20)
                .build();
            built.map_err(|error| {
                error.to_string().lines().last().unwrap_or("").replace("error: ", "")
            })
        });
        let invalid =
            |reason| Fault::new(format!("{} is not a valid pattern: {reason}", self.show(text)));
        let regex = Arc::new(regex.map_err(invalid)?);
        self.patterns.0.insert(text, regex.clone());
        Ok(regex)
    }
}

/// Rewrites a POSIX pattern in the `regex` crate's syntax, where `\d`, `(?` and a backslash
/// in brackets mean something else.
fn translate(mut rest: &[u8]) -> Result<String, String> {
    if rest.is_empty() {
        return Err("it is empty".into());
    }
    let mut pattern = String::new();
    while !rest.is_empty() {
        rest = match rest {
            [b'\\', b'1'..=b'9', ..] => return Err("tdr does not support back-references".into()),
            [b'\\'] => return Err("it ends in a backslash".into()),
            [b'(', b'?', ..] => return Err("`?` has nothing to repeat".into()),
            [b'[', b'[', b':', side @ (b'<' | b'>'), b':', b']', b']', tail @ ..] => {
                pattern.push_str(if *side == b'<' { r"\b{start}" } else { r"\b{end}" });
                tail
            }
            [b'[', tail @ ..] => bracket(tail, &mut pattern)?,
            [b'{', b'0'..=b'9', ..] => {
                copy_through(rest, b"}", &mut pattern).ok_or("a `{` is not closed")?
            }
            [byte @ (b'(' | b')' | b'|' | b'*' | b'+' | b'?' | b'.' | b'^' | b'$'), tail @ ..] => {
                pattern.push(char::from(*byte));
                tail
            }
            [b'\\', byte, tail @ ..] | [byte, tail @ ..] => {
                literal(*byte, &mut pattern);
                tail
            }
            [] => rest,
        };
    }
    Ok(pattern)
}

/// Translates what follows a `[`, and gives what follows its `]`.
fn bracket<'a>(inside: &'a [u8], pattern: &mut String) -> Result<&'a [u8], String> {
    let unclosed = "a `[` is not closed";
    let mut rest = inside.strip_prefix(b"^").unwrap_or(inside);
    pattern.push_str(if rest.len() < inside.len() { "[^" } else { "[" });
    let full_length = rest.len();
    loop {
        rest = match rest {
            [] => return Err(unclosed.into()),
            [b']', tail @ ..] if rest.len() < full_length => {
                pattern.push(']');
                return Ok(tail);
            }
            [b'[', b':', ..] => copy_through(rest, b":]", pattern).ok_or(unclosed)?,
            [low, b'-', high, tail @ ..] if *high != b']' => {
                literal(*low, pattern);
                pattern.push('-');
                literal(*high, pattern);
                tail
            }
            [b'[', b'.', byte, b'.', b']', tail @ ..]
            | [b'[', b'=', byte, b'=', b']', tail @ ..]
            | [byte, tail @ ..] => {
                literal(*byte, pattern);
                tail
            }
        };
    }
}

fn copy_through<'a>(text: &'a [u8], end: &[u8], pattern: &mut String) -> Option<&'a [u8]> {
    let (copied, rest) = text.split_at(memchr::memmem::find(text, end)? + end.len());
    pattern.push_str(&String::from_utf8_lossy(copied));
    Some(rest)
}

fn literal(byte: u8, pattern: &mut String) {
    // Writing to a `String` cannot fail.
    let _ = write!(pattern, "\\x{byte:02X}");
}
