//! Opening the input and the files that it includes.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::similar::SimilarFiles;
use crate::diagnostic::{Cause, Diagnostic, Hint, LookAlike, did_you_mean};
use crate::source::{
    FileLookup, IncludeSearch, Location, SourceFile, Sources, Text, Texts, hints_for_built,
};

pub(crate) struct Includes<'a> {
    lookup: &'a dyn FileLookup,
    search: &'a IncludeSearch,
    /// Every path that was tried, and the file there.
    tried: FxHashMap<PathBuf, Option<Arc<SourceFile>>>,
    /// For a folder that an include's name starts with, whether it is absent.
    absent: FxHashMap<OsString, bool>,
    texts: &'a Texts,
    similar: &'a SimilarFiles,
    /// The bases of the files that another load had read before.
    common: FxHashSet<u32>,
    pub sources: Sources,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Includes<'a> {
    pub fn new(
        lookup: &'a dyn FileLookup,
        search: &'a IncludeSearch,
        texts: &'a Texts,
        similar: &'a SimilarFiles,
    ) -> Self {
        let (tried, absent, common, sources, warnings) = Default::default();
        Includes { lookup, search, tried, absent, texts, similar, common, sources, warnings }
    }

    /// Whether the file's trees are worth keeping for other loads.
    pub(super) fn is_common(&self, file: &SourceFile) -> bool {
        self.common.contains(&file.base)
    }

    pub fn open_input(&mut self, path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let text = self.read(path).map_err(|error| Diagnostic::cannot_read(path, error))?;
        Ok(self.add(path.to_owned(), text, None))
    }

    /// Finds the file that the `include` at `place` names.
    pub(super) fn open(
        &mut self,
        name: &str,
        place: &Location,
    ) -> Result<Arc<SourceFile>, Diagnostic> {
        let search = self.search;
        // Most include folders have no `mlir`, and one look at each saves one for each include.
        let top = name.split_once('/').filter(|_| !name.contains("..")).map(|(top, _)| top);
        for folder in search.folders(place.path()) {
            let top =
                top.filter(|top| !top.is_empty()).map(|top| folder.join(top).into_os_string());
            if top.as_ref().is_some_and(|top| self.absent.get(top) == Some(&true)) {
                continue;
            }
            let path = folder.join(name);
            match self.tried.get(&path) {
                Some(Some(file)) => return Ok(file.clone()),
                Some(None) => continue,
                None => {}
            }
            match self.read(&path).map_err(|error| (error.kind(), error)) {
                Ok(text) => return Ok(self.add(path, text, Some(place.clone()))),
                Err((
                    ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory,
                    _,
                )) => {
                    self.tried.insert(path, None);
                    if let Some(top) = top {
                        let is_absent = |top: &OsString| self.lookup.is_absent(top.as_ref());
                        self.absent.entry(top).or_insert_with_key(is_absent);
                    }
                }
                Err((_, error)) => {
                    return Err(Diagnostic::cannot_read(&path, error).at(place.clone()));
                }
            }
        }
        Err(self.missing(name, place))
    }

    fn read(&mut self, path: &Path) -> io::Result<Text> {
        if let Some(text) = self.texts.get(path) {
            self.common.insert(text.base);
            return Ok(text);
        }
        let text = self.texts.add(path, self.lookup.read(path)?);
        text.ok_or_else(|| io::Error::other("with it, the input is over 4 GiB"))
    }

    fn add(&mut self, path: PathBuf, text: Text, place: Option<Location>) -> Arc<SourceFile> {
        let (file, first_invalid) = self.sources.add(path.clone(), text, self.lookup, place);
        self.warnings.extend(first_invalid.map(|at| {
            let message = format!(
                "`{}` has bytes that are not valid UTF-8; each is read as U+FFFD",
                path.display()
            );
            Diagnostic::warning(message).at(at).with_hint("save the file as UTF-8")
        }));
        self.tried.insert(path, Some(file.clone()));
        file
    }

    fn missing(&self, name: &str, place: &Location) -> Diagnostic {
        let folders: IndexSet<_> = self.search.folders(place.path()).collect();
        let shown = folders.iter().map(|folder| match folder.as_os_str().is_empty() {
            true => ".".to_owned(),
            false => folder.display().to_string(),
        });
        Diagnostic::error(format!("cannot find the include `{name}`"))
            .at(place.clone())
            .with_hints(name.chars().filter(|c| !c.is_alphabetic()).find_map(LookAlike::hint))
            .with_hints(folders.iter().find_map(|folder| self.similar(folder, name, place)))
            .with_hint(format!("searched in: {}", shown.collect::<Vec<_>>().join(", ")))
            .with_hints(hints_for_built(name, folders.iter().copied(), self.lookup))
            .with_cause(Cause::MissingInclude(name.to_owned()))
    }

    /// To include a file that is being read would only make a cycle.
    fn similar(&self, folder: &Path, name: &str, place: &Location) -> Option<Hint> {
        let is_closed = |path: &Path| {
            let mut open = std::iter::successors(Some(place), |at| at.included_at());
            !open.any(|at| {
                at.path().file_name() == path.file_name()
                    && at.real_path() == self.lookup.real_path_of(path)(path)
            })
        };
        did_you_mean(name, self.similar.find(self.lookup, folder, name, is_closed).as_deref())
    }
}
