//! Runs the grammar, and words its errors.

use std::cell::Cell;

use bumpalo::Bump;
use lalrpop_util::ParseError;

use super::ast::{Block, Expr, ExprKind, Statement, StatementKind};
use super::stream::Chunk;
use super::token::{Tok, Token, unescape};
use crate::diagnostic::{Diagnostic, Hint, did_you_mean};
use crate::source::{SourceFile, Sources, Span};

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar,
    "/tablegen.rs"
);

/// One statement for each chunk that has tokens, or `None` if there is any error.
pub(super) fn parse_all<'a>(
    chunks: &[Chunk],
    sources: &'a Sources,
    arena: &'a Bump,
) -> Option<Block<'a>> {
    let builder = Builder::new(sources, arena, chunks.first()?.tokens.first()?);
    let is_sound = chunks.iter().all(|chunk| chunk.errors.is_empty());
    let tokens = chunks.iter().flat_map(|chunk| &chunk.tokens);
    is_sound.then(|| builder.statements(tokens).ok())?
}

/// Where the grammar stops, which may be at the end, and the terminals that it would take there.
pub(super) struct Refusal {
    pub index: usize,
    pub expected: Vec<String>,
    bad_literal: Option<BadLiteral>,
}

impl Refusal {
    pub fn error(self, tokens: &[Token], sources: &Sources) -> Diagnostic {
        let Some(BadLiteral { message, hint, span }) = self.bad_literal else {
            return Builder::new(sources, &Bump::new(), &tokens[0]).unexpected(
                tokens,
                self.index,
                &self.expected,
            );
        };
        Diagnostic::error(message).at(sources.locate(span)).with_hint(hint)
    }
}

pub(super) fn parse<'a>(
    tokens: &[Token],
    sources: &'a Sources,
    arena: &'a Bump,
) -> Result<Block<'a>, Refusal> {
    let Some(first) = tokens.first() else { return Ok(&[]) };
    let mut unread = tokens.iter();
    let parsed = Builder::new(sources, arena, first).statements(unread.by_ref());
    let last = tokens.len() - unread.len() - 1;
    parsed.map_err(|error| {
        let (index, expected, bad_literal) = match error {
            ParseError::UnrecognizedToken { expected, .. } => (last, expected, None),
            ParseError::UnrecognizedEof { expected, .. } => (tokens.len(), expected, None),
            ParseError::User { error } => {
                let holds = |it: &Token| (it.span.start..it.span.end).contains(&error.span.start);
                (tokens.iter().position(holds).unwrap_or(last), Vec::new(), Some(error))
            }
            _ => (last, Vec::new(), None),
        };
        Refusal { index, expected, bad_literal }
    })
}

/// A chunk with a syntax error may be a sound statement, and then a `;` or a word that starts
/// none. This gives that statement, and how many tokens it has.
pub(super) fn parse_sound_start<'a>(
    chunk: &Chunk,
    sources: &'a Sources,
    arena: &'a Bump,
) -> Option<(Block<'a>, usize)> {
    let mut depth = 0_usize;
    let ends_statement = |pair: &[Token]| {
        depth = pair[0].kind.depth_after(depth);
        depth == 0
            && matches!(pair[0].kind, Tok::Semicolon | Tok::CloseBrace)
            && matches!(pair[1].kind, Tok::Name | Tok::Semicolon | Tok::Invalid)
    };
    let tokens = &chunk.tokens[..=chunk.tokens.windows(2).position(ends_statement)?];
    Some((parse(tokens, sources, arena).ok()?, tokens.len()))
}

/// The names that a statement with a syntax error probably meant to define, and for each
/// whether it is only a part of such names.
pub(crate) fn declared_names<'a>(tokens: &[Token], sources: &'a Sources) -> Vec<(&'a str, bool)> {
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let declared =
        (0..tokens.len()).filter(|&index| tokens[index].kind == Tok::Name).filter(|&index| {
            match index.checked_sub(1).and_then(kind) {
                // A `defset` names its list after the type.
                Some(Tok::Greater) => kind(index + 1) == Some(Tok::Equals),
                // The keyword itself may be misspelled.
                Some(Tok::Name) => index == 1,
                before => before.is_some_and(Tok::declares_name),
            }
        });
    let text = |span: Span| sources.file_at(span.start).slice(span);
    let is_part =
        |index: usize| kind(index - 1) == Some(Tok::Defm) || kind(index + 1) == Some(Tok::Paste);
    declared.map(|index| (text(tokens[index].span), is_part(index))).collect()
}

pub(crate) struct BadLiteral {
    message: &'static str,
    hint: &'static str,
    span: Span,
}

/// A list that the grammar is still adding to. As a reference, it keeps the parser's symbols
/// small and free of destructors.
pub(super) type Items<'a, T> = &'a mut bumpalo::collections::Vec<'a, T>;

#[inline]
pub(super) fn plus<'a, T>(items: Items<'a, T>, item: T) -> Items<'a, T> {
    items.push(item);
    items
}

/// What the grammar's actions build the tree with.
pub(crate) struct Builder<'a> {
    sources: &'a Sources,
    arena: &'a Bump,
    /// The file of the last token, which is nearly always that of the next.
    file: Cell<&'a SourceFile>,
}

impl<'a> Builder<'a> {
    fn new(sources: &'a Sources, arena: &'a Bump, first: &Token) -> Self {
        Builder { sources, arena, file: Cell::new(sources.file_at(first.span.start)) }
    }

    fn statements<'t>(
        &self,
        tokens: impl Iterator<Item = &'t Token>,
    ) -> Result<Block<'a>, ParseError<u32, Tok, BadLiteral>> {
        let tokens = tokens.map(|token| (token.span.start, token.kind, token.span.end));
        grammar::StatementsParser::new().parse(self, tokens)
    }

    #[inline]
    pub(super) fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    #[inline]
    pub(super) fn one<T>(&self, item: T) -> Items<'a, T> {
        plus(self.arena.alloc(bumpalo::collections::Vec::with_capacity_in(4, self.arena)), item)
    }

    pub(super) fn statement(&self, span: Span, kind: StatementKind<'a>) -> &'a Statement<'a> {
        self.alloc(Statement { span, kind })
    }

    #[inline]
    pub(super) fn expr(&self, start: u32, end: u32, kind: ExprKind<'a>) -> &'a Expr<'a> {
        self.alloc(Expr { span: Span::new(start, end), kind })
    }

    #[inline]
    pub(super) fn text(&self, span: Span) -> &'a str {
        if !self.file.get().contains(span.start) {
            self.file.set(self.sources.file_at(span.start));
        }
        self.file.get().slice(span)
    }

    pub(super) fn code(&self, span: Span) -> &'a str {
        self.text(Span::new(span.start + 2, span.end - 2))
    }

    pub(super) fn int(&self, span: Span) -> Result<i64, BadLiteral> {
        let text = self.text(span);
        let number = match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
            None if text.starts_with('-') => text.parse(),
            None => text.parse().map(u64::cast_signed),
        };
        let (message, hint) = ("this number is out of range", "an integer has 64 bits");
        number.map_err(|_| BadLiteral { message, hint, span })
    }

    /// Adjacent string literals, joined.
    pub(super) fn strings(&self, first: Span, more: &[Span]) -> Result<&'a str, BadLiteral> {
        let quoted = self.text(first);
        if more.is_empty() && memchr::memchr(b'\\', quoted.as_bytes()).is_none() {
            return Ok(&quoted[1..quoted.len() - 1]);
        }
        let parts = std::iter::once(&first).chain(more).map(|&span| {
            unescape(self.text(span)).map_err(|at| BadLiteral {
                message: "invalid escape in a string",
                hint: r#"the escapes are \\ \' \" \t and \n"#,
                span: Span::new(span.start + at as u32, span.start + at as u32 + 1),
            })
        });
        Ok(self.arena.alloc_str(&parts.collect::<Result<String, _>>()?))
    }

    /// The error for `tokens[index]`, or for the end of the tokens.
    fn unexpected(&self, tokens: &[Token], index: usize, expected: &[String]) -> Diagnostic {
        let expected: Vec<_> = expected.iter().map(|quoted| quoted.trim_matches('"')).collect();
        let wanted = describe(&expected);
        let before = index.checked_sub(1).map(|index| tokens[index]);
        let after_last =
            before.map(|token| self.sources.locate(Span::new(token.span.end, token.span.end)));
        let Some(token) = tokens.get(index) else {
            let error = Diagnostic::error(format!("expected {wanted}, but the input ends"));
            let error = after_last.into_iter().fold(error, Diagnostic::at);
            return match open_braces(tokens).pop().map(|index| tokens[index].span) {
                Some(brace) => {
                    error.with_step("this `{` is still open", self.sources.locate(brace))
                }
                None => error,
            };
        };
        let text = self.text(token.span);
        let found = match token.kind {
            Tok::String | Tok::MoreString => "a string".to_owned(),
            Tok::Code => "a code block".to_owned(),
            _ => format!("`{text}`"),
        };
        let mut place = self.sources.locate(token.span);
        // A forgotten `;` belongs to the line before the token that reveals it.
        if let Some(end) = after_last
            && expected.contains(&";")
            && (end.line() != place.line() || end.path() != place.path())
        {
            place = end;
        }
        let hint = self.misused_let(tokens, index, &expected).map(Hint::from).or_else(|| {
            match (before.map(|token| token.kind), token.kind) {
                (Some(Tok::CloseBrace), Tok::Semicolon) => Some("no `;` follows a body".into()),
                (_, Tok::Name) => did_you_mean(text, expected.iter().copied()),
                (_, kind) if kind.starts_statement() && expected.contains(&"let") => Some(
                    format!("`{text}` cannot stand inside a record's body; is a `}}` missing?")
                        .into(),
                ),
                _ if expected.contains(&"name") && text.starts_with(char::is_alphabetic) => {
                    Some(format!("`{text}` is a reserved word").into())
                }
                _ => None,
            }
        });
        Diagnostic::error(format!("expected {wanted}, found {found}")).at(place).with_hints(hint)
    }

    /// A hint if the error at `tokens[index]` is in an assignment as other languages write it.
    fn misused_let(&self, tokens: &[Token], index: usize, expected: &[&str]) -> Option<String> {
        use Tok::*;
        let near = |offset: isize| tokens.get(index.checked_add_signed(offset)?);
        let kind = |offset| near(offset).map(|token| token.kind);
        let text = |offset| near(offset).map(|token| self.text(token.span));
        match (kind(-2), kind(-1), kind(0)?, kind(1)) {
            (_, _, Name, Some(Equals)) if expected.contains(&"def") => Some(format!(
                "write `defvar {0} = ...;` for a variable, or `let {0} = ... in` to set a field",
                text(0)?
            )),
            // In a body, the name was taken for the class of a new field.
            (
                Some(OpenBrace | Semicolon),
                Some(Name),
                Equals | Colon | OpenBrace | String | Code | OpenParen | OpenBracket | Int,
                _,
            ) if expected == ["name"] => {
                Some(format!("to set a field, write `let {} = ...;`", text(-1)?))
            }
            (
                _,
                Some(Let),
                Bit | Bits | CodeType | Dag | IntType | List | StringType,
                Some(Name | Less),
            ) => Some(
                "`let` sets a field that exists, and takes no type; a new field takes no `let`"
                    .into(),
            ),
            (Some(Let), Some(Name), Colon | String | Code | OpenParen | OpenBracket | Int, _) => {
                Some(format!("write `let {} = ...`", text(-1)?))
            }
            _ => None,
        }
    }
}

/// The indices of the braces that the tokens leave open, the outermost first.
pub(super) fn open_braces(tokens: &[Token]) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Tok::OpenBrace => open.push(index),
            Tok::CloseBrace => drop(open.pop()),
            _ => {}
        }
    }
    open
}

/// [`describe`], for terminals as the parser gives them.
pub(super) fn describe_quoted(expected: &[String]) -> String {
    describe(&Vec::from_iter(expected.iter().map(|quoted| quoted.trim_matches('"'))))
}

/// Sums up the terminals that could come next.
fn describe(expected: &[&str]) -> String {
    let has = |terminal| expected.contains(&terminal);
    let mut names = Vec::new();
    let mut is_listed: fn(&str) -> bool = |_| true;
    if has("def") {
        names.push("a statement".to_owned());
        is_listed = |terminal| matches!(terminal, "}" | "{" | "else");
    } else if has("let") || has("bits") {
        names.push(if has("let") { "a field, `let`" } else { "a type" }.to_owned());
        is_listed = |terminal| terminal == "}";
    } else if has("#") {
        // Any value could go on with a suffix, but that is rarely what is missing.
        is_listed =
            |terminal| matches!(terminal, ";" | "," | ":" | ")" | "]" | "}" | ">" | "in" | "then");
    } else if has("operator") {
        names.push("a value".to_owned());
        is_listed = |terminal| matches!(terminal, ")" | "]" | "}" | ">");
    }
    names.extend(expected.iter().filter(|terminal| is_listed(terminal)).map(|&terminal| {
        match terminal {
            "name" => "a name".to_owned(),
            "integer" => "an integer".to_owned(),
            _ => format!("`{terminal}`"),
        }
    }));
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => "the end of the statement".to_owned(),
    }
}
