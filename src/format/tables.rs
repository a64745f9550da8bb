//! Columns that the author has aligned across lines.

use std::ops::RangeInclusive;

use super::page::{Page, Piece};
use crate::syntax::Tok;

/// How many lines apart two cells of a column may be.
const NEAR: usize = 2;
/// The same for cells between like tokens, in lines that start alike.
const FAR: usize = 12;
/// How far a padded cell may miss its column. It is left there.
const SLIP: u32 = 2;

/// For each token, whether its gap stays. A table's row is held up to its last column or padding.
///
/// A column starts where more space than is wanted makes up for a shorter text in one line, so
/// that like tokens line up. It then takes in the other lines that have such a token there.
pub(super) fn held(page: &Page, wanted: &[u32]) -> Vec<bool> {
    let sheet = Sheet { page, wanted };
    let gap = |index: usize| page.pieces[index].gap;
    let starts_column = |&cell: &usize| {
        sheet.is_padded(cell) && sheet.others(cell, 0).any(|other| gap(other) != gap(cell))
    };
    let mut cells = Vec::from_iter((0..page.pieces.len()).filter(starts_column));
    let mut held = vec![false; page.pieces.len()];
    if cells.is_empty() {
        return held;
    }
    cells.iter().for_each(|&cell| held[cell] = true);
    while let Some(cell) = cells.pop() {
        let others = sheet.others(cell, SLIP);
        cells.extend(others.filter(|&other| !std::mem::replace(&mut held[other], true)));
    }
    for line in &page.lines {
        if let Some(cell) = line.clone().rfind(|&index| held[index]) {
            let last = (cell..line.end).rfind(|&index| sheet.is_padded(index) && gap(index) > 1);
            held[line.start..=last.unwrap_or(cell)].fill(true);
        }
    }
    held
}

struct Sheet<'a> {
    page: &'a Page<'a>,
    wanted: &'a [u32],
}

impl Sheet<'_> {
    #[inline]
    fn is_padded(&self, cell: usize) -> bool {
        self.page.pieces[cell].gap > self.wanted[cell] && !self.page.is_trailing_comment(cell)
    }

    /// The like tokens of other lines that start or end where `cell` does.
    fn others(&self, cell: usize, slip: u32) -> impl Iterator<Item = usize> {
        let (pieces, own) = (&self.page.pieces, self.page.pieces[cell]);
        let (line, reach) = (own.line as usize, if self.is_padded(cell) { FAR } else { 1 });
        let lines = line.saturating_sub(reach)..self.page.lines.len().min(line + reach + 1);
        let is_in_column = move |&other: &usize| {
            let Piece { kind, column, width, gap, .. } = pieces[other];
            let is_flush_right = kind == own.kind && column + width == own.column + own.width;
            let has_slipped = own.gap > 1 && gap > 1 && column.abs_diff(own.column) <= slip;
            (column == own.column || is_flush_right || has_slipped) && self.are_alike(cell, other)
        };
        let columns = own.column.saturating_sub(slip)..=own.column + own.width.max(slip);
        let lines = lines.filter(move |&other| other != line);
        lines.flat_map(move |line| self.touching(line, columns.clone())).filter(is_in_column)
    }

    /// The tokens of a line, after its first, that reach into these columns.
    fn touching(&self, line: usize, columns: RangeInclusive<u32>) -> impl Iterator<Item = usize> {
        let code = self.page.code_of(line);
        let pieces = &self.page.pieces[code.start + 1..code.end];
        let before = pieces.partition_point(|piece| piece.column + piece.width < *columns.start());
        let within = pieces[before..].partition_point(|piece| piece.column <= *columns.end());
        (code.start + 1 + before..).take(within)
    }

    fn are_alike(&self, cell: usize, other: usize) -> bool {
        let page = self.page;
        let (own, its) = (page.pieces[cell], page.pieces[other]);
        let is_same = |back: usize| page.kind(cell - back) == page.kind(other - back);
        let first = |index: usize| page.kind(page.line_of(index).start);
        let is_twin = is_same(0) && is_same(1) && first(cell) == first(other);
        // One space is more often a habit, as in `a : $b`, than padding.
        if own.gap == 1 && self.is_padded(cell) {
            return is_twin && its.gap != 1 && own.kind != Tok::DagName;
        }
        is_twin || own.line.abs_diff(its.line) as usize <= NEAR && (is_same(0) || is_same(1))
    }
}
