//! Converts between byte offsets and the protocol's positions.

use std::ops::Range;

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, PositionEncodingKind};

const MARK: char = '\u{feff}';

/// What a column counts. `None` is bytes.
#[derive(Clone, Copy)]
pub(super) struct Encoding(Option<WideEncoding>);

impl Encoding {
    /// The first that the editor offers, or else the one that all must know.
    pub fn choose(offered: &[PositionEncodingKind]) -> (Self, PositionEncodingKind) {
        let known = |kind: &PositionEncodingKind| match kind.as_str() {
            "utf-8" => Some((Encoding(None), kind.clone())),
            "utf-16" => Some((Encoding(Some(WideEncoding::Utf16)), kind.clone())),
            "utf-32" => Some((Encoding(Some(WideEncoding::Utf32)), kind.clone())),
            _ => None,
        };
        let usual = (Encoding(Some(WideEncoding::Utf16)), PositionEncodingKind::UTF16);
        offered.iter().find_map(known).unwrap_or(usual)
    }
}

/// An editor's text. Offsets are those of the decoded text: they count `\n` for any line end, and
/// no byte order mark. What lies outside the text, or inside a character, moves back.
pub(super) struct Lines {
    text: String,
    index: LineIndex,
    /// The bytes of the byte order mark.
    mark: usize,
    encoding: Encoding,
}

impl Lines {
    pub fn new(text: String, encoding: Encoding) -> Self {
        let text = with_plain_line_ends(text);
        let mark = if text.starts_with(MARK) { MARK.len_utf8() } else { 0 };
        Lines { index: LineIndex::new(&text), text, mark, encoding }
    }

    pub fn text(&self) -> &str {
        &self.text[self.mark..]
    }

    pub fn edited(&self, range: lsp_types::Range, new: String) -> Self {
        let (start, end) = (self.raw_offset(range.start), self.raw_offset(range.end));
        let new = with_plain_line_ends(new);
        let parts = [&self.text[..start.min(end)], &new, &self.text[start.max(end)..]];
        Lines::new(parts.concat(), self.encoding)
    }

    pub fn offset(&self, position: Position) -> usize {
        self.raw_offset(position).saturating_sub(self.mark)
    }

    pub fn offsets(&self, range: lsp_types::Range) -> Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let place = self.index.line_col(TextSize::new(self.boundary(offset + self.mark) as u32));
        let wide = self.encoding.0.and_then(|wide| self.index.to_wide(wide, place));
        Position::new(place.line, wide.map_or(place.col, |it| it.col))
    }

    pub fn range(&self, range: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(range.start), self.position(range.end))
    }

    fn raw_offset(&self, Position { line, character }: Position) -> usize {
        let Some(whole) = self.index.line(line) else { return self.text.len() };
        let length = self.text[whole].trim_end_matches('\n').len() as u32;
        let col = character.min(length);
        let narrow = |wide| self.index.to_utf8(wide, WideLineCol { line, col });
        let bytes = self.encoding.0.and_then(narrow).map_or(col, |place| place.col);
        self.boundary(usize::from(whole.start()) + bytes.min(length) as usize)
    }

    fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }
}

fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
