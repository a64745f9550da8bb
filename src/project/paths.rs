//! Checking whatever a user names: files and folders alike.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Project;
use super::llvm::is_lint_of_llvm;
use super::walk::Above;
use crate::diagnostic::{Diagnostic, Error, Identity};
use crate::loader::Loader;
use crate::ods::Checker;

impl Checker {
    /// What `tdr check` reports for these files and folders, each fault once. A folder takes no
    /// root from the `excluded` paths, which are relative to it. If one of those is in no folder,
    /// nothing is checked, and that is the error. Needs the feature `generate`.
    pub fn run_on_paths(
        &self,
        loader: &Loader,
        paths: impl IntoIterator<Item: AsRef<Path>>,
        excluded: &[PathBuf],
    ) -> Vec<Diagnostic> {
        let paths = Vec::from_iter(paths.into_iter().map(|path| path.as_ref().to_owned()));
        let loader = loader.clone().sharing_hints();
        match PathCheck::new(self, &loader, &paths, excluded) {
            Ok(mut check) => paths.iter().flat_map(|it| check.run(&loader, it, |_| true)).collect(),
            Err(error) => error.diagnostics().to_vec(),
        }
    }
}

/// A check of several paths, one after the other.
pub(crate) struct PathCheck<'a> {
    checker: &'a Checker,
    excluded: &'a [PathBuf],
    above: Arc<Above>,
    said: FxHashSet<Identity>,
}

impl<'a> PathCheck<'a> {
    pub fn new(
        checker: &'a Checker,
        loader: &Loader,
        paths: &[PathBuf],
        excluded: &'a [PathBuf],
    ) -> Result<Self, Error> {
        Project::check_exclusions(loader, paths, excluded)?;
        let (above, said) = Default::default();
        Ok(PathCheck { checker, excluded, above, said })
    }

    /// What no earlier path has brought. Errors that are not wanted do not count toward a file's cap.
    pub fn run(
        &mut self,
        loader: &Loader,
        path: &Path,
        is_wanted: impl Fn(&Diagnostic) -> bool,
    ) -> Vec<Diagnostic> {
        let mut is_new = |it: &Diagnostic| is_wanted(it) && self.said.insert(it.identity());
        if loader.is_folder(path) {
            // Paths in messages then start with no `./`.
            let mut project = Project::open(loader, path.strip_prefix(".").unwrap_or(path));
            project.above = Some(self.above.clone());
            let excluded = self.excluded.iter().filter(|it| loader.exists(&path.join(it)));
            let found = excluded.fold(project, Project::exclude).check(self.checker);
            return found.into_iter().filter(is_new).collect();
        }
        let mut found = self.checker.findings_of(loader, &loader.clone().recovering().load(path));
        found.retain(|it| !is_lint_of_llvm(loader, it) && is_new(it));
        loader.cap_errors(&mut found);
        found
    }
}
