//! The files that an input could include, the likeliest first.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::texts::decode;
use super::{FileLookup, SourceFile, Sources};

// Several times what LLVM and MLIR install together.
const MOST_FOLDERS: usize = 4_000;
const MOST_FILES: usize = 4_000;
const MOST_BYTES: usize = 64 << 20;

/// A search through the include folders, and the trees that the input's includes were found in.
#[derive(Default)]
pub(crate) struct Includable {
    /// What names are relative to.
    roots: IndexSet<PathBuf>,
    /// The first parts of the names that the input includes.
    familiar: FxHashSet<OsString>,
    pending: BTreeSet<Entry>,
    /// A name means only the first file that has it.
    names_given: FxHashSet<PathBuf>,
    folders_listed: usize,
    bytes_read: usize,
}

/// A file or folder. The order of the fields is that of the search: files that many share lie
/// nearer to the root than those of one component.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_unfamiliar: bool,
    depth: usize,
    root: usize,
    name: PathBuf,
    /// Whether a folder's own folders are searched too.
    descends: bool,
}

impl Includable {
    pub fn new(include_dirs: &[PathBuf], read: &Sources) -> Self {
        let mut files = Includable::default();
        include_dirs.iter().for_each(|folder| files.start_at(folder, Path::new(""), true));
        for (root, name) in read.files().iter().filter_map(|file| root_and_name(file)) {
            let mut parts = name.iter();
            match (parts.next(), parts.next()) {
                (Some(top), Some(_)) => {
                    files.familiar.insert(top.to_owned());
                    files.start_at(root, Path::new(top), true);
                }
                // This may be any folder, such as the user's home.
                _ => files.start_at(root, Path::new(""), false),
            }
        }
        files
    }

    /// Adds the files beside the input, for a search that finds includes there.
    pub fn or_beside(mut self, input: &Path) -> Self {
        self.start_at(input.parent().unwrap_or(input), Path::new(""), false);
        self
    }

    fn start_at(&mut self, root: &Path, name: &Path, descends: bool) {
        let (root, _) = self.roots.insert_full(root.to_owned());
        self.add(root, name, descends);
    }

    fn add(&mut self, root: usize, name: &Path, descends: bool) {
        let is_unfamiliar = name.iter().next().is_some_and(|top| !self.familiar.contains(top));
        let (depth, name) = (name.iter().count(), name.to_owned());
        self.pending.insert(Entry { is_unfamiliar, depth, root, name, descends });
    }

    fn list(&mut self, folder: &Entry, entries: Vec<PathBuf>) {
        self.folders_listed += 1;
        for entry in entries {
            let Some(last) = entry.file_name().and_then(|name| name.to_str()) else { continue };
            // A lookup does not tell which entries are folders, and those seldom have a dot.
            let is_wanted = is_source(&entry) || (folder.descends && !last.contains('.'));
            if is_wanted && !last.contains(|c: char| c.is_control() || matches!(c, '"' | '\\')) {
                self.add(folder.root, &folder.name.join(last), true);
            }
        }
    }

    /// The name to include the next file by, and its text.
    pub fn next(&mut self, lookup: &dyn FileLookup) -> Option<(String, String)> {
        while self.names_given.len() < MOST_FILES && self.bytes_read < MOST_BYTES {
            let entry = self.pending.pop_first()?;
            let path = self.roots[entry.root].join(&entry.name);
            if !is_source(&entry.name) {
                if self.folders_listed < MOST_FOLDERS {
                    self.list(&entry, lookup.list(&path));
                }
            } else if self.names_given.insert(entry.name.clone())
                && let Ok(bytes) = lookup.read(&path)
            {
                self.bytes_read += bytes.len();
                let parts: Vec<_> = entry.name.iter().map(|part| part.to_string_lossy()).collect();
                return Some((parts.join("/"), decode(bytes).0));
            }
        }
        None
    }
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "td")
}

/// The folder where an include was found, and the name that it gave.
fn root_and_name(file: &SourceFile) -> Option<(&Path, &Path)> {
    let (line, quoted) = file.included_at.as_ref()?.excerpt();
    let name = Path::new(line.get(quoted)?.trim_matches('"'));
    let is_plain = name.components().all(|part| matches!(part, Component::Normal(_)));
    Some((file.path.ancestors().nth(name.iter().count())?, name)).filter(|_| is_plain)
}
