//! One version of a file, as the editor has it.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{Position, TextDocumentContentChangeEvent, TextEdit, Uri};

use super::lines::{Encoding, Lines};
use crate::source::real_path;
use crate::syntax::Single;

pub(super) struct Document {
    pub uri: Uri,
    /// As the editor spells it.
    pub path: PathBuf,
    pub real_path: PathBuf,
    /// A file that is not open has none.
    pub version: Option<i32>,
    pub lines: Lines,
    line_ends: LineEnds,
    syntax: OnceCell<Single>,
    /// Only for a file that is not open.
    saved: OnceCell<Saved>,
}

#[derive(Clone, Copy, Default)]
struct LineEnds {
    /// Whether the lines that were sent last end in CR LF.
    is_crlf: bool,
    has_lf: bool,
    has_lone_cr: bool,
}

impl LineEnds {
    fn with(self, text: &str) -> Self {
        let has_lf = text.contains('\n');
        LineEnds {
            is_crlf: text.contains("\r\n") || self.is_crlf && !has_lf,
            has_lf: self.has_lf || has_lf,
            has_lone_cr: self.has_lone_cr || text.split("\r\n").any(|part| part.contains('\r')),
        }
    }
}

/// What an editor will find when it opens a file.
#[derive(Clone, Copy)]
enum Saved {
    Plain,
    WithByteOrderMark,
    WithLoneCr,
    NotUtf8,
}

impl Saved {
    fn read(path: &Path) -> Self {
        match std::fs::read_to_string(path) {
            Ok(text) if LineEnds::default().with(&text).has_lone_cr => Saved::WithLoneCr,
            Ok(text) if text.starts_with('\u{feff}') => Saved::WithByteOrderMark,
            Ok(_) => Saved::Plain,
            Err(_) => Saved::NotUtf8,
        }
    }
}

impl Document {
    pub fn new(uri: Uri, path: PathBuf, version: Option<i32>, text: String, by: Encoding) -> Self {
        let (real_path, line_ends) = (real_path(&path), LineEnds::default().with(&text));
        let (lines, (syntax, saved)) = (Lines::new(text, by), Default::default());
        Document { uri, path, real_path, version, lines, line_ends, syntax, saved }
    }

    pub fn edited(
        &self,
        change: TextDocumentContentChangeEvent,
        version: i32,
        by: Encoding,
    ) -> Self {
        let (uri, path, version) = (self.uri.clone(), self.path.clone(), Some(version));
        let Some(range) = change.range else {
            return Document::new(uri, path, version, change.text, by);
        };
        let (line_ends, (syntax, saved)) = (self.line_ends.with(&change.text), Default::default());
        let (real_path, lines) = (self.real_path.clone(), self.lines.edited(range, change.text));
        Document { uri, path, real_path, version, lines, line_ends, syntax, saved }
    }

    pub fn syntax(&self) -> &Single {
        self.syntax.get_or_init(|| Single::parse(&self.path, self.lines.text()))
    }

    pub fn location(&self, range: Range<usize>) -> lsp_types::Location {
        lsp_types::Location::new(self.uri.clone(), self.lines.range(range))
    }

    /// The edit has the document's own line ends. It fails if the editor might put it elsewhere.
    pub fn replace(&self, range: Range<usize>, text: &str) -> Result<TextEdit, String> {
        if let Some(doubt) = self.doubt(range.end) {
            let path = self.path.display();
            return Err(format!(
                "an edit might land in the wrong place in `{path}`, which {doubt}"
            ));
        }
        let text = if self.line_ends.is_crlf { text.replace('\n', "\r\n") } else { text.into() };
        Ok(TextEdit::new(self.lines.range(range), text))
    }

    /// Why the editor may count the line or the column of this offset in another way.
    fn doubt(&self, offset: usize) -> Option<&'static str> {
        let position = self.lines.position(offset);
        if self.version.is_none() {
            return match self.saved.get_or_init(|| Saved::read(&self.real_path)) {
                Saved::NotUtf8 => Some("is not UTF-8. Open it, and try again"),
                Saved::WithLoneCr => {
                    Some("has a carriage return with no line feed. Save it with other line ends")
                }
                Saved::WithByteOrderMark if position.line == 0 => {
                    Some("starts with a byte order mark. Open it, and try again")
                }
                Saved::WithByteOrderMark | Saved::Plain => None,
            };
        }
        // The protocol ends a line there, but Neovim sends one in the middle of its own lines.
        if self.line_ends.has_lone_cr && self.line_ends.has_lf {
            return Some("has a carriage return with no line feed. Remove that, and open it again");
        }
        // It stands for bytes that the editor could not decode, and their number is lost.
        let line_start = self.lines.offset(Position::new(position.line, 0));
        let before = self.lines.text().get(line_start..offset)?;
        before
            .contains(char::REPLACEMENT_CHARACTER)
            .then_some("has bytes that are not UTF-8 on that line. Open it in its own encoding")
    }
}
