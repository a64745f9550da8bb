//! Checking whatever a user names: files and folders alike.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Project;
use crate::diagnostic::cap_errors;
use crate::ods::Checker;
use crate::{Diagnostic, Loader};

impl Checker {
    /// What `tdr check` reports for these files and folders, each fault once. A folder takes no
    /// root from the `excluded` paths, which are relative to it. Needs the feature `generate`.
    pub fn run_on_paths(
        &self,
        loader: &Loader,
        paths: impl IntoIterator<Item: AsRef<Path>>,
        excluded: &[PathBuf],
    ) -> Vec<Diagnostic> {
        let mut said = FxHashSet::default();
        let mut is_new = |found: &Diagnostic| said.insert(found.identity());
        let paths = paths.into_iter();
        paths.flat_map(|it| self.run_on_path(loader, it.as_ref(), excluded, &mut is_new)).collect()
    }

    /// Errors that are not wanted do not count toward a file's cap.
    pub(crate) fn run_on_path(
        &self,
        loader: &Loader,
        path: &Path,
        excluded: &[PathBuf],
        is_wanted: impl FnMut(&Diagnostic) -> bool,
    ) -> Vec<Diagnostic> {
        if path.is_dir() {
            // Paths in messages then start with no `./`.
            let project = Project::open(loader, path.strip_prefix(".").unwrap_or(path));
            let found = excluded.iter().fold(project, Project::exclude).check(self);
            return found.into_iter().filter(is_wanted).collect();
        }
        let mut found = self.findings_of(loader, &loader.clone().recovering().load(path));
        found.retain(is_wanted);
        cap_errors(&mut found);
        found
    }
}
