//! `tdr eval`.

use std::path::PathBuf;

use crate::cli::input::InputArgs;
use crate::cli::output;
use crate::cli::report::{Outcome, Reporter};
use crate::diagnostic::{Diagnostic, nearest};
use crate::generate::{dump, ops_json};
use crate::ods::Model;
use crate::records::store::DefId;
use crate::records::{Record, Records};
use crate::view;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The .td file, or `-` for standard input
    file: PathBuf,
    /// Show one op, by def name or as `gpu.block_dim`, and whether its result types can be inferred
    #[arg(long, group = "selection")]
    op: Option<String>,
    /// Show one record, and where it and each of its fields came from; or what a multiclass or `defm` makes
    #[arg(long, value_name = "NAME", group = "selection")]
    def: Option<String>,
    /// Show only the defs that derive from this class
    #[arg(long, value_name = "NAME", group = "selection")]
    class: Option<String>,
    /// Print only the names of the defs
    #[arg(long, conflicts_with_all = ["op", "def"])]
    names: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Apply the rules of this MLIR release, not of the one that the files suggest
    #[arg(long, value_name = "N", value_parser = super::generate::ods_version())]
    ods_version: Option<u32>,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let records = args.input.load(&args.file, reporter)?;
    if let Some(name) = &args.op {
        let model = Model::with_version(records, args.ods_version)?;
        let op = model.op(name)?;
        return match args.json {
            true => output::print_json(&ops_json::op_document(op)?),
            false => output::print(op.describe()),
        };
    } else if let Some(name) = &args.def {
        return show(records, name, args.json);
    }
    let only = args.class.as_deref().map(|class| defs_of(records, class)).transpose()?;
    if args.names {
        let defs = only.as_deref().unwrap_or_else(|| records.def_ids());
        let names = defs.iter().map(|&def| Record::of_def(records, def).name());
        return match args.json {
            true => output::print_json(&Vec::from_iter(names)),
            false => output::print(String::from_iter(names.flat_map(|name| [name, "\n"]))),
        };
    }
    let write = if args.json { dump::write_json } else { dump::write_text };
    output::to_stdout(|out| write(records, only.as_deref(), out))
}

fn show(records: &Records, name: &str, as_json: bool) -> Outcome {
    if let Some(record) = records.def(name).or_else(|| records.class(name)) {
        return match as_json {
            true => output::print_json(&view::def::to_json(record)?),
            false => output::print(record.describe()?),
        };
    }
    let multiclass = records.multiclass(name).map(|made| ("multiclass", made));
    let known = records.defs().map(Record::name).chain(records.expansion_names());
    let (kind, made) = multiclass
        .or_else(|| Some(("defm", records.defm(name)?)))
        .ok_or_else(|| not_found("record", name, known))?;
    match as_json {
        true => output::print_json(&view::def::expansion_to_json(kind, &made)?),
        false => output::print(view::def::render_expansion(kind, &made)?),
    }
}

fn defs_of(records: &Records, class: &str) -> Result<Vec<DefId>, Diagnostic> {
    records
        .class(class)
        .ok_or_else(|| not_found("class", class, records.classes().map(Record::name)))?;
    Ok(records.defs_of(class).filter_map(Record::def_id).collect())
}

fn not_found<'r>(kind: &str, name: &str, known: impl Iterator<Item = &'r str>) -> Diagnostic {
    let close = nearest(name, known, 3);
    let hint = (!close.is_empty()).then(|| format!("did you mean `{}`?", close.join("`, `")));
    Diagnostic::error(format!("there is no {kind} `{name}`")).with_hints(hint)
}
