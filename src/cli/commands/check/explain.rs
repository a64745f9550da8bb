//! `tdr check --explain`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use regex::Regex;

use crate::cli::output;
use crate::cli::report::Outcome;
use crate::ods::{Level, Lint};

pub(super) fn lint_parser() -> impl TypedValueParser<Value = &'static Lint> {
    PossibleValuesParser::new(Lint::all().map(Lint::name))
        .try_map(|name| Lint::all().find(|lint| lint.name() == name).ok_or("there is no such lint"))
}

pub(crate) fn run(lint: &Lint) -> Outcome {
    let level = match lint.default_level() {
        Level::Allow => "off",
        Level::Warn => "a warning",
        Level::Deny => "an error",
    };
    let link = Regex::new(r"\[([a-z0-9 ]+)\]\(([^)]+)\)").expect("the pattern is valid");
    let explanation = lint.explanation();
    let explanation = link.replace_all(&explanation, "$1 (docs/$2)");
    let mut text = format!("`{}` is {level} by default.\n\n{explanation}", lint.name());
    if text.contains("Shop_") {
        let preamble = Lint::EXAMPLE_PREAMBLE;
        text += &format!("\nBoth examples come after these lines:\n\n```tablegen\n{preamble}```\n");
    }
    output::print(text)
}
