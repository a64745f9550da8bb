//! `tdr ops`.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::cli::input::InputArgs;
use crate::cli::output;
use crate::cli::report::{Failure, Outcome, Reporter};
use crate::generate::ops_json;
use crate::ods::model::select::Selection;
use crate::ods::{Context, unknown_fields};
use crate::order::Order;
use crate::view::ops_table;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The .td files; `-` is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print all that is known of each op, as JSON
    #[arg(long)]
    json: bool,
    /// Keep the ops of this dialect; repeat it for several
    #[arg(long = "dialect", value_name = "NAME")]
    dialects: Vec<String>,
    /// Keep the ops that have this trait, trait list or interface; repeat it to demand several
    #[arg(long = "trait", value_name = "NAME")]
    traits: Vec<String>,
    /// Keep the ops whose result types can be inferred
    #[arg(long)]
    can_infer: bool,
    /// Apply the rules of this MLIR release, not of the one that the files suggest
    #[arg(long, value_name = "N", value_parser = super::generate::ods_version())]
    ods_version: Option<u32>,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let (mut files, mut has_fragment) = (FxHashSet::default(), false);
    let read = |file: &PathBuf| {
        let input = args.input.load_in_context(args.input.loader(), file, reporter)?;
        has_fragment |= input.is_fragment;
        files.extend(input.files);
        let context = Context::new(input.records, args.ods_version);
        let model = context.model().inspect_err(|error| reporter.report(error.diagnostics()));
        Ok((model.map_err(|_| Failure::Reported)?, context))
    };
    // Every file is read before the first failure ends the run, so that all errors come out.
    let outcomes: Vec<_> = args.files.iter().map(read).collect();
    let (models, contexts) = outcomes.into_iter().collect::<Outcome<(Vec<_>, Vec<_>)>>()?;
    let (dialects, traits) = (args.dialects.clone(), args.traits.clone());
    let (can_infer, files) = (args.can_infer, has_fragment.then_some(files));
    let selection = Selection { dialects, traits, can_infer, files, ..Default::default() };
    if args.json {
        // Generators in other languages read this, and would lose such a field in silence.
        selection.require_known_fields(&Vec::from_iter(&contexts), unknown_fields::SUBJECTS)?;
        return output::print_json(&ops_json::document(&models, &selection)?);
    }
    let mut ops = selection.select(&models)?.ops;
    ops.order_by_key(|op| op.name());
    output::print(ops_table::render(&ops))
}
