//! A file in which a build names its inputs, and what it says.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::loader::Loader;
use crate::source::{DiskFiles, Location, Sources, Span, Texts};

/// The text of such a file.
pub(crate) struct Config(Sources);

/// What `-I` and `-D` would say.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Search {
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    /// Whether the build has more folders, which its file does not spell out.
    pub is_partial: bool,
}

#[derive(Default)]
pub(super) struct Build {
    pub inputs: Vec<(PathBuf, Search)>,
    /// For the other files under the build's folder.
    pub shared: Option<Search>,
    pub faults: Vec<Diagnostic>,
}

fn unreadable(path: &Path, reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read `{}`: {reason}", path.display()))
}

impl Config {
    /// For a file that nobody has named. To read a pipe of that name might never end.
    pub(super) fn read_found(loader: &Loader, path: &Path) -> Result<Self, Diagnostic> {
        loader.examine(path).map_err(|error| unreadable(path, error))?;
        Self::read(loader, path)
    }

    pub fn read(loader: &Loader, path: &Path) -> Result<Self, Diagnostic> {
        let bytes = loader.read_bytes(path).map_err(|error| unreadable(path, error))?;
        let text =
            Texts::default().add(path, bytes).ok_or_else(|| unreadable(path, "it is too large"))?;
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
        self.macros.sort_unstable();
        self.macros.dedup();
        self
    }
}
