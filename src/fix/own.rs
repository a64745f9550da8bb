//! Which files a command may edit, and who else reads them.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::format::is_generated;
use crate::loader::Loader;
use crate::ods::Checker;
use crate::project::{Project, Root, is_borrowed, manifest, own_sources};
use crate::source::{Location, is_source};
use crate::syntax::Lexed;

/// Whether a place is in a file that was fetched, or that is included from LLVM's own.
pub(crate) fn is_of_llvm(loader: &Loader, place: &Location) -> bool {
    is_borrowed(loader, place)
        || loader.fetch_store().is_some_and(|store| place.real_path().starts_with(store))
}

/// The files that belong to what the user has named. Those of a folder are the ones that `fmt`
/// takes, less the excluded. A file brings those of the project around it.
pub(crate) struct OwnFiles {
    loader: Loader,
    /// Real paths, as are all the others here.
    folders: Vec<PathBuf>,
    named_files: FxHashSet<PathBuf>,
    excluded: Vec<PathBuf>,
    /// Most runs have nothing to fix, and so need no walk.
    walked: OnceCell<FxHashSet<PathBuf>>,
    checker: Option<Checker>,
    projects: RefCell<FxHashMap<PathBuf, Project>>,
}

impl OwnFiles {
    /// The `excluded` paths are relative to each folder among `paths`.
    pub fn new(loader: &Loader, paths: &[PathBuf], excluded: &[PathBuf]) -> Self {
        let real = paths.iter().map(|path| loader.real_path(path));
        let (folders, files): (Vec<_>, Vec<_>) = real.partition(|path| loader.is_folder(path));
        let excluded = folders.iter().flat_map(|top| excluded.iter().map(|it| top.join(it)));
        let excluded = excluded.map(|path| loader.real_path(&path)).collect();
        let (loader, named_files) = (loader.clone(), files.into_iter().collect());
        let (walked, checker, projects) = Default::default();
        OwnFiles { loader, folders, named_files, excluded, walked, checker, projects }
    }

    /// Makes a fix also answer to the roots that read its files and that the user has not named.
    pub fn checking_other_roots(self, checker: &Checker) -> Self {
        OwnFiles { checker: Some(checker.clone()), ..self }
    }

    pub fn contains(&self, place: &Location) -> bool {
        let real = place.real_path();
        !is_of_llvm(&self.loader, place)
            && (self.named_files.contains(&real)
                || !self.is_excluded(&real)
                    && !is_generated(&Lexed::new(place.path(), place.file_text().as_str()))
                    && (self.walked.get_or_init(|| self.walk()).contains(&real)
                        || self.is_near_loose_file(&real)))
    }

    /// The folder of the project that holds this real path.
    pub fn top_of<'p>(&self, file: &'p Path) -> Option<&'p Path> {
        let is_named = |folder: &&Path| self.folders.iter().any(|it| it == folder);
        self.top_above(file).or_else(|| file.ancestors().find(is_named))
    }

    fn is_excluded(&self, file: &Path) -> bool {
        self.excluded.iter().any(|it| file.starts_with(it))
    }

    fn walk(&self) -> FxHashSet<PathBuf> {
        let around = self.named_files.iter().filter_map(|file| self.top_above(file));
        let tops = FxHashSet::from_iter(self.folders.iter().map(PathBuf::as_path).chain(around));
        let all = tops.iter().flat_map(|top| own_sources(&self.loader, top, &[]).0);
        all.map(|file| self.loader.real_path(&file)).collect()
    }

    /// The nearest folder with a repository or a manifest.
    fn top_above<'p>(&self, file: &'p Path) -> Option<&'p Path> {
        let is_top = |folder: &&Path| manifest::is_top(&self.loader, folder);
        file.ancestors().skip(1).filter(|_| is_source(file)).find(is_top)
    }

    /// A named file in no project brings what is under the working directory, if it is there itself,
    /// or else under its folder. That may be a whole disk, so it is not walked.
    fn is_near_loose_file(&self, file: &Path) -> bool {
        let working = self.loader.real_path(Path::new("."));
        let is_near = |named: &PathBuf| {
            let top = if named.starts_with(&working) { Some(&*working) } else { named.parent() };
            is_source(named)
                && top.is_some_and(|top| file.starts_with(top))
                && self.top_above(named).is_none()
        };
        self.top_above(file).is_none() && self.named_files.iter().any(is_near)
    }

    /// What is found in the roots that read one of `files` and that the user has not named.
    pub(super) fn check_other_roots(&self, loader: &Loader, files: &[PathBuf]) -> Vec<Diagnostic> {
        let Some(checker) = &self.checker else { return Vec::new() };
        let is_named = |path: &Path| self.folders.iter().any(|folder| path.starts_with(folder));
        let mut by_top = IndexMap::<_, Vec<_>>::new();
        for file in files.iter().filter(|file| is_source(file)) {
            let top = self.top_above(file).or(file.parent()).filter(|top| !is_named(top));
            top.into_iter().for_each(|top| by_top.entry(top).or_default().push(file));
        }
        let (mut projects, mut roots) = (self.projects.borrow_mut(), IndexSet::new());
        for (top, files) in by_top {
            let project =
                projects.entry(top.into()).or_insert_with(|| Project::open(&self.loader, top));
            roots.extend(files.into_iter().flat_map(|file| project.roots_including(file)));
        }
        roots.retain(|root| !is_named(root.path()) && !self.named_files.contains(root.path()));
        let loader = loader.clone().sharing_hints().recovering();
        let check = |root: &Root| {
            checker.findings_of(&loader, &root.configure(loader.clone()).load(root.path()))
        };
        roots.iter().flat_map(check).collect()
    }
}
