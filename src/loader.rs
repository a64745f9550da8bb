//! The way in: from a file to its records.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;

use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::eval::{Evaluator, Guards};
use crate::limits::Limits;
use crate::records::Records;
use crate::source::{DiskFiles, FileLookup, IncludeSearch, Sources};
use crate::syntax::{self, Batch, Includes, TokenStream};

/// Reading stops after this many errors.
const MOST_ERRORS: usize = 100;
/// How far parsing may run ahead of evaluation.
const BATCHES_AHEAD: usize = 8;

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
            match self.run(path.as_ref(), guards)? {
                Some(records) => return Ok(records),
                None => guards = Guards::Obeyed,
            }
        }
    }

    /// Gives `None` if the run has to be repeated with guards obeyed.
    fn run(&self, path: &Path, guards: Guards) -> Result<Option<Records>, Error> {
        let (limits, stack_size) = (self.limits, Evaluator::stack_size(&self.limits));
        thread::scope(|scope| {
            let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
            let evaluation = thread::Builder::new()
                .stack_size(stack_size)
                .spawn_scoped(scope, move || evaluate(Evaluator::new(limits, guards), batches))
                .map_err(|error| {
                    Diagnostic::error(format!(
                        "cannot get a stack of {} MiB: {error}",
                        stack_size >> 20
                    ))
                    .with_hint("lower `--max-nesting` or `--max-instantiation-depth`")
                })?;

            let search = IncludeSearch::new(&self.include_dirs, path, self.search_nearby);
            let mut includes = Includes::new(&self.files, search);
            let input = includes.open_input(path)?;
            let stream = TokenStream::new(includes, input, &self.macros, limits);
            // Sending fails once evaluation has stopped early.
            let _ =
                syntax::batches(stream).try_for_each(move |batch| sender.send(batch).map_err(drop));
            evaluation.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

fn evaluate(
    mut evaluator: Evaluator,
    batches: mpsc::Receiver<Batch>,
) -> Result<Option<Records>, Error> {
    let (mut diagnostics, mut errors, mut last_batch) = (Vec::new(), 0, None);
    'batches: for batch in batches {
        let batch = last_batch.insert(batch);
        for unit in batch.units() {
            let earlier = diagnostics.len();
            diagnostics.extend_from_slice(&unit.diagnostics);
            unit.broken_names
                .iter()
                .for_each(|&(name, is_part)| evaluator.mark_broken(name, is_part));
            evaluator.run(unit.statements);
            diagnostics.extend(evaluator.take_diagnostics(batch.sources()));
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
        let sources = last_batch.map_or_else(Sources::default, |batch| batch.sources().clone());
        Ok(Some(evaluator.into_records(sources, diagnostics)))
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
