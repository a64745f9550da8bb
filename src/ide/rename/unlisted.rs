//! Files that `tdr check` passes over, but that a rename would break.

use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use rustc_hash::FxHashSet;

use crate::ide::Workspace;
use crate::order::Order;
use crate::project::Root;
use crate::source::{is_source, real_path};

/// The hidden and git-ignored files under the projects' folders, but none of another repository.
pub(super) struct Unlisted {
    /// Their real paths.
    pub files: Vec<PathBuf>,
    /// The roots among them, each with the files that it may read.
    roots: Vec<(Root, FxHashSet<PathBuf>)>,
}

impl Workspace {
    pub(super) fn unlisted(&mut self) -> Unlisted {
        let listed = self.project_files();
        let mut all = Unlisted { files: Vec::new(), roots: Vec::new() };
        for (folder, project) in self.projects().iter() {
            let is_ours = |entry: &DirEntry| {
                let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
                !is_folder || entry.file_name() != ".git" && !entry.path().join(".git").exists()
            };
            let walk =
                WalkBuilder::new(folder).standard_filters(false).filter_entry(is_ours).build();
            let paths = walk.flatten().map(DirEntry::into_path);
            let sources = paths.filter(|path| is_source(path));
            let mut files = Vec::from_iter(sources.map(|path| real_path(&path)));
            files.retain(|file| file.starts_with(folder) && !listed.contains(file));
            files.order();
            all.roots.extend(project.roots_among(&files));
            all.files.extend(files);
        }
        all
    }
}

impl Unlisted {
    pub fn roots_including(&self, path: &Path) -> impl Iterator<Item = &Root> {
        self.roots.iter().filter(move |(_, files)| files.contains(path)).map(|(root, _)| root)
    }

    /// All that these roots include, even under an `#ifdef`.
    pub fn files_read_by(&self, is_meant: impl Fn(&Root) -> bool) -> FxHashSet<&PathBuf> {
        self.roots.iter().filter(|(root, _)| is_meant(root)).flat_map(|(_, files)| files).collect()
    }

    /// Those that include nothing and that nothing includes.
    pub fn lone_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.roots.iter().filter(|(_, files)| files.len() == 1).flat_map(|(_, files)| files)
    }
}
