//! A build's configuration file: a `tdr.toml` or a `tablegen_compile_commands.yml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::loader::Loader;
use crate::order::Order;
use crate::source::{DiskFiles, Location, Sources, Span, Texts};

/// The text of such a file.
pub(crate) struct Config(Sources);

/// The include folders and macros of an input, as `-I` and `-D` would give them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Search {
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    /// Whether the build has more folders, which its file does not spell out.
    pub is_partial: bool,
}

/// The inputs that one configuration file names.
#[derive(Default)]
pub(super) struct Build {
    pub inputs: Vec<(PathBuf, Search)>,
    /// For the other files under the build's folder.
    pub shared: Option<Search>,
    pub faults: Vec<Diagnostic>,
}

impl Config {
    /// For a file that nobody has named. To read a pipe of that name might never end.
    pub(super) fn read_found(loader: &Loader, path: &Path) -> Result<Self, Diagnostic> {
        loader.examine(path).map_err(|error| Diagnostic::cannot_read(path, error))?;
        Self::read(loader, path)
    }

    pub fn read(loader: &Loader, path: &Path) -> Result<Self, Diagnostic> {
        let bytes =
            loader.read_bytes(path).map_err(|error| Diagnostic::cannot_read(path, error))?;
        let text = Texts::default()
            .add(path, bytes)
            .ok_or_else(|| Diagnostic::cannot_read(path, "it is too large"))?;
        let mut sources = Sources::default();
        match sources.add(path.to_owned(), text, &DiskFiles, None) {
            (_, Some(invalid)) => Err(Diagnostic::error("this is not valid UTF-8").at(invalid)),
            (_, None) => Ok(Config(sources)),
        }
    }

    pub fn text(&self) -> &str {
        &self.0.file_at(0).text
    }

    /// What its paths are relative to.
    pub fn folder(&self) -> &Path {
        let path = &self.0.file_at(0).path;
        path.parent().unwrap_or(path)
    }

    pub fn locate(&self, range: Range<usize>) -> Location {
        let boundary = |at| (0..=at).rfind(|&at| self.text().is_char_boundary(at)).unwrap_or(0);
        self.0.locate(Span::new(boundary(range.start) as u32, boundary(range.end) as u32))
    }
}

impl Search {
    pub fn before(mut self, shared: &Search) -> Self {
        self.include_dirs.extend_from_slice(&shared.include_dirs);
        self.macros.extend_from_slice(&shared.macros);
        self.macros.order();
        self.macros.dedup();
        self
    }
}
