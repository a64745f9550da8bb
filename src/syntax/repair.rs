//! Mending a statement that is half typed, so that an editor can still tell what its names mean.
//!
//! The parser is the guide. Before a token that it refuses, whatever is open is closed until it
//! takes the token. If it never does, the token is dropped.

use bumpalo::Bump;

use super::ast::Block;
use super::parser::{Refusal, parse};
use super::token::{Tok, Token};
use crate::source::{Sources, Span};

/// The parses that one statement may take, and their tokens.
const MOST_TRIALS: usize = 400;
const MOST_TOKENS: usize = 2_000_000;
const MOST_FILLERS: usize = 32;

/// What to insert, of all that the parser expects: first what closes, last what opens.
#[rustfmt::skip]
const FILLERS: [(&str, Tok); 15] = [
    (")", Tok::CloseParen), ("]", Tok::CloseBracket), (">", Tok::Greater), (";", Tok::Semicolon),
    ("in", Tok::In), ("then", Tok::Then), ("}", Tok::CloseBrace), ("=", Tok::Equals),
    ("name", Tok::Name), ("$name", Tok::DagName), (",", Tok::Comma), (":", Tok::Colon),
    ("(", Tok::OpenParen), ("{", Tok::OpenBrace), ("<", Tok::Less),
];

/// A top-level statement that a batch run leaves out.
pub(crate) struct Salvaged<'a> {
    pub statement: Block<'a>,
    pub is_mended: bool,
}

/// The statements that the tokens most likely mean. A name that is missing is empty.
pub(super) fn salvage<'a>(
    tokens: &[Token],
    sources: &'a Sources,
    arena: &'a Bump,
) -> Vec<Salvaged<'a>> {
    let mut mender = Mender { sources, scratch: Bump::new(), trials: 0, tokens_tried: 0 };
    let mut mended = tokens.to_vec();
    for token in mended.iter_mut().filter(|token| token.kind == Tok::Invalid) {
        *token = empty_name(token.span.start);
    }
    let parsed = mender.mend(&mut mended).and_then(|()| parse(&mended, sources, arena).ok());
    let statements = parsed.unwrap_or_default();

    let (mut written, mut mended) = (tokens, &mended[..]);
    let salvaged = |(index, statement): (usize, Block<'a>)| {
        let next = statements.get(index + 1).map(|next| next.span.start);
        let (before, after) = (take_until(&mut written, next), take_until(&mut mended, next));
        let kind = |token: &Token| token.kind;
        Salvaged { statement, is_mended: !before.iter().map(kind).eq(after.iter().map(kind)) }
    };
    statements.chunks(1).enumerate().map(salvaged).collect()
}

fn take_until<'t>(tokens: &mut &'t [Token], start: Option<u32>) -> &'t [Token] {
    let count = tokens.iter().position(|token| Some(token.span.start) == start);
    tokens.split_off(..count.unwrap_or(tokens.len())).unwrap_or_default()
}

fn empty_name(at: u32) -> Token {
    Token { kind: Tok::Name, span: Span::new(at, at) }
}

struct Mender<'a> {
    sources: &'a Sources,
    scratch: Bump,
    trials: usize,
    tokens_tried: usize,
}

impl Mender<'_> {
    /// Gives `None` if it takes too long.
    fn mend(&mut self, tokens: &mut Vec<Token>) -> Option<()> {
        let mut refusal = self.refusal(tokens);
        while let Some(Refusal { index, expected, .. }) = refusal {
            if self.trials > MOST_TRIALS || self.tokens_tried > MOST_TOKENS {
                return None;
            }
            // No number can be inserted, as its digits would be read, so `bits<` becomes `int`.
            if let [.., keyword, Token { kind: Tok::Less, .. }] = &mut tokens[..index]
                && keyword.kind == Tok::Bits
            {
                keyword.kind = Tok::IntType;
                tokens.remove(index - 1);
                refusal = self.refusal(tokens);
                continue;
            }
            let mut filled = tokens.clone();
            refusal = match self.fill(&mut filled, index, expected) {
                Some(next) => {
                    *tokens = filled;
                    next
                }
                None => {
                    tokens.remove(index.min(tokens.len() - 1));
                    self.refusal(tokens)
                }
            };
        }
        Some(())
    }

    fn refusal(&mut self, tokens: &[Token]) -> Option<Refusal> {
        self.scratch.reset();
        let refusal = parse(tokens, self.sources, &self.scratch).err();
        self.trials += 1;
        self.tokens_tried += refusal.as_ref().map_or(tokens.len(), |it| it.index);
        refusal
    }

    /// Inserts tokens until the one at `first` is taken, and gives the next refusal.
    fn fill(
        &mut self,
        tokens: &mut Vec<Token>,
        first: usize,
        mut expected: Vec<String>,
    ) -> Option<Option<Refusal>> {
        // The grammar's actions read a token's first byte, so a filler borrows a real one's place.
        let span = tokens[..first].iter().map(|token| token.span).rfind(|it| it.start < it.end)?;
        for index in first..first + MOST_FILLERS {
            let filler = match filler(&expected, &tokens[index..])? {
                Tok::Name => empty_name(span.end),
                kind => Token { kind, span },
            };
            tokens.insert(index, filler);
            match self.refusal(tokens) {
                Some(refusal) if refusal.index <= index + 1 => expected = refusal.expected,
                next => return Some(next),
            }
        }
        None
    }
}

fn filler(expected: &[String], rest: &[Token]) -> Option<Tok> {
    let expects = |terminal: &str| expected.iter().any(|it| it.trim_matches('"') == terminal);
    let mut kinds = rest.iter().map(|token| token.kind);
    match kinds.next() {
        // Where the statement may end, a word is more likely the start of the next one.
        Some(Tok::Name | Tok::String | Tok::Bang | Tok::OpenParen)
            if expects(",") && !expects(";") =>
        {
            Some(Tok::Comma)
        }
        // A record's head is over, and this `let` has no `in`, so it starts the body.
        Some(Tok::Let)
            if expects("{")
                && expects(";")
                && (expects(":") || expects(","))
                && kinds.find(|kind| matches!(kind, Tok::In | Tok::Semicolon)) != Some(Tok::In) =>
        {
            Some(Tok::OpenBrace)
        }
        _ => FILLERS.iter().find(|(terminal, _)| expects(terminal)).map(|&(_, kind)| kind),
    }
}
