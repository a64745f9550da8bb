//! A file's tokens as they stand in lines and columns.

use std::ops::Range;

use crate::syntax::{Single, Tok};

pub(super) const LINE_WIDTH: u32 = 80;
/// No line starts further in, or the output could grow with the square of the input.
pub(super) const DEEPEST: u32 = 200;
pub(super) const TAB_WIDTH: u32 = 8;

/// A token. Its column is the new one.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub kind: Tok,
    /// Its index in [`Page::lines`].
    pub line: u32,
    /// The line ends before it.
    pub breaks: u32,
    /// The spaces between it and the token to its left.
    pub gap: u32,
    /// Whether the gap still depends on the column where it starts.
    has_tab: bool,
    /// Of its first line.
    pub width: u32,
    /// Where its last line ends, if it has several.
    pub last_line_end: Option<u32>,
    pub column: u32,
    /// Whether the white space before it lies in a `clang-format off` region.
    pub is_verbatim: bool,
}

impl Piece {
    pub fn end(&self) -> u32 {
        self.last_line_end.unwrap_or(self.column + self.width)
    }
}

pub(super) struct Page<'a> {
    pub file: &'a Single,
    pub pieces: Vec<Piece>,
    /// The pieces from one break between tokens to the next. A code block starts no new line.
    pub lines: Vec<Range<usize>>,
    /// How far the author indented each line.
    pub written: Vec<u32>,
    /// The indentation that a line must have, for the sake of a code block.
    pub pins: Vec<Option<u32>>,
    pub has_tabs: bool,
}

impl<'a> Page<'a> {
    pub fn new(file: &'a Single) -> Self {
        let pieces = Vec::with_capacity(file.tokens().len());
        let (lines, written, pins) = Default::default();
        let mut page = Page { file, pieces, lines, written, pins, has_tabs: false };
        let mut is_verbatim = false;
        for (index, token) in file.tokens().iter().enumerate() {
            let (blanks, text) = (page.blanks_before(index), page.text(index));
            let (breaks, has_tab) = match blanks {
                "" | " " => (0, false),
                _ => {
                    (blanks.bytes().filter(|&it| it == b'\n').count() as u32, blanks.contains('\t'))
                }
            };
            let starts_line = breaks > 0 || index == 0;
            match page.lines.last_mut() {
                Some(line) if !starts_line => line.end += 1,
                _ => {
                    page.lines.push(index..index + 1);
                    page.written.push(advance(0, last_line(blanks)));
                    page.pins.push(None);
                }
            }
            let is_free_text = matches!(token.kind, Tok::Comment | Tok::Code | Tok::String);
            let (width, last_line_end) = match is_free_text {
                true => measure(text),
                false => (text.len() as u32, None),
            };
            let has_tab = has_tab && !starts_line;
            page.has_tabs |= has_tab;
            page.pieces.push(Piece {
                kind: token.kind,
                line: page.lines.len() as u32 - 1,
                breaks,
                gap: if starts_line { 0 } else { blanks.len() as u32 },
                has_tab,
                width,
                last_line_end,
                column: 0,
                is_verbatim,
            });
            if token.kind == Tok::Comment {
                is_verbatim = turns_off(text).unwrap_or(is_verbatim);
            }
        }
        page
    }

    #[inline]
    pub fn text(&self, index: usize) -> &'a str {
        self.file.slice(self.file.tokens()[index].span)
    }

    #[inline]
    pub fn blanks_before(&self, index: usize) -> &'a str {
        let tokens = self.file.tokens();
        let start = index.checked_sub(1).map_or(0, |before| tokens[before].span.end);
        &self.file.text()[start as usize..tokens[index].span.start as usize]
    }

    pub fn kind(&self, index: usize) -> Option<Tok> {
        self.pieces.get(index).map(|piece| piece.kind)
    }

    pub fn line_of(&self, index: usize) -> Range<usize> {
        self.lines[self.pieces[index].line as usize].clone()
    }

    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.pieces[index].breaks > 0
    }

    /// Whether it is a comment that follows something, and ends the line.
    pub fn is_trailing_comment(&self, index: usize) -> bool {
        self.kind(index) == Some(Tok::Comment)
            && !self.starts_line(index)
            && self.line_of(index).end == index + 1
    }

    /// A line without its trailing comment.
    pub fn code_of(&self, line: usize) -> Range<usize> {
        let Range { start, end } = self.lines[line];
        start..end - usize::from(self.is_trailing_comment(end - 1))
    }

    /// The width of a line's code without its indentation, up to the first break in a code block.
    pub fn width_of(&self, line: usize) -> u32 {
        let pieces = &self.pieces[self.code_of(line)];
        let count = pieces.iter().position(|piece| piece.last_line_end.is_some());
        let counted = count.map_or(pieces, |count| &pieces[..=count]);
        counted.iter().map(|piece| piece.gap + piece.width).sum()
    }

    /// That of the last line of a code block.
    pub fn last_indentation(&self, index: usize) -> u32 {
        margin(last_line(self.text(index)))
    }

    /// The column of a code block's `}]` if that starts a line, and of its next line of text.
    pub fn block_margins(&self, index: usize) -> (Option<u32>, Option<u32>) {
        let text = self.text(index).trim_end_matches("}]");
        let end = Some(last_line(text)).filter(|line| line.trim().is_empty());
        let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
        (end.map(margin), lines.map(margin).next())
    }

    pub fn indentation(&self, line: usize) -> u32 {
        self.pieces[self.lines[line].start].column
    }

    /// Gives each piece of a line its column.
    pub fn indent(&mut self, line: usize, indentation: u32) {
        let is_verbatim = self.pieces[self.lines[line].start].is_verbatim;
        let mut end = if is_verbatim { self.written[line] } else { indentation };
        for index in self.lines[line].clone() {
            if std::mem::take(&mut self.pieces[index].has_tab) {
                self.pieces[index].gap = advance(end, self.blanks_before(index)) - end;
            }
            let piece = &mut self.pieces[index];
            piece.column = end + piece.gap;
            end = piece.end();
        }
    }
}

/// The width of the first line, and of the last if that is another.
fn measure(text: &str) -> (u32, Option<u32>) {
    if is_plain(text) {
        return (text.trim_ascii_end().len() as u32, None);
    }
    let first = text.split_once('\n').map_or(text, |lines| lines.0);
    (advance(0, first.trim_end()), text.rsplit_once('\n').map(|lines| advance(0, lines.1)))
}

fn margin(line: &str) -> u32 {
    advance(0, &line[..line.len() - line.trim_start().len()])
}

fn last_line(text: &str) -> &str {
    &text[text.bytes().rposition(|byte| byte == b'\n').map_or(0, |at| at + 1)..]
}

/// The column after `text`, if it starts at `column`.
fn advance(column: u32, text: &str) -> u32 {
    text.chars().fold(column, |column, character| {
        column.saturating_add(if character == '\t' { TAB_WIDTH - column % TAB_WIDTH } else { 1 })
    })
}

/// Whether it is one line, and each byte takes one column. Without an early exit, the compiler
/// tests many bytes at once.
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'))
}

/// Whether a comment turns formatting off or on. A reason may follow a colon.
fn turns_off(comment: &str) -> Option<bool> {
    let words = comment.trim_start_matches(['/', '*', ' ', '\t']).strip_prefix("clang-format ")?;
    match words.split(':').next()?.trim_end_matches(['/', '*', ' ', '\t']) {
        "off" => Some(true),
        "on" => Some(false),
        _ => None,
    }
}
