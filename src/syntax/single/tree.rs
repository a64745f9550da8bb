//! The statements of a file's readings, and what can be saved of the broken ones.

use bumpalo::Bump;

use super::readings::Reading;
use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::syntax::ast::{Block, Statement};
use crate::syntax::parser;
use crate::syntax::token::{Tok, Token, statements_in};

pub(super) fn parse<'a>(
    tokens: &[Token],
    readings: &[Reading],
    sources: &'a Sources,
    arena: &'a Bump,
) -> (Block<'a>, Vec<Diagnostic>) {
    let parse = |tokens: &[Token]| parser::parse(tokens, sources, arena);
    let (mut statements, mut errors) = (Vec::<&Statement>::new(), Vec::new());
    for reading in readings {
        let code = for_grammar(tokens, reading);
        if let Ok(all) = parse(&code) {
            statements.extend(all);
            continue;
        }
        for chunk in statements_in(&code) {
            match parse(chunk) {
                Ok(parsed) => statements.extend(parsed),
                Err(refusal) => {
                    // The lexer has reported what is invalid.
                    if chunk.iter().all(|token| token.kind != Tok::Invalid) {
                        errors.push(refusal.error(chunk, sources));
                    }
                    let records = chunk.chunk_by(|_, next| !names_record(next.kind));
                    let saved = records.filter_map(|record| save(record, |it| parse(it).ok()));
                    statements.extend(saved.flatten());
                }
            }
        }
    }
    statements.sort_by_key(|statement| statement.span.start);
    statements.dedup_by_key(|statement| statement.span.start);
    (arena.alloc_slice_copy(&statements), errors)
}

fn names_record(kind: Tok) -> bool {
    matches!(kind, Tok::Class | Tok::Def | Tok::Defm | Tok::Multiclass)
}

/// The statement that `tokens` start with, or else its head, or else its name.
fn save<'a>(tokens: &[Token], parse: impl Fn(&[Token]) -> Option<Block<'a>>) -> Option<Block<'a>> {
    tokens.first().filter(|first| names_record(first.kind))?;
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth = token.kind.depth_after(depth);
        depth == 0 && matches!(token.kind, Tok::Semicolon | Tok::CloseBrace)
    });
    let cut_at = |length: usize| {
        let kept = tokens.get(..length)?;
        let end = kept.last()?.span.end;
        parse(&[kept, &[Token { kind: Tok::Semicolon, span: Span::new(end, end) }]].concat())
    };
    last.and_then(|last| parse(&tokens[..=last]))
        .or_else(|| cut_at(tokens.iter().position(|token| token.kind == Tok::OpenBrace)?))
        .or_else(|| cut_at(2))
}

/// The tokens as the token stream would give them, were every included file empty.
fn for_grammar(tokens: &[Token], reading: &[u32]) -> Vec<Token> {
    use Tok::*;
    let mut code = Vec::<Token>::with_capacity(reading.len());
    let all = reading.iter().map(|&index| tokens[index as usize]);
    let mut all = all.filter(|token| !token.kind.is_trivia()).peekable();
    while let Some(mut token) = all.next() {
        match (code.last().map(|last| last.kind), token.kind) {
            (previous, Include) => {
                let name = all.next_if(|next| next.kind == String).unwrap_or(token);
                // Here the file must hold a statement.
                if matches!(previous, Some(In | Then | Else)) {
                    code.push(Token { kind: OpenBrace, ..token });
                    code.push(Token { kind: CloseBrace, ..name });
                } else if matches!(previous, Some(OpenBracket | Less | Comma | Equals))
                    && all.peek().is_some_and(|next| {
                        matches!(next.kind, Comma | CloseBracket | CloseParen | Greater | Semicolon)
                    })
                {
                    // And here a value.
                    code.push(Token { kind: Question, ..name });
                }
                continue;
            }
            (Some(String | MoreString), String) => token.kind = MoreString,
            (Some(Paste), Colon | Semicolon | OpenBrace) => {
                code.last_mut().into_iter().for_each(|paste| paste.kind = TrailingPaste);
            }
            _ => {}
        }
        code.push(token);
    }
    code
}
