//! Finding and reading the files that `include` names.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::fetched::Fetched;
use super::real_path::real_path;

/// Where files come from. Implement it to serve them from an archive or an editor's buffers.
pub trait FileLookup: Send + Sync {
    /// Reads a whole file. It is called with each candidate path of an include in turn;
    /// [`io::ErrorKind::NotFound`] moves the search on, and most other errors end it.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether it is certain that no file lies under this path. Includes are then no longer sought
    /// there.
    fn is_absent(&self, _folder: &Path) -> bool {
        false
    }

    /// The entries of a folder, which serve to find a project's files, and for hints after an
    /// error: a name for a missing include, or the `.td` file that defines an unknown name.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// What is at a path: all entries of a folder, or `None` for a file. A walk through a project
    /// reports the errors, so that it overlooks no file. The default asks [`Self::list`], and
    /// cannot fail.
    fn examine(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        Ok(Some(self.list(path)).filter(|entries| !entries.is_empty()))
    }

    /// [`Self::examine`], with the kind of each entry if the listing tells it. That spares a walk
    /// two questions about every entry. The default tells none.
    fn examine_with_kinds(&self, path: &Path) -> io::Result<Option<Vec<(PathBuf, EntryKind)>>> {
        let unknown = |entry| (entry, EntryKind::Unknown);
        Ok(self.examine(path)?.map(|entries| entries.into_iter().map(unknown).collect()))
    }

    /// A function that gives all paths to this file one spelling, so that several inputs can tell
    /// what they share. It is called only then, when the lookup may be gone.
    fn real_path_of(&self, _path: &Path) -> fn(&Path) -> PathBuf {
        Path::to_owned
    }
}

/// What the listing of a folder tells of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntryKind {
    /// A regular file, and no link to one.
    File,
    /// A folder, and no link to one.
    Folder,
    /// It may be anything.
    Unknown,
}

pub(crate) fn without_kinds(entries: Vec<(PathBuf, EntryKind)>) -> Vec<PathBuf> {
    entries.into_iter().map(|(path, _)| path).collect()
}

/// The file system, which is the default [`FileLookup`].
#[derive(Clone, Copy, Debug, Default)]
pub struct DiskFiles;

impl FileLookup for DiskFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }

    fn is_absent(&self, folder: &Path) -> bool {
        matches!(folder.try_exists(), Ok(false))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
        // To read a pipe or a device for a hint might never end.
        let is_ordinary = |entry: &std::fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_file() || kind.is_dir())
                || entry.path().metadata().is_ok_and(|target| target.is_file() || target.is_dir())
        };
        entries.flatten().filter(is_ordinary).map(|entry| folder.join(entry.file_name())).collect()
    }

    fn examine(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        Ok(self.examine_with_kinds(path)?.map(without_kinds))
    }

    fn examine_with_kinds(&self, path: &Path) -> io::Result<Option<Vec<(PathBuf, EntryKind)>>> {
        let spelled = Path::new(".").join(path);
        let found = spelled.metadata()?;
        if found.is_file() {
            return Ok(None);
        } else if !found.is_dir() {
            let reason = "it is neither a file nor a folder";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, reason));
        }
        let with_kind = |entry: std::fs::DirEntry| {
            let kind = match entry.file_type() {
                Ok(kind) if kind.is_file() => EntryKind::File,
                Ok(kind) if kind.is_dir() => EntryKind::Folder,
                _ => EntryKind::Unknown,
            };
            Some((path.join(entry.file_name()), kind))
        };
        spelled.read_dir()?.map(|entry| entry.map(with_kind)).collect()
    }

    fn real_path_of(&self, _path: &Path) -> fn(&Path) -> PathBuf {
        real_path
    }
}

/// The include folders that a project gives one of its roots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ProjectFolders {
    /// Those that its build names.
    pub named: Vec<PathBuf>,
    /// Those that hold what is found nowhere else.
    pub inferred: Vec<PathBuf>,
}

/// The order in which folders are searched.
pub(crate) struct IncludeSearch {
    /// LLVM's search: the working directory, then each `-I`.
    given: Vec<PathBuf>,
    /// The input's folder and its parents, when the search goes beyond LLVM's.
    around_input: Option<Vec<PathBuf>>,
    last: Vec<PathBuf>,
    fetched: Option<Fetched>,
}

impl IncludeSearch {
    pub fn new(folders: &[PathBuf], input: &Path, search_nearby: bool) -> Self {
        IncludeSearch {
            given: std::iter::once(PathBuf::new()).chain(folders.iter().cloned()).collect(),
            around_input: search_nearby.then(|| parent_folders(input)),
            last: Vec::new(),
            fetched: None,
        }
    }

    /// Puts these folders in the place of LLVM's search, which only a project's then follow.
    pub fn after_own_place(self, own: &[PathBuf], project: Option<&ProjectFolders>) -> Self {
        let of_project = project.into_iter().flat_map(|it| it.named.iter().chain(&it.inferred));
        let last = self.given.into_iter().chain(of_project.cloned()).collect();
        IncludeSearch { given: own.to_vec(), last, ..self }
    }

    /// The working directory goes last, as it may be that of another project.
    pub fn in_project(self, project: &ProjectFolders) -> Self {
        let (working, given) = self.given.split_at(1);
        let last = [&project.inferred, working].concat();
        IncludeSearch { given: [&project.named, given].concat(), last, ..self }
    }

    pub fn ending_in(self, fetched: Option<Fetched>) -> Self {
        IncludeSearch { fetched, ..self }
    }

    /// The folders to try for an include that stands in the file `includer`. Some may repeat.
    pub fn folders<'a>(&'a self, includer: &'a Path) -> impl Iterator<Item = &'a Path> {
        let last = self.last.iter().chain(self.fetched.iter().flat_map(Fetched::folders));
        self.first_folders(includer).chain(last.map(PathBuf::as_path))
    }

    /// Those that go before any that a project infers.
    pub fn first_folders<'a>(&'a self, includer: &'a Path) -> impl Iterator<Item = &'a Path> {
        let nearby = self.around_input.iter().flat_map(|parents| {
            includer.parent().into_iter().chain(parents.iter().map(PathBuf::as_path))
        });
        self.given.iter().map(PathBuf::as_path).chain(nearby)
    }
}

/// The folders above `input`, nearest first. They stay relative if `input` is, so that
/// reported paths do not depend on where the tree lies.
pub(crate) fn parent_folders(input: &Path) -> Vec<PathBuf> {
    let depth = std::path::absolute(input).map_or(0, |path| path.components().count());
    let mut folder = input.to_path_buf();
    let mut folders = Vec::new();
    for _ in 1..depth {
        match folder.components().next_back() {
            Some(Component::Normal(_)) => drop(folder.pop()),
            Some(Component::RootDir | Component::Prefix(_)) => break,
            _ => folder.push(".."),
        }
        folders.push(folder.clone());
    }
    folders
}
