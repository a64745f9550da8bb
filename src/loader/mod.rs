//! Loading a file: [`Loader`] runs the parser and the evaluator, and returns the records.
//!
//! The inputs of one command can share a [`CommonWork`], so that common includes are read, parsed
//! and evaluated once. This layer also adds the hints that need a search of other files.

mod definers;
mod environment;
mod files;
mod prefixes;
mod replay;
mod run;
mod surroundings;
mod undefined;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use indexmap::{IndexMap, IndexSet};

use crate::diagnostic::{Diagnostic, Error, cap_errors};
use crate::eval::listen::{Listening, Transcript};
use crate::limits::{Limits, Stop};
use crate::records::Records;
use crate::source::{
    DiskFiles, EntryKind, Fetched, FileLookup, IncludeSearch, ProjectFolders, Texts, without_kinds,
};
use crate::syntax::{Batches, Includes, SharedBatches, SimilarFiles, TokenStream};
use crate::threads::{Plan, Threads, USUAL_STACK};
use definers::Definers;
use prefixes::Prefixes;
use run::{Finished, Mode, Outcome};
use surroundings::Surroundings;
pub(crate) use surroundings::Unincluded;
use undefined::add_hints;

/// Reads and evaluates TableGen files.
///
/// ```
/// let records = tdr::Loader::new()
///     .source("menu.td", "class Dish<int p> { int price = p; } def Soup : Dish<4>;")
///     .load("menu.td")?;
/// assert_eq!(records.def("Soup").unwrap().get::<i64>("price")?, 4);
/// # Ok::<(), tdr::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Loader {
    include_dirs: Vec<PathBuf>,
    macros: Vec<String>,
    files: Overlay,
    /// Whether includes are sought only where LLVM seeks them.
    is_strict: bool,
    /// If set, these and the folders near the input are searched before all others.
    own_dirs: Option<Vec<PathBuf>>,
    project: Option<ProjectFolders>,
    fetched: Option<Fetched>,
    limits: Limits,
    recovers: bool,
    takes_notes: bool,
    threads: Option<Threads>,
    /// If set, it takes the place of the one in a load's [`CommonWork`].
    hint_searches: Option<Arc<HintSearches>>,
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
        Arc::make_mut(&mut self.files.in_memory).insert(path.into(), text.into());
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
        self.is_strict = !search;
        self
    }

    /// Seeks includes in these folders and near the input before the working directory and the
    /// include folders. Two versions of a tree have the same names, and each must find its own.
    pub fn own_place_first(self, folders: &[PathBuf]) -> Self {
        Loader { own_dirs: Some(folders.to_vec()), ..self }
    }

    /// Replaces the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Lifts the cap on errors. It is there for readers, and a fix needs to see them all.
    pub(crate) fn uncapped(mut self) -> Self {
        self.limits.caps_errors = false;
        self
    }

    /// Caps the errors of one root, unless that is lifted.
    pub(crate) fn cap_errors(&self, found: &mut Vec<Diagnostic>) {
        if self.limits.caps_errors {
            cap_errors(found);
        }
    }

    /// Lets at most this many threads work at once, the caller's included, on a load and on what
    /// is generated from its records. The default is one for each core.
    pub fn threads(self, count: NonZeroUsize) -> Self {
        self.with_threads(Threads::new(count.get() - 1))
    }

    /// Makes loads, and the outputs of their records, draw on these threads.
    pub(crate) fn with_threads(self, threads: Threads) -> Self {
        Loader { threads: Some(threads), ..self }
    }

    /// Makes a load give the records from before and after errors too, with those errors among
    /// [`Records::diagnostics`]. Every def is whole: one that failed is missing, and so are those
    /// that use it. A load still fails if it cannot start, or has to stop early.
    pub fn recovering(mut self) -> Self {
        self.recovers = true;
        self
    }

    /// Evaluates a file.
    ///
    /// The caller's thread reads and parses, which needs little stack. Evaluation runs beside
    /// it on a thread of its own, and again on a larger stack if the file nests unusually deep.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        self.load_among(path.as_ref(), &CommonWork::default())
    }

    /// Evaluates several files as one input, each found as an `include` finds it. That input is
    /// `<includes>`, the first of [`Records::files`], and has one line for each file.
    pub fn load_together(
        &self,
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Records, Error> {
        const INPUT: &str = "<includes>";
        let escaped =
            |name: &str| name.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
        let lines =
            names.into_iter().map(|name| format!("include \"{}\"\n", escaped(name.as_ref())));
        self.clone().source(INPUT, lines.collect::<String>()).load(INPUT)
    }

    /// Like [`Self::load`]. Later runs too find the texts in `common`, so a pipe is read only once.
    pub(crate) fn load_among(&self, path: &Path, common: &CommonWork) -> Result<Records, Error> {
        let Run { records, stopped_early, .. } = self.run(path, common)?;
        let has_errors = records.diagnostics().iter().any(Diagnostic::is_error);
        if has_errors && (stopped_early || !self.recovers) {
            return Err(Error::new(records.diagnostics().to_vec()));
        }
        Ok(records)
    }

    /// Fails only if it cannot start.
    pub(crate) fn run(&self, path: &Path, common: &CommonWork) -> Result<Run, Error> {
        let mut prefixes = common.evaluated.as_ref();
        let search = self.search(path);
        let mut mode = Mode::first(self.limits);
        let for_editor = common.parsed.is_for_editor.then_some(Listening::ForEditor);
        mode.listens = for_editor.or(self.takes_notes.then_some(Listening::ForStories));
        mode.stop = common.stop.clone();
        let threads = self.spare_threads();
        let searches = self.hint_searches.as_deref().unwrap_or(&common.hint_searches);
        // An editor is not told of each file that appears in a folder.
        let fresh = SimilarFiles::default();
        let similar = if common.parsed.is_for_editor { &fresh } else { &searches.similar };
        let (finished, sources) = loop {
            let mut includes = Includes::new(&self.files, &search, &common.texts, similar);
            let input = includes.open_input(path)?;
            let stream = TokenStream::new(includes, input, &self.macros, self.limits);
            let mut batches = Batches::new(stream, &common.parsed);
            let outcome = match prefixes.take() {
                Some(prefixes) => prefixes.evaluate(&mode, &mut batches),
                None => run::evaluate(&mode, &mut batches, &threads, common.own_stack)?,
            };
            match outcome {
                Outcome::Repeat(next) => mode = next,
                Outcome::Done(finished) => break (finished, batches.sources().clone()),
            }
        };
        let Finished { store, origins, transcript, mut diagnostics, stopped_early } = *finished;
        if transcript.cursor.is_none() && diagnostics.iter().any(Diagnostic::is_error) {
            let (sources, search, definers) = (&sources, &search, &searches.definers);
            let around = Surroundings { loader: self, sources, search, definers };
            add_hints(&mut diagnostics, &store, &around);
        }
        let replay = mode.listens.is_none().then(|| self.replay());
        let records = Records::new(store, origins, replay, sources, diagnostics, threads);
        Ok(Run { records, transcript, stopped_early })
    }

    pub(crate) fn search(&self, input: &Path) -> IncludeSearch {
        let search = IncludeSearch::new(&self.include_dirs, input, !self.is_strict);
        let search = match (&self.own_dirs, &self.project) {
            (None, None) => search,
            (None, Some(project)) => search.in_project(project),
            (Some(own), project) => search.after_own_place(own, project.as_ref()),
        };
        search.ending_in(self.fetched.clone())
    }

    pub(crate) fn spare_threads(&self) -> Threads {
        self.threads.clone().unwrap_or_default()
    }
}

/// The result of a load, with or without errors.
pub(crate) struct Run {
    pub records: Records,
    /// Whole only if the load is for an editor.
    pub transcript: Transcript,
    pub stopped_early: bool,
}

/// The texts, syntax trees and evaluations that several loads share. All of them must see the same
/// content under the same path.
#[derive(Default)]
pub(crate) struct CommonWork {
    pub texts: Texts,
    parsed: SharedBatches,
    evaluated: Option<Prefixes>,
    hint_searches: HintSearches,
    pub stop: Stop,
    /// The bytes of stack that the caller is known to have.
    own_stack: usize,
}

/// What the searches for hints have learnt of the files around the inputs.
#[derive(Default)]
struct HintSearches {
    definers: Mutex<Definers>,
    similar: SimilarFiles,
}

impl CommonWork {
    /// To share evaluation, a load makes its first run on the caller's thread, whose stack must
    /// have [`Self::stack_size`].
    pub fn new(shares_evaluation: bool) -> Self {
        CommonWork { evaluated: shares_evaluation.then(Prefixes::default), ..Self::default() }
    }

    /// For one load, which needs no thread for a small input if the caller has this much stack.
    pub fn on_stack_of(bytes: usize) -> Self {
        CommonWork { own_stack: bytes, ..Self::default() }
    }

    /// For the editor: its loads repair broken statements, and record the definition of each name.
    pub fn for_editor(stop: Stop) -> Self {
        let mut common = CommonWork { stop, ..CommonWork::new(true) };
        common.parsed.is_for_editor = true;
        common
    }

    /// Drops all that was derived from a file, so that the next load reads it again.
    pub fn forget(&mut self, path: &Path) {
        if let Some(span) = self.texts.forget(path) {
            self.parsed.forget(span);
            self.evaluated.iter().for_each(|prefixes| prefixes.forget(span));
        }
    }

    /// Prepares the next loads for edits of this file.
    pub fn expect_edits(&mut self, path: &Path) {
        self.evaluated.iter_mut().for_each(|it| it.edited = path.file_name().map(Into::into));
    }

    /// Drops what is known of the names in files that the last input does not read.
    pub fn forget_definers(&mut self) {
        self.hint_searches = HintSearches::default();
    }

    pub fn stack_size() -> usize {
        Mode::first(Limits::default()).stack_size()
    }

    /// Maps the inputs in parallel, on threads whose stack lets `work` make a shared load.
    pub fn spread<I: Send, T: Send>(
        threads: &Threads,
        inputs: impl ExactSizeIterator<Item = I>,
        work: impl Fn(I) -> T + Sync,
    ) -> Result<Vec<T>, Diagnostic> {
        let stack = Some(USUAL_STACK.max(Self::stack_size()));
        let plan = Plan { helpers: inputs.len(), ahead: usize::MAX, stack };
        let results = threads.map_by(plan, inputs, work);
        results.map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))
    }
}

/// The files from [`Loader::source`], laid over those of a lookup.
#[derive(Clone)]
struct Overlay {
    in_memory: Arc<IndexMap<PathBuf, Vec<u8>>>,
    rest: Arc<dyn FileLookup>,
}

impl Default for Overlay {
    fn default() -> Self {
        Overlay { in_memory: Arc::default(), rest: Arc::new(DiskFiles) }
    }
}

impl Overlay {
    /// Some may repeat.
    fn entries_in_memory(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let name_in = move |path: &'_ PathBuf| {
            Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?))
        };
        self.in_memory.keys().filter_map(name_in)
    }
}

impl FileLookup for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.in_memory.get(path).map_or_else(|| self.rest.read(path), |text| Ok(text.clone()))
    }

    fn is_absent(&self, folder: &Path) -> bool {
        self.entries_in_memory(folder).next().is_none() && self.rest.is_absent(folder)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.entries_in_memory(folder).chain(self.rest.list(folder));
        IndexSet::<PathBuf>::from_iter(entries).into_iter().collect()
    }

    fn examine(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        Ok(self.examine_with_kinds(path)?.map(without_kinds))
    }

    fn examine_with_kinds(&self, path: &Path) -> io::Result<Option<Vec<(PathBuf, EntryKind)>>> {
        if self.in_memory.contains_key(path) {
            return Ok(None);
        }
        let own = Vec::from_iter(self.entries_in_memory(path).map(|it| (it, EntryKind::Unknown)));
        match self.rest.examine_with_kinds(path) {
            found if own.is_empty() => found,
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            found => {
                let entries = found.ok().flatten().into_iter().flatten().chain(own);
                Ok(Some(IndexMap::<_, _>::from_iter(entries).into_iter().collect()))
            }
        }
    }

    fn real_path_of(&self, path: &Path) -> fn(&Path) -> PathBuf {
        let is_only_in_memory = self.in_memory.contains_key(path)
            || self.entries_in_memory(path).next().is_some() && self.rest.list(path).is_empty();
        if is_only_in_memory { Path::to_owned } else { self.rest.real_path_of(path) }
    }
}
