//! Reading files and listing folders through a loader's lookup.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Loader, Overlay};
use crate::order::Order;
use crate::source::{EntryKind, Fetched, FileLookup, ProjectFolders, without_kinds};

impl Loader {
    pub(crate) fn in_project(self, folders: ProjectFolders) -> Self {
        Loader { project: Some(folders), ..self }
    }

    /// Makes its loads, and those of its clones, search each folder for hints only once. They then
    /// do not notice a change on disk.
    pub(crate) fn sharing_hints(self) -> Self {
        Loader { hint_searches: Some(self.hint_searches.unwrap_or_default()), ..self }
    }

    /// Reads these texts in place of the files with these real paths, however they are reached.
    pub(crate) fn with_edited(self, texts: FxHashMap<PathBuf, Vec<u8>>) -> Self {
        self.filtered(move |below, path, saved| {
            Ok(texts.get(&below.real_path_of(path)(path)).cloned().unwrap_or(saved))
        })
    }

    /// Makes files seem absent to all who read them. Folders still list them.
    pub(crate) fn hiding(self, is_hidden: impl Fn(&Path) -> bool + Send + Sync + 'static) -> Self {
        self.filtered(move |_, path, saved| match is_hidden(path) {
            true => Err(ErrorKind::NotFound.into()),
            false => Ok(saved),
        })
    }

    fn filtered(
        self,
        filter: impl Fn(&Overlay, &Path, Vec<u8>) -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        let rest = Arc::new(Filtered { below: self.files, filter: Box::new(filter) });
        Loader { files: Overlay { in_memory: Arc::default(), rest }, hint_searches: None, ..self }
    }

    pub(crate) fn read_bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(path)
    }

    pub(crate) fn read_text(&self, path: &Path) -> io::Result<String> {
        Ok(crate::source::decode(self.read_bytes(path)?).0)
    }

    /// Sorted. Anything but a folder has none.
    pub(crate) fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        let mut entries = self.files.list(folder);
        entries.order();
        entries
    }

    /// The sorted entries of a folder, or `None` for a file.
    pub(crate) fn examine(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        Ok(self.examine_with_kinds(path)?.map(without_kinds))
    }

    pub(crate) fn examine_with_kinds(
        &self,
        path: &Path,
    ) -> io::Result<Option<Vec<(PathBuf, EntryKind)>>> {
        let mut entries = self.files.examine_with_kinds(path)?;
        entries.iter_mut().for_each(|entries| entries.order_by(|one, other| one.0.cmp(&other.0)));
        Ok(entries)
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        matches!(self.files.examine(path), Ok(Some(_)))
    }

    /// Also true of a path that cannot be examined.
    pub(crate) fn may_be_folder(&self, path: &Path) -> bool {
        !matches!(self.files.examine(path), Ok(None))
    }

    /// Whether anything has this name, be it unreadable or a link that leads nowhere.
    pub(crate) fn exists(&self, path: &Path) -> bool {
        let is_absent = |error: io::Error| {
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        };
        let is_listed = |folder| {
            let entries = self.files.examine(folder).ok().flatten().unwrap_or_default();
            entries.iter().any(|entry| entry.file_name() == path.file_name())
        };
        let leads_nowhere = match self.files.examine(path) {
            // A lookup may take all that it does not know for a file.
            Ok(None) => self.files.read(path).is_err_and(is_absent),
            found => found.is_err_and(is_absent),
        };
        !leads_nowhere || path.parent().is_some_and(is_listed)
    }

    /// A file that is yet to be saved gets the path that it will have then.
    pub(crate) fn real_path(&self, path: &Path) -> PathBuf {
        self.files.real_path_of(path)(path)
    }

    /// The real folder of `tdr fetch`, if this loader searches there.
    pub(crate) fn fetch_store(&self) -> Option<PathBuf> {
        self.fetched.as_ref().and_then(|_| Fetched::store()).map(|store| self.real_path(&store))
    }
}

/// Gets a file's bytes, and gives what is to be read in their place.
type Filter = dyn Fn(&Overlay, &Path, Vec<u8>) -> io::Result<Vec<u8>> + Send + Sync;

struct Filtered {
    below: Overlay,
    filter: Box<Filter>,
}

impl FileLookup for Filtered {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        (self.filter)(&self.below, path, self.below.read(path)?)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.below.list(folder)
    }

    fn examine(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        self.below.examine(path)
    }

    fn examine_with_kinds(&self, path: &Path) -> io::Result<Option<Vec<(PathBuf, EntryKind)>>> {
        self.below.examine_with_kinds(path)
    }

    fn real_path_of(&self, path: &Path) -> fn(&Path) -> PathBuf {
        self.below.real_path_of(path)
    }
}
