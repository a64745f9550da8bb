//! POSIX extended regular expressions, for `!match` and `!instances`.

use std::fmt::Write;
use std::sync::Arc;

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Hir, HirKind, Look};
use rustc_hash::FxHashMap;

use super::back_reference::Backtracker;
use crate::eval::budget::BYTES_READ_PER_STEP;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::Id;

const STEPS_TO_COMPILE: usize = 50_000;
/// A pattern's syntax tree takes hundreds of bytes for each of its own.
const STEPS_TO_PARSE_A_BYTE: usize = 200;
/// A pattern is compiled within the first of these sizes that fits, which tells how large it is.
const SIZES: [usize; 8] = [1 << 9, 1 << 11, 1 << 13, 1 << 15, 1 << 17, 1 << 19, 1 << 21, 1 << 23];
/// At worst, each byte of a text meets the whole automaton, and one step covers this much of it.
const AUTOMATON_BYTES_PER_STEP: usize = 128;

pub(super) enum Pattern {
    Regular { regex: Regex, prefix: Box<[u8]>, steps_per_byte: usize },
    WithBackReferences(Backtracker),
}

#[derive(Clone, Default)]
pub(in crate::eval) struct Patterns(FxHashMap<Id, Arc<Pattern>>);

impl Evaluator {
    /// The regular expression that a string spells.
    pub(super) fn pattern(&mut self, text: Id) -> Fallible<Arc<Pattern>> {
        if let Some(pattern) = self.patterns.0.get(&text) {
            return Ok(pattern.clone());
        }
        let written = self.store.values.text_of(text);
        self.spend(STEPS_TO_COMPILE + written.len().saturating_mul(STEPS_TO_PARSE_A_BYTE))?;
        let compiled = translate(written).and_then(|translated| self.compile(&translated));
        self.spend(0)?;
        let pattern = Arc::new(compiled.map_err(|error| {
            let reason = error.lines().last().unwrap_or("").replace("error: ", "");
            Fault::new(format!("{} is not a valid pattern: {reason}", self.show(text)))
        })?);
        self.patterns.0.insert(text, pattern.clone());
        Ok(pattern)
    }

    fn compile(&self, translated: &str) -> Result<Pattern, String> {
        let mut parser = ParserBuilder::new();
        parser.unicode(false).utf8(false).dot_matches_new_line(true);
        // This parser judges every pattern, so that all have one syntax. It knows no `\1`.
        let regular =
            (1..=9).fold(translated.to_owned(), |it, n| it.replace(&format!("\\{n}"), "."));
        let tree = parser.build().parse(&regular).map_err(|error| error.to_string())?;
        if regular != translated {
            return self.backtracker(translated).map(Pattern::WithBackReferences);
        }
        let mut builder = RegexBuilder::new(translated);
        builder.unicode(false).dot_matches_new_line(true).dfa_size_limit(1 << 16);
        for size in SIZES {
            self.budget.add(size);
            match builder.size_limit(size).build() {
                Ok(regex) => {
                    let steps_per_byte = size / AUTOMATON_BYTES_PER_STEP;
                    let prefix = prefix_of(&tree).unwrap_or_default();
                    return Ok(Pattern::Regular { regex, prefix, steps_per_byte });
                }
                Err(regex::Error::CompiledTooBig(_)) => {}
                Err(error) => return Err(error.to_string()),
            }
        }
        Err("it is too large".into())
    }

    /// Whether the pattern matches a part of the text.
    pub(super) fn matches(&self, pattern: &Pattern, text: &[u8]) -> Fallible<bool> {
        match pattern {
            Pattern::Regular { prefix, .. } if !text.starts_with(prefix) => {
                self.spend(1 + prefix.len() / BYTES_READ_PER_STEP).map(|()| false)
            }
            Pattern::Regular { regex, steps_per_byte, .. } => {
                self.spend((text.len() + 1).saturating_mul(*steps_per_byte))?;
                Ok(regex.is_match(text))
            }
            Pattern::WithBackReferences(pattern) => self.backtrack(pattern, text),
        }
    }
}

/// The text after a leading `^`. It spares `!instances` the cost of matching most names.
fn prefix_of(tree: &Hir) -> Option<Box<[u8]>> {
    let HirKind::Concat(parts) = tree.kind() else { return None };
    match (parts.first()?.kind(), parts.get(1)?.kind()) {
        (HirKind::Look(Look::Start), HirKind::Literal(literal)) => Some(literal.0.clone()),
        _ => None,
    }
}

/// Rewrites a POSIX pattern in the `regex` crate's syntax, where `\d`, `(?` and a backslash
/// in brackets mean something else.
fn translate(mut rest: &[u8]) -> Result<String, String> {
    if rest.is_empty() {
        return Err("it is empty".into());
    }
    let (mut pattern, mut groups) = (String::new(), 0);
    let (mut has_reference, mut follows_repeat, mut has_double_repeat) = (false, false, false);
    while !rest.is_empty() {
        let repeats = matches!(rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..]);
        has_double_repeat |= follows_repeat && repeats && rest[0] != b'?';
        follows_repeat = repeats;
        rest = match rest {
            [b'\\', digit @ b'1'..=b'9', tail @ ..] => {
                let reference = format!("\\{}", char::from(*digit));
                if groups < usize::from(digit - b'0') {
                    return Err(format!("no group comes before `{reference}`"));
                }
                has_reference = true;
                pattern.push_str(&reference);
                tail
            }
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
                groups += usize::from(*byte == b'(');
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
    // `fancy-regex` gives `a*+` and `a{2}{3}` other meanings, and LLVM refuses them too.
    if has_reference && has_double_repeat {
        return Err("beside a back-reference, a repetition is repeated only in parentheses".into());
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
            _ => match member(rest, pattern)? {
                [b'-', high @ ..] if high.first().is_some_and(|&byte| byte != b']') => {
                    pattern.push('-');
                    member(high, pattern)?
                }
                tail => tail,
            },
        };
    }
}

/// POSIX's names for characters: each row's first byte, and the names from there up.
const CHARACTER_NAMES: [(u8, &str); 8] = [
    (0, "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB"),
    (7, "alert backspace tab newline vertical-tab form-feed carriage-return"),
    (24, "CAN EM SUB ESC FS/IS4 GS/IS3 RS/IS2 US/IS1 space exclamation-mark quotation-mark"),
    (b'#', "number-sign dollar-sign percent-sign ampersand apostrophe left-parenthesis"),
    (b')', "right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop"),
    (
        b'/',
        "slash/solidus zero one two three four five six seven eight nine colon semicolon \
         less-than-sign equals-sign greater-than-sign question-mark commercial-at",
    ),
    (
        b'[',
        "left-square-bracket backslash/reverse-solidus right-square-bracket \
         circumflex/circumflex-accent underscore/low-line grave-accent",
    ),
    (b'{', "left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL"),
];

/// Translates one character in brackets, which may be `[.name.]` or `[=name=]`.
fn member<'a>(text: &'a [u8], pattern: &mut String) -> Result<&'a [u8], String> {
    let [b'[', mark @ (b'.' | b'='), inside @ ..] = text else {
        literal(text[0], pattern);
        return Ok(&text[1..]);
    };
    let end = memchr::memmem::find(inside, &[*mark, b']']).ok_or("a `[` is not closed")?;
    let name = &inside[..end];
    let all = CHARACTER_NAMES.iter().flat_map(|&(first, row)| row.split(' ').zip(first..));
    let mut named = all.filter(|(names, _)| names.split('/').any(|it| it.as_bytes() == name));
    let byte = if let [byte] = name { Some(*byte) } else { named.next().map(|(_, byte)| byte) };
    literal(byte.ok_or("it names a character that does not exist")?, pattern);
    Ok(&inside[end + 2..])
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
