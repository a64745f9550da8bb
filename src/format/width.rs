//! How far a file indents.

use std::cmp::Reverse;

use super::page::{Page, TAB_WIDTH};
use crate::syntax::Tok;

/// One level of indentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Indent {
    Spaces(u32),
    Tab,
}

impl Indent {
    pub const WIDEST: u32 = 8;
    /// As in MLIR.
    const USUAL: Self = Indent::Spaces(2);

    pub fn spaces(count: impl TryInto<u32>) -> Option<Self> {
        count.try_into().ok().filter(|count| (1..=Self::WIDEST).contains(count)).map(Indent::Spaces)
    }

    pub(super) fn columns(self) -> u32 {
        match self {
            Indent::Spaces(count) => count,
            Indent::Tab => TAB_WIDTH,
        }
    }

    /// That of most bodies, given the `indentation` of each line. Lists decide a tie, or a file
    /// without bodies.
    pub(super) fn of(page: &Page, indentation: impl Fn(usize) -> u32) -> Self {
        // One stray space is a slip, not a style.
        let candidates = (2..=Self::WIDEST).map(Indent::Spaces).chain([Indent::Tab]);
        let mut votes = Vec::from_iter(candidates.map(|indent| (indent, [0, 0])));
        for opener in (0..page.pieces.len()).filter(|&it| page.pieces[it].kind.is_opener()) {
            let Some((first, closer)) = first_and_closer(page, opener) else { continue };
            let column = |token: usize| indentation(page.pieces[token].line as usize);
            let step = match column(first).saturating_sub(column(closer)) {
                TAB_WIDTH if page.blanks_before(first).ends_with('\t') => Indent::Tab,
                count => Indent::Spaces(count),
            };
            if let Some((_, counts)) = votes.iter_mut().find(|(indent, _)| *indent == step) {
                counts[usize::from(!page.file.is_body(opener))] += 1;
            }
        }
        votes.into_iter().min_by_key(|&(_, counts)| Reverse(counts)).map_or(Self::USUAL, |it| it.0)
    }
}

/// Those of a bracket whose content has lines of its own.
fn first_and_closer(page: &Page, opener: usize) -> Option<(usize, usize)> {
    let closer = page.file.partner(opener).filter(|&closer| page.starts_line(closer))?;
    let line = page.pieces[opener].line as usize;
    let operator = usize::from(page.kind(opener) == Some(Tok::OpenParen));
    if page.code_of(line).end > opener + 1 + operator {
        return None;
    }
    let first = (page.lines[line].end..closer).find(|&it| !page.pieces[it].kind.is_trivia())?;
    (page.starts_line(first) && !page.pieces[first].is_verbatim).then_some((first, closer))
}
