//! Which files a command may edit.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::loader::Loader;
use crate::project::{is_borrowed, manifest, own_sources};
use crate::source::{Location, is_source};

/// Whether a place is in a file that was fetched, or that is included from LLVM's own.
pub(crate) fn is_of_llvm(loader: &Loader, place: &Location) -> bool {
    is_borrowed(loader, place)
        || loader.fetch_store().is_some_and(|store| place.real_path().starts_with(store))
}

/// The files that belong to what the user has named. Those of a folder are the ones that `fmt`
/// takes, less the excluded. A file brings those of the project around it.
pub(crate) struct OwnFiles {
    loader: Loader,
    paths: Vec<PathBuf>,
    excluded: Vec<PathBuf>,
    /// Real paths. Most runs have nothing to fix, and so need no walk.
    files: OnceCell<FxHashSet<PathBuf>>,
}

impl OwnFiles {
    /// The `excluded` paths are relative to each folder among `paths`.
    pub fn new(loader: &Loader, paths: &[PathBuf], excluded: &[PathBuf]) -> Self {
        let (loader, files) = (loader.clone(), OnceCell::new());
        OwnFiles { loader, paths: paths.to_vec(), excluded: excluded.to_vec(), files }
    }

    pub fn contains(&self, place: &Location) -> bool {
        let real = place.real_path();
        !is_of_llvm(&self.loader, place)
            && (self.paths.iter().any(|path| self.loader.real_path(path) == real)
                || self.files.get_or_init(|| self.walk()).contains(&real))
    }

    fn walk(&self) -> FxHashSet<PathBuf> {
        let real = |path: &PathBuf| self.loader.real_path(path);
        let (folders, files): (Vec<_>, Vec<_>) =
            self.paths.iter().cloned().partition(|path| self.loader.is_folder(path));
        let excluded = folders.iter().flat_map(|top| self.excluded.iter().map(|it| top.join(it)));
        let excluded = Vec::from_iter(excluded.map(|path| real(&path)));
        let around =
            files.iter().filter(|it| is_source(it)).filter_map(|it| self.around(&real(it)));
        let tops = FxHashSet::from_iter(folders.iter().cloned().chain(around));
        let all = tops.iter().flat_map(|top| own_sources(&self.loader, top).0).map(|it| real(&it));
        all.filter(|file| !excluded.iter().any(|it| file.starts_with(it))).collect()
    }

    /// The nearest folder above with a repository or a manifest, or else the working directory if
    /// it holds the file, or else the file's folder.
    fn around(&self, file: &Path) -> Option<PathBuf> {
        let is_top = |folder: &&Path| {
            [".git", manifest::NAME].iter().any(|name| self.loader.exists(&folder.join(name)))
        };
        let working = self.loader.real_path(Path::new("."));
        let mut above = file.ancestors().skip(1);
        let top = above.clone().find(is_top).or_else(|| above.find(|&it| it == working));
        top.or(file.parent()).map(Path::to_owned)
    }
}
