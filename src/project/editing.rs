//! What an editor asks of a project: the roots of one file, while files change.

use std::path::Path;
use std::sync::OnceLock;

use super::Project;
use super::graph::{FileId, Reach};
use super::listing::distance;
use super::root::Root;
use super::walk::{IGNORE_FILE, is_config, is_source};
use crate::Diagnostic;
use crate::threads::lock;

impl Project {
    /// The best of [`Self::roots_including`].
    pub(crate) fn root_for(&self, file: &Path) -> Root {
        self.roots_including(file).swap_remove(0)
    }

    /// At least one: the file if it is a root, then the nearest and the smallest. A directive may
    /// keep one of them from reading it.
    pub(crate) fn roots_including(&self, path: &Path) -> Vec<Root> {
        let file = lock(&self.graph).id(&self.loader, path);
        let mut reaches =
            Vec::from_iter(self.reaches().iter().filter(|it| it.files.contains(&file)));
        let outside = if reaches.is_empty() { self.reaches_outside(path, file) } else { vec![] };
        reaches.extend(&outside);
        let graph = lock(&self.graph);
        reaches.sort_by_key(|reach| {
            (distance(graph.real_path(file), graph.real_path(reach.file)), reach.files.len())
        });
        reaches.into_iter().map(|reach| reach.root.clone()).collect()
    }

    /// The file as a root, whatever includes it.
    pub(crate) fn alone(&self, path: &Path) -> Root {
        self.reach_of(path).root
    }

    /// For a file that none of the project's roots reads: a build's input, or else a file beside
    /// it, or else itself.
    fn reaches_outside(&self, path: &Path, file: FileId) -> Vec<Reach> {
        let (loader, listing) = (&self.loader, self.listing());
        let folder = path.parent().unwrap_or(path);
        let beside = loader.entries(folder).into_iter().filter(|entry| is_source(entry));
        let beside = Vec::from_iter(std::iter::once(path.to_owned()).chain(beside));
        let mut graph = lock(&self.graph);
        let real_folder = loader.real_path(folder);
        let mut reaches = Vec::new();
        for (input, search) in listing.built.iter().filter(|it| it.0.starts_with(&real_folder)) {
            let root = Root::new(input.clone(), search.clone(), true);
            reaches.push(graph.reach(loader, listing, root));
        }
        reaches.retain(|reach| reach.files.contains(&file));
        if reaches.is_empty() {
            let files = beside.iter().map(|path| path.as_path());
            reaches = graph.tops(loader, listing, files, Default::default());
            reaches.retain(|reach| reach.files.contains(&file));
        }
        drop(graph);
        if reaches.is_empty() { vec![self.reach_of(path)] } else { reaches }
    }

    /// Takes the text of an editor's buffer, or with `None` word that a file or folder was
    /// changed, made or removed on disk. Tells whether any root may be another now.
    pub(crate) fn update(&mut self, path: &Path, text: Option<&str>) -> bool {
        let mut graph = lock(&self.graph);
        if is_config(path) || path.ends_with(IGNORE_FILE) {
            // Only what is saved counts.
            if text.is_some() {
                return false;
            }
            self.listing = OnceLock::new();
        } else if text.is_none() && !is_source(path) && path.extension().is_none() {
            graph.forget();
            self.listing = OnceLock::new();
        } else {
            let has_changed = graph.update(&self.loader, path, text);
            let file = graph.id(&self.loader, path);
            let is_listed =
                self.listing.get().map(|it| it.files.contains_key(graph.real_path(file)));
            if text.is_none() && is_source(path) && is_listed != Some(graph.exists(file)) {
                self.listing = OnceLock::new();
            } else if !has_changed {
                return false;
            }
        }
        self.reaches = OnceLock::new();
        true
    }

    /// Reads compile commands that lie elsewhere.
    pub(crate) fn add_compile_commands(&mut self, path: &Path) {
        self.more_configs.push(path.to_owned());
        (self.listing, self.reaches) = Default::default();
    }

    /// What is wrong with the manifests and compile commands.
    pub(crate) fn faults(&self) -> &[Diagnostic] {
        &self.listing().faults
    }
}
