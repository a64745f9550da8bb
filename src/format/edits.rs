//! Writes a layout into the file's own bytes. All else is copied, and so keeps its encoding.

use std::iter::repeat_n;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::page::{Page, TAB_WIDTH};
use super::width::Indent;
use crate::source::Span;
use crate::syntax::{Single, Tok};

const MOST_BLANK_LINES: usize = 2;
const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

pub(super) fn apply(file: &Single, page: &Page, indent: Indent, bytes: &[u8]) -> Vec<u8> {
    let mut out = Writer { file, old: bytes, copied: 0, new: Vec::with_capacity(bytes.len()) };
    let (mut end, mut is_verbatim) = (0, false);
    for (index, (token, piece)) in file.tokens().iter().zip(&page.pieces).enumerate() {
        let span = token.span.range();
        is_verbatim = piece.is_verbatim;
        let blanks = &file.text().as_bytes()[end..span.start];
        // Most tokens follow another at the right distance.
        let is_in_place = !page.starts_line(index)
            && token.kind != Tok::Comment
            && matches!((blanks, piece.gap), ([], 0) | ([b' '], 1));
        if !is_verbatim && !is_in_place {
            let most_breaks = if index == 0 { 0 } else { MOST_BLANK_LINES + 1 };
            let rest = out.breaks(end..span.start, most_breaks);
            let stays = piece.column == page.written[piece.line as usize];
            let (tabs, spaces) = match indent {
                Indent::Spaces(_) => (0, piece.column),
                Indent::Tab => (piece.column / TAB_WIDTH, piece.column % TAB_WIDTH),
            };
            match indent {
                _ if !page.starts_line(index) => out.replace(rest, 0, piece.gap),
                // Authors who use tabs align with spaces, which holds at any width of a tab.
                Indent::Tab if stays && file.text()[rest.clone()].starts_with('\t') => {}
                _ => out.replace(rest, tabs, spaces),
            }
            if token.kind == Tok::Comment {
                out.comment(span.clone(), page.starts_line(index).then_some((tabs, spaces)));
            }
        }
        end = span.end;
    }
    if !is_verbatim {
        let rest = out.breaks(end..file.text().len(), usize::from(end > 0));
        out.replace(rest, 0, 0);
    }
    out.new.extend(&bytes[out.copied..]);
    if end > 0 && !file.text()[end..].contains('\n') {
        out.end_line();
    }
    out.new
}

/// Its ranges are those of the decoded text, and come in order.
struct Writer<'a> {
    file: &'a Single,
    old: &'a [u8],
    copied: usize,
    new: Vec<u8>,
}

impl Writer<'_> {
    /// Leaves of white space its first line ends, and gives what follows them.
    fn breaks(&mut self, mut range: Range<usize>, most_breaks: usize) -> Range<usize> {
        for _ in 0..most_breaks {
            let Some(length) = self.file.text()[range.clone()].find('\n') else { break };
            self.replace(range.start..range.start + length, 0, 0);
            range.start += length + 1;
        }
        range
    }

    /// Trims the ends of its lines. If it starts a line after these tabs and spaces, a margin of
    /// stars moves along.
    fn comment(&mut self, range: Range<usize>, column: Option<(u32, u32)>) {
        let text = &self.file.text()[range.clone()];
        let has_star = |line: &str| line.trim_start_matches(BLANKS).starts_with('*');
        let is_starred = |line: &str| has_star(line) && !line.trim_start().starts_with("**");
        let column = column.filter(|_| text.lines().nth(1).is_some_and(is_starred));
        let column = column.filter(|_| text.lines().skip(1).all(has_star));
        let mut start = range.start;
        for line in text.split('\n') {
            if let Some((tabs, spaces)) = column.filter(|_| start > range.start) {
                let margin = line.len() - line.trim_start_matches(BLANKS).len();
                self.replace(start..start + margin, tabs, spaces + 1);
            }
            self.replace(start + line.trim_end_matches(BLANKS).len()..start + line.len(), 0, 0);
            start += line.len() + 1;
        }
    }

    fn replace(&mut self, range: Range<usize>, tabs: u32, spaces: u32) {
        let old = &self.file.text().as_bytes()[range.clone()];
        let new = repeat_n(b'\t', tabs as usize).chain(repeat_n(b' ', spaces as usize));
        if !old.iter().copied().eq(new.clone()) {
            let saved = self.saved(range);
            self.new.extend(&self.old[self.copied..saved.start]);
            self.copied = saved.end;
            new.for_each(|blank| self.push(blank));
        }
    }

    /// Ends the last line as the first one ends.
    fn end_line(&mut self) {
        match self.file.text().find('\n') {
            Some(first) => self.new.extend(&self.old[self.saved(first..first + 1)]),
            None => self.push(b'\n'),
        }
    }

    fn push(&mut self, ascii: u8) {
        match Encoding::for_bom(self.old) {
            Some((encoding, _)) if encoding == UTF_16LE => self.new.extend([ascii, 0]),
            Some((encoding, _)) if encoding == UTF_16BE => self.new.extend([0, ascii]),
            _ => self.new.push(ascii),
        }
    }

    fn saved(&self, range: Range<usize>) -> Range<usize> {
        self.file.locate(Span::new(range.start as u32, range.end as u32)).byte_range()
    }
}
