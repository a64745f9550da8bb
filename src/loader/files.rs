//! What a loader can tell of files and folders, and loading many of them at once.

use std::io;
use std::path::{Path, PathBuf};

use super::{CommonWork, Loader};
use crate::source::{FileLookup, ProjectFolders};
use crate::threads::{Plan, USUAL_STACK};
use crate::{Diagnostic, Error, Records};

impl Loader {
    pub(crate) fn in_project(self, folders: ProjectFolders) -> Self {
        Loader { project: Some(folders), ..self }
    }

    /// Evaluates each input in parallel, by the loader and the path that `how` gives for it, and
    /// keeps only what `digest` makes of it.
    pub(crate) fn load_each<'i, I: Sync, T: Send>(
        &self,
        inputs: &'i [I],
        how: impl Fn(&'i I, Loader) -> (Loader, &'i Path) + Sync,
        digest: impl Fn(Result<Records, Error>) -> T + Sync,
    ) -> Result<Vec<T>, Diagnostic> {
        let (common, threads) = (CommonWork::new(true), self.spare_threads());
        let load = |input| {
            let (loader, path) = how(input, self.clone().with_threads(threads.clone()));
            digest(loader.load_among(path, &common))
        };
        let stack = Some(USUAL_STACK.max(CommonWork::stack_size()));
        let plan = Plan { helpers: inputs.len(), ahead: usize::MAX, stack };
        let digests = threads.in_order(plan, inputs, || load, |digests| digests.collect());
        digests.map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))
    }

    pub(crate) fn read_bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(path)
    }

    pub(crate) fn read_text(&self, path: &Path) -> io::Result<String> {
        Ok(crate::source::decode(self.read_bytes(path)?).0)
    }

    /// Sorted. Anything but a folder has none.
    pub(crate) fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        let mut entries = self.files.list(folder);
        entries.sort();
        entries
    }

    /// A file that is yet to be saved gets the path that it will have then.
    pub(crate) fn real_path(&self, path: &Path) -> PathBuf {
        let resolve = self.files.real_path_of(path);
        let real = resolve(if path == Path::new("") { Path::new(".") } else { path });
        match (real == path, path.parent().zip(path.file_name())) {
            (true, Some((folder, name))) if folder != Path::new("") => resolve(folder).join(name),
            _ => real,
        }
    }
}
