//! All tokens of a file, with the comments and directives that the parser never sees.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use logos::Logos;

use crate::diagnostic::Diagnostic;
use crate::source::{DiskFiles, Location, Sources, Span, Texts};
use crate::syntax::directive::{directive_at, rest_of_directive};
use crate::syntax::stray;
use crate::syntax::token::{Tok, Token, block_comment_length, line_length};

/// A file's text and tokens. Spans are offsets into [`Self::text`].
pub(crate) struct Lexed {
    pub(super) sources: Sources,
    text: Arc<String>,
    pub(super) tokens: Vec<Token>,
}

impl Lexed {
    /// For a caller that needs neither the tree nor the errors. `path` only labels places.
    pub fn new(path: &Path, bytes: impl Into<Vec<u8>>) -> Self {
        Self::reporting(path, bytes.into(), &mut Vec::new())
    }

    pub(super) fn reporting(path: &Path, bytes: Vec<u8>, errors: &mut Vec<Diagnostic>) -> Self {
        let text = Texts::default().add(path, bytes).or_else(|| {
            errors.push(Diagnostic::error(format!("`{}` is over 4 GiB", path.display())));
            Texts::default().add(path, Vec::new())
        });
        let mut sources = Sources::default();
        let (file, _) =
            sources.add(path.to_owned(), text.expect("an empty text fits"), &DiskFiles, None);
        Lexed { tokens: all_tokens(&sources, errors), text: file.text.clone(), sources }
    }

    /// Decoded, with `\n` as its line ends.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    #[inline]
    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn locate(&self, span: Span) -> Location {
        self.sources.locate(span)
    }

    /// All but white space, with comments, directives, includes and text that does not lex.
    #[inline]
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }
}

fn all_tokens(sources: &Sources, errors: &mut Vec<Diagnostic>) -> Vec<Token> {
    let text = sources.file_at(0).text.as_str();
    let locate = |range| sources.locate(token(Tok::Invalid, range).span);
    let mut tokens = Vec::with_capacity(text.len() / 8);
    let mut lexer = Tok::lexer(text);
    // Later errors on a line mostly follow from the first.
    let (mut end, mut quiet_until) = (0, 0);
    while let Some(next) = lexer.next() {
        let range = lexer.span();
        if range.start - end >= "//".len() {
            push_comments(text, end..range.start, &mut tokens);
        }
        let starts_line = || end == 0 || text[end..range.start].contains('\n');
        match next {
            Ok(Tok::Paste) if starts_line() && directive_at(&text[range.start..]).is_some() => {
                let (directive, length) = directive_at(&text[range.start..]).expect("checked");
                let word = range.start..range.start + length;
                tokens.push(token(Tok::Directive, word.clone()));
                let mut taken = word.end;
                match rest_of_directive(text, directive, word) {
                    Ok(("", _)) => {}
                    Ok((name, _)) => {
                        let start = text.len() - text[taken..].trim_start().len();
                        taken = start + name.len();
                        tokens.push(token(Tok::Macro, start..taken));
                    }
                    Err((message, place)) => {
                        errors.push(Diagnostic::error(message).at(locate(place)));
                        let rest = taken..taken + line_length(&text[taken..]);
                        taken = rest.end;
                        tokens.extend((!rest.is_empty()).then(|| token(Tok::Invalid, rest)));
                    }
                }
                lexer.bump(taken - range.end);
            }
            Ok(kind) => tokens.push(token(kind, range)),
            Err(error) => {
                if range.start >= quiet_until {
                    quiet_until = range.start + line_length(&text[range.start..]);
                    errors.push(
                        stray::describe(error, &text[range.start..]).at(locate(range.clone())),
                    );
                }
                tokens.push(token(Tok::Invalid, range));
            }
        }
        end = lexer.span().end;
    }
    push_comments(text, end..text.len(), &mut tokens);
    check_includes(&tokens, sources, errors);
    tokens
}

fn token(kind: Tok, range: Range<usize>) -> Token {
    Token { kind, span: Span::new(range.start as u32, range.end as u32) }
}

/// The lexer skips only white space and comments.
fn push_comments(text: &str, mut skipped: Range<usize>, tokens: &mut Vec<Token>) {
    while let Some(blanks) = text[skipped.clone()].bytes().position(|byte| byte == b'/') {
        let start = skipped.start + blanks;
        let rest = &text[start..skipped.end];
        let length = match rest.strip_prefix("/*") {
            Some(inside) => block_comment_length(inside).map_or(rest.len(), |length| 2 + length),
            None => line_length(rest),
        };
        skipped.start = start + length;
        tokens.push(token(Tok::Comment, start..skipped.start));
    }
}

fn check_includes(tokens: &[Token], sources: &Sources, errors: &mut Vec<Diagnostic>) {
    for (index, keyword) in tokens.iter().enumerate().filter(|it| it.1.kind == Tok::Include) {
        let next = tokens[index + 1..].iter().find(|token| token.kind != Tok::Comment);
        if !next.is_some_and(|token| matches!(token.kind, Tok::String | Tok::Invalid)) {
            let error = Diagnostic::error("expected a file name in quotes after `include`");
            errors.push(error.at(sources.locate(keyword.span)));
        }
    }
}
