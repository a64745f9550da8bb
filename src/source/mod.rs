//! Source files: reading and decoding them, locations in them, and the search for includes.

mod built;
mod fetched;
mod includable;
mod lookup;
mod real_path;
mod texts;

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use built::{CLAUSE_FILES, ClauseFile, hints_for_built, is_built};
pub(crate) use fetched::Fetched;
pub(crate) use includable::{Includable, Tree};
pub use lookup::{DiskFiles, EntryKind, FileLookup};
pub(crate) use lookup::{IncludeSearch, ProjectFolders, parent_folders, without_kinds};
pub(crate) use real_path::real_path;
pub(crate) use texts::{Text, Texts, decode};

/// Whether a walk of a folder takes this file for TableGen.
pub(crate) fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "td")
}

/// Whether the path of a folder's entry ends in this name. [`Path::ends_with`] is slow, so the bytes
/// are compared first, and the path must not end in a separator.
pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(name.as_bytes()) && path.ends_with(name)
}

/// A range of bytes in a source file. Each file of a run has its own range of offsets, so a span
/// needs no file id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Span { start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One decoded file.
pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub text: Arc<String>,
    /// The span offset of the first byte.
    pub base: u32,
    /// The `include` that first read this file.
    pub included_at: Option<Location>,
    resolve: fn(&Path) -> PathBuf,
    /// The file's bytes, if decoding changed them.
    as_saved: Option<Arc<Vec<u8>>>,
    lazy: Arc<Lazy>,
}

/// What is worked out about a file when it is first needed. All loads that share its text share this.
#[derive(Default)]
struct Lazy {
    real_path: OnceLock<PathBuf>,
    line_starts: OnceLock<Vec<usize>>,
    saved_offsets: OnceLock<Vec<usize>>,
}

impl SourceFile {
    #[inline]
    pub fn contains(&self, offset: u32) -> bool {
        offset.wrapping_sub(self.base) as usize <= self.text.len()
    }

    /// The text of a token in this file.
    #[inline]
    pub fn slice(&self, span: Span) -> &str {
        &self.text[(span.start - self.base) as usize..(span.end - self.base) as usize]
    }

    /// The bytes that were read.
    pub fn saved_bytes(&self) -> &[u8] {
        self.as_saved.as_ref().map_or(self.text.as_bytes(), |bytes| bytes)
    }

    /// Its path in a form that does not depend on the include that reached it.
    pub fn real_path(&self) -> &Path {
        self.lazy.real_path.get_or_init(|| (self.resolve)(&self.path))
    }

    /// The name that its `include` gave it.
    pub fn include_name(&self) -> Option<&str> {
        Some(self.included_at.as_ref()?.text().trim_matches('"'))
    }

    /// The zero-based line that holds `offset`, and the offset where it starts.
    fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.lazy.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(0).chain(after_newlines).collect()
        });
        let line = starts.partition_point(|&start| start <= offset) - 1;
        (line, starts[line])
    }

    fn column_at(&self, offset: usize) -> usize {
        self.text[self.line_at(offset).1..offset].chars().count() + 1
    }

    fn saved_offset(&self, offset: usize) -> usize {
        let Some(bytes) = &self.as_saved else { return offset };
        self.lazy.saved_offsets.get_or_init(|| texts::saved_offsets(&self.text, bytes))[offset]
    }
}

/// Every file of a run. A clone is cheap.
#[derive(Clone, Default)]
pub(crate) struct Sources {
    in_read_order: Arc<Vec<Arc<SourceFile>>>,
    by_base: Arc<Vec<Arc<SourceFile>>>,
    bytes: usize,
}

impl Sources {
    /// Adds a file, and tells where its first invalid bytes were.
    pub fn add(
        &mut self,
        path: PathBuf,
        text: Text,
        lookup: &dyn FileLookup,
        included_at: Option<Location>,
    ) -> (Arc<SourceFile>, Option<Location>) {
        let Text { content: text, base, first_invalid, as_saved, lazy } = text;
        self.bytes += text.len();
        let file = Arc::new(SourceFile {
            resolve: lookup.real_path_of(&path),
            path,
            text,
            base,
            included_at,
            as_saved,
            lazy,
        });
        Arc::make_mut(&mut self.in_read_order).push(file.clone());
        let position = self.by_base.partition_point(|other| other.base < base);
        Arc::make_mut(&mut self.by_base).insert(position, file.clone());
        let first_invalid = first_invalid.map(|at| Location { file: file.clone(), range: at..at });
        (file, first_invalid)
    }

    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.in_read_order
    }

    /// The length of all texts that were added.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub fn file_at(&self, offset: u32) -> &Arc<SourceFile> {
        &self.by_base[self.by_base.partition_point(|file| file.base <= offset) - 1]
    }

    /// Just enough to locate spans in the files that hold these offsets.
    pub fn only_files_at(&self, offsets: impl Iterator<Item = u32>) -> Sources {
        let mut files = Vec::<Arc<SourceFile>>::new();
        for offset in offsets {
            if !files.last().is_some_and(|last| last.contains(offset)) {
                files.push(self.file_at(offset).clone());
            }
        }
        files.sort_by_key(|file| file.base);
        let files = Arc::new(files);
        Sources { in_read_order: files.clone(), by_base: files, bytes: self.bytes }
    }

    pub fn locate(&self, span: Span) -> Location {
        let file = self.file_at(span.start);
        let start = (span.start - file.base) as usize;
        // An include may splice tokens into the middle of a construct.
        let end =
            if file.contains(span.end) { (span.end - file.base) as usize } else { file.text.len() };
        Location { file: file.clone(), range: start..end.max(start) }
    }
}

/// A range of a source file, such as a record's name. It displays as `path:line:column` of its start.
#[derive(Clone)]
pub struct Location {
    file: Arc<SourceFile>,
    range: Range<usize>,
}

impl Location {
    /// The start of a file that no load has read, such as one of C++.
    pub(crate) fn start_of(path: &Path, bytes: Vec<u8>) -> Option<Self> {
        let text = Texts::default().add(path, bytes)?;
        let (file, _) = Sources::default().add(path.to_owned(), text, &DiskFiles, None);
        Some(Location { file, range: 0..0 })
    }

    /// The file, spelled as it was given or found.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.file.line_at(self.range.start).0 + 1
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.file.column_at(self.range.start)
    }

    /// The line where the place ends.
    pub fn end_line(&self) -> usize {
        self.file.line_at(self.range.end).0 + 1
    }

    /// The column just after the place's last character.
    pub fn end_column(&self) -> usize {
        self.file.column_at(self.range.end)
    }

    /// The bytes that the place covers in the file as it is saved, whatever its encoding and its
    /// line ends.
    pub fn byte_range(&self) -> Range<usize> {
        self.file.saved_offset(self.range.start)..self.file.saved_offset(self.range.end)
    }

    /// The text that the place covers, with `\n` as its line ends.
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// The `include` that first read this place's file. The input itself has none.
    pub fn included_at(&self) -> Option<&Location> {
        self.file.included_at.as_ref()
    }

    /// See [`SourceFile::real_path`].
    pub(crate) fn real_path(&self) -> PathBuf {
        self.file.real_path().to_owned()
    }

    /// The bytes of [`Self::file_text`] that the place covers.
    pub(crate) fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The whole file, decoded.
    pub(crate) fn file_text(&self) -> &Arc<String> {
        &self.file.text
    }

    /// The file's text from the start of this place on.
    pub(crate) fn text_onward(&self) -> &str {
        &self.file.text[self.range.start..]
    }

    /// The place of these bytes of [`Self::text_onward`].
    pub(crate) fn onward(&self, bytes: Range<usize>) -> Location {
        self.in_same_file(self.range.start + bytes.start..self.range.start + bytes.end)
    }

    /// The place of these bytes of [`Self::file_text`].
    pub(crate) fn in_same_file(&self, range: Range<usize>) -> Location {
        Location { file: self.file.clone(), range }
    }

    /// The line where this place starts, and the byte range of it that the place covers.
    pub(crate) fn excerpt(&self) -> (&str, Range<usize>) {
        let line_start = self.file.line_at(self.range.start).1;
        let line = self.file.text[line_start..].lines().next().unwrap_or("");
        let end = (self.range.end - line_start).min(line.len());
        (line, self.range.start - line_start..end)
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.path() == other.path()
    }
}

impl Eq for Location {}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path().display(), self.line(), self.column())
    }
}

debug_as_display!(Location);
