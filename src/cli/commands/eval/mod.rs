//! `tdr eval`.

mod condition;
mod field;

use std::path::PathBuf;

use crate::cli::input::{InputArgs, Loaded};
use crate::cli::output;
use crate::cli::report::{Outcome, Reporter};
use crate::diagnostic::{Diagnostic, nearest};
use crate::generate::{dump, ops_json};
use crate::ods::Model;
use crate::records::store::DefId;
use crate::records::{Record, Records, Room};
use crate::view;
use condition::Condition;
use field::FieldName;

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
    /// Tell how this field of `--def` or `--op` got its value; also `DEF.FIELD` or `Inst{6-0}`; repeat it for several
    #[arg(long = "field", value_name = "FIELD", conflicts_with_all = ["class", "conditions", "names"])]
    fields: Vec<FieldName>,
    /// With `--field`, leave out no piece, and cut no expression short
    #[arg(long, requires = "fields")]
    full: bool,
    /// With `--def`, show only the fields that differ from their declared defaults
    #[arg(long, requires = "def", conflicts_with_all = ["fields", "op", "class"])]
    changed: bool,
    /// Show only the defs that derive from this class
    #[arg(long, value_name = "NAME", group = "selection")]
    class: Option<String>,
    /// Show only the defs whose field has this value, or with `!=` another; repeat it to demand several
    #[arg(long = "where", value_name = "FIELD=VALUE", conflicts_with_all = ["op", "def"])]
    conditions: Vec<Condition>,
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
    let loader = args.input.loader();
    let needs_notes = args.def.is_some() || !args.fields.is_empty();
    let loader = if needs_notes { loader.with_stories() } else { loader };
    let input = args.input.load_in_context(loader, &args.file, reporter)?;
    let records = input.records;
    let tell = |chosen| {
        let stories = args.fields.iter().map(|name| name.story(records, chosen));
        field::print(&stories.collect::<Outcome<Vec<_>>>()?, args.json, args.full)
    };
    if let Some(name) = &args.op {
        let model = Model::with_version(records, args.ods_version)?;
        let op = model.op(name)?;
        return match args.json {
            _ if !args.fields.is_empty() => tell(records.def(op.record().name())),
            true => output::print_json(&ops_json::op_document(op)?),
            false => output::print(op.describe()),
        };
    } else if !args.fields.is_empty() {
        return tell(
            args.def.as_deref().map(|name| field::record_named(records, name)).transpose()?,
        );
    } else if let Some(name) = &args.def {
        return show(records, name, args.json, args.changed);
    }
    let only = chosen_defs(args, &input)?;
    if args.names {
        let defs = only.as_deref().unwrap_or_else(|| records.def_ids());
        let names = defs.iter().map(|&def| Record::of_def(records, def).name());
        return match args.json {
            true => output::print_json(&Vec::from_iter(names)),
            false => output::print(String::from_iter(names.flat_map(|name| [name, "\n"]))),
        };
    }
    output::to_stdout(|out| {
        if input.is_fragment && !args.json && args.class.is_none() && args.conditions.is_empty() {
            let mut classes = records.class_ids();
            classes.retain(|&class| Record::of_class(records, class).stands_in(&input.files));
            dump::write_classes(records, &classes, &mut Room::new(records), out)?;
        }
        let write = if args.json { dump::write_json } else { dump::write_text };
        write(records, only.as_deref(), out)
    })
}

fn show(records: &Records, name: &str, as_json: bool, only_changed: bool) -> Outcome {
    if let Some(record) = records.def(name).or_else(|| records.class(name)) {
        return match as_json {
            true => output::print_json(&view::def::to_json(record, only_changed)?),
            false => output::print(view::def::render(record, only_changed)?),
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

/// `None` stands for all.
fn chosen_defs(args: &Args, input: &Loaded) -> Result<Option<Vec<DefId>>, Diagnostic> {
    let records = input.records;
    let mut defs = match &args.class {
        Some(class) if records.class(class).is_none() => {
            return Err(not_found("class", class, records.classes().map(Record::name)));
        }
        Some(class) => Vec::from_iter(records.defs_of(class)),
        None if args.conditions.is_empty() && !input.is_fragment => return Ok(None),
        None => Vec::from_iter(records.defs()),
    };
    args.conditions.iter().try_for_each(|condition| condition.check(&defs))?;
    defs.retain(|&def| {
        args.conditions.iter().all(|condition| condition.holds(def))
            && (!input.is_fragment || def.stands_in(&input.files))
    });
    Ok(Some(defs.into_iter().filter_map(Record::def_id).collect()))
}

fn not_found<'r>(kind: &str, name: &str, known: impl Iterator<Item = &'r str>) -> Diagnostic {
    let close = nearest(name, known, 3);
    let hint = (!close.is_empty()).then(|| format!("did you mean `{}`?", close.join("`, `")));
    Diagnostic::error(format!("there is no {kind} `{name}`")).with_hints(hint)
}
