//! How far each line is indented.

use super::groups::{Group, Groups, Kind, Step, is_closer};
use super::page::{LINE_WIDTH, Page};
use crate::syntax::Tok;

const STEP: u32 = 2;
/// Sets the rest of a record's head apart from its body.
const LONG_STEP: u32 = 4;
/// Keeps the output of deeply nested input from growing with the square of its size.
const DEEPEST: u32 = 200;

/// Gives every token its column. The first reading that has a line decides it.
pub(super) fn place(page: &mut Page, readings: &[Groups]) {
    let widths = Vec::from_iter((0..page.lines.len()).map(|line| page.width_of(line)));
    let mut is_placed = vec![false; page.lines.len()];
    for groups in readings {
        let contents = contents(page, groups, &widths);
        let margins = Vec::with_capacity(groups.all.len());
        let mut walk = Walk { groups, widths: &widths, contents, margins, anchor: 0 };
        walk.margins.push(Margins::default());
        let mut steps = groups.steps.iter().peekable();
        for index in groups.reading.iter().map(|&index| index as usize) {
            let line = page.pieces[index].line as usize;
            if page.starts_line(index) {
                if !std::mem::replace(&mut is_placed[line], true) {
                    let step = steps.peek();
                    let indentation = step.map_or(0, |step| walk.indentation(page, index, step));
                    page.indent(line, indentation.min(DEEPEST));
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
#[derive(Clone, Copy, Default)]
struct Content {
    /// Whether a line starts right in it, or in one of its elements.
    has_lines: bool,
    /// The room that all its lines need.
    width: u32,
}

fn contents(page: &Page, groups: &Groups, widths: &[u32]) -> Vec<Content> {
    let mut contents = vec![Content::default(); groups.all.len()];
    let mut last_line = None;
    for step in &groups.steps {
        let piece = page.pieces[step.token];
        if last_line.replace(piece.line) != Some(piece.line) && !is_closer(piece.kind) {
            let content = &mut contents[step.group];
            *content =
                Content { has_lines: true, width: content.width.max(widths[piece.line as usize]) };
        }
    }
    for (index, group) in groups.all.iter().enumerate().skip(1).rev() {
        let (own, parent) = (contents[index], &mut contents[group.parent]);
        let step = if own.has_lines && group.kind != Kind::Element { STEP } else { 0 };
        parent.width = parent.width.max(own.width + step);
        parent.has_lines |= own.has_lines && group.kind == Kind::Element;
    }
    contents
}

#[derive(Clone, Copy, Default)]
struct Margins {
    /// The indentation of what the group belongs to, and so of its closing bracket.
    outer: u32,
    /// That of its lines.
    inner: u32,
    /// Whether it lies between a record's name and its body.
    is_in_head: bool,
}

struct Walk<'a> {
    groups: &'a Groups<'a>,
    widths: &'a [u32],
    contents: Vec<Content>,
    /// Of the groups that were opened so far.
    margins: Vec<Margins>,
    /// What a group that opens now is indented from.
    anchor: u32,
}

impl Walk<'_> {
    /// For the line that starts with the token `first`. A comment goes with the `step` after it.
    fn indentation(&self, page: &Page, first: usize, step: &Step) -> u32 {
        let margins = self.margins[step.group];
        let is_statement = matches!(self.groups.all[step.group].kind, Kind::Statement(_));
        match page.pieces[step.token].kind {
            _ if page.pieces[first].kind == Tok::Directive => 0,
            kind if is_closer(kind) && first == step.token => margins.outer,
            Tok::In | Tok::Then | Tok::Else | Tok::Semicolon => margins.outer,
            Tok::OpenBrace if is_statement && page.file.is_body(step.token) => margins.outer,
            _ => margins.inner,
        }
    }

    fn pass(&mut self, page: &Page, step: &Step) {
        let kind = page.pieces[step.token].kind;
        let ends_head = matches!(kind, Tok::In | Tok::Then | Tok::Else | Tok::Semicolon);
        if is_closer(kind) || ends_head || page.file.is_body(step.token) {
            self.anchor = self.margins[step.group].outer;
        }
        let groups = &self.groups.all;
        while let Some(group) = groups.get(self.margins.len()).filter(|it| it.opener == step.token)
        {
            let is_in_head = match group.kind {
                Kind::Statement(keyword) => group.has_tail && keyword != Tok::Let,
                Kind::Body | Kind::Branch => false,
                _ => self.margins[group.parent].is_in_head,
            };
            let (outer, content) = (self.anchor, self.contents[self.margins.len()]);
            let aligned = self.aligned(page, group, content);
            let inner = aligned.unwrap_or_else(|| self.hanging(page, group, is_in_head));
            self.anchor = aligned.unwrap_or(outer);
            self.margins.push(Margins { outer, inner, is_in_head });
        }
    }

    /// The column of the group's first item, if the other lines can stand under that.
    fn aligned(&self, page: &Page, group: &Group, content: Content) -> Option<u32> {
        let first = group.first.filter(|_| content.has_lines)?;
        let (line, column) = (page.pieces[first].line, page.pieces[first].column);
        if line != page.pieces[group.opener].line {
            return None;
        } else if page.starts_line(first) {
            return Some(column);
        }
        let code = page.code_of(line as usize);
        let has_block = page.pieces[code.clone()].iter().any(|it| it.last_line_end.is_some());
        let last = page.pieces[code.end - 1].kind;
        let is_left_open = matches!(last, Tok::OpenBracket | Tok::OpenParen | Tok::Less);
        let line_end = page.pieces[code.start].column + self.widths[line as usize];
        let fits = column + content.width <= LINE_WIDTH.max(line_end);
        (fits && !has_block && !is_left_open).then_some(column)
    }

    fn hanging(&self, page: &Page, group: &Group, is_in_head: bool) -> u32 {
        let parent = self.groups.all[group.parent].kind;
        let closer = page.file.partner(group.opener);
        let step = match group.kind {
            Kind::Element => return self.margins[group.parent].inner.max(self.anchor),
            Kind::Body if self.anchor == 0 && is_section(page, group, parent) => 0,
            Kind::Branch if parent == Kind::Statement(Tok::Let) => 0,
            Kind::Statement(_) | Kind::Parents => LONG_STEP,
            _ if closer.is_some_and(|closer| page.starts_line(closer)) => STEP,
            _ if is_in_head => LONG_STEP,
            _ => STEP,
        };
        self.anchor + step
    }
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
