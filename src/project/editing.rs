//! What an editor asks of a project: the roots of one file, while files change.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::Project;
use super::graph::{FileId, Reach};
use super::listing::{Listing, distance};
use super::root::Root;
use super::walk::{IGNORE_FILE, is_config};
use crate::order::Order;
use crate::source::is_source;
use crate::threads::lock;

impl Project {
    /// At least one: the file if it is a root, then the nearest and the smallest. A directive may
    /// keep one of them from reading it.
    pub(crate) fn roots_including(&self, path: &Path) -> Vec<Root> {
        let file = lock(&self.graph).id(&self.loader, path);
        let mut reaches =
            Vec::from_iter(self.reaches().iter().filter(|it| it.files.contains(&file)));
        let outside = if reaches.is_empty() { self.reaches_outside(path, file) } else { vec![] };
        reaches.extend(&outside);
        let graph = lock(&self.graph);
        reaches.order_by_key(|reach| {
            (distance(graph.real_path(file), graph.real_path(reach.file)), reach.files.len())
        });
        reaches.into_iter().map(|reach| reach.root.clone()).collect()
    }

    /// The roots that may read a file whose real path `is_wanted` chooses.
    pub(crate) fn roots_reaching(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<Root> {
        let (reaches, graph) = (self.reaches().iter(), lock(&self.graph));
        let reaching =
            reaches.filter(|it| it.files.iter().any(|&file| is_wanted(graph.real_path(file))));
        reaching.map(|reach| reach.root.clone()).collect()
    }

    /// The roots among files that the project does not list, such as those that git ignores, each
    /// with the real paths that it may read.
    pub(crate) fn roots_among(&self, files: &[PathBuf]) -> Vec<(Root, FxHashSet<PathBuf>)> {
        let (loader, listing) = (&self.loader, self.listing());
        let mut reached =
            FxHashSet::from_iter(self.reaches().iter().flat_map(|it| &it.files).copied());
        let mut graph = lock(&self.graph);
        let is_given = FxHashSet::from_iter(files);
        let mut reaches =
            graph.built(loader, listing, |real, input| is_given.contains(real).then_some(input));
        reached.extend(reaches.iter().flat_map(|reach| &reach.files));
        let files = files.iter().map(PathBuf::as_path).filter(|file| !listing.is_aside(file));
        reaches.extend(graph.tops(loader, listing, files, reached));
        let with_paths = |reach: Reach| {
            (reach.root, reach.files.iter().map(|&file| graph.real_path(file).to_owned()).collect())
        };
        reaches.into_iter().map(with_paths).collect()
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
        let mut reaches = graph
            .built(loader, listing, |real, input| real.starts_with(&real_folder).then_some(input));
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
        let real = self.loader.real_path(path);
        let needs_walk = if is_config(path) || path.ends_with(IGNORE_FILE) {
            true
        } else if is_source(path) {
            let is_inside = path.starts_with(&self.folder)
                || real.starts_with(self.loader.real_path(&self.folder));
            let is_listed = self.listing.get().is_some_and(|it| it.files.contains_key(&real));
            is_inside && text.is_none() && is_listed != self.loader.read_bytes(path).is_ok()
        } else {
            let has_files = |it: &Listing| it.files.keys().any(|file| file.starts_with(&real));
            self.listing.get().is_none_or(has_files) || !self.loader.entries(path).is_empty()
        };
        let has_changed = graph.update(&self.loader, path, text);
        // Of a build's files, only what is saved counts.
        if needs_walk && text.is_none() {
            graph.forget();
            self.listing = OnceLock::new();
        } else if !has_changed {
            return false;
        }
        self.reaches = OnceLock::new();
        true
    }

    /// Reads compile commands that lie elsewhere.
    pub(crate) fn add_compile_commands(&mut self, path: &Path) {
        self.more_configs.push(path.to_owned());
        self.forget_disk();
    }

    /// The folder is walked and its files are read again when they are next asked for.
    pub(crate) fn forget_disk(&mut self) {
        lock(&self.graph).forget();
        (self.listing, self.reaches) = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::loader::Loader;

    struct Tree(tempfile::TempDir);

    impl Tree {
        fn new(files: &[(&str, &str)]) -> Self {
            let tree = Tree(tempfile::tempdir().unwrap());
            files.iter().for_each(|(name, text)| tree.write(name, text));
            tree
        }

        fn path(&self, name: &str) -> PathBuf {
            self.0.path().join(name)
        }

        fn write(&self, name: &str, text: &str) {
            fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
            fs::write(self.path(name), text).unwrap();
        }

        fn roots(&self, project: &Project, name: &str) -> String {
            let roots = project.roots_including(&self.path(name));
            let names = roots.iter().map(|it| it.path().file_stem().unwrap().to_str().unwrap());
            Vec::from_iter(names).join(" ")
        }
    }

    #[test]
    fn every_file_has_a_root_and_the_nearest_comes_first() {
        let tree = Tree::new(&[
            ("own/a/far.td", "include \"b/part.td\""),
            ("own/b/near.td", "include \"part.td\""),
            ("own/b/part.td", ""),
            ("other/whole.td", "include \"piece.td\""),
            ("other/piece.td", ""),
        ]);
        let project = Project::open(&Loader::new(), tree.path("own"));
        assert_eq!(tree.roots(&project, "own/b/part.td"), "near far");
        assert_eq!(tree.roots(&project, "own/a/../b/near.td"), "near");
        assert_eq!(tree.roots(&project, "other/piece.td"), "whole");
        assert_eq!(tree.roots(&project, "nowhere/unsaved.td"), "unsaved");
    }

    #[test]
    fn roots_follow_buffers_and_the_disk() {
        let tree = Tree::new(&[("main.td", ""), ("part.td", "")]);
        let (mut project, main) =
            (Project::open(&Loader::new(), tree.path("")), tree.path("main.td"));
        assert_eq!(tree.roots(&project, "part.td"), "part");
        assert!(!project.update(&main, Some("def A;")));
        assert!(project.update(&main, Some("include \"part.td\" include \"new.td\"")));
        assert!(project.update(&tree.path("new.td"), Some("def B;")));
        assert_eq!(tree.roots(&project, "new.td"), "main");

        tree.write("v1.0/more.td", "include \"part.td\"");
        assert!(project.update(&tree.path("v1.0"), None));
        assert_eq!(tree.roots(&project, "part.td"), "main more");
        assert!(project.update(&main, None));
        assert_eq!(tree.roots(&project, "part.td"), "more");
        fs::remove_dir_all(tree.path("v1.0")).unwrap();
        assert!(project.update(&tree.path("v1.0"), None));
        assert_eq!(tree.roots(&project, "part.td"), "part");

        tree.write("tdr.toml", "define = 'BIG'");
        assert!(project.update(&tree.path("tdr.toml"), None));
        assert_eq!(project.alone(&main).macros, ["BIG"]);
    }
}
