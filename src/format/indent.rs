//! How far each line is indented.

use super::groups::{Group, Groups, Kind, Step};
use super::page::{DEEPEST, LINE_WIDTH, Page};
use crate::syntax::Tok;

/// Lines always line up with an item that is this far in.
const NEXT: u32 = 4;
/// Lines may pass the line width to line up with an item that is this far in.
const NEAR: u32 = 8;
/// Up to here, they may if they would be too long anyway.
const CLOSE: u32 = 16;
const LONG_LINE: u32 = 100;

/// Gives every token its column. The first reading that has a line decides it.
pub(super) fn place(page: &mut Page, readings: &[Groups], level: u32) {
    let widths = Vec::from_iter((0..page.lines.len()).map(|line| page.width_of(line)));
    let mut is_placed = vec![false; page.lines.len()];
    for groups in readings {
        let contents = contents(page, groups, &widths, level);
        let margins = Vec::with_capacity(groups.all.len());
        let mut walk = Walk { groups, contents, margins, anchor: 0, level };
        walk.margins.push(Margins::default());
        let mut steps = groups.steps.iter().peekable();
        for index in groups.reading.iter().map(|&index| index as usize) {
            let line = page.pieces[index].line as usize;
            if page.starts_line(index) {
                if !std::mem::replace(&mut is_placed[line], true) {
                    let step = steps.peek();
                    let indentation = step.map_or(0, |step| walk.indentation(page, index, step));
                    page.indent(line, page.pins[line].unwrap_or(indentation.min(DEEPEST)));
                }
                if page.pieces[index].kind != Tok::Directive {
                    walk.anchor = page.pieces[index].column;
                }
            }
            if let Some(step) = steps.next_if(|step| step.token == index) {
                walk.pass(page, step);
            }
        }
    }
}

/// What a group holds after the line that opens it.
#[derive(Clone, Default)]
struct Content {
    /// Whether a line starts right in it, or in one of its elements.
    has_lines: bool,
    /// Whether it holds a code block of several lines, or brackets that open at the end of a line.
    has_block: bool,
    /// The room that all its lines need.
    width: u32,
    /// How far the author indented the first line that starts right in it.
    written: Option<u32>,
    /// The pins of those lines.
    pins: Vec<u32>,
}

fn contents(page: &Page, groups: &Groups, widths: &[u32], level: u32) -> Vec<Content> {
    let mut contents = vec![Content::default(); groups.all.len()];
    let mut last_line = None;
    for step in &groups.steps {
        let piece = page.pieces[step.token];
        let content = &mut contents[step.group];
        content.has_block |= piece.last_line_end.is_some();
        if last_line.replace(piece.line) != Some(piece.line) && !piece.kind.is_closer() {
            content.has_lines = true;
            content.width = content.width.max(widths[piece.line as usize]);
            if stands_at_margin(page, step.token) {
                content.written.get_or_insert(page.written[piece.line as usize]);
                content.pins.extend(page.pins[piece.line as usize]);
            }
        }
    }
    for (index, group) in groups.all.iter().enumerate().skip(1).rev() {
        let (before, rest) = contents.split_at_mut(index);
        let (own, parent) = (&rest[0], &mut before[group.parent]);
        let step = if own.has_lines && group.kind != Kind::Element { level } else { 0 };
        parent.width = parent.width.max(own.width + step);
        parent.has_block |= own.has_block || is_left_open(page, group);
        parent.has_lines |= own.has_lines && group.kind == Kind::Element;
    }
    contents
}

/// Whether a line that starts with this token has the indentation of its group's lines.
fn stands_at_margin(page: &Page, token: usize) -> bool {
    let piece = page.pieces[token];
    !(ends_head(piece.kind)
        || piece.kind.is_closer()
        || page.file.is_body(token)
        || piece.kind == Tok::Code && piece.last_line_end.is_some()
        || piece.is_verbatim)
}

fn ends_head(kind: Tok) -> bool {
    matches!(kind, Tok::In | Tok::Then | Tok::Else | Tok::Semicolon)
}

/// Whether the line ends between a bracket and its first item.
fn is_left_open(page: &Page, group: &Group) -> bool {
    let line = |index: usize| page.pieces[index].line;
    group.kind.has_brackets() && group.first.is_some_and(|first| line(first) > line(group.opener))
}

#[derive(Clone, Copy, Default)]
struct Margins {
    /// The indentation of what the group belongs to, and so of its closing bracket.
    outer: u32,
    /// That of its lines.
    inner: u32,
    /// Between a record's name and its body, the indentation of the record.
    head: Option<u32>,
    is_in_let: bool,
}

struct Walk<'a> {
    groups: &'a Groups<'a>,
    contents: Vec<Content>,
    /// Of the groups that were opened so far.
    margins: Vec<Margins>,
    /// What a group that opens now is indented from.
    anchor: u32,
    /// The columns of one level of indentation.
    level: u32,
}

impl Walk<'_> {
    /// For the line that starts with the token `first`. A comment goes with the `step` after it.
    fn indentation(&self, page: &Page, first: usize, step: &Step) -> u32 {
        let margins = self.margins[step.group];
        let is_statement = matches!(self.groups.all[step.group].kind, Kind::Statement(_));
        match page.pieces[step.token].kind {
            _ if page.pieces[first].kind == Tok::Directive => 0,
            kind if kind.is_closer() && first == step.token => margins.outer,
            kind if ends_head(kind) => margins.outer,
            Tok::OpenBrace if is_statement && page.file.is_body(step.token) => margins.outer,
            // A code block's text cannot move, so its start should not stray from its end.
            Tok::Code if first == step.token && page.pieces[first].last_line_end.is_some() => {
                page.last_indentation(first).max(margins.outer + self.level).min(margins.inner)
            }
            _ if stands_at_margin(page, step.token) => {
                page.pins[page.pieces[step.token].line as usize].unwrap_or(margins.inner)
            }
            _ => margins.inner,
        }
    }

    fn pass(&mut self, page: &Page, step: &Step) {
        let kind = page.pieces[step.token].kind;
        if kind.is_closer() || ends_head(kind) || page.file.is_body(step.token) {
            self.anchor = self.margins[step.group].outer;
        }
        let groups = &self.groups.all;
        while let Some(group) = groups.get(self.margins.len()).filter(|it| it.opener == step.token)
        {
            let head = match group.kind {
                Kind::Statement(Tok::Let) | Kind::Body | Kind::Branch => None,
                Kind::Statement(_) => group.has_tail.then_some(self.anchor),
                _ => self.margins[group.parent].head,
            };
            let is_in_let = match group.kind {
                Kind::Statement(keyword) => keyword == Tok::Let,
                _ => self.margins[group.parent].is_in_let,
            };
            let (outer, content) = (self.anchor, &self.contents[self.margins.len()]);
            let aligned = self.aligned(page, group, content, is_in_let);
            let usual = aligned.unwrap_or_else(|| self.hanging(page, group, head));
            let (inner, is_aligned) = match self.kept(page, group, content, usual) {
                Some(kept) => (kept, Some(kept) == first_column(page, group)),
                None => (usual, aligned.is_some()),
            };
            self.anchor = if is_aligned { inner } else { outer };
            self.margins.push(Margins { outer, inner, head, is_in_let });
        }
        if page.pieces[step.token].last_line_end.is_some() {
            self.anchor = self.anchor.max(page.last_indentation(step.token));
        }
    }

    /// The margin that the group's lines have in place of the `usual` one. A code block may tie
    /// them to it, or the author has chosen another sound one.
    fn kept(&self, page: &Page, group: &Group, content: &Content, usual: u32) -> Option<u32> {
        if !content.has_lines {
            return None;
        }
        let is_under_let = self.groups.all[group.parent].kind == Kind::Statement(Tok::Let);
        let least = self.anchor + u32::from(!is_under_let);
        if content.pins.contains(&usual) {
            return None;
        } else if let Some(&pin) = content.pins.iter().find(|&&pin| pin >= least) {
            return Some(pin);
        }
        let is_continuation = !matches!(group.kind, Kind::Body | Kind::Branch);
        let hangs = |written| [1, 2].iter().any(|it| self.anchor + it * self.level == written);
        let is_sound = |written| Some(written) == first_column(page, group) || hangs(written);
        content.written.filter(|&written| is_continuation && written != usual && is_sound(written))
    }

    /// The column of the group's first item, if the other lines can stand under that.
    fn aligned(
        &self,
        page: &Page,
        group: &Group,
        content: &Content,
        is_in_let: bool,
    ) -> Option<u32> {
        let first = group.first.filter(|_| content.has_lines)?;
        let (line, column) = (page.pieces[first].line, first_column(page, group)?);
        if page.starts_line(first) {
            return Some(column);
        }
        let rest = &page.pieces[first..page.code_of(line as usize).end];
        let ends_open = rest.last().is_some_and(|last| last.kind.is_opener());
        let starts_block = rest.iter().take(DEEPEST as usize).any(|it| it.last_line_end.is_some());
        let (offset, end) = (column.saturating_sub(self.anchor), column + content.width);
        let line_end = rest.last().map_or(0, |last| last.column + last.width);
        let is_long_anyway = line_end.max(self.anchor + self.level + content.width) > LINE_WIDTH;
        let is_aligned = match () {
            _ if content.has_block && (ends_open || starts_block) => false,
            _ if offset <= NEXT => true,
            _ if offset <= NEAR => end <= LONG_LINE || is_long_anyway,
            // Builders and interface methods hang, even where they would fit.
            _ if offset <= CLOSE && is_in_let && page.pieces[group.opener].kind == Tok::Less => {
                false
            }
            _ if offset <= CLOSE => end <= LINE_WIDTH || is_long_anyway && end <= LONG_LINE,
            _ if content.has_block || group.kind == Kind::Parents => false,
            // The first line shows that the author writes longer lines.
            _ if group.kind == Kind::Dag && line_end > LINE_WIDTH => end <= LONG_LINE,
            _ => end <= LINE_WIDTH,
        };
        is_aligned.then_some(column)
    }

    fn hanging(&self, page: &Page, group: &Group, head: Option<u32>) -> u32 {
        let parent = self.groups.all[group.parent].kind;
        let closer = page.file.partner(group.opener);
        let step = match group.kind {
            Kind::Element => return self.margins[group.parent].inner.max(self.anchor),
            Kind::Body if self.anchor == 0 && is_section(page, group, parent) => 0,
            Kind::Branch if parent == Kind::Statement(Tok::Let) => 0,
            _ if closer.is_some_and(|closer| page.starts_line(closer)) => self.level,
            // Two levels set the rest of a record's head apart from its body.
            Kind::Statement(_) | Kind::Parents | Kind::Parameters => 2 * self.level,
            _ if head == Some(self.anchor) => 2 * self.level,
            _ => self.level,
        };
        self.anchor + step
    }
}

/// Where the group's first item stands, if that follows its opener.
fn first_column(page: &Page, group: &Group) -> Option<u32> {
    let first = page.pieces[group.first?];
    (first.line == page.pieces[group.opener].line).then_some(first.column)
}

/// Whether the body of a `let` is set out as a part of the file: it starts with a blank line,
/// or a comment marks its end.
fn is_section(page: &Page, body: &Group, statement: Kind) -> bool {
    let first = page.pieces.get(page.line_of(body.opener).end);
    let closer = page.file.partner(body.opener);
    statement == Kind::Statement(Tok::Let)
        && (first.is_some_and(|first| first.breaks > 1)
            || closer.is_some_and(|closer| page.is_trailing_comment(closer + 1)))
}
