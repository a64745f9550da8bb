//! `tdr eval --def`: one record, with where it and each of its fields came from.

use serde_json::{Value as Json, json};

use super::ops_json;
use super::writer::Writer;
use crate::{Location, Record, Value, ValueKind};

/// Origins line up after declarations up to this long.
const WIDEST_ALIGNED: usize = 60;

pub(crate) fn render(record: Record) -> String {
    let mut out = Writer::new("  ");
    let keyword = if record.is_class() { "class" } else { "def" };
    out.line(format_args!("{keyword} {}   {}", record.name(), place(&record.location())));
    if record.as_written() != record.name() {
        out.line(format_args!("written as    {}", record.as_written()));
    }
    let superclasses: Vec<_> = record.superclasses().map(Record::name).collect();
    if !superclasses.is_empty() {
        out.line(format_args!("superclasses  {}", superclasses.join(" ")));
    }
    for (index, (multiclass, location)) in record.defm_chain().into_iter().enumerate() {
        let label = if index == 0 { "made by" } else { "through" };
        out.line(format_args!(
            "{label}       multiclass {multiclass}, invoked at {}",
            place(&location)
        ));
    }

    let declaration = |field: crate::Field| {
        format!("{} {} = {};", field.ty(), field.name(), field.value().as_written())
    };
    let fields: Vec<_> = record.fields().map(|field| (declaration(field), field)).collect();
    let widths = fields.iter().map(|(text, _)| text.chars().count());
    let width = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
    if !fields.is_empty() {
        out.blank();
    }
    for (text, field) in fields {
        let class =
            field.set_by().map(|class| format!(", in {}", class.name())).unwrap_or_default();
        out.line(format_args!("{text:width$}  // {}{class}", place(&field.location())));
    }
    out.finish()
}

fn place(location: &Location) -> String {
    format!("{}:{}", location.path().display(), location.line())
}

pub(crate) fn to_json(record: Record) -> Json {
    let fields = record.fields().map(|field| {
        json!({
            "name": field.name(),
            "type": field.ty().to_string(),
            "value": plain_value(field.value(), 0),
            "written": field.value().as_written(),
            "set_at": ops_json::location(field.location()),
            "set_by": field.set_by().map(Record::name),
        })
    });
    let chain = record.defm_chain().into_iter();
    let chain =
        chain.map(|(name, at)| json!({ "multiclass": name, "location": ops_json::location(at) }));
    json!({
        "schema_version": 1,
        "name": record.name(),
        "written": record.as_written(),
        "anonymous": record.is_anonymous(),
        "location": ops_json::location(record.location()),
        "superclasses": record.superclasses().map(Record::name).collect::<Json>(),
        "defm_chain": chain.collect::<Json>(),
        "fields": fields.collect::<Json>(),
    })
}

/// JSON readers limit nesting, so deeper values are given as text.
const DEEPEST_VALUE: usize = 30;

fn plain_value(value: Value, depth: usize) -> Json {
    let inner = |value| plain_value(value, depth + 1);
    match (value.kind(), value.as_dag()) {
        (ValueKind::Unset, _) => Json::Null,
        (ValueKind::Bit | ValueKind::Int, _) => value.as_int().into(),
        (ValueKind::String | ValueKind::Code, _) => value.as_str().into(),
        (ValueKind::Bits, _) => {
            value.as_bits().into_iter().flatten().map(|bit| bit.map(u8::from)).collect()
        }
        (ValueKind::Def, _) => json!({ "def": value.to_string(), "written": value.as_written() }),
        (ValueKind::List, _) if depth < DEEPEST_VALUE => {
            value.as_list().into_iter().flatten().map(inner).collect()
        }
        (_, Some(dag)) if depth < DEEPEST_VALUE => {
            let args = dag.args().map(|arg| json!({ "value": inner(arg.value), "name": arg.name }));
            json!({ "operator": inner(dag.operator()), "name": dag.operator_name(), "args": args.collect::<Json>() })
        }
        _ => json!({ "written": value.as_written() }),
    }
}
