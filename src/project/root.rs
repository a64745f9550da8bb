//! A file to evaluate, and how.

use std::path::{Path, PathBuf};

use super::config::Search;
use crate::loader::Loader;
use crate::source::ProjectFolders;

/// A file that is evaluated in its own right, with the include folders and macros that it needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Root {
    path: PathBuf,
    pub(super) folders: ProjectFolders,
    pub(super) macros: Vec<String>,
    /// Whether a build names it.
    pub(super) is_built: bool,
    /// Whether folders may be guessed, which is not so if a build names all of them.
    pub(super) infers: bool,
}

impl Root {
    pub(super) fn new(path: PathBuf, search: Search, is_built: bool) -> Self {
        let folders = ProjectFolders { named: search.include_dirs, inferred: Vec::new() };
        let infers = !is_built || search.is_partial;
        Root { path, folders, macros: search.macros, is_built, infers }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives `loader` the folders and macros that it needs to load [`Root::path`].
    pub fn configure(&self, loader: Loader) -> Loader {
        self.macros.iter().fold(loader.in_project(self.folders.clone()), Loader::define)
    }
}
