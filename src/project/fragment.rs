//! Evaluating a file that a user names, and that may be only a fragment.

use std::iter::successors;
use std::path::{Path, PathBuf};

use super::{Project, Root, manifest};
use crate::diagnostic::{Cause, Diagnostic, Error};
use crate::loader::Loader;
use crate::records::Records;
use crate::source::parent_folders;
use crate::syntax::leading_include;
use crate::threads::lock;

const MOST_ROOTS_TRIED: usize = 4;

/// If the errors of `file` alone may come of its being a fragment, evaluates a root that includes
/// it. Gives the root's path with the result, unless that explains the errors no better.
pub(crate) fn load_through_root(
    loader: &Loader,
    file: &Path,
    alone: &Error,
) -> Option<(PathBuf, Result<Records, Error>)> {
    let first = first_error(alone)?;
    if !matches!(first.cause(), Some(Cause::Undefined(..) | Cause::MissingInclude(_))) {
        return None;
    }
    let real = loader.real_path(file);
    let (project, roots) = folders_to_search(loader, file).into_iter().find_map(|folder| {
        let project = Project::open(loader, folder);
        let mut roots = project.roots_including(file);
        roots.retain(|root| loader.real_path(root.path()) != real);
        (!roots.is_empty()).then_some((project, roots))
    })?;
    let mut failure = None;
    for root in roots.into_iter().take(MOST_ROOTS_TRIED) {
        let path = project.smallest_start(&root, file);
        match root.configure(loader.clone()).load(&path) {
            Ok(records) if records.files().any(|read| loader.real_path(read) == real) => {
                return Some((path, Ok(records)));
            }
            // A directive keeps this root from the file.
            Ok(_) => {}
            Err(error)
                if first_error(&error).map(Diagnostic::identity) == Some(first.identity()) => {}
            Err(error) => failure = failure.or(Some((path, Err(error)))),
        }
    }
    failure
}

impl Project {
    /// A root may start by including a file beside it that reads the fragment, as `RISCVGISel.td`
    /// includes `RISCV.td`. That file gives the fragment the same records for less work.
    fn smallest_start(&self, root: &Root, fragment: &Path) -> PathBuf {
        let fragment = lock(&self.graph).id(&self.loader, fragment);
        let inner = |outer: &PathBuf| {
            let text = self.loader.read_text(outer).ok().filter(|_| !root.is_built)?;
            let inner = outer.with_file_name(leading_include(&text)?);
            let reach = (inner.parent() == outer.parent()).then(|| self.reach_of(&inner))?;
            let reads_fragment = reach.file != fragment && reach.files.contains(&fragment);
            (reads_fragment && !reach.is_circle).then_some(inner)
        };
        successors(Some(root.path().to_owned()), inner).last().unwrap_or_default()
    }
}

fn first_error(error: &Error) -> Option<&Diagnostic> {
    error.diagnostics().iter().find(|it| it.is_error())
}

/// The file's own folder, which is quick and mostly enough, and then its project's. That has a
/// manifest or is a repository, or else it is the working directory.
fn folders_to_search(loader: &Loader, file: &Path) -> Vec<PathBuf> {
    let above = parent_folders(file);
    let top = above.iter().find(|folder| manifest::is_top(loader, folder));
    let working = loader.real_path(Path::new("."));
    let top = top
        .or_else(|| above.iter().find(|it| loader.real_path(&Path::new(".").join(it)) == working));
    let mut folders = Vec::from_iter(above.first().into_iter().chain(top).cloned());
    folders.dedup();
    folders
}
