//! `tdr fmt`.

use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use crate::cli::input::{STDIN_NAME, standard_input};
use crate::cli::output::patch::{Names, patch};
use crate::cli::output::print;
use crate::cli::output::rewrite::{identity, rewrite};
use crate::cli::process::cores::threads;
use crate::cli::report::{Failure, Outcome, Reporter};
use crate::diagnostic::{Diagnostic, Error};
use crate::fix::Rewritten;
use crate::format::is_generated;
use crate::loader::Loader;
use crate::project::{Project, Styles, own_sources};
use crate::syntax::Single;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, and folders with .td files; `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing: print a diff, and fail if a file would change
    #[arg(long)]
    check: bool,
    /// Leave out this file or folder, which is relative to each folder
    #[arg(long, value_name = "PATH")]
    exclude: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let loader = Loader::new();
    Project::check_exclusions(&loader, &args.paths, &args.exclude)?;
    // Each file once, and whether it is named itself.
    let (mut files, mut failed) = (IndexMap::new(), false);
    for path in &args.paths {
        let is_folder = path.is_dir();
        let (found, unread) = match is_folder {
            true => own_sources(&loader, path, &args.exclude),
            false => (vec![path.clone()], Vec::new()),
        };
        reporter.report(&unread);
        failed |= !unread.is_empty();
        if found.is_empty() && unread.is_empty() && args.exclude.is_empty() {
            let error = Diagnostic::error(format!("`{}` has no .td file", path.display()));
            let hint = "those that are ignored, or in another repository, count only if named";
            reporter.report([&error.with_hint(hint)]);
            failed = true;
        }
        for file in found {
            files.entry(identity(&file)).or_insert((file, false)).1 |= !is_folder;
        }
    }

    let files = Vec::from_iter(files.into_values());
    let styles = Styles::new(loader);
    let work =
        |(path, is_named): &(PathBuf, bool)| format_file(path, &styles, *is_named, args.check);
    for result in threads(None).map(files.len(), &files, work) {
        failed |= result.as_ref().map_or(true, |diff| args.check && !diff.is_empty());
        match result.map(print) {
            Ok(Ok(()) | Err(Failure::ClosedPipe)) => {}
            Ok(unwritten) => return unwritten,
            Err(error) => reporter.report(error.diagnostics()),
        }
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// Gives what is to be printed.
fn format_file(
    path: &Path,
    styles: &Styles,
    is_named: bool,
    only_checks: bool,
) -> Result<Vec<u8>, Error> {
    let is_piped = path == Path::new("-");
    let (path, old) = match is_piped {
        true => (Path::new(STDIN_NAME), standard_input()?),
        false => (path, fs::read(path).map_err(|error| Diagnostic::cannot_read(path, error))?),
    };
    let file = Single::parse(path, old.as_slice());
    if !is_named && is_generated(&file) {
        return Ok(Vec::new());
    }
    // Standard input counts as a file in the working directory.
    let new = styles.format(if is_piped { Path::new("stdin.td") } else { path }, &file, &old)?;
    match () {
        _ if is_piped && !only_checks => Ok(new),
        _ if new == old => Ok(Vec::new()),
        _ if only_checks => Ok(patch(path, Names::default(), &old, &new)),
        _ => Ok(rewrite(&[Rewritten { path: path.to_owned(), old, new }]).map(|()| Vec::new())?),
    }
}
