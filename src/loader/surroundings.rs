//! The files that an input could include, and the names that they would bring.

use std::path::Path;
use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::definers::{Definer, Definers};
use super::{CommonWork, Loader};
use crate::diagnostic::Namespace;
use crate::order::Order;
use crate::source::{IncludeSearch, Sources, Tree};
use crate::syntax::included_names;
use crate::threads::lock;

/// Where an input could include a file from.
pub(super) struct Surroundings<'a> {
    pub loader: &'a Loader,
    pub sources: &'a Sources,
    pub search: &'a IncludeSearch,
    pub definers: &'a Mutex<Definers>,
}

/// A name that a file defines which the input does not read.
pub(crate) struct Unincluded {
    pub namespace: Namespace,
    pub name: String,
    /// The name to include the file by.
    pub include: String,
}

impl Loader {
    /// The `most` names of the lowest `rank` that an include in the file `includer` could add to the
    /// input that has read `sources`. The first call reads all files, and `common` keeps their names.
    pub(crate) fn unincluded(
        &self,
        (sources, includer): (&Sources, &Path),
        common: &CommonWork,
        rank: impl Fn(Namespace, &str) -> Option<u8>,
        most: usize,
    ) -> Vec<Unincluded> {
        let search = &self.search(&sources.files()[0].path);
        let definers = &common.hint_searches.definers;
        let around = Surroundings { loader: self, sources, search, definers };
        around.trees().iter().flatten().for_each(|it| lock(definers).read_all(it, &self.files));
        around.noted(includer, rank, most)
    }
}

impl Surroundings<'_> {
    /// The two rounds of [`Tree::all`].
    pub fn trees(&self) -> [Vec<Tree>; 2] {
        let input = self.sources.files().first().filter(|_| !self.loader.is_strict);
        Tree::all(&self.loader.include_dirs, self.sources, input.map(|it| it.path.as_path()))
    }

    /// The text of the file, if an include in `includer` would find it, and the input has not read it.
    pub fn unread(&self, file: &Definer, includer: &Path) -> Option<String> {
        let mut paths = self.search.folders(includer).map(|folder| folder.join(&file.include));
        let text = paths.find_map(|path| self.loader.read_text(&path).ok());
        text.filter(|text| {
            file.has_text(text) && self.sources.files().iter().all(|read| *read.text != *text)
        })
    }

    /// Like [`Loader::unincluded`], among the names that searches have noted so far.
    pub fn noted(
        &self,
        includer: &Path,
        rank: impl Fn(Namespace, &str) -> Option<u8>,
        most: usize,
    ) -> Vec<Unincluded> {
        let (definers, mut found) = (lock(self.definers), Vec::new());
        for (round, trees) in self.trees().iter().enumerate() {
            for ((namespace, name), file) in trees.iter().flat_map(|tree| definers.noted(tree)) {
                let Some(rank) = rank(*namespace, name) else { continue };
                let depth = file.include.matches('/').count();
                let order = (rank, name.len(), name, *namespace as u8, round, depth, &file.include);
                found.push((order, *namespace, file));
            }
        }
        found.order_by_key(|it| it.0);
        // A file that includes the includer is built on it.
        let is_below =
            |text: String| !included_names(&text).iter().any(|it| includer.ends_with(it));
        let (mut usable, mut seen, mut names) =
            (FxHashMap::default(), FxHashSet::default(), Vec::new());
        for ((_, _, name, ..), namespace, file) in found {
            if names.len() == most {
                break;
            }
            let is_usable = || self.unread(file, includer).is_some_and(is_below);
            // Trees overlap, so one file may be there under several names.
            if *usable.entry((&file.include, file.text_hash)).or_insert_with(is_usable)
                && seen.insert((name, namespace, file.text_hash))
            {
                names.push(Unincluded {
                    namespace,
                    name: name.clone(),
                    include: file.include.clone(),
                });
            }
        }
        names
    }
}
