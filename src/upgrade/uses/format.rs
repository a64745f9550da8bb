//! Holds an assembly format against a statement, by its literals. That tells which optional groups
//! the statement has, and whether a change of the format touches it.

use crate::diff::Verdict;
use crate::ods::format::{TokenKind, Tokens};
use crate::upgrade::text::Statement;

/// Deeper groups are no format that a person has written.
const MOST_NESTING: usize = 32;

#[derive(Clone)]
pub(super) struct Format<'f>(Vec<Piece<'f>>);

#[derive(Clone)]
struct Piece<'f> {
    kind: TokenKind,
    text: &'f str,
    /// For each optional group or clause around it, the literal that this starts with, if any.
    guards: Vec<Option<&'f str>>,
}

impl<'f> Format<'f> {
    pub fn parse(format: &'f str) -> Option<Self> {
        use TokenKind::*;
        let mut tokens = Tokens::new(format).ok()?;
        let (mut pieces, mut open) = (Vec::<Piece>::new(), Vec::new());
        let guard = |group: &mut [Piece<'f>]| {
            let first = group.first().filter(|it| it.kind == Literal).map(|it| it.text);
            group.iter_mut().for_each(|piece| piece.guards.push(first));
        };
        loop {
            let token = tokens.take();
            let is_list = pieces.last().is_some_and(|it| (it.kind, it.text) == (Word, "oilist"));
            match token.kind {
                End => return Some(Format(pieces)),
                LeftParen if open.len() == MOST_NESTING => return None,
                LeftParen => {
                    pieces.pop_if(|_| is_list);
                    open.push((pieces.len(), is_list));
                }
                RightParen | Pipe => {
                    let (start, is_list) = open.pop()?;
                    if is_list || token.kind == Pipe || tokens.at(Question) || tokens.at(Colon) {
                        guard(&mut pieces[start..]);
                    }
                    open.extend((token.kind == Pipe).then_some((pieces.len(), true)));
                }
                Literal if matches!(token.text, "" | " " | "\\n") => {}
                Word if matches!(token.text, "attr-dict" | "prop-dict" | "qualified" | "enum") => {}
                kind @ (Literal | Variable | Word) => {
                    pieces.push(Piece { kind, text: token.text, guards: Vec::new() });
                }
                _ => {}
            }
        }
    }

    fn find(&self, kind: TokenKind, text: &str) -> Option<&Piece<'f>> {
        self.0.iter().find(|it| (it.kind, it.text) == (kind, text))
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.find(TokenKind::Variable, name).is_some()
    }

    /// Whether the statement has the group of this variable, if that can be told.
    pub fn shows(&self, name: &str, statement: &Statement) -> Option<bool> {
        let piece = self.find(TokenKind::Variable, name)?;
        let is_shown = piece.may_be_in(statement);
        (!is_shown || piece.guards.iter().all(Option::is_some)).then_some(is_shown)
    }

    /// What becomes of the statement when `new` takes the place of this format.
    pub fn verdict_of_change(&self, new: &Format, statement: &Statement) -> Verdict {
        let [was, is] =
            [self, new].map(|it| Vec::from_iter(it.0.iter().filter(|it| it.may_be_in(statement))));
        let is_alone = |piece: &Piece, other: &Format| {
            piece.kind == TokenKind::Literal && other.find(piece.kind, piece.text).is_none()
        };
        let (mut lost, gained) =
            (was.iter().filter(|it| is_alone(it, new)), is.iter().filter(|it| is_alone(it, self)));
        // Punctuation may come from a part's own syntax, and a keyword hardly does.
        let has_lost_keyword =
            lost.any(|it| it.text.starts_with(char::is_alphabetic) && statement.has(it.text));
        let lacks_new_literal = gained
            .clone()
            .any(|it| it.guards.iter().all(Option::is_some) && !statement.has(it.text));
        let shape = |it: &&Piece| {
            (
                it.kind,
                if it.kind == TokenKind::Variable { String::new() } else { it.text.to_owned() },
            )
        };
        if has_lost_keyword || lacks_new_literal && !statement.is_partial {
            Verdict::Breaks
        } else if was.iter().map(shape).eq(is.iter().map(shape))
            || gained.clone().any(|it| statement.has(it.text))
            || statement.text.trim().is_empty() && statement.is_partial
        {
            Verdict::Harmless
        } else {
            Verdict::Unknown
        }
    }
}

impl Piece<'_> {
    fn may_be_in(&self, statement: &Statement) -> bool {
        self.guards.iter().flatten().all(|literal| statement.has(literal))
    }
}
