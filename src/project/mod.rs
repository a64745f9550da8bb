//! A folder of `.td` files, read as its build would read it.
//!
//! Many files are fragments, which evaluate only when another file includes them. This layer finds
//! the files that can be evaluated alone, the roots, and the include folders and macros of each.

mod check;
mod cmake;
mod compile_commands;
pub(crate) mod config;
mod editing;
mod evaluate;
mod exclusion;
mod fragment;
mod graph;
mod ignore_rules;
mod listing;
mod llvm;
pub(crate) mod manifest;
mod nearest;
mod paths;
mod root;
mod style;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashSet;

use crate::diagnostic::Error;
use crate::loader::Loader;
use crate::order::Order;
use crate::threads::lock;
use exclusion::unmatched_exclusions;
pub(crate) use fragment::load_through_root;
use graph::{Graph, Reach};
use listing::Listing;
pub(crate) use llvm::{holds_mlir, is_borrowed, is_lint_of_llvm, without_other_llvm};
pub use root::Root;
pub(crate) use style::Styles;
use walk::{Above, Walker};
pub(crate) use {paths::PathCheck, walk::own_sources};

/// The `.td` files under a folder.
///
/// A *root* is a file that a `tdr.toml` or a `tablegen_compile_commands.yml` names, or else one
/// that no other includes. The others may be fragments, which evaluate only inside a root.
///
/// ```
/// let loader = tdr::Loader::new()
///     .source("shop/Shop.td", "class Item; include \"Items.td\"")
///     .source("shop/Items.td", "def Pen : Item;");
/// let project = tdr::Project::open(&loader, "shop");
/// assert!(project.check(&tdr::ods::Checker::new()).is_empty());
///
/// let [root] = &project.roots()[..] else { panic!() };
/// assert!(root.configure(loader).load(root.path())?.def("Pen").is_some());
/// # Ok::<(), tdr::Error>(())
/// ```
pub struct Project {
    loader: Loader,
    folder: PathBuf,
    excluded: Vec<PathBuf>,
    more_configs: Vec<PathBuf>,
    /// Shared with the other folders of one command.
    above: Option<Arc<Above>>,
    graph: Mutex<Graph>,
    // These two are worked out when they are next asked for, so a burst of changes costs once.
    listing: OnceLock<Listing>,
    reaches: OnceLock<Vec<Reach>>,
}

impl Project {
    /// Everything is read through `loader`, whose include folders and macros hold for all roots.
    pub fn open(loader: &Loader, folder: impl AsRef<Path>) -> Self {
        let (loader, folder) = (loader.clone(), folder.as_ref().to_owned());
        let (excluded, more_configs, above, graph, listing, reaches) = Default::default();
        Project { loader, folder, excluded, more_configs, above, graph, listing, reaches }
    }

    /// Takes no root from this file or folder, which is relative to the project's. Its files can
    /// still be included. [`Project::check`] reports a path that names nothing.
    pub fn exclude(mut self, path: impl Into<PathBuf>) -> Self {
        self.excluded.push(path.into());
        (self.graph, self.listing, self.reaches) = Default::default();
        self
    }

    /// For a command on several paths, each of which may lack some of the `excluded` ones. Fails
    /// for each of those that is in none of the folders among `paths`.
    pub fn check_exclusions(
        loader: &Loader,
        paths: &[impl AsRef<Path>],
        excluded: &[PathBuf],
    ) -> Result<(), Error> {
        Error::if_any(unmatched_exclusions(loader, paths, excluded))
    }

    /// All files, sorted. Links are followed, and hidden and git-ignored entries left out, as is a
    /// nested copy of LLVM. [`Project::check`] reports what cannot be read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.listing().files.values().map(PathBuf::as_path)
    }

    /// The real paths of [`Project::files`].
    pub(crate) fn real_files(&self) -> impl Iterator<Item = &Path> {
        self.listing().files.keys().map(PathBuf::as_path)
    }

    /// The roots, sorted by path. A file that builds read in several ways is several roots.
    pub fn roots(&self) -> Vec<Root> {
        self.reaches().iter().map(|reach| reach.root.clone()).collect()
    }

    /// The files of other kinds that `takes` chooses by their names, found as [`Project::files`] are.
    pub(crate) fn other_files(&self, takes: fn(&Path) -> bool) -> Vec<PathBuf> {
        let Project { loader, folder, excluded, .. } = self;
        Walker { loader, folder, excluded, above: &Above::default() }.own_of_kind(takes)
    }

    /// The fewest roots that may read all the files whose real paths `is_wanted` chooses, as far as
    /// taking the smallest first finds them.
    pub(crate) fn roots_reading(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<&Path> {
        let mut reaches = Vec::from_iter(self.reaches());
        reaches.order_by_key(|reach| reach.files.len());
        let (graph, mut read) = (lock(&self.graph), FxHashSet::default());
        reaches.retain(|reach| {
            let mut unread = reach.files.difference(&read);
            let is_needed = unread.any(|&file| is_wanted(graph.real_path(file)));
            read.extend(reach.files.iter().filter(|_| is_needed));
            is_needed
        });
        reaches.into_iter().map(|reach| reach.root.path()).collect()
    }

    fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| {
            let Project { loader, folder, excluded, .. } = self;
            let above = &self.above.clone().unwrap_or_default();
            let walk = Walker { loader, folder, excluded, above }.own();
            Listing::new(loader, walk, &self.more_configs)
        })
    }

    fn reach_of(&self, path: &Path) -> Reach {
        let root = self.listing().unbuilt(path, &self.loader.real_path(path));
        lock(&self.graph).reach(&self.loader, self.listing(), root)
    }

    fn reaches(&self) -> &[Reach] {
        self.reaches.get_or_init(|| {
            let (loader, listing, mut graph) = (&self.loader, self.listing(), lock(&self.graph));
            let mut reaches = graph.built(loader, listing, |real, _| listing.files.get(real));
            let reached = reaches.iter().flat_map(|reach| &reach.files).copied().collect();
            reaches.extend(graph.tops(loader, listing, self.files(), reached));
            reaches.order_by(|one, other| one.root.path().cmp(other.root.path()));
            reaches
        })
    }
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").field("folder", &self.folder).finish_non_exhaustive()
    }
}
