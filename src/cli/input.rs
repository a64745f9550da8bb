//! The flags that say how to read an input, and reading it.

use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::process::cores::threads;
use super::report::{Failure, Outcome, Reporter};
use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::limits::Limits;
use crate::loader::{CommonWork, Loader};
use crate::ods::retired;
use crate::project::load_through_root;
use crate::project::manifest::macro_name;
use crate::records::Records;

/// What LLVM calls standard input in locations.
pub(super) const STDIN_NAME: &str = "<stdin>";

#[derive(clap::Args, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct InputArgs {
    /// Search this folder for includes, before those in TDR_INCLUDE and those around the input
    #[arg(short = 'I', long = "include", value_name = "DIR")]
    pub include_dirs: Vec<PathBuf>,
    /// Define a preprocessor macro
    #[arg(short = 'D', long = "define", value_name = "NAME", value_parser = macro_name)]
    pub macros: Vec<String>,
    /// Do not warn of template arguments that are never used
    #[arg(long)]
    pub no_warn_on_unused_template_args: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}

macro_rules! limit_args {
    ($($(#[$help:meta])* $flag:ident => $field:ident,)*) => {
        #[derive(clap::Args, Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[command(next_help_heading = "Limits")]
        pub(super) struct LimitArgs {
            $($(#[$help])* #[arg(long, value_name = "N", hide_short_help = true)] $flag: Option<usize>,)*
        }

        impl LimitArgs {
            pub fn limits(self) -> Limits {
                let default = Limits::default();
                Limits { $($field: self.$flag.unwrap_or(default.$field),)* ..default }
            }
        }
    };
}

limit_args! {
    /// Files open inside one another
    max_include_depth => include_depth,
    /// Expressions, types and statements inside one another
    max_nesting => nesting,
    /// `Class<args>` values being evaluated inside one another
    max_instantiation_depth => instantiation_depth,
    /// Elements of one list
    max_list_length => list_length,
    /// Bytes of one string
    max_string_length => string_length,
    /// The width of one `bits`
    max_bits_width => bits_width,
    /// Elements and bytes of one value when written out in full
    max_value_size => value_size,
    /// Steps of evaluation, in millions
    max_work => work,
    /// Bytes of one output, beyond 1,000 for each byte of source
    max_output_size => output_size,
}

/// The records of a file, or those of its root.
pub(super) struct Loaded {
    pub records: &'static Records,
    /// The file and what it includes, as the records spell them.
    pub files: FxHashSet<PathBuf>,
    pub is_fragment: bool,
}

impl InputArgs {
    /// A loader that looks for includes only where LLVM does.
    pub fn strict_loader(&self) -> Loader {
        let loader = Loader::new().search_nearby(false).limits(self.limits.limits());
        let loader = loader.with_threads(threads(None));
        let loader = self.include_dirs.iter().fold(loader, Loader::include_dir);
        self.macros.iter().fold(loader, Loader::define)
    }

    pub fn loader(&self) -> Loader {
        self.strict_loader().search_nearby(true).search_environment()
    }

    /// Evaluates a file, or `-`, and prints its diagnostics. The records live until the
    /// process ends, which is quicker than freeing them.
    pub fn load(&self, file: &Path, reporter: &Reporter) -> Outcome<&'static Records> {
        self.load_with(self.loader(), &CommonWork::default(), file, reporter)
    }

    /// Like [`Self::load_with`], but a fragment is evaluated through a root that includes it.
    pub fn load_in_context(
        &self,
        loader: Loader,
        file: &Path,
        reporter: &Reporter,
    ) -> Outcome<Loaded> {
        let (loader, path) = supply(loader, file)?;
        let alone = loader.load(path);
        let errors = alone.as_ref().err().filter(|_| path == file);
        let through = errors.and_then(|errors| load_through_root(&loader, file, errors));
        let is_fragment = through.is_some();
        let loaded = through.map_or(alone, |(root, loaded)| {
            let (file, root) = (file.display(), root.display());
            let note = format!("`{file}` is a fragment, so it is evaluated through `{root}`");
            reporter.report([&Diagnostic::error(note).with_severity(Severity::Note)]);
            loaded
        });
        let records = self.keep(loaded, reporter)?;
        // A file is read after the one that includes it.
        let (mut files, real) = (FxHashSet::<PathBuf>::default(), loader.real_path(file));
        for read in records.sources.files() {
            let is_included = read.included_at.as_ref().is_some_and(|at| files.contains(at.path()));
            if !is_fragment || is_included || loader.real_path(&read.path) == real {
                files.insert(read.path.clone());
            }
        }
        Ok(Loaded { records, files, is_fragment })
    }

    pub fn load_with(
        &self,
        loader: Loader,
        common: &CommonWork,
        file: &Path,
        reporter: &Reporter,
    ) -> Outcome<&'static Records> {
        let (loader, path) = supply(loader, file)?;
        self.keep(loader.load_among(path, common), reporter)
    }

    fn keep(
        &self,
        loaded: Result<Records, Error>,
        reporter: &Reporter,
    ) -> Outcome<&'static Records> {
        reporter.report(&self.wanted(&loaded));
        Ok(Box::leak(Box::new(loaded.map_err(|_| Failure::Reported)?)))
    }

    /// The diagnostics of a run that the flags do not silence, with what MLIR's history explains.
    pub fn wanted(&self, loaded: &Result<Records, Error>) -> Vec<Diagnostic> {
        let all = loaded.as_ref().map_or_else(Error::diagnostics, Records::diagnostics);
        let wanted = all.iter().filter(|diagnostic| self.wants(diagnostic));
        wanted.map(|it| retired::explain(it.clone(), loaded.as_ref().ok())).collect()
    }

    pub fn wants(&self, diagnostic: &Diagnostic) -> bool {
        !self.no_warn_on_unused_template_args
            || diagnostic.lint() != Some("unused-template-argument")
    }
}

/// For `-`, hands standard input to the loader. Gives the path to ask it for.
pub(super) fn supply(loader: Loader, file: &Path) -> Result<(Loader, &Path), Error> {
    if file != Path::new("-") {
        return Ok((loader, file));
    }
    Ok((loader.source(STDIN_NAME, standard_input()?), Path::new(STDIN_NAME)))
}

pub(super) fn standard_input() -> Result<Vec<u8>, Diagnostic> {
    let mut text = Vec::new();
    let read = std::io::stdin().read_to_end(&mut text);
    read.map_err(|error| Diagnostic::error(format!("cannot read standard input: {error}")))?;
    Ok(text)
}
