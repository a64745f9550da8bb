//! What may stand in backquotes, and where printers put spaces around it.

use super::lexer::{hidden_character, is_hidden};
use super::{FormatError, Token};

/// Each punctuation, and what MLIR's `AsmParser` calls it.
const PUNCTUATION: [(&str, &str); 17] = [
    (":", "Colon"),
    (",", "Comma"),
    ("=", "Equal"),
    ("<", "Less"),
    (">", "Greater"),
    ("(", "LParen"),
    (")", "RParen"),
    ("[", "LSquare"),
    ("]", "RSquare"),
    ("{", "LBrace"),
    ("}", "RBrace"),
    ("?", "Question"),
    ("+", "Plus"),
    ("-", "Minus"),
    ("*", "Star"),
    ("->", "Arrow"),
    ("...", "Ellipsis"),
];

/// A keyword or punctuation that is both printed and parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal<'f>(&'f str);

/// Backquotes that only steer the printer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whitespace {
    /// Empty backquotes, which suppress the next space.
    Nothing,
    /// One space.
    Space,
    /// A line break, written `\n`.
    Newline,
}

impl Whitespace {
    pub(crate) fn from_token(token: &Token<'_>) -> Option<Self> {
        match token.text {
            "" => Some(Whitespace::Nothing),
            " " => Some(Whitespace::Space),
            "\\n" => Some(Whitespace::Newline),
            _ => None,
        }
    }
}

impl<'f> Literal<'f> {
    /// Checks a literal token that is not [`Whitespace`].
    pub(crate) fn from_token(token: &Token<'f>) -> Result<Self, FormatError> {
        let literal = Literal(token.text);
        if literal.punctuation_name().is_some() || is_keyword(token.text) {
            return Ok(literal);
        }
        if let Some((at, hidden)) = token.text.char_indices().find(|&(_, it)| is_hidden(it)) {
            let start = token.range.start + 1 + at;
            return Err(hidden_character(start..start + hidden.len_utf8(), hidden));
        }
        let punctuation = PUNCTUATION.map(|(text, _)| text).join(" ");
        Err(token.error(format!("`{}` is not a valid literal", token.text)).with_hint(format!(
            "a literal is a keyword (a letter or `_`, then letters, digits, `_`, `$` or `.`) \
             or one of {punctuation}"
        )))
    }

    /// What stands between the backquotes.
    pub fn text(self) -> &'f str {
        self.0
    }

    /// MLIR's name for punctuation, such as `LParen`. A keyword has none.
    pub(crate) fn punctuation_name(self) -> Option<&'static str> {
        PUNCTUATION.iter().find(|(text, _)| *text == self.0).map(|&(_, name)| name)
    }
}

/// Whether MLIR's lexer reads `text` as one bare identifier.
pub(crate) fn is_keyword(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|next| next.is_ascii_alphanumeric() || "_$.".contains(next))
}

/// Decides where spaces go. Feed it the elements in the order they are written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spacing {
    /// Whether the next element may have a space before it.
    pub wants_space: bool,
    pub after_punctuation: bool,
}

impl Spacing {
    /// The state after an op's name.
    pub const AFTER_WORD: Spacing = Spacing { wants_space: true, after_punctuation: false };

    /// Steps over a literal, and tells whether a space goes before it.
    pub fn literal(&mut self, literal: Literal<'_>) -> bool {
        let hugs_what_precedes = match literal.text() {
            ">" | ")" | "}" | "]" | "," => true,
            "<" | "(" | "{" | "[" => !self.after_punctuation,
            _ => false,
        };
        let space = self.wants_space && !hugs_what_precedes;
        self.wants_space = !matches!(literal.text(), "<" | "(" | "{" | "[");
        self.after_punctuation = literal.punctuation_name().is_some();
        space
    }

    /// Steps over a variable or directive, and tells whether a space goes before it.
    pub fn value(&mut self) -> bool {
        let space = self.wants_space || !self.after_punctuation;
        *self = Spacing::AFTER_WORD;
        space
    }

    /// Steps over whitespace in an op's format.
    pub fn whitespace(&mut self, whitespace: Whitespace) {
        if whitespace != Whitespace::Newline {
            let after_punctuation = whitespace == Whitespace::Nothing;
            *self = Spacing { wants_space: false, after_punctuation };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_hug_words_but_not_punctuation() {
        let mut spacing = Spacing::AFTER_WORD;
        let mut printed = String::from("op");
        for text in "( a , [ b ] ) : ( c < d > ) -> { e } ...".split(' ') {
            printed.extend(spacing.literal(Literal(text)).then_some(' '));
            printed.push_str(text);
        }
        assert_eq!(printed, "op(a, [b]) : (c<d>) -> {e} ...");
    }
}
