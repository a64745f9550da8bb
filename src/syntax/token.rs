//! The lexer.

use logos::{FilterResult, Lexer, Logos};

use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Tok,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LexError {
    #[default]
    UnexpectedCharacter,
    OpenComment,
    OpenCode,
    OpenString,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(error = LexError)]
#[logos(skip r"[ \t\n\f]+")]
#[rustfmt::skip]
pub(crate) enum Tok {
    #[regex("[0-9]*[a-zA-Z_][a-zA-Z0-9_]*", priority = 1)] Name,
    #[regex(r"\$[a-zA-Z_][a-zA-Z0-9_]*")] DagName,
    #[regex("![a-zA-Z]+")] Bang,
    #[regex("[+-]?[0-9]+|0x[0-9a-fA-F]+", priority = 3)] Int,
    #[regex("0b[01]+", priority = 3)] Binary,
    #[token("\"", string)] String,
    #[token("[{", code)] Code,
    #[token("//", line_comment)] #[token("/*", block_comment)] Comment,

    #[token("assert")] Assert,
    #[token("bit")] Bit,
    #[token("bits")] Bits,
    #[token("class")] Class,
    #[token("code")] CodeType,
    #[token("dag")] Dag,
    #[token("def")] Def,
    #[token("defm")] Defm,
    #[token("defset")] Defset,
    #[token("deftype")] Deftype,
    #[token("defvar")] Defvar,
    #[token("dump")] Dump,
    #[token("else")] Else,
    #[token("false")] False,
    #[token("field")] Field,
    #[token("foreach")] Foreach,
    #[token("if")] If,
    #[token("in")] In,
    #[token("include")] Include,
    #[token("int")] IntType,
    #[token("let")] Let,
    #[token("list")] List,
    #[token("multiclass")] Multiclass,
    #[token("string")] StringType,
    #[token("then")] Then,
    #[token("true")] True,

    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    #[token("<")] Less,
    #[token(">")] Greater,
    #[token(":")] Colon,
    #[token(";")] Semicolon,
    #[token(",")] Comma,
    #[token(".")] Dot,
    #[token("...")] Ellipsis,
    #[token("=")] Equals,
    #[token("?")] Question,
    #[token("-")] Minus,
    #[token("#")] Paste,

    // The token stream tells these from their neighbours, which keeps the grammar LR(1).
    /// A string that follows another.
    MoreString,
    /// A `#` with nothing to its right.
    TrailingPaste,
    /// Text that was reported as an error.
    Invalid,

    // Only a file that is parsed alone keeps these, and comments.
    /// A word such as `#ifdef`.
    Directive,
    /// The name after it.
    Macro,
}

impl Tok {
    /// Whether it may stand between any two tokens.
    pub fn is_trivia(self) -> bool {
        matches!(self, Tok::Comment | Tok::Directive | Tok::Macro)
    }

    pub fn is_opener(self) -> bool {
        matches!(self, Tok::OpenParen | Tok::OpenBracket | Tok::OpenBrace | Tok::Less)
    }

    pub fn is_closer(self) -> bool {
        self.opener().is_some()
    }

    /// The bracket that this one closes.
    pub fn opener(self) -> Option<Tok> {
        match self {
            Tok::CloseParen => Some(Tok::OpenParen),
            Tok::CloseBracket => Some(Tok::OpenBracket),
            Tok::CloseBrace => Some(Tok::OpenBrace),
            Tok::Greater => Some(Tok::Less),
            _ => None,
        }
    }

    pub fn starts_statement(self) -> bool {
        use Tok::*;
        self.declares_name() || matches!(self, Assert | Dump | Foreach | If | Let)
    }

    /// How many braces are open after this token, if `depth` are before it.
    #[inline]
    pub fn depth_after(self, depth: usize) -> usize {
        (depth + usize::from(self == Tok::OpenBrace))
            .saturating_sub(usize::from(self == Tok::CloseBrace))
    }

    pub fn declares_name(self) -> bool {
        use Tok::*;
        matches!(self, Class | Def | Defm | Defset | Deftype | Defvar | Multiclass)
    }
}

/// Cuts tokens into top-level statements, as the token stream does while it reads.
pub(super) fn statements_in(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let mut depth = 0;
    tokens.chunk_by(move |token, next| {
        depth = token.kind.depth_after(depth);
        let may_end = depth == 0 && matches!(token.kind, Tok::Semicolon | Tok::CloseBrace);
        !(may_end && next.kind.starts_statement())
    })
}

fn string(lexer: &mut Lexer<Tok>) -> Result<(), LexError> {
    let rest = lexer.remainder().as_bytes();
    let mut length = 0;
    loop {
        let special = memchr::memchr3(b'"', b'\\', b'\n', &rest[length..]);
        length = special.map_or(rest.len(), |at| length + at);
        match rest[length..] {
            [b'"', ..] => {
                lexer.bump(length + 1);
                return Ok(());
            }
            [] | [b'\n', ..] => {
                lexer.bump(length);
                return Err(LexError::OpenString);
            }
            [b'\\', b'"' | b'\\', ..] => length += 2,
            _ => length += 1,
        }
    }
}

fn code(lexer: &mut Lexer<Tok>) -> Result<(), LexError> {
    let rest = lexer.remainder().as_bytes();
    let end = memchr::memchr_iter(b']', rest).find(|&at| rest[..at].ends_with(b"}"));
    lexer.bump(end.map_or(rest.len(), |at| at + 1));
    end.map(drop).ok_or(LexError::OpenCode)
}

fn line_comment(lexer: &mut Lexer<Tok>) -> logos::Skip {
    lexer.bump(line_length(lexer.remainder()));
    skip_more_comments(lexer);
    logos::Skip
}

fn block_comment(lexer: &mut Lexer<Tok>) -> FilterResult<(), LexError> {
    let length = block_comment_length(lexer.remainder());
    lexer.bump(length.unwrap_or(lexer.remainder().len()));
    skip_more_comments(lexer);
    length.map_or(FilterResult::Error(LexError::OpenComment), |_| FilterResult::Skip)
}

/// Skips the comments that follow too, as an unoptimised lexer would recurse for each of them.
fn skip_more_comments(lexer: &mut Lexer<Tok>) {
    let text = lexer.remainder();
    let mut at = 0;
    while let Some(length) = match text.as_bytes()[at..] {
        [b' ' | b'\t' | b'\n' | b'\x0C', ..] => Some(1),
        [b'/', b'/', ..] => Some(line_length(&text[at..])),
        [b'/', b'*', ..] => block_comment_length(&text[at + 2..]).map(|length| 2 + length),
        _ => None,
    } {
        at += length;
    }
    lexer.bump(at);
}

#[inline]
pub(super) fn line_length(text: &str) -> usize {
    memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())
}

/// How much of `text`, which follows a `/*`, belongs to that comment. Comments nest.
pub(super) fn block_comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 0);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

/// The text of a quoted string, or the offset of an escape that does not exist.
pub(super) fn unescape(quoted: &str) -> Result<String, usize> {
    let mut text = String::with_capacity(quoted.len());
    let (mut start, end) = (1, quoted.len() - 1);
    while let Some(length) = memchr::memchr(b'\\', &quoted.as_bytes()[start..end]) {
        let backslash = start + length;
        text.push_str(&quoted[start..backslash]);
        text.push(match quoted.as_bytes()[backslash + 1..end] {
            [b'n', ..] => '\n',
            [b't', ..] => '\t',
            [escaped @ (b'\\' | b'\'' | b'"'), ..] => escaped.into(),
            _ => return Err(backslash),
        });
        start = backslash + 2;
    }
    Ok(text + &quoted[start..end])
}
