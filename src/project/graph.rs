//! Which files include which, told from their tokens alone. An include counts even if a
//! directive turns it off.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::listing::Listing;
use super::root::Root;
use crate::loader::Loader;
use crate::syntax::included_names;

/// A real path, by its index in the graph.
pub(super) type FileId = usize;

type Includes = Arc<[String]>;

/// The includes of every file that has been read so far.
#[derive(Default)]
pub(super) struct Graph {
    /// By real path. `None` if there is no such file.
    files: IndexMap<PathBuf, Option<Includes>, FxBuildHasher>,
    spellings: FxHashMap<std::ffi::OsString, FileId>,
    /// The real path of each folder in which a file was sought in vain.
    real_folders: FxHashMap<PathBuf, PathBuf>,
    /// Those whose text is an editor's.
    edited: FxHashSet<FileId>,
    changes: usize,
    /// By the root as it is before any folder is inferred.
    reaches: FxHashMap<Root, Reach>,
    /// The first parts of the names that were found.
    trees: FxHashSet<String>,
}

/// A root, and the files that it may read.
#[derive(Clone)]
pub(super) struct Reach {
    pub root: Root,
    pub file: FileId,
    /// With the root.
    pub files: FxHashSet<FileId>,
    /// Whether one of them includes the root in turn.
    pub is_circle: bool,
}

fn includes_in(text: &str) -> Includes {
    included_names(text).into_iter().map(str::to_owned).collect()
}

fn tree(name: &str) -> &str {
    name.split_once('/').map_or(name, |(tree, _)| tree)
}

impl Graph {
    pub fn id(&mut self, loader: &Loader, path: &Path) -> FileId {
        if let Some(&id) = self.spellings.get(path.as_os_str()) {
            return id;
        }
        // Most places that an include is sought in do not exist, and those share few folders.
        let is_there = loader.examine(path).is_ok();
        let real = match path.parent().zip(path.file_name()).filter(|_| !is_there) {
            Some((folder, name)) => {
                let known = self.real_folders.entry(folder.to_owned());
                known.or_insert_with(|| loader.real_path(folder)).join(name)
            }
            None => loader.real_path(path),
        };
        // A path through a folder that does not exist leads nowhere, whatever follows its `..`.
        let is_dead_end = path.components().any(|part| part == Component::ParentDir)
            && loader.examine(&real).is_ok()
            && !loader.exists(path)
            && loader.exists(&real);
        let entry = self.files.entry(if is_dead_end { path.to_owned() } else { real });
        let id = entry.index();
        entry.or_insert_with(|| {
            // To read a pipe might never end.
            is_there.then(|| loader.read_text(path).ok())?.map(|text| includes_in(&text))
        });
        self.spellings.insert(path.into(), id);
        id
    }

    pub fn real_path(&self, file: FileId) -> &Path {
        self.files.get_index(file).map_or(Path::new(""), |(path, _)| path)
    }

    pub fn exists(&self, file: FileId) -> bool {
        self.files[file].is_some()
    }

    /// Of an include that is not found: its whole tree, such as `mlir`, if nothing in that is.
    pub fn missing_part<'n>(&self, name: &'n str) -> &'n str {
        if self.trees.contains(tree(name)) || tree(name).starts_with('.') {
            name
        } else {
            tree(name)
        }
    }

    pub fn include_count(&self, file: FileId) -> usize {
        self.files[file].as_ref().map_or(0, |includes| includes.len())
    }

    /// Takes an editor's text, or reads the file again. Tells whether its includes are others now,
    /// and then no earlier id holds.
    pub fn update(&mut self, loader: &Loader, path: &Path, text: Option<&str>) -> bool {
        let file = self.id(loader, path);
        let includes = match text {
            Some(text) => Some(includes_in(text)),
            None => loader.read_text(path).ok().map(|text| includes_in(&text)),
        };
        _ = if text.is_some() { self.edited.insert(file) } else { self.edited.remove(&file) };
        let earlier = std::mem::replace(&mut self.files[file], includes);
        if earlier == self.files[file] {
            return false;
        }
        let existed = earlier.is_some();
        self.reaches.retain(|_, reach| existed && !reach.files.contains(&file));
        self.changes += 1;
        // Each half-typed name leaves paths that were tried.
        if self.changes > 200 {
            self.forget();
        }
        true
    }

    /// Forgets all but an editor's texts.
    pub fn forget(&mut self) {
        let Graph { files, edited, .. } = std::mem::take(self);
        let kept = files.into_iter().enumerate().filter(|(file, _)| edited.contains(file));
        self.files = kept.map(|(_, entry)| entry).collect();
        self.edited = (0..self.files.len()).collect();
    }

    /// Follows the includes of a root, and gives it the folders that they turn out to need.
    pub fn reach(&mut self, loader: &Loader, listing: &Listing, root: Root) -> Reach {
        if let Some(known) = self.reaches.get(&root) {
            return known.clone();
        }
        let reach = self.follow(loader, listing, root.clone());
        self.reaches.insert(root, reach.clone());
        reach
    }

    fn follow(&mut self, loader: &Loader, listing: &Listing, mut root: Root) -> Reach {
        let search = root.configure(loader.clone()).search(root.path());
        let file = self.id(loader, root.path());
        let (mut files, mut is_circle) = (FxHashSet::from_iter([file]), false);
        let mut pending = vec![(root.path().to_owned(), file)];
        while let Some((path, includer)) = pending.pop() {
            for name in self.files[includer].clone().iter().flat_map(|names| names.iter()) {
                let inferred = root.folders.inferred.iter().map(PathBuf::as_path);
                let mut found =
                    self.find(loader, name, search.first_folders(&path).chain(inferred));
                if found.is_none() && root.infers {
                    let real = self.real_path(includer);
                    let mut guesses = listing.guesses(loader, name.as_ref(), &path, real);
                    found = guesses.find_map(|folder| {
                        let found = self.find(loader, name, [folder.as_path()]);
                        let found = found.filter(|&(_, found)| found != includer)?;
                        root.folders.inferred.push(folder);
                        Some(found)
                    });
                }
                let found = found.or_else(|| self.find(loader, name, search.folders(&path)));
                if found.is_some() && !self.trees.contains(tree(name)) {
                    self.trees.insert(tree(name).to_owned());
                }
                is_circle |= found.as_ref().is_some_and(|&(_, found)| found == file);
                pending.extend(found.filter(|&(_, found)| files.insert(found)));
            }
        }
        Reach { root, file, files, is_circle }
    }

    fn find<'f>(
        &mut self,
        loader: &Loader,
        name: &str,
        folders: impl IntoIterator<Item = &'f Path>,
    ) -> Option<(PathBuf, FileId)> {
        folders.into_iter().map(|folder| folder.join(name)).find_map(|path| {
            let file = self.id(loader, &path);
            self.exists(file).then_some((path, file))
        })
    }

    /// The inputs of builds, as roots. `choose` gets the real path of each and the build's spelling
    /// of it. It returns the spelling to use, or `None` to leave the input out.
    pub fn built<'l>(
        &mut self,
        loader: &Loader,
        listing: &'l Listing,
        choose: impl Fn(&PathBuf, &'l PathBuf) -> Option<&'l PathBuf>,
    ) -> Vec<Reach> {
        let roots = listing.built.iter().filter_map(|((real, search), input)| {
            Some(Root::new(choose(real, input)?.clone(), search.clone(), true))
        });
        roots.map(|root| self.reach(loader, listing, root)).collect()
    }

    /// Of these files, those that no other includes and one of each circle that they do not
    /// reach. None is among `reached`.
    pub fn tops<'p>(
        &mut self,
        loader: &Loader,
        listing: &Listing,
        files: impl IntoIterator<Item = &'p Path>,
        mut reached: FxHashSet<FileId>,
    ) -> Vec<Reach> {
        let (mut tops, mut included) = (Vec::new(), FxHashSet::<FileId>::default());
        for path in files {
            let file = self.id(loader, path);
            if !reached.contains(&file) {
                let root = listing.unbuilt(path, self.real_path(file));
                let reach = self.reach(loader, listing, root);
                reached.extend(&reach.files);
                included.extend(reach.files.iter().filter(|&&other| other != file));
                tops.push(reach);
            }
        }
        tops.retain(|top| !included.contains(&top.file));
        tops
    }
}
