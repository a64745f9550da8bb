//! A file in which a build names its inputs, and what it says.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::source::{DiskFiles, Sources, Span, Texts};
use crate::{Diagnostic, Loader, Location};

/// The text of such a file.
pub(crate) struct Config(Sources);

/// What `-I` and `-D` would say.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Search {
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
}

#[derive(Default)]
pub(super) struct Build {
    pub inputs: Vec<(PathBuf, Search)>,
    /// For the other files under the build's folder.
    pub shared: Option<Search>,
    pub faults: Vec<Diagnostic>,
}

impl Config {
    pub fn read(loader: &Loader, path: &Path) -> Result<Self, Diagnostic> {
        let unreadable =
            |reason: &str| Diagnostic::error(format!("cannot read `{}`: {reason}", path.display()));
        let bytes = loader.read_bytes(path).map_err(|error| unreadable(&error.to_string()))?;
        let text =
            Texts::default().add(path, bytes).ok_or_else(|| unreadable("it is too large"))?;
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
