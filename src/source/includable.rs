//! The files that an input could include, the likeliest first.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexSet;

use super::texts::decode;
use super::{FileLookup, SourceFile, Sources, is_source};

// For one tree. They are several times what LLVM and MLIR install together.
const MOST_FOLDERS: usize = 4_000;
const MOST_FILES: usize = 4_000;
const MOST_BYTES: usize = 64 << 20;

/// A part of an include folder. Inputs with different folders still have most trees in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Tree {
    /// What names are relative to.
    root: PathBuf,
    /// The first part of all names, or empty.
    top: PathBuf,
    /// Whether folders are searched too.
    descends: bool,
}

impl Tree {
    /// The trees to search in two rounds: those that the input's includes were found in, and then
    /// all of each include folder and the files around. `beside` is the input, if the search finds
    /// includes there.
    pub fn all(include_dirs: &[PathBuf], read: &Sources, beside: Option<&Path>) -> [Vec<Tree>; 2] {
        let tree = |root: &Path, top: &Path, descends| Tree {
            root: root.into(),
            top: top.into(),
            descends,
        };
        let none = Path::new("");
        let mut familiar = IndexSet::new();
        let mut others =
            IndexSet::<_>::from_iter(include_dirs.iter().map(|it| tree(it, none, true)));
        let mut tops = IndexSet::new();
        for (root, name) in read.files().iter().filter_map(|file| root_and_name(file)) {
            let mut parts = name.iter().map(Path::new);
            match (parts.next(), parts.next()) {
                (Some(top), Some(_)) => {
                    if tops.insert(top) {
                        familiar.extend(include_dirs.iter().map(|root| tree(root, top, true)));
                    }
                    familiar.insert(tree(root, top, true));
                }
                // This may be any folder, such as the user's home.
                _ => _ = others.insert(tree(root, none, false)),
            }
        }
        others.extend(beside.map(|input| tree(input.parent().unwrap_or(input), none, false)));
        [familiar, others].map(Vec::from_iter)
    }
}

/// A search through one tree. Files that many share lie nearer to the root than those of one
/// component, so the shallowest come first.
pub(crate) struct Includable {
    tree: Tree,
    /// Files and folders, each with its depth.
    pending: BTreeSet<(usize, PathBuf)>,
    files_read: usize,
    folders_listed: usize,
    bytes_read: usize,
}

impl Includable {
    pub fn new(tree: Tree) -> Self {
        let pending = BTreeSet::from([(0, tree.top.clone())]);
        Includable { tree, pending, files_read: 0, folders_listed: 0, bytes_read: 0 }
    }

    fn list(&mut self, depth: usize, folder: &Path, entries: Vec<PathBuf>) {
        self.folders_listed += 1;
        for entry in entries {
            let Some(last) = entry.file_name().and_then(|name| name.to_str()) else { continue };
            // A lookup does not tell which entries are folders, and those seldom have a dot.
            let is_wanted = is_source(&entry) || (self.tree.descends && !last.contains('.'));
            if is_wanted && !last.contains(|c: char| c.is_control() || matches!(c, '"' | '\\')) {
                self.pending.insert((depth + 1, folder.join(last)));
            }
        }
    }

    /// The name to include the next file by, and its text.
    pub fn next(&mut self, lookup: &dyn FileLookup) -> Option<(String, String)> {
        while self.files_read < MOST_FILES && self.bytes_read < MOST_BYTES {
            let (depth, name) = self.pending.pop_first()?;
            let path = self.tree.root.join(&name);
            if !is_source(&name) {
                if self.folders_listed < MOST_FOLDERS {
                    self.list(depth, &name, lookup.list(&path));
                }
            } else if let Ok(bytes) = lookup.read(&path) {
                self.files_read += 1;
                self.bytes_read += bytes.len();
                let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
                return Some((parts.join("/"), decode(bytes).0));
            }
        }
        None
    }
}

/// The folder where an include was found, and the name that it gave.
fn root_and_name(file: &SourceFile) -> Option<(&Path, &Path)> {
    let name = Path::new(file.include_name()?);
    let is_plain = name.components().all(|part| matches!(part, Component::Normal(_)));
    Some((file.path.ancestors().nth(name.iter().count())?, name)).filter(|_| is_plain)
}
