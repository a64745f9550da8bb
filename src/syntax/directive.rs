//! The preprocessor: `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::token::{block_comment_length, line_length};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

/// A message and the bytes of the file that it is about.
pub(super) type Misuse = (&'static str, Range<usize>);

/// The directive that `text` starts with, and its length.
pub(super) fn directive_at(text: &str) -> Option<(Directive, usize)> {
    let word = text.strip_prefix('#')?;
    let (word, rest) = word.split_at(name_length(word));
    let directive = match word {
        "define" => Directive::Define,
        "ifdef" => Directive::Ifdef,
        "ifndef" => Directive::Ifndef,
        "else" => Directive::Else,
        "endif" => Directive::Endif,
        _ => return None,
    };
    let ends = matches!(rest.as_bytes(), [] | [b' ' | b'\t' | b'\n', ..] | [b'/', b'/' | b'*', ..]);
    ends.then_some((directive, word.len() + 1))
}

fn name_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

/// For an offset where skipping starts, that of the directive which ends it. A file with an
/// include guard is then read only twice, however often it is included.
pub(super) type Skips = FxHashMap<usize, usize>;

struct Region {
    opened_at: Range<usize>,
    has_else: bool,
}

/// The conditional regions that are open in one file.
#[derive(Default)]
pub(super) struct Regions(Vec<Region>);

impl Regions {
    /// Obeys the directive at `at`, skips any text that it excludes, and gives the offset
    /// where lexing goes on. Skipped text need not lex.
    pub fn obey(
        &mut self,
        text: &str,
        mut at: usize,
        macros: &mut FxHashSet<String>,
        skips: &mut Skips,
    ) -> Result<usize, Misuse> {
        // While skipping, the number of open regions up to the one that excludes the text.
        let mut excluded_by = None;
        let mut skip_start = None;
        loop {
            let line = at;
            if let Some((directive, length)) = directive_at(&text[at..]) {
                let word = at..at + length;
                let name;
                (name, at) = rest_of_directive(text, directive, word.clone())?;
                let is_at_boundary = excluded_by.is_none_or(|depth| depth == self.0.len());
                match directive {
                    Directive::Define if excluded_by.is_none() => drop(macros.insert(name.into())),
                    Directive::Define => {}
                    Directive::Ifdef | Directive::Ifndef => {
                        self.0.push(Region { opened_at: word, has_else: false });
                        if macros.contains(name) != (directive == Directive::Ifdef) {
                            excluded_by = excluded_by.or(Some(self.0.len()));
                        }
                    }
                    Directive::Else => {
                        let no_region = ("`#else` without `#ifdef` or `#ifndef`", word.clone());
                        let region = self.0.last_mut().ok_or(no_region)?;
                        if std::mem::replace(&mut region.has_else, true) {
                            return Err(("a second `#else` in one region", word));
                        }
                        if is_at_boundary {
                            excluded_by = excluded_by.xor(Some(self.0.len()));
                        }
                    }
                    Directive::Endif => {
                        self.0.pop().ok_or(("`#endif` without `#ifdef` or `#ifndef`", word))?;
                        excluded_by = excluded_by.filter(|_| !is_at_boundary);
                    }
                }
            }
            if excluded_by.is_none() {
                skips.extend(skip_start.map(|start| (start, line)));
                return Ok(at);
            } else if at == text.len() {
                return Ok(at);
            }
            let known_end = skip_start.is_none().then(|| skips.get(&at)).flatten();
            skip_start = skip_start.or(Some(at));
            at = match known_end {
                Some(&end) => end,
                None => skip_blanks(text, end_of_plain_lines(text, at), b" \t\n")?,
            };
        }
    }

    /// Checks that the file leaves no region open.
    pub fn close(&mut self) -> Result<(), Misuse> {
        let open = std::mem::take(&mut self.0).pop();
        open.map_or(Ok(()), |region| {
            Err(("this region has no `#endif` in its file", region.opened_at))
        })
    }
}

/// The end of the line at `at`, or of a later one if the lines up to it start no directive and no
/// block comment.
fn end_of_plain_lines(text: &str, at: usize) -> usize {
    let line_end = at + line_length(&text[at..]);
    let rest = &text.as_bytes()[line_end..];
    let plain = memchr::memchr2(b'#', b'*', rest).unwrap_or(rest.len());
    line_end + memchr::memrchr(b'\n', &rest[..plain]).unwrap_or_default()
}

/// The directive's macro name, if it takes one, and the end of its line.
pub(super) fn rest_of_directive(
    text: &str,
    directive: Directive,
    word: Range<usize>,
) -> Result<(&str, usize), Misuse> {
    let mut name = word.end..word.end;
    if !matches!(directive, Directive::Else | Directive::Endif) {
        let start = text.len() - text[word.end..].trim_start_matches([' ', '\t']).len();
        name = start..start + name_length(&text[start..]);
        if !text[name.clone()].starts_with(|first: char| !first.is_ascii_digit()) {
            return Err(("expected a macro name after this directive", word));
        }
    }
    let at = skip_blanks(text, name.end, b" \t")?;
    let end = at + line_length(&text[at..]);
    if at == end || text[at..].starts_with("//") {
        Ok((&text[name], end))
    } else {
        Err(("only a comment may follow a directive on its line", at..end))
    }
}

/// Skips the given bytes and block comments.
fn skip_blanks(text: &str, mut at: usize, blanks: &[u8]) -> Result<usize, Misuse> {
    loop {
        match &text.as_bytes()[at..] {
            [b'/', b'*', ..] => {
                let unclosed = ("this comment is never closed", at..at + 2);
                at += 2 + block_comment_length(&text[at + 2..]).ok_or(unclosed)?;
            }
            [byte, ..] if blanks.contains(byte) => at += 1,
            _ => return Ok(at),
        }
    }
}
