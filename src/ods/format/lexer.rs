//! The tokens of an assembly format, for ops, attributes and types alike.

use std::ops::Range;

use logos::Logos;

use super::FormatError;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n]+")]
pub(crate) enum TokenKind {
    #[token("^")]
    Caret,
    #[token(":")]
    Colon,
    #[token(",")]
    Comma,
    #[token("=")]
    Equal,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token("?")]
    Question,
    #[token("(")]
    LeftParen,
    #[token(")")]
    RightParen,
    #[token("*")]
    Star,
    #[token("|")]
    Pipe,
    /// A directive such as `attr-dict`, or the name in `custom<Name>`.
    #[regex("[A-Za-z_][A-Za-z0-9_-]*")]
    Word,
    /// `$name`
    #[regex(r"\$[A-Za-z_][A-Za-z0-9_]*")]
    Variable,
    /// Text in backquotes.
    #[regex("`[^`]*`")]
    Literal,
    /// C++ code in double quotes.
    #[regex(r#""([^"\\]|\\(.|\n))*""#)]
    Code,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'f> {
    pub kind: TokenKind,
    /// The token without its `$`, backquotes or quotes.
    pub text: &'f str,
    /// The bytes of the format that it covers.
    pub range: Range<usize>,
}

impl Token<'_> {
    /// The text of a [`TokenKind::Code`] with `\"` and `\\` resolved.
    pub fn code(&self) -> String {
        let mut code = String::new();
        let mut characters = self.text.chars().peekable();
        while let Some(character) = characters.next() {
            let escaped = characters.next_if(|next| character == '\\' && "\"\\".contains(*next));
            code.push(escaped.unwrap_or(character));
        }
        code
    }

    pub fn error(&self, message: impl Into<String>) -> FormatError {
        FormatError::new(self.range.clone(), message)
    }

    pub fn bad_custom_name(&self) -> FormatError {
        self.error(format!("a custom directive cannot be called `{}`", self.text))
    }
}

/// A cursor over the tokens of a format. It stays on [`TokenKind::End`].
pub(crate) struct Tokens<'f> {
    format: &'f str,
    tokens: Vec<Token<'f>>,
    position: usize,
}

impl<'f> Tokens<'f> {
    pub fn new(format: &'f str) -> Result<Self, FormatError> {
        let mut tokens = Vec::new();
        for (kind, range) in TokenKind::lexer(format).spanned() {
            let kind = kind.map_err(|()| bad_token(format, range.start))?;
            let text = match kind {
                TokenKind::Variable => &format[range.start + 1..range.end],
                TokenKind::Literal | TokenKind::Code => &format[range.start + 1..range.end - 1],
                _ => &format[range.clone()],
            };
            tokens.push(Token { kind, text, range });
        }
        let end = tokens.last().map_or(0, |last| last.range.end);
        tokens.push(Token { kind: TokenKind::End, text: "", range: end..end });
        Ok(Tokens { format, tokens, position: 0 })
    }

    pub fn peek(&self) -> &Token<'f> {
        &self.tokens[self.position]
    }

    pub fn at(&self, kind: TokenKind) -> bool {
        self.peek().kind == kind
    }

    pub fn take(&mut self) -> Token<'f> {
        let token = self.peek().clone();
        self.position += usize::from(token.kind != TokenKind::End);
        token
    }

    /// Takes the next token if it is a `kind`.
    pub fn eat(&mut self, kind: TokenKind) -> bool {
        self.at(kind).then(|| self.take()).is_some()
    }

    /// Takes a `kind`, or fails with "expected {wanted}, found ...".
    pub fn expect(&mut self, kind: TokenKind, wanted: &str) -> Result<Token<'f>, FormatError> {
        if self.at(kind) { Ok(self.take()) } else { Err(self.unexpected(wanted)) }
    }

    /// Takes the `<Name>` after `custom`. The name becomes part of two C++ functions' names.
    pub fn custom_name(&mut self) -> Result<Token<'f>, FormatError> {
        self.expect(TokenKind::Less, "`<` after `custom`")?;
        let name = self.expect(TokenKind::Word, "the name of a custom directive")?;
        if name.text.contains('-') {
            return Err(name.bad_custom_name());
        }
        self.expect(TokenKind::Greater, "`>`")?;
        Ok(name)
    }

    /// The error "expected {wanted}, found ..." at the next token.
    pub fn unexpected(&self, wanted: &str) -> FormatError {
        let token = self.peek();
        token.error(match token.kind {
            TokenKind::End => format!("expected {wanted}, found the end of the format"),
            TokenKind::Literal => format!("expected {wanted}, found the literal `{}`", token.text),
            _ => format!("expected {wanted}, found `{}`", &self.format[token.range.clone()]),
        })
    }

    /// The bytes from `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Range<usize> {
        let last = self.position.checked_sub(1).map(|last| self.tokens[last].range.end);
        start..last.unwrap_or(start).max(start)
    }
}

fn bad_token(format: &str, start: usize) -> FormatError {
    let character = format[start..].chars().next().unwrap_or_default();
    let range = start..start + character.len_utf8();
    let message = match character {
        _ if is_hidden(character) => return hidden_character(range, character),
        '`' => "this literal has no closing backquote".to_owned(),
        '"' => "this string has no closing quote".to_owned(),
        '$' => "expected a name after `$`".to_owned(),
        _ => format!("unexpected character `{character}` in the format"),
    };
    FormatError::new(range, message)
}

/// Whether it looks like a plain space, or like nothing.
pub(super) fn is_hidden(character: char) -> bool {
    !character.is_ascii() && character.is_whitespace()
        || matches!(character, '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}')
}

pub(super) fn hidden_character(range: Range<usize>, character: char) -> FormatError {
    let what = match character {
        '\u{A0}' | '\u{202F}' => "a no-break space",
        _ => "an invisible character",
    };
    FormatError::new(
        range,
        format!("unexpected character U+{:04X} in the format", character as u32),
    )
    .with_hint(format!("this is {what}, as in text pasted from a web page; type a plain space"))
}
