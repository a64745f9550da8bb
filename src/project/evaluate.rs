//! Evaluating a project, so that each of its files is read.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Project;
use super::graph::{FileId, Reach};
use super::root::Root;
use crate::diagnostic::{Cause, Diagnostic, Error};
use crate::loader::{CommonWork, Loader};
use crate::order::Order;
use crate::records::Records;
use crate::threads::lock;

/// Each start evaluates the whole circle, so to try all would take quadratic time.
const MOST_STARTS_IN_CIRCLE: usize = 32;

/// The result of evaluating one root.
pub(crate) struct Evaluated<T> {
    pub root: Root,
    pub digest: T,
    /// The errors about undefined names, if the file may be a fragment of one that is elsewhere
    /// rather than a root that has lost its includes.
    pub stray: Option<Vec<Diagnostic>>,
    /// Whether it is a root only as the includes of it are turned off.
    pub is_turned_off: bool,
}

struct Run<T> {
    digest: T,
    /// `None` if it stopped early.
    read: Option<Vec<PathBuf>>,
    errors: Vec<Diagnostic>,
}

impl Project {
    /// Evaluates the roots, and then the files that none of them has read. Fails if the folder
    /// cannot be read in full.
    pub(crate) fn evaluate<T: Send>(
        &self,
        loader: &Loader,
        digest: impl Fn(Result<Records, Error>) -> T + Sync,
    ) -> Result<Vec<Evaluated<T>>, Error> {
        self.require_readable()?;
        Ok(self.evaluate_readable(loader, digest)?)
    }

    pub(crate) fn require_readable(&self) -> Result<(), Error> {
        Error::if_any(self.listing().unread.clone())
    }

    pub(super) fn evaluate_readable<T: Send>(
        &self,
        loader: &Loader,
        digest: impl Fn(Result<Records, Error>) -> T + Sync,
    ) -> Result<Vec<Evaluated<T>>, Diagnostic> {
        if self.files().next().is_none() && self.listing().unread.is_empty() {
            let shown = if self.folder == Path::new("") { Path::new("./") } else { &self.folder };
            let message = format!("there is no .td file in `{}`", shown.display());
            return Err(Diagnostic::error(message));
        }
        let loader = &loader.clone().sharing_hints();
        let (mut pending, mut is_turned_off) = (self.reaches().to_vec(), false);
        let (mut evaluated, mut read) = (Vec::new(), FxHashSet::<FileId>::default());
        while !pending.is_empty() {
            let runs = run_each(loader, &pending, &digest)?;
            for (mut reach, mut run) in pending.into_iter().zip(runs) {
                if reach.is_circle && !reach.root.is_built && !run.errors.is_empty() {
                    let others = self.circle_of(&reach);
                    let runs = run_each(loader, &others, &digest)?;
                    let sound = others.into_iter().zip(runs).find(|(_, run)| run.errors.is_empty());
                    (reach, run) = sound.unwrap_or((reach, run));
                }
                let mut graph = lock(&self.graph);
                read.insert(reach.file);
                match &run.read {
                    // What a missing file would have included is not known.
                    Some(paths) if run.errors.iter().all(|it| it.missing_include().is_none()) => {
                        read.extend(paths.iter().map(|path| graph.id(loader, path)));
                    }
                    _ => read.extend(&reach.files),
                }
                let may_be_fragment =
                    !reach.root.is_built && (is_turned_off || graph.include_count(reach.file) == 0);
                run.errors.retain(|error| matches!(error.cause(), Some(Cause::Undefined(..))));
                let stray = Some(run.errors).filter(|errors| may_be_fragment && !errors.is_empty());
                let (root, digest) = (reach.root, run.digest);
                evaluated.push(Evaluated { root, digest, stray, is_turned_off });
            }
            pending = lock(&self.graph).tops(loader, self.listing(), self.files(), read.clone());
            is_turned_off = true;
        }
        Ok(evaluated)
    }

    /// Evaluates these files, each as if it were a root.
    pub(crate) fn evaluate_alone<'p, T: Send>(
        &self,
        files: impl Iterator<Item = &'p Path>,
        digest: impl Fn(Result<Records, Error>) -> T + Sync,
    ) -> Result<Vec<T>, Diagnostic> {
        let reaches = Vec::from_iter(files.map(|path| self.reach_of(path)));
        Ok(run_each(&self.loader, &reaches, &digest)?.into_iter().map(|run| run.digest).collect())
    }

    /// The other files that include the root and that it includes. Guards let such files work
    /// from some starts only, and the likeliest are those that include most.
    fn circle_of(&self, reach: &Reach) -> Vec<Reach> {
        let (listing, graph) = (self.listing(), lock(&self.graph));
        let others = reach.files.iter().filter(|&&file| file != reach.file).filter_map(|&file| {
            Some((Reverse(graph.include_count(file)), listing.files.get(graph.real_path(file))?))
        });
        let mut others = Vec::from_iter(others);
        drop(graph);
        others.order();
        let reaches = others.into_iter().map(|(_, path)| self.reach_of(path));
        reaches.filter(|it| it.files.contains(&reach.file)).take(MOST_STARTS_IN_CIRCLE).collect()
    }
}

fn run_each<T: Send>(
    loader: &Loader,
    reaches: &[Reach],
    digest: &(impl Fn(Result<Records, Error>) -> T + Sync),
) -> Result<Vec<Run<T>>, Diagnostic> {
    let (common, threads) = (CommonWork::new(true), loader.spare_threads());
    CommonWork::spread(&threads, reaches.iter(), |Reach { root, .. }| {
        let loader = root.configure(loader.clone().with_threads(threads.clone()));
        let loaded = loader.load_among(root.path(), &common);
        let all = loaded.as_ref().map_or_else(Error::diagnostics, Records::diagnostics);
        let errors = all.iter().filter(|it| it.is_error()).cloned().collect();
        let read = loaded.as_ref().ok().map(|it| it.files().map(Path::to_owned).collect());
        Run { read, errors, digest: digest(loaded) }
    })
}
