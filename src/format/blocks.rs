//! Keeps lines in line with their `[{ }]` blocks. A block's text is part of a value and cannot
//! move, so the lines that it hangs from must stay too.

use std::iter::successors;

use super::groups::{Groups, Kind, Step};
use super::page::{DEEPEST, Page};
use crate::syntax::Tok;

/// The least by which a block's text stands further in than its `}]`.
const LEAST_STEP: u32 = 2;

/// A code block of several lines.
pub(super) struct Block {
    token: usize,
    /// The line that opens it, and then those that start the constructs around it.
    lines: Vec<usize>,
    /// How many of those lie in its own statement.
    own_count: usize,
    /// The first line of the record or loop that holds that statement.
    holder: Option<usize>,
    /// The column of its `}]`, if that starts a line.
    end: Option<u32>,
    /// The indentation of its first line of text after the one that opens it.
    margin: Option<u32>,
    /// Whether it ends a statement that starts on the line that opens it.
    is_whole_statement: bool,
}

pub(super) fn find(page: &Page, readings: &[Groups]) -> Vec<Block> {
    let is_block = |step: &&Step| {
        let piece = page.pieces[step.token];
        piece.kind == Tok::Code && piece.last_line_end.is_some()
    };
    let of_reading = |groups: &Groups| {
        Vec::from_iter(groups.steps.iter().filter(is_block).map(|it| Block::new(page, groups, it)))
    };
    readings.iter().flat_map(of_reading).collect()
}

/// Pins the lines that are in line with a block, and takes a statement back to its `}];`.
pub(super) fn pin(page: &mut Page, blocks: &[Block]) {
    for block in blocks {
        let Some(end) = block.end else { continue };
        if let Some(owner) = block.own_lines().position(|line| page.written[line] == end) {
            keep(page, &block.lines[owner..]);
        } else if block.draws_statement(|holder| page.written[holder]) {
            page.pins[block.lines[0]] = Some(end);
            keep(page, &block.lines);
        }
    }
}

/// Pins the other lines that open a block, if the layout has taken them further from it. Tells
/// whether there were any.
pub(super) fn pin_strays(page: &mut Page, blocks: &[Block]) -> bool {
    let mut has_pinned = false;
    for block in blocks {
        let line = page.pieces[block.token].line as usize;
        // The layout may have taken a misplaced record out of its statement's way.
        if page.pins[line].is_none() && block.draws_statement(|holder| page.indentation(holder)) {
            page.pins[line] = block.end;
            has_pinned = true;
        }
        let in_text = || block.margin.map(|margin| margin.saturating_sub(LEAST_STEP));
        let Some(goal) = block.end.or_else(in_text) else { continue };
        let is_in_line = block.own_lines().any(|line| page.indentation(line) == goal);
        let has_strayed = page.indentation(line).abs_diff(goal) > page.written[line].abs_diff(goal);
        if has_strayed && !is_in_line && page.pins[line].is_none() {
            keep(page, &block.lines);
            has_pinned = true;
        }
    }
    has_pinned
}

fn keep(page: &mut Page, lines: &[usize]) {
    for &line in lines {
        page.pins[line].get_or_insert(page.written[line]);
    }
}

impl Block {
    fn new(page: &Page, groups: &Groups, step: &Step) -> Self {
        let line = |token: usize| page.pieces[token].line as usize;
        let around = successors(Some(&groups.all[step.group]), |it| Some(&groups.all[it.parent]));
        let around = around.take_while(|group| group.kind != Kind::File).take(DEEPEST as usize);
        let mut lines = vec![line(step.token)];
        lines.extend(around.clone().map(|group| line(group.opener)));
        lines.dedup();
        let statements = around.filter(|group| matches!(group.kind, Kind::Statement(_)));
        let mut starts = statements.map(|statement| line(statement.opener));
        let (first_line, holder) = (starts.next().unwrap_or(0), starts.next());
        let own_count = lines.partition_point(|&line| line >= first_line);
        let (end, margin) = page.block_margins(step.token);
        let is_whole_statement =
            page.kind(step.token + 1) == Some(Tok::Semicolon) && own_count == 1;
        Block { token: step.token, lines, own_count, holder, end, margin, is_whole_statement }
    }

    /// Whether its statement belongs in the column of its `}];`, given the `indentation` of a line.
    fn draws_statement(&self, indentation: impl Fn(usize) -> u32) -> bool {
        let (Some(end), Some(margin), Some(holder)) = (self.end, self.margin, self.holder) else {
            return false;
        };
        self.is_whole_statement && margin >= end + LEAST_STEP && indentation(holder) < end
    }

    fn own_lines(&self) -> impl Iterator<Item = usize> {
        self.lines[..self.own_count].iter().copied()
    }
}
