//! The editor's texts over the disk, and which version of each file was read.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use crate::order::Order;
use crate::source::{DiskFiles, EntryKind, FileLookup, decode, real_path, without_kinds};
use crate::threads::lock;

#[derive(Clone)]
pub(super) struct Buffer {
    text: Arc<String>,
    version: u64,
}

#[derive(Clone, PartialEq, Eq)]
enum Version {
    Edited(u64),
    Saved(Option<SystemTime>, u64),
    Missing,
}

/// An attempt to read a file.
#[derive(Clone)]
pub(super) struct Reading {
    pub path: PathBuf,
    pub real: PathBuf,
    version: Version,
}

#[derive(Default)]
struct State {
    /// By real path.
    open: FxHashMap<PathBuf, Buffer>,
    versions: u64,
    /// The first reading of each path since it was last forgotten.
    read: FxHashMap<PathBuf, Reading>,
    missed: IndexSet<PathBuf>,
}

impl State {
    /// The path that a buffer of this file would have. Most paths that are tried lead nowhere.
    fn real_path(&self, path: &Path, exists: bool) -> PathBuf {
        let may_be_open = exists || self.open.keys().any(|it| it.file_name() == path.file_name());
        if may_be_open { real_path(path) } else { path.to_owned() }
    }

    /// The entries of a folder that lead to open files, which need not be saved yet.
    fn open_entries(&self, folder: &Path) -> Vec<PathBuf> {
        // A real path takes a system call for each of its parts, and few folders hold an open file.
        let is_part = |name| self.open.keys().flatten().any(|part| part.eq_ignore_ascii_case(name));
        // With a `/` at its end, a link would be followed.
        let is_link = || folder.components().as_path().is_symlink();
        if !folder.file_name().is_none_or(is_part) && !is_link() {
            return Vec::new();
        }
        let real = real_path(folder);
        let entry =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(&real).ok()?.iter().next()?));
        self.open.keys().filter_map(entry).collect()
    }

    fn version(&self, path: &Path, real: &Path) -> Version {
        match self.open.get(real) {
            Some(buffer) => Version::Edited(buffer.version),
            None => match path.metadata() {
                // To read a pipe or a device might never end.
                Ok(file) if file.is_file() => Version::Saved(file.modified().ok(), file.len()),
                _ => Version::Missing,
            },
        }
    }
}

/// Clones share their content.
#[derive(Clone, Default)]
pub(super) struct Buffers(Arc<Mutex<State>>);

impl Buffers {
    pub fn buffer_of(&self, text: &str) -> Buffer {
        let mut state = lock(&self.0);
        state.versions += 1;
        Buffer { text: Arc::new(decode(text.into()).0), version: state.versions }
    }

    /// Opens, changes or closes a file, and gives the buffer that it had.
    pub fn replace(&self, real: &Path, buffer: Option<Buffer>) -> Option<Buffer> {
        let open = &mut lock(&self.0).open;
        match buffer {
            Some(buffer) => open.insert(real.to_owned(), buffer),
            None => open.remove(real),
        }
    }

    /// Replaces the texts of the files with these real paths until the result is dropped, even if by
    /// a panic.
    pub fn suppose(&self, texts: &[(PathBuf, String)]) -> Supposition {
        let replace = |(path, text): &(PathBuf, String)| {
            (path.clone(), self.replace(path, Some(self.buffer_of(text))))
        };
        Supposition { buffers: self.clone(), replaced: texts.iter().map(replace).collect() }
    }

    pub fn open_files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(lock(&self.0).open.keys().cloned());
        paths.order();
        paths
    }

    pub fn text(&self, real: &Path) -> Option<Arc<String>> {
        let buffer = lock(&self.0).open.get(real).map(|buffer| buffer.text.clone());
        let saved = || std::fs::read(Some(real).filter(|it| it.is_file())?).ok();
        buffer.or_else(|| Some(Arc::new(decode(saved()?).0)))
    }

    pub fn reading(&self, path: &Path) -> Option<Reading> {
        lock(&self.0).read.get(path).cloned()
    }

    pub fn readings(&self) -> Vec<Reading> {
        lock(&self.0).read.values().cloned().collect()
    }

    pub fn forget(&self, path: &Path) {
        lock(&self.0).read.remove(path);
    }

    /// The attempts that found nothing since the last call.
    pub fn take_misses(&self) -> Vec<Reading> {
        let miss = |path: PathBuf| Reading { real: path.clone(), path, version: Version::Missing };
        lock(&self.0).missed.drain(..).map(miss).collect()
    }

    /// Whether another attempt would find the same.
    pub fn is_current(&self, reading: &Reading) -> bool {
        let state = lock(&self.0);
        let now = match reading.version {
            Version::Missing => {
                state.version(&reading.path, &state.real_path(&reading.path, false))
            }
            _ => state.version(&reading.path, &reading.real),
        };
        now == reading.version
    }
}

pub(super) struct Supposition {
    buffers: Buffers,
    replaced: Vec<(PathBuf, Option<Buffer>)>,
}

impl Drop for Supposition {
    fn drop(&mut self) {
        self.replaced.drain(..).for_each(|(path, old)| _ = self.buffers.replace(&path, old));
    }
}

impl FileLookup for Buffers {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut state = lock(&self.0);
        let real = state.real_path(path, path.exists());
        let version = state.version(path, &real);
        let bytes = match state.open.get(&real) {
            Some(buffer) => buffer.text.as_bytes().to_vec(),
            None if version == Version::Missing => {
                state.missed.insert(path.to_owned());
                return Err(ErrorKind::NotFound.into());
            }
            None => std::fs::read(path)?,
        };
        state.read.entry(path.to_owned()).or_insert(Reading { path: path.into(), real, version });
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.examine(folder).ok().flatten().unwrap_or_default()
    }

    fn examine(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        Ok(self.examine_with_kinds(path)?.map(without_kinds))
    }

    /// Leaves out what is neither a file nor a folder, and fails only where there is nothing.
    fn examine_with_kinds(&self, path: &Path) -> io::Result<Option<Vec<(PathBuf, EntryKind)>>> {
        let (saved, state) = (DiskFiles.examine_with_kinds(path), lock(&self.0));
        let is_absent = saved.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotFound);
        let saved = saved.ok().flatten().into_iter().flatten();
        let saved =
            saved.filter(|(it, kind)| *kind != EntryKind::Unknown || it.is_file() || it.is_dir());
        let mut entries = IndexMap::<_, _>::from_iter(saved);
        entries.extend(state.open_entries(path).into_iter().map(|it| (it, EntryKind::Unknown)));
        match entries.is_empty() {
            true if is_absent && !state.open.contains_key(&state.real_path(path, false)) => {
                Err(ErrorKind::NotFound.into())
            }
            true => Ok(None),
            false => Ok(Some(entries.into_iter().collect())),
        }
    }

    fn real_path_of(&self, _path: &Path) -> fn(&Path) -> PathBuf {
        real_path
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_unsaved_file_and_its_new_folder_are_there_by_any_path() {
        let folder = tempfile::tempdir().unwrap();
        let (top, buffers) = (real_path(folder.path()), Buffers::default());
        std::fs::create_dir(top.join("real")).unwrap();
        std::os::unix::fs::symlink("real", top.join("link")).unwrap();
        std::os::unix::fs::symlink("gone", top.join("real/dangling.td")).unwrap();
        buffers.replace(&top.join("real/new/a.td"), Some(buffers.buffer_of("")));
        for way in ["real", "link", "link/", "link/../real"].map(|way| top.join(way)) {
            assert_eq!(buffers.list(&way), [way.join("new")]);
            assert_eq!(buffers.list(&way.join("new")), [way.join("new/a.td")]);
            assert_eq!(buffers.examine(&way.join("new/a.td")).unwrap(), None);
            assert_eq!(buffers.examine(&way.join("a.td")).unwrap_err().kind(), ErrorKind::NotFound);
        }
    }
}
