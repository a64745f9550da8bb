//! `tdr check`.

mod explain;

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::cli::fixing::FixArgs;
use crate::cli::input::{self, InputArgs};
use crate::cli::report::{Failure, Outcome, Reporter};
use crate::diagnostic::{Diagnostic, cap_errors};
use crate::fix::OwnFiles;
use crate::loader::Loader;
use crate::ods::{Checker, Level, Lint};
use crate::project::PathCheck;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The .td files, or folders to find roots in; `-` is standard input
    #[arg(required_unless_present = "explain", value_name = "PATH")]
    files: Vec<PathBuf>,
    /// Take no root from this file or folder, which is relative to each folder
    #[arg(long, value_name = "PATH")]
    exclude: Vec<PathBuf>,
    /// Silence a lint; `--deny` lists the names
    #[arg(long, value_name = "LINT", value_parser = lint_names(), hide_possible_values = true)]
    allow: Vec<String>,
    /// Make a lint a warning, also one that is off by default
    #[arg(long, value_name = "LINT", value_parser = lint_names(), hide_possible_values = true)]
    warn: Vec<String>,
    /// Make a lint an error, not a warning
    #[arg(long, value_name = "LINT", value_parser = lint_names())]
    deny: Vec<String>,
    /// Print what a lint finds, why that matters, and an example; `--deny` lists the names
    #[arg(long, value_name = "LINT", value_parser = explain::lint_parser())]
    #[arg(hide_possible_values = true, conflicts_with = "files")]
    explain: Option<&'static Lint>,
    /// Apply the rules of this MLIR release, not of the one that the files suggest
    #[arg(long, value_name = "N", value_parser = super::generate::ods_version())]
    ods_version: Option<u32>,
    #[command(flatten)]
    fix: FixArgs,
    #[command(flatten)]
    input: InputArgs,
}

fn lint_names() -> PossibleValuesParser {
    let all = (Checker::ALL, "every lint that no flag names itself");
    let names = Lint::all().map(|lint| (lint.name(), lint.about())).chain([all]);
    PossibleValuesParser::new(names.map(|(name, about)| PossibleValue::new(name).help(about)))
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    if let Some(lint) = args.explain {
        return explain::run(lint);
    }
    let mut checker = Checker::new().version(args.ods_version)?;
    let levels =
        [(&args.allow, Level::Allow), (&args.warn, Level::Warn), (&args.deny, Level::Deny)];
    for (names, level) in levels {
        checker = names.iter().try_fold(checker, |checker, name| checker.level(name, level))?;
    }
    let (mut loader, mut paths) = (args.input.loader(), Vec::new());
    for file in &args.files {
        let path;
        (loader, path) = input::supply(loader, file)?;
        paths.push(path.to_owned());
    }
    if args.fix.is_on() {
        loader = loader.uncapped();
    }
    let own = OwnFiles::new(&loader, &paths, &args.exclude).checking_other_roots(&checker);
    let check = |loader: &Loader| {
        let loader = loader.clone().sharing_hints();
        let mut check = PathCheck::new(&checker, &loader, &paths, &args.exclude)?;
        let found = paths.iter().flat_map(|it| check.run(&loader, it, |it| args.input.wants(it)));
        Ok(Vec::from_iter(found))
    };
    let (mut found, summary) = args.fix.run(&loader, &own, reporter, check)?;
    if args.fix.is_on() {
        cap_errors(&mut found);
    }
    reporter.report(&found);
    summary.iter().for_each(|line| reporter.status(line));
    if found.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
}
