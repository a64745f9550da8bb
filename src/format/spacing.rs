//! The gap between two tokens of a line.

use super::groups::{Groups, Kind, ends_value, opens_operands};
use super::page::Page;
use crate::syntax::Tok;

/// For each token, the spaces before it outside a table.
pub(super) fn wanted(page: &Page, readings: &[Groups]) -> Vec<u32> {
    let mut wanted = Vec::from_iter((0..page.pieces.len()).map(|index| beside_trivia(page, index)));
    for groups in readings {
        for pair in groups.steps.windows(2) {
            let (before, step) = (&pair[0], &pair[1]);
            if before.token + 1 == step.token && !page.starts_line(step.token) {
                let kinds = [before, step].map(|step| {
                    let group = &groups.all[step.group];
                    if group.kind == Kind::Element {
                        groups.all[group.parent].kind
                    } else {
                        group.kind
                    }
                });
                wanted[step.token] = is_spaced(page, step.token, kinds).into();
            }
        }
    }
    wanted
}

/// Sets the gaps that are not held, and tells whether any changed.
pub(super) fn apply(held: &[bool], wanted: &[u32], page: &mut Page) -> bool {
    let mut has_changed = false;
    for (index, piece) in page.pieces.iter_mut().enumerate() {
        if piece.gap != wanted[index] && !held[index] && !piece.is_verbatim {
            (piece.gap, has_changed) = (wanted[index], true);
        }
    }
    has_changed
}

fn beside_trivia(page: &Page, index: usize) -> u32 {
    let piece = page.pieces[index];
    match () {
        _ if page.starts_line(index) => 0,
        // `comments` sees to these.
        _ if page.is_trailing_comment(index) => piece.gap,
        _ if page.pieces[index - 1].kind == Tok::Comma => 1,
        _ => piece.gap.min(1),
    }
}

/// `around` are the kinds of the groups that hold the token before and this one.
fn is_spaced(page: &Page, index: usize, around: [Kind; 2]) -> bool {
    use Tok::*;
    let (left, right) = (page.pieces[index - 1].kind, page.pieces[index].kind);
    let has_gap = |index: usize| {
        page.pieces.get(index).is_some_and(|it| it.gap > 0) && !page.is_trailing_comment(index)
    };
    // An operator that may go without spaces has them on both sides or on neither.
    let is_loose = |operator: usize| has_gap(operator) || has_gap(operator + 1);
    let is_body = |index: usize| page.file.is_body(index);
    let is_in_value = |kind: Kind| !matches!(kind, Kind::Statement(_));
    // Without its space, `[ {` would open a code block.
    let guards_bits =
        |bracket: usize| page.kind(bracket + 1) == Some(OpenBrace) && has_gap(bracket + 1);
    match (left, right) {
        (_, Comma | Semicolon) => false,
        (OpenBrace, CloseBrace) => has_gap(index),
        _ if is_body(index) || is_body(index - 1) => true,
        (OpenBracket, OpenBrace) => true,
        (_, CloseBracket) => page.file.partner(index).is_some_and(guards_bits),
        (OpenBrace, _) => has_gap(index),
        (_, CloseBrace) => page.file.partner(index).is_some_and(|brace| has_gap(brace + 1)),
        (OpenParen | OpenBracket | Less, _) => false,
        _ if right.is_closer() => false,
        (Comma, _) => true,
        (_, Colon) if !is_in_value(around[1]) => true,
        (_, Colon) => around[1] != Kind::Dag && has_gap(index),
        (Colon, _) => right != DagName,
        (_, Paste) if matches!(page.kind(index + 1), Some(Colon | Semicolon | OpenBrace)) => {
            has_gap(index)
        }
        (Paste | Minus | Ellipsis, _) => is_loose(index - 1),
        (_, Paste | Minus | Ellipsis) => is_loose(index),
        // A named argument.
        (Equals, _) if around[0] == Kind::Brackets => is_loose(index - 1),
        (_, Equals) if around[1] == Kind::Brackets => is_loose(index),
        (Dot, _) | (_, Dot | Less) => false,
        (_, OpenParen) => !opens_operands(page, index, left),
        // A slice or bits of the value before, though in a dag it may be meant as an argument.
        (_, OpenBracket | OpenBrace) if ends_value(left) => {
            around[1] == Kind::Dag && has_gap(index)
        }
        // The end of a range such as `3-0`.
        (_, Int) if ends_value(left) && around[1] != Kind::Dag => has_gap(index),
        _ => true,
    }
}
