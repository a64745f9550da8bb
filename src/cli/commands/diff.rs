//! `tdr diff`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::input::{self, InputArgs};
use crate::cli::output;
use crate::cli::report::{Failure, Outcome, Reporter};
use crate::diagnostic::Diagnostic;
use crate::diff::{Caller, Diff, Side};
use crate::project::Project;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .td file, a folder, or JSON saved from `tdr ops --json`; `-` is standard input
    old: PathBuf,
    /// The same, for the new version
    new: PathBuf,
    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
    /// End with status 1 if a change breaks a caller, or may do so
    #[arg(long)]
    check: bool,
    /// Count only what breaks these callers
    #[arg(long = "for", value_name = "CALLERS", value_delimiter = ',', value_parser = caller())]
    callers: Vec<Caller>,
    /// Shorten nothing, however long the list of changes is
    #[arg(long)]
    all: bool,
    /// Compare this dialect, even if it is only included; repeat it for several
    #[arg(long = "dialect", value_name = "NAME")]
    dialects: Vec<String>,
    /// Take no root from this file or folder, which is relative to each side's folder
    #[arg(long, value_name = "PATH")]
    exclude: Vec<PathBuf>,
    /// Search this folder first for the includes of OLD
    #[arg(long, value_name = "DIR")]
    old_include: Vec<PathBuf>,
    /// Search this folder first for the includes of NEW
    #[arg(long, value_name = "DIR")]
    new_include: Vec<PathBuf>,
    /// Apply the rules of this MLIR release to OLD, not of the one that its files suggest
    #[arg(long, value_name = "N", value_parser = super::generate::ods_version())]
    old_ods_version: Option<u32>,
    /// The same for NEW
    #[arg(long, value_name = "N", value_parser = super::generate::ods_version())]
    new_ods_version: Option<u32>,
    #[command(flatten)]
    input: InputArgs,
}

fn caller() -> impl TypedValueParser<Value = Caller> {
    const WORDS: [&str; Caller::ALL.len()] = ["ir", "generic-ir", "cpp", "patterns", "bindings"];
    let named = |word: String| WORDS.into_iter().zip(Caller::ALL).find(|it| it.0 == word);
    PossibleValuesParser::new(WORDS)
        .try_map(move |word| named(word).map(|it| it.1).ok_or("no such caller"))
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    if args.old == Path::new("-") && args.new == args.old {
        return Err(Failure::Usage(Diagnostic::error("only one side can be standard input")));
    }
    Project::check_exclusions(&args.input.loader(), &[&args.old, &args.new], &args.exclude)?;
    let read = |path: &Path, includes: &[PathBuf], version| -> Outcome<Side> {
        let (loader, path) = input::supply(args.input.loader().own_place_first(includes), path)?;
        Side::read_with(&loader, path, version, &args.exclude).map_err(|error| {
            reporter.report(error.diagnostics());
            if path.is_dir() && error.diagnostics().iter().any(|it| it.location().is_some()) {
                let message =
                    format!("a root of `{}` has errors, so nothing is compared", path.display());
                reporter.report([
                    &Diagnostic::error(message).with_hint("`--exclude` leaves a file out")
                ]);
            }
            Failure::Reported
        })
    };
    let old = read(&args.old, &args.old_include, args.old_ods_version);
    let new = read(&args.new, &args.new_include, args.new_ods_version);
    let diff = Diff::new(&old?, &new?, &args.dialects)?;
    let diff = if args.callers.is_empty() { diff } else { diff.only_for(&args.callers) };
    let printed = output::print(match (args.json, args.all) {
        (true, _) => diff.to_json(),
        (false, true) => diff.describe_in_full(),
        (false, false) => diff.describe(),
    });
    match printed {
        // A reader that stops early must not hide a break.
        Ok(()) | Err(Failure::ClosedPipe) if args.check && diff.is_breaking() => {
            Err(Failure::Reported)
        }
        printed => printed,
    }
}
