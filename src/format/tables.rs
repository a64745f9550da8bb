//! Columns that the author has aligned across lines.

use super::page::{Page, Piece};

/// How many lines apart any two cells of a column may be.
const NEAR: usize = 2;
/// The same for cells between like tokens, in lines that start alike.
const FAR: usize = 12;

/// For each token, whether its gap stays because it or a later token of its line is in a column.
///
/// A column starts from a token with more space before it than it wants, which lines up with a
/// like token of another line.
pub(super) fn held(page: &Page, wanted: &[u32]) -> Vec<bool> {
    let is_padded = |&index: &usize| page.pieces[index].gap > wanted[index];
    let mut held = vec![false; page.pieces.len()];
    let mut cells = Vec::from_iter((0..page.pieces.len()).filter(is_padded));
    cells.retain(|&cell| !page.is_trailing_comment(cell));
    while let Some(cell) = cells.pop() {
        let line = page.pieces[cell].line as usize;
        let reach = if is_padded(&cell) { FAR } else { 1 };
        let others = line.saturating_sub(reach)..page.lines.len().min(line + reach + 1);
        for other in others.filter(|&other| other != line) {
            if let Some(other) = in_column(page, cell, other) {
                held[cell] = true;
                cells.extend((!held[other] && !is_padded(&other)).then_some(other));
                held[other] = true;
            }
        }
    }
    for line in &page.lines {
        if let Some(last) = line.clone().rfind(|&index| held[index]) {
            held[line.start..last].fill(true);
        }
    }
    held
}

/// The token of `line` that starts or ends where `cell` does, if it is like it.
fn in_column(page: &Page, cell: usize, line: usize) -> Option<usize> {
    let (code, own) = (page.code_of(line), page.pieces[cell]);
    let pieces = &page.pieces[code.clone()];
    let is_near = line.abs_diff(own.line as usize) <= NEAR;
    let starts_alike = pieces[0].kind == page.pieces[page.line_of(cell).start].kind;
    let is_like = |&other: &usize| {
        let is_same = |back: usize| page.kind(cell - back) == page.kind(other - back);
        other > code.start
            && if is_near {
                is_same(0) || is_same(1)
            } else {
                starts_alike && is_same(0) && is_same(1)
            }
    };
    let find = |edge: fn(&Piece) -> u32| {
        pieces.binary_search_by_key(&edge(&own), edge).ok().map(|position| code.start + position)
    };
    let is_same_kind = |&other: &usize| page.kind(other) == Some(own.kind);
    let flush_right = || find(|piece| piece.column + piece.width).filter(is_same_kind);
    find(|piece| piece.column).filter(is_like).or_else(|| flush_right().filter(is_like))
}
