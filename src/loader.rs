//! The way in: from a file to its records.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;

use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::eval::{Evaluated, Evaluator, Guards};
use crate::limits::Limits;
use crate::records::Records;
use crate::source::{DiskFiles, FileLookup, IncludeSearch, Sources};
use crate::syntax::{Batch, Batches, Includes, Shared, TokenStream};
use crate::threads;

/// Reading stops after this many errors.
const MOST_ERRORS: usize = 100;
/// How far parsing may run ahead of evaluation.
const BATCHES_AHEAD: usize = 16;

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
        self.load_with(path.as_ref(), None, evaluate_beside)
    }

    /// Evaluates one of many files, wholly on this thread, whose stack must have
    /// [`Self::stack_size`].
    pub(crate) fn load_among(&self, path: &Path, shared: &Shared) -> Result<Records, Error> {
        self.load_with(path, Some(shared), |limits, guards, batches| {
            evaluate(limits, guards, batches)
        })
    }

    pub(crate) fn stack_size(&self) -> usize {
        Evaluator::stack_size(&self.limits)
    }

    fn load_with(
        &self,
        path: &Path,
        shared: Option<&Shared>,
        evaluate: fn(Limits, Guards, &mut Batches) -> Outcome,
    ) -> Result<Records, Error> {
        let search = IncludeSearch::new(&self.include_dirs, path, self.search_nearby);
        let mut guards = Guards::Ignored;
        loop {
            let unshared = Shared::default();
            let mut includes = Includes::new(&self.files, &search, shared.unwrap_or(&unshared));
            let input = includes.open_input(path)?;
            let stream = TokenStream::new(includes, input, &self.macros, self.limits);
            let mut batches = Batches::new(stream);
            match evaluate(self.limits, guards, &mut batches)? {
                Some(Evaluated { store, globals, diagnostics }) => {
                    return Ok(Records::new(store, batches.sources(), globals, diagnostics));
                }
                None => guards = Guards::Obeyed,
            }
        }
    }
}

/// `None` if the run has to be repeated with guards obeyed.
type Outcome = Result<Option<Evaluated>, Error>;

/// Parses on this thread, and evaluates on a new one.
fn evaluate_beside(limits: Limits, guards: Guards, batches: &mut Batches) -> Outcome {
    let stack_size = Evaluator::stack_size(&limits);
    let no_thread = |error| {
        Diagnostic::error(format!("cannot get a stack of {} MiB: {error}", stack_size >> 20))
            .with_hint("lower `--max-nesting` or `--max-instantiation-depth`")
    };
    thread::scope(|scope| {
        let (sender, received) = mpsc::sync_channel(BATCHES_AHEAD);
        let builder = thread::Builder::new().stack_size(stack_size);
        let work = move || evaluate(limits, guards, received.into_iter());
        let evaluation = threads::spawn_beside(scope, builder, work).map_err(no_thread)?;
        // Sending fails once evaluation has stopped early.
        let _ = batches.try_for_each(move |batch| sender.send(batch).map_err(drop));
        threads::join(evaluation)
    })
}

fn evaluate(
    limits: Limits,
    guards: Guards,
    batches: impl Iterator<Item = (Arc<Batch>, Sources)>,
) -> Outcome {
    let mut evaluator = Evaluator::new(limits, guards);
    let (mut diagnostics, mut errors) = (Vec::new(), 0);
    'batches: for (batch, sources) in batches {
        for unit in batch.units() {
            let earlier = diagnostics.len();
            diagnostics.extend_from_slice(&unit.diagnostics);
            unit.broken_names
                .iter()
                .for_each(|&(name, is_part)| evaluator.mark_broken(name, is_part));
            evaluator.run(unit.statements);
            diagnostics.extend(evaluator.take_diagnostics(&sources));
            errors +=
                diagnostics[earlier..].iter().filter(|d| d.severity() == Severity::Error).count();
            if errors >= MOST_ERRORS {
                diagnostics.push(Diagnostic::error(format!("stopping after {errors} errors")));
            }
            if errors >= MOST_ERRORS || evaluator.has_stopped() {
                break 'batches;
            }
        }
    }
    if evaluator.needs_guards() {
        Ok(None)
    } else if errors > 0 {
        Err(Error::new(diagnostics))
    } else {
        Ok(Some(evaluator.finish(diagnostics)))
    }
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
