//! Opening the input and the files that it includes.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::source::{FileLookup, IncludeSearch, Location, SourceFile, Sources};

pub(crate) struct Includes<'a> {
    lookup: &'a dyn FileLookup,
    search: IncludeSearch,
    /// Every path that was tried, and the file there.
    tried: FxHashMap<PathBuf, Option<Arc<SourceFile>>>,
    pub sources: Sources,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Includes<'a> {
    pub fn new(lookup: &'a dyn FileLookup, search: IncludeSearch) -> Self {
        let (tried, sources, warnings) = Default::default();
        Includes { lookup, search, tried, sources, warnings }
    }

    pub fn open_input(&mut self, path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let bytes = self.lookup.read(path).map_err(|error| unreadable(path, &error))?;
        self.add(path.to_owned(), bytes, None)
    }

    /// Finds the file that the `include` at `place` names.
    pub(super) fn open(
        &mut self,
        name: &str,
        place: &Location,
    ) -> Result<Arc<SourceFile>, Diagnostic> {
        let folders = self.search.folders(place.path());
        for path in folders.iter().map(|folder| folder.join(name)) {
            match self.tried.get(&path) {
                Some(Some(file)) => return Ok(file.clone()),
                Some(None) => continue,
                None => {}
            }
            match self.lookup.read(&path).map_err(|error| (error.kind(), error)) {
                Ok(bytes) => return self.add(path, bytes, Some(place.clone())),
                Err((
                    ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory,
                    _,
                )) => {
                    self.tried.insert(path, None);
                }
                Err((_, error)) => return Err(unreadable(&path, &error).at(place.clone())),
            }
        }
        Err(self.missing(name, place))
    }

    fn add(
        &mut self,
        path: PathBuf,
        bytes: Vec<u8>,
        place: Option<Location>,
    ) -> Result<Arc<SourceFile>, Diagnostic> {
        let (file, first_invalid) =
            self.sources.add(path.clone(), bytes, place).ok_or_else(|| {
                Diagnostic::error(format!("with `{}`, the input is over 4 GiB", path.display()))
            })?;
        self.warnings.extend(first_invalid.map(|at| {
            let message = format!(
                "`{}` has bytes that are not valid UTF-8; each is read as U+FFFD",
                path.display()
            );
            Diagnostic::warning(message).at(at).with_hint("save the file as UTF-8")
        }));
        self.tried.insert(path, Some(file.clone()));
        Ok(file)
    }

    fn missing(&self, name: &str, place: &Location) -> Diagnostic {
        let folders = self.search.folders(place.path());
        let shown = folders.iter().map(|folder| match folder.as_os_str().is_empty() {
            true => ".".to_owned(),
            false => folder.display().to_string(),
        });
        let advice = if name.starts_with("mlir/") {
            "MLIR's .td files are not part of tdr. Unpack them with tdr's `scripts/get-mlir-td`, \
             or use `mlir/include` of any LLVM checkout, and pass that folder with `-I`"
        } else {
            "pass the folder that holds it with `-I`"
        };
        Diagnostic::error(format!("cannot find the include `{name}`"))
            .at(place.clone())
            .with_hints(folders.iter().find_map(|folder| self.similar(folder, name)))
            .with_hint(format!("searched in: {}", shown.collect::<Vec<_>>().join(", ")))
            .with_hint(advice)
    }

    /// A hint with a path under `folder` whose parts are each close to those of `name`.
    fn similar(&self, folder: &Path, name: &str) -> Option<String> {
        let mut found = PathBuf::new();
        for part in Path::new(name) {
            let entries = self.lookup.list(&folder.join(&found));
            let names = entries.iter().filter_map(|entry| entry.file_name()?.to_str());
            found.push(crate::diagnostic::nearest(part.to_str()?, names, 1).first()?);
        }
        did_you_mean(name, found.to_str())
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read `{}`: {error}", path.display()))
}
