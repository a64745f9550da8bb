//! `tdr check`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use rustc_hash::FxHashSet;

use super::input::{self, InputArgs};
use super::report::{Failure, Outcome, Reporter};
use crate::Severity;
use crate::diagnostic::cap_errors;
use crate::ods::lint::{self, Levels};
use crate::ods::validity;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The .td files; `-` is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Silence a lint; `--deny` lists the names
    #[arg(long, value_name = "LINT", value_parser = lint_names(), hide_possible_values = true)]
    allow: Vec<String>,
    /// Make a lint a warning, also one that is off by default
    #[arg(long, value_name = "LINT", value_parser = lint_names(), hide_possible_values = true)]
    warn: Vec<String>,
    /// Make a lint an error, not a warning
    #[arg(long, value_name = "LINT", value_parser = lint_names())]
    deny: Vec<String>,
    /// Apply the rules of this MLIR release, not of the one that the files suggest
    #[arg(long, value_name = "N", value_parser = super::generate::ods_version())]
    ods_version: Option<u32>,
    #[command(flatten)]
    input: InputArgs,
}

fn lint_names() -> PossibleValuesParser {
    let others = [
        ("dropped-record", "a record is dropped, because its name turns out to be taken"),
        ("unused-template-argument", "a class or multiclass never uses one of its arguments"),
        (lint::ALL, "every lint that no flag names itself"),
    ];
    let names = lint::lints().map(|lint| (lint.name, lint.about)).chain(others);
    PossibleValuesParser::new(names.map(|(name, about)| PossibleValue::new(name).help(about)))
}

pub(super) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let levels = Levels { allow: &args.allow, warn: &args.warn, deny: &args.deny };
    let (mut reported, mut failed) = (FxHashSet::default(), false);
    for file in &args.files {
        let loaded = input::read(args.input.loader().recovering(), file);
        let of_ods = loaded.iter().flat_map(|records| validity::check(records, args.ods_version));
        let all = args.input.wanted(&loaded).cloned().chain(of_ods);
        let mut found: Vec<_> = all.filter_map(|diagnostic| levels.apply(diagnostic)).collect();
        found.retain(|diagnostic| reported.insert(diagnostic.identity()));
        cap_errors(&mut found);
        failed |= found.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
        reporter.report(&found);
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
