//! The place of the cursor in an assembly format, which may be half typed.

use std::ops::Range;

use logos::Logos;

use super::parts::Owner;
use crate::ide::assist::card::Card;
use crate::ide::assist::code::{Code, position_in, word_at};
use crate::ods::format::{Directive, TokenKind};

pub(in crate::ide::assist) struct Format<'a> {
    pub owner: Owner<'a>,
    /// The directive or variable at the cursor, which may be empty.
    pub word: Range<usize>,
    /// The directive in whose parentheses the cursor is. It is empty in a group and outside.
    pub within: &'a str,
    /// Each other variable, with the directive right around it.
    pub variables: Vec<(&'a str, &'a str)>,
    source: &'a str,
}

impl<'a> Format<'a> {
    /// Unless the cursor is in no format, or in one of its literals.
    pub fn at(code: &'a Code, offset: usize) -> Option<Self> {
        let (token, inside) =
            code.literal_at(offset).filter(|&(token, _)| is_format(code, token))?;
        let source = Some(code.source()).filter(|source| source.is_char_boundary(offset))?;
        let mut word = word_at(source, offset, &['-']);
        word.start -= usize::from(source[..word.start].ends_with('$'));

        let (owner, text) = (Owner::of(code, token), &source[inside.clone()]);
        let cursor = word.start.checked_sub(inside.start)?;
        let (mut open, mut within, mut variables) = (Vec::new(), "", Vec::new());
        let (mut directive, mut previous) = ("", TokenKind::End);
        // This keeps the offsets.
        let unescaped = text.replace("\\\"", " \"");
        for (kind, range) in TokenKind::lexer(&unescaped).spanned() {
            let is_quoted = text[range.start..].starts_with(['`', '"']);
            let goes_on = cursor < range.end || kind.is_err();
            match kind {
                _ if is_quoted && range.start < cursor && goes_on => return None,
                Ok(TokenKind::Word) if previous != TokenKind::Less => {
                    directive = &text[range.clone()]
                }
                Ok(TokenKind::LeftParen) => {
                    let is_call = matches!(previous, TokenKind::Word | TokenKind::Greater)
                        && Directive::all(owner.has_parameters).any(|it| it.is_called(directive));
                    open.push(if is_call { directive } else { "" });
                }
                Ok(TokenKind::RightParen) => drop(open.pop()),
                Ok(TokenKind::Variable) if range.start != cursor => {
                    let name = &text[range.start + 1..range.end];
                    variables.push((name, open.last().copied().unwrap_or("")));
                }
                _ => {}
            }
            previous = kind.unwrap_or(TokenKind::End);
            if range.end <= cursor {
                within = open.last().copied().unwrap_or("");
            }
        }
        Some(Format { owner, word, within, variables, source })
    }

    pub fn directives(&self) -> impl Iterator<Item = Directive> {
        Directive::all(self.owner.has_parameters)
    }

    pub(super) fn directive_card(&self) -> Option<(Range<usize>, Card)> {
        let word = &self.source[self.word.clone()];
        let (directive, mut card) =
            (self.directives().find(|it| it.name() == word)?, Card::default());
        card.verbatim(directive.form);
        card.message(directive.meaning);
        Some((self.word.clone(), card))
    }
}

/// Classes pass formats on, and build them from pieces, under names such as `asmFormat`.
fn is_format(code: &Code, literal: usize) -> bool {
    let around = code.around(literal);
    let name = match around.call {
        Some(open) => {
            let elements = code.elements(open);
            let position = position_in(&elements, literal);
            code.key(&elements[position]).or_else(|| {
                let callee = code.mention(open.checked_sub(1)?)?;
                Some(code.analysis.parameters(callee).get(position)?.name())
            })
        }
        None => code.target_of(around.item).map(|name| code.text(name)),
    };
    name.map(str::to_ascii_lowercase)
        .is_some_and(|it| it.ends_with("format") || it.ends_with("fmt"))
}
