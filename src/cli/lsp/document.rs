//! One version of a file, as the editor has it.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;

use lsp_types::{TextDocumentContentChangeEvent, TextEdit, Uri};

use super::lines::{Encoding, Lines};
use crate::ide::real_path;
use crate::syntax::Single;

pub(super) struct Document {
    pub uri: Uri,
    /// As the editor spells it.
    pub path: PathBuf,
    pub real_path: PathBuf,
    /// A file that is not open has none.
    pub version: Option<i32>,
    pub lines: Lines,
    has_crlf: bool,
    syntax: OnceCell<Single>,
}

impl Document {
    pub fn new(uri: Uri, path: PathBuf, version: Option<i32>, text: String, by: Encoding) -> Self {
        let (real_path, has_crlf) = (real_path(&path), text.contains("\r\n"));
        let lines = Lines::new(text, by);
        Document { uri, path, real_path, version, lines, has_crlf, syntax: OnceCell::new() }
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
        let has_crlf = change.text.contains("\r\n") || self.has_crlf && !change.text.contains('\n');
        let (real_path, lines) = (self.real_path.clone(), self.lines.edited(range, change.text));
        Document { uri, path, real_path, version, lines, has_crlf, syntax: OnceCell::new() }
    }

    pub fn syntax(&self) -> &Single {
        self.syntax.get_or_init(|| Single::parse(&self.path, self.lines.text()))
    }

    pub fn location(&self, range: Range<usize>) -> lsp_types::Location {
        lsp_types::Location::new(self.uri.clone(), self.lines.range(range))
    }

    /// The edit has the document's own line ends.
    pub fn replace(&self, range: Range<usize>, text: &str) -> TextEdit {
        let text = if self.has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        TextEdit::new(self.lines.range(range), text)
    }
}
