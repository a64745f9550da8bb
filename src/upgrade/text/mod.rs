//! A project's files as text. Nothing here parses C++ or IR: it knows comments, strings, brackets
//! and namespaces, which is enough to tell what a name means and what stands beside it.

mod cpp;
mod ir;
mod mask;

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashSet;

pub(super) use cpp::{Meaning, Rivals, short_name};
pub(super) use ir::Statement;
pub(super) use mask::Language;
use mask::{COMMENT, STRING};

/// How far a look at a use goes in each direction, so that a huge line takes linear time.
const REACH: usize = 4000;

/// One file. All but its text is worked out when a name in it needs that.
pub(super) struct Text<'t> {
    pub language: Language,
    whole: &'t str,
    code: OnceCell<String>,
    words: OnceCell<FxHashSet<&'t str>>,
    scopes: OnceCell<cpp::Scopes>,
    imports: OnceCell<FxHashSet<(String, String)>>,
}

impl<'t> Text<'t> {
    pub fn new(path: &Path, whole: &'t str) -> Option<Self> {
        let (code, words, scopes, imports) = Default::default();
        Some(Text { language: Language::of(path)?, whole, code, words, scopes, imports })
    }

    /// The text with its comments and strings blanked out, byte for byte.
    fn code(&self) -> &str {
        self.code.get_or_init(|| self.language.mask(self.whole))
    }

    /// Whether the word stands anywhere in the file.
    pub fn has_word(&self, word: &str) -> bool {
        self.words.get_or_init(|| words(self.whole).collect()).contains(word)
    }
}

/// A whole word in a file.
#[derive(Clone)]
pub(super) struct Mention<'m, 't> {
    pub text: &'m Text<'t>,
    pub range: Range<usize>,
}

impl<'m> Mention<'m, '_> {
    pub fn word(&self) -> &'m str {
        &self.text.whole[self.range.clone()]
    }

    pub fn is_code(&self) -> bool {
        ![COMMENT, STRING].contains(&self.text.code().as_bytes()[self.range.start])
    }

    pub fn is_in_string(&self) -> bool {
        self.text.code().as_bytes()[self.range.start] == STRING
    }

    /// The code that leads up to it.
    pub fn before(&self) -> &'m str {
        last_part(&self.text.code()[..self.range.start])
    }

    /// The code that follows it.
    pub fn after(&self) -> &'m str {
        first_part(&self.text.code()[self.range.end..])
    }

    /// [`Self::before`] and [`Self::after`], with comments and strings.
    pub fn as_written(&self) -> [&'m str; 2] {
        let whole = self.text.whole;
        [last_part(&whole[..self.range.start]), first_part(&whole[self.range.end..])]
    }

    /// Whether Python's `from a.module import` or Julia's `using A.module:` brings in this word.
    pub fn is_imported_from(&self, module: &str) -> bool {
        let imports = self.text.imports.get_or_init(|| imports(self.text.code()));
        let is_class = self.word().starts_with(char::is_uppercase);
        let is_imported = |name: &str| imports.contains(&(module.to_owned(), name.to_owned()));
        is_imported(self.word()) || is_class && is_imported("*")
    }

    /// Each place where the word stands in this part of the file's code.
    pub fn others_in(&self, code: &'m str, word: &str) -> impl Iterator<Item = Self> {
        let start = (code.as_ptr() as usize).wrapping_sub(self.text.code().as_ptr() as usize);
        word_starts(code, word)
            .map(move |at| Mention { text: self.text, range: start + at..start + at + word.len() })
    }

    /// The arguments, if it is called or declared as a function.
    pub fn arguments(&self) -> Option<Vec<&'m str>> {
        arguments(self.after()).map(|(arguments, _)| arguments)
    }
}

/// Each name that is imported, after the last part of its module in lower case.
fn imports(code: &str) -> FxHashSet<(String, String)> {
    let starts = ["from ", "using ", "import "].into_iter().flat_map(|it| code.match_indices(it));
    let statements = starts.filter_map(|(at, keyword)| {
        let rest = first_part(&code[at + keyword.len()..]);
        let module = rest.split([' ', ':', '\n']).next()?;
        let names = rest[module.len()..]
            .strip_prefix(" import")
            .or(rest[module.len()..].strip_prefix(':'))?;
        let names = arguments(names).map_or_else(
            || names.lines().take(1).flat_map(|it| it.split(',')).collect(),
            |it| it.0,
        );
        Some(names.into_iter().map(move |name| {
            (
                last_word(module).to_lowercase(),
                name.split_whitespace().next().unwrap_or_default().to_owned(),
            )
        }))
    });
    statements.flatten().collect()
}

fn first_part(text: &str) -> &str {
    &text[..(0..=text.len().min(REACH)).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)]
}

fn last_part(text: &str) -> &str {
    let mut starts = text.len().saturating_sub(REACH)..text.len();
    &text[starts.find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())..]
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|it| !is_in_word(it)).filter(|word| !word.is_empty())
}

pub(super) fn has_word(text: &str, word: &str) -> bool {
    word_starts(text, word).next().is_some()
}

fn word_starts(text: &str, word: &str) -> impl Iterator<Item = usize> {
    let starts = memchr::memmem::find_iter(text.as_bytes(), word).filter(|_| !word.is_empty());
    starts.filter(|&at| {
        !text[..at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word)
    })
}

/// The word that the text ends in, which may be empty.
pub(super) fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_word).len()..]
}

/// The arguments in the parentheses that the code starts with, and the code after them.
pub(super) fn arguments(code: &str) -> Option<(Vec<&str>, &str)> {
    let code = code.trim_start().strip_prefix('(')?;
    let (mut found, mut open, mut start) = (Vec::new(), Vec::new(), 0);
    for (at, character) in code.char_indices() {
        match character {
            '(' | '[' | '{' => open.push(character),
            // Formatters put spaces around a comparison, and none before a template's arguments.
            '<' if code[..at].ends_with(is_in_word) => open.push(character),
            '>' if !code[..at].ends_with('-') => _ = open.pop_if(|it| *it == '<'),
            ')' | ']' | '}' => {
                let closed = std::iter::from_fn(|| open.pop()).find(|it| *it != '<');
                if closed.is_none() {
                    found.extend(Some(code[start..at].trim()).filter(|it| !it.is_empty()));
                    return Some((found, &code[at + 1..]));
                }
            }
            ',' if open.is_empty() => {
                found.push(code[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outer_commas_part_arguments() {
        let code = " (a, f(b, c), Map<int, int>{1, 2}, x->y, i<n ? [&](p, q) {} : z) const";
        let (found, rest) = arguments(code).unwrap();
        assert_eq!((found.len(), found[2], rest), (5, "Map<int, int>{1, 2}", " const"));
        assert_eq!(arguments("( )"), Some((vec![], "")));
        assert_eq!(arguments("(a, b"), None);
    }
}
