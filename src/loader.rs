//! The way in: from a file to its records.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumpalo::Bump;
use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::eval::{Evaluator, Guards};
use crate::limits::Limits;
use crate::records::Records;
use crate::source::{DiskFiles, FileLookup, IncludeSearch};
use crate::syntax::{self, Chunk, Includes, TokenStream};

/// Reading stops after this many errors.
const MOST_ERRORS: usize = 100;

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
    /// The work runs on a thread of its own, whose stack fits the limits, so the caller's
    /// stack may be of any size.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        let path = path.as_ref();
        let load = || match self.evaluate(path, Guards::Ignored) {
            Err(Stopped::NeedsGuards) => self.evaluate(path, Guards::Obeyed),
            outcome => outcome,
        };
        let stack_size = Evaluator::stack_size(&self.limits);
        let outcome = std::thread::scope(|scope| {
            let thread =
                std::thread::Builder::new().stack_size(stack_size).spawn_scoped(scope, load);
            thread.map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        match outcome {
            Ok(Ok(records)) => Ok(records),
            Ok(Err(Stopped::Failed(error))) => Err(error),
            Ok(Err(Stopped::NeedsGuards)) => unreachable!("guards are obeyed on the second run"),
            Err(error) => {
                let message = format!("cannot get a stack of {} MiB: {error}", stack_size >> 20);
                let hint = "lower `--max-nesting` or `--max-instantiation-depth`";
                Err(Diagnostic::error(message).with_hint(hint).into())
            }
        }
    }

    fn evaluate(&self, path: &Path, guards: Guards) -> Result<Records, Stopped> {
        let search = IncludeSearch::new(&self.include_dirs, path, self.search_nearby);
        let mut includes = Includes::new(&self.files, search);
        let input = includes.open_input(path).map_err(|error| Stopped::Failed(error.into()))?;
        let mut stream = TokenStream::new(includes, input, &self.macros, self.limits);
        let mut evaluator = Evaluator::new(self.limits, guards);
        let (mut chunk, mut arena) = (Chunk::default(), Bump::new());
        let (mut diagnostics, mut errors) = (Vec::new(), 0);
        // With text missing, nearly every name would be unknown, so only syntax is checked.
        let mut lacks_text = false;

        while !evaluator.has_stopped() && stream.next_statement(&mut chunk) {
            let earlier = diagnostics.len();
            diagnostics.append(&mut stream.includes.warnings);
            lacks_text |= chunk.lacks_text;
            let sources = &stream.includes.sources;
            arena.reset();
            match syntax::parse(&chunk, sources, &arena) {
                Ok(_) if lacks_text => {}
                Ok(statements) => evaluator.run(statements),
                Err(errors) => {
                    diagnostics.extend(errors);
                    for (name, is_part) in syntax::declared_names(&chunk, sources) {
                        evaluator.mark_broken(name, is_part);
                    }
                }
            }
            diagnostics.extend(evaluator.take_diagnostics(sources));
            errors +=
                diagnostics[earlier..].iter().filter(|d| d.severity() == Severity::Error).count();
            if errors >= MOST_ERRORS {
                diagnostics.push(Diagnostic::error(format!("stopping after {errors} errors")));
                break;
            }
        }

        diagnostics.append(&mut stream.includes.warnings);
        if evaluator.needs_guards() {
            Err(Stopped::NeedsGuards)
        } else if errors > 0 {
            Err(Stopped::Failed(Error::new(diagnostics)))
        } else {
            Ok(evaluator.into_records(stream.includes.sources, diagnostics))
        }
    }
}

enum Stopped {
    Failed(Error),
    NeedsGuards,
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
