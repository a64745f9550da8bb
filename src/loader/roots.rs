//! The files of a folder, and which of them are inputs in their own right.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{CommonWork, Loader};
use crate::diagnostic::Cause;
use crate::source::FileLookup;
use crate::syntax::included_names;
use crate::threads::{Plan, USUAL_STACK};
use crate::{Diagnostic, Error, Records};

/// A folder's files by their role. Fragments, which evaluate only inside a file that includes
/// them, have none.
#[derive(Default)]
pub(crate) struct Folder {
    /// The real paths of all of them.
    pub files: FxHashSet<PathBuf>,
    /// Those that no other includes, and those with a def that no root has from an include.
    pub roots: Vec<Records>,
    /// Those that evaluate alone too, but add nothing to the roots.
    pub parts: Vec<Records>,
    /// The errors of roots that do not evaluate.
    pub broken: Vec<Error>,
    /// Those that lack names and that no root reads, where it cannot be told whether they are
    /// fragments of a file that is elsewhere, or roots that have lost their includes.
    pub strays: Vec<(PathBuf, Error)>,
}

struct File {
    path: PathBuf,
    /// The real paths of what its text includes, whatever the directives say.
    includes: Vec<PathBuf>,
    /// The real paths of the files that it read, if it evaluates.
    read: Vec<PathBuf>,
    /// `None` if the records are not wanted.
    loaded: Result<Option<Records>, Error>,
}

impl Loader {
    /// Evaluates every `.td` file under `folder`, but for hidden ones and those under `excluded`,
    /// which is relative to it. Records that are not `wanted` are dropped at once.
    pub(crate) fn load_folder(
        &self,
        folder: &Path,
        excluded: &[PathBuf],
        wanted: impl Fn(&Records) -> bool + Sync,
    ) -> Result<Folder, Error> {
        let paths = self.sources_under(folder, excluded);
        if paths.is_empty() {
            let message = format!("there is no .td file in `{}`", folder.display());
            return Err(Diagnostic::error(message).into());
        }
        let common = CommonWork::new(true);
        let load = |path: PathBuf| {
            let loaded = self.load_among(&path, &common);
            let read =
                loaded.iter().flat_map(Records::files).map(|it| self.real_path(it)).collect();
            let loaded = loaded.map(|records| Some(records).filter(&wanted));
            (self.real_path(&path), File { includes: self.includes_of(&path), read, loaded, path })
        };
        let stack = Some(USUAL_STACK.max(CommonWork::stack_size()));
        let plan = Plan { helpers: paths.len(), ahead: usize::MAX, stack };
        let files = self.spare_threads().in_order(plan, paths, || load, |files| files.collect());
        let files =
            files.map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?;
        Ok(self.assign_roles(files))
    }

    fn assign_roles(&self, files: IndexMap<PathBuf, File>) -> Folder {
        let tops = tops(&files);
        let mut folder = Folder { files: files.keys().cloned().collect(), ..Folder::default() };
        let read: FxHashSet<_> = files.values().flat_map(|file| file.read.clone()).collect();
        let mut files = Vec::from_iter(files.into_iter().enumerate());
        // The roots so far tell what the next file adds.
        files.sort_by_key(|(index, _)| !tops.contains(index));
        let (mut readers, mut top_is_broken) = (FxHashMap::<_, Vec<usize>>::default(), false);
        for (index, (real_path, file)) in files {
            let is_top = tops.contains(&index);
            match file.loaded {
                Ok(None) => {}
                Ok(Some(records)) => {
                    let its_readers = readers.get(&real_path).into_iter().flatten();
                    if is_top || adds(&records, its_readers.map(|&root| &folder.roots[root])) {
                        for path in file.read {
                            readers.entry(path).or_default().push(folder.roots.len());
                        }
                        folder.roots.push(records);
                    } else {
                        folder.parts.push(records);
                    }
                }
                // A fragment's real errors come out through its root.
                Err(_) if !is_top && (top_is_broken || read.contains(&real_path)) => {}
                Err(error) if lacks_names(&error) && (!is_top || file.includes.is_empty()) => {
                    folder.strays.push((file.path, error));
                }
                Err(error) => {
                    top_is_broken |= is_top;
                    folder.broken.push(error);
                }
            }
        }
        folder
    }

    /// Links are followed, and a file that several lead to is taken by its shortest way.
    fn sources_under(&self, folder: &Path, excluded: &[PathBuf]) -> Vec<PathBuf> {
        let mut seen: FxHashSet<_> =
            excluded.iter().map(|path| self.real_path(&folder.join(path))).collect();
        seen.insert(self.real_path(folder));
        let (mut sources, mut pending) = (Vec::new(), VecDeque::from([folder.to_owned()]));
        while let Some(folder) = pending.pop_front() {
            let mut entries = self.files.list(&folder);
            entries.sort();
            for entry in entries {
                let name = entry.file_name().unwrap_or_default().as_encoded_bytes();
                if name.starts_with(b".") || !seen.insert(self.real_path(&entry)) {
                    continue;
                }
                if name.ends_with(b".td") && self.files.list(&entry).is_empty() {
                    sources.push(entry);
                } else {
                    pending.push_back(entry);
                }
            }
        }
        sources.sort();
        sources
    }

    /// An include that is not found stays as it is written.
    fn includes_of(&self, path: &Path) -> Vec<PathBuf> {
        let (search, text) = (self.search(path), self.read_text(path).unwrap_or_default());
        let find = |name: &str| {
            let mut candidates = search.folders(path).map(|folder| folder.join(name));
            let found = candidates.find(|candidate| self.files.read(candidate).is_ok());
            found.map_or_else(|| name.into(), |found| self.real_path(&found))
        };
        included_names(&text).into_iter().map(find).collect()
    }

    pub(crate) fn read_text(&self, path: &Path) -> io::Result<String> {
        Ok(crate::source::decode(self.files.read(path)?).0)
    }

    pub(crate) fn has_entries(&self, folder: &Path) -> bool {
        !self.files.list(folder).is_empty()
    }

    pub(crate) fn real_path(&self, path: &Path) -> PathBuf {
        self.files.real_path_of(path)(path)
    }
}

/// The files that no other includes, and one of each circle of includes that these do not reach.
fn tops(files: &IndexMap<PathBuf, File>) -> FxHashSet<usize> {
    let includes =
        |index: usize| files[index].includes.iter().filter_map(|path| files.get_index_of(path));
    let included: FxHashSet<_> = (0..files.len()).flat_map(includes).collect();
    let mut order = Vec::from_iter(0..files.len());
    let is_leaf = |index: usize| files[index].includes.is_empty();
    order.sort_by_key(|&at| (included.contains(&at), is_leaf(at), files[at].loaded.is_err()));
    let mut reached = FxHashSet::default();
    order.retain(|&top| {
        let (is_new, mut pending) = (!reached.contains(&top), vec![top]);
        while let Some(index) = pending.pop() {
            if reached.insert(index) {
                pending.extend(includes(index));
            }
        }
        is_new
    });
    order.into_iter().collect()
}

/// Whether the input itself has a def that none of the others has.
fn adds<'r>(input: &Records, others: impl Iterator<Item = &'r Records> + Clone) -> bool {
    let mut own = input.defs().filter(|def| !def.is_anonymous() && def.is_in_input());
    own.any(|def| others.clone().all(|other| other.def(def.name()).is_none()))
}

fn lacks_names(error: &Error) -> bool {
    error.diagnostics().iter().any(|it| matches!(it.cause(), Some(Cause::Undefined(..))))
}
