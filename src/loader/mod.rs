//! The way in: from a file to its records.

mod prefixes;
mod run;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::diagnostic::Error;
use crate::eval::{Evaluated, Evaluator, Guards};
use crate::limits::Limits;
use crate::records::Records;
use crate::source::{DiskFiles, FileLookup, IncludeSearch};
use crate::syntax::{Batches, Includes, Shared, TokenStream};
use prefixes::Prefixes;

/// Reads and evaluates TableGen files.
///
/// ```
/// let records = tdr::Loader::new()
///     .source("menu.td", "class Dish<int p> { int price = p; } def Soup : Dish<4>;")
///     .load("menu.td")?;
/// assert_eq!(records.def("Soup").unwrap().get::<i64>("price")?, 4);
/// # Ok::<(), tdr::Error>(())
/// ```
#[derive(Clone)]
pub struct Loader {
    include_dirs: Vec<PathBuf>,
    macros: Vec<String>,
    files: Overlay,
    search_nearby: bool,
    limits: Limits,
}

impl Default for Loader {
    fn default() -> Self {
        Loader {
            include_dirs: Vec::new(),
            macros: Vec::new(),
            files: Overlay { in_memory: IndexMap::new(), rest: Arc::new(DiskFiles) },
            search_nearby: true,
            limits: Limits::default(),
        }
    }
}

impl Loader {
    /// A loader that reads from disk, with the default [`Limits`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder to search for includes, like `-I`.
    pub fn include_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(folder.into());
        self
    }

    /// Defines a preprocessor macro, like `-D`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Supplies a file from memory, to load or to include under this path.
    pub fn source(mut self, path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Self {
        self.files.in_memory.insert(path.into(), text.into());
        self
    }

    /// Reads all other files through `lookup` rather than from disk.
    pub fn lookup(mut self, lookup: impl FileLookup + 'static) -> Self {
        self.files.rest = Arc::new(lookup);
        self
    }

    /// Whether an include that is in neither the working directory nor an include folder is
    /// also sought beside the including file and under the input's parent folders. That is
    /// the default; LLVM does not.
    pub fn search_nearby(mut self, search: bool) -> Self {
        self.search_nearby = search;
        self
    }

    /// Replaces the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Evaluates a file.
    ///
    /// The caller's thread reads and parses, which needs little stack. Evaluation runs beside
    /// it on a thread whose stack fits the limits.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        let mut guards = Guards::Ignored;
        loop {
            let evaluate =
                |batches: &mut Batches| run::evaluate_beside(self.limits, guards, batches);
            match self.attempt(path.as_ref(), &Shared::default(), evaluate)? {
                Some(records) => return Ok(records),
                None => guards = Guards::Obeyed,
            }
        }
    }

    /// Like [`Self::load`], for one of many files. Unless the file nests unusually deep, all
    /// work is done on this thread, whose stack must have [`CommonWork::stack_size`].
    pub(crate) fn load_among(&self, path: &Path, common: &CommonWork) -> Result<Records, Error> {
        let evaluate =
            |batches: &mut Batches| common.evaluated.evaluate(shallow(self.limits), batches);
        self.attempt(path, &common.parsed, evaluate)?.map_or_else(|| self.load(path), Ok)
    }

    fn attempt(
        &self,
        path: &Path,
        shared: &Shared,
        evaluate: impl FnOnce(&mut Batches) -> run::Outcome,
    ) -> Result<Option<Records>, Error> {
        let search = IncludeSearch::new(&self.include_dirs, path, self.search_nearby);
        let mut includes = Includes::new(&self.files, &search, shared);
        let input = includes.open_input(path)?;
        let mut batches =
            Batches::new(TokenStream::new(includes, input, &self.macros, self.limits));
        Ok(evaluate(&mut batches)?.map(|Evaluated { store, globals, diagnostics }| {
            Records::new(store, batches.sources().clone(), globals, diagnostics)
        }))
    }
}

/// The work that loads can spare one another, if they find the same content under the same path.
#[derive(Default)]
pub(crate) struct CommonWork {
    parsed: Shared,
    evaluated: Prefixes,
}

impl CommonWork {
    pub fn stack_size() -> usize {
        Evaluator::stack_size(&shallow(Limits::default()))
    }
}

/// Limits that need no more stack than every thread of a pool can have.
fn shallow(limits: Limits) -> Limits {
    let (nesting, depth) = (limits.nesting.min(1_000), limits.instantiation_depth.min(200));
    Limits { nesting, instantiation_depth: depth, ..limits }
}

#[derive(Clone)]
struct Overlay {
    in_memory: IndexMap<PathBuf, Vec<u8>>,
    rest: Arc<dyn FileLookup>,
}

impl FileLookup for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.in_memory.get(path).map_or_else(|| self.rest.read(path), |text| Ok(text.clone()))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let in_memory = self.in_memory.keys().filter(|path| path.parent() == Some(folder));
        in_memory.cloned().chain(self.rest.list(folder)).collect()
    }
}
