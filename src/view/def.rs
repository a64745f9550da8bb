//! `tdr eval --def`: one record with where its parts came from, or what a multiclass or `defm` makes.

use serde_json::Value as Json;

use super::columns;
use crate::diagnostic::Diagnostic;
use crate::document::SCHEMA_VERSION;
use crate::document::record::{
    self as json, ExpansionDocument, Invocation, MadeDef, RecordDocument,
};
use crate::generate::writer::Writer;
use crate::records::{Expansion, Field, Record, Room, SetRange, Value, ValueKind};
use crate::source::Location;

impl Record<'_> {
    /// What `tdr eval --def` prints, unless it exceeds the output limit. Needs the feature `cli`.
    ///
    /// If the record has `bits`, this costs what a [story](Field::story) does.
    pub fn describe(self) -> Result<String, Diagnostic> {
        render(self, false)
    }
}

pub(crate) fn render(record: Record, only_changed: bool) -> Result<String, Diagnostic> {
    let (mut out, mut room) = (Writer::new("  "), Room::for_one_record(record.records()));
    let keyword = if record.is_class() { "class" } else { "def" };
    out.line(format_args!("{keyword} {}   {}", record.name(), place(&record.location())));
    if record.as_written() != record.name() {
        out.line(format_args!("written as    {}", record.as_written()));
    }
    let superclasses = superclasses(record, &mut room, 1)?;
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

    let origin = |location: &Location, class: Option<Record>| {
        let class = class.map(|class| format!(", in {}", class.name())).unwrap_or_default();
        format!("// {}{class}", place(location))
    };
    let mut rows = Vec::new();
    for ((field, location, class), ranges) in fields(record, only_changed)? {
        let (name, first) = (field.name(), rows.len());
        let text = format!("{} {name} = {};", field.ty(), field.value().compact());
        rows.push([text, if ranges.is_empty() { origin(&location, class) } else { String::new() }]);
        rows.extend(ranges.iter().map(|it| {
            [format!("  {name}{} = {}", it.bits, it.value), origin(&it.location, it.class)]
        }));
        let size = rows[first..].as_flattened().iter().map(String::len).sum();
        room.take(size).ok_or_else(|| record.past_output_limit())?;
    }
    if !rows.is_empty() {
        out.blank();
    }
    out.append([columns::align(&rows)]);
    Ok(out.finish())
}

/// A field with the place and the class that last set it.
type LastSet<'r> = (Field<'r>, Location, Option<Record<'r>>);

/// The fields to show, each with its ranges if it is `bits` that were set in parts.
fn fields(
    record: Record<'_>,
    only_changed: bool,
) -> Result<Vec<(LastSet<'_>, Vec<SetRange<'_>>)>, Diagnostic> {
    let needs_outlines =
        only_changed || record.fields().any(|it| it.value().kind() == ValueKind::Bits);
    let mut outlines = match needs_outlines.then(|| record.outlines()) {
        Some(Err(error)) if only_changed => return Err(error),
        // After an error a record may have no story, but its fields can still be shown.
        outlines => outlines.into_iter().flatten().flatten(),
    };
    let fields = record.fields_with_origins().map(|it| (it, outlines.next().unwrap_or_default()));
    let shown = fields.filter(|(_, outline)| !(only_changed && outline.has_default));
    Ok(shown.map(|(field, outline)| (field, outline.ranges)).collect())
}

fn place(location: &Location) -> String {
    format!("{}:{}", location.path().display(), location.line())
}

pub(crate) fn to_json<'r>(
    record: Record<'r>,
    only_changed: bool,
) -> Result<RecordDocument<'r>, Diagnostic> {
    let mut room = Room::for_one_record(record.records());
    let superclasses = superclasses(record, &mut room, BYTES_PER_JSON_VALUE)?;
    let fields =
        fields(record, only_changed)?.into_iter().map(|((field, location, class), ranges)| {
            let (ty, written) = (field.ty().to_string(), field.value().as_written());
            room.take(field.name().len() + ty.len() + written.len())?;
            let range = |range: SetRange<'r>| {
                room.take(BYTES_PER_JSON_VALUE + range.value.len())?;
                let SetRange { bits, value, location, class } = range;
                let (set_at, set_by) = (location.into(), class.map(Record::name));
                Some(json::Range { bits: [bits.first, bits.last], written: value, set_at, set_by })
            };
            Some(json::Field {
                ranges: ranges.into_iter().map(range).collect::<Option<_>>()?,
                name: field.name(),
                r#type: ty,
                value: plain_value(field.value(), 0, &mut room)?,
                written,
                set_at: location.into(),
                set_by: class.map(Record::name),
            })
        });
    Ok(RecordDocument {
        schema_version: SCHEMA_VERSION,
        name: record.name(),
        written: record.as_written(),
        anonymous: record.is_anonymous(),
        location: record.location().into(),
        superclasses,
        defm_chain: defm_chain(record),
        fields: fields.collect::<Option<_>>().ok_or_else(|| record.past_output_limit())?,
    })
}

fn defm_chain(record: Record<'_>) -> Vec<Invocation<'_>> {
    let steps = record.defm_chain().into_iter();
    steps.map(|(multiclass, at)| Invocation { multiclass, location: at.into() }).collect()
}

/// `kind` is the keyword of the statement.
pub(crate) fn render_expansion(kind: &str, made: &Expansion) -> Result<String, Diagnostic> {
    let rows = each_def(made, |def| {
        let chain = def.defm_chain().into_iter();
        let chain: Vec<_> = chain.map(|(name, at)| format!("{name} at {}", place(&at))).collect();
        [def.name().to_owned(), place(&def.location()), format!("by {}", chain.join(", "))]
    })?;
    let count = match rows.len() {
        0 => "no defs\n".to_owned(),
        1 => "1 def\n\n".to_owned(),
        count => format!("{count} defs\n\n"),
    };
    let (name, place) = (made.name(), place(&made.location()));
    Ok(format!("{kind} {name}   {place}\nmakes {count}{}", columns::align(&rows)))
}

pub(crate) fn expansion_to_json<'r>(
    kind: &'r str,
    made: &Expansion<'r>,
) -> Result<ExpansionDocument<'r>, Diagnostic> {
    let defs = each_def(made, |def| MadeDef {
        name: def.name(),
        location: def.location().into(),
        defm_chain: defm_chain(def),
    })?;
    let (name, location) = (made.name(), made.location().into());
    Ok(ExpansionDocument { schema_version: SCHEMA_VERSION, kind, name, location, defs })
}

/// Shows each def with its `defm` chain, as long as they fit the output.
fn each_def<'r, T>(
    made: &Expansion<'r>,
    show: impl Fn(Record<'r>) -> T,
) -> Result<Vec<T>, Diagnostic> {
    let mut room = None;
    let shown = made.defs().map(|def| {
        let names = def.defm_chain().into_iter().map(|(name, _)| name).chain([def.name()]);
        let size = names.map(|name| name.len() + BYTES_PER_JSON_VALUE).sum();
        let taken = room.get_or_insert_with(|| Room::new(def.records())).take(size);
        taken.map(|()| show(def)).ok_or_else(|| def.past_output_limit())
    });
    shown.collect()
}

/// The names of the superclasses, each of which takes `overhead` bytes beside its own.
fn superclasses<'r>(
    record: Record<'r>,
    room: &mut Room,
    overhead: usize,
) -> Result<Vec<&'r str>, Diagnostic> {
    let names = record.superclasses().map(Record::name);
    let names = names.map(|name| room.take(name.len() + overhead).map(|()| name));
    names.collect::<Option<_>>().ok_or_else(|| record.past_output_limit())
}

/// JSON readers limit nesting, so deeper values are given as text.
const DEEPEST_VALUE: usize = 30;
/// About what a value takes in the tree and, indented, in the text.
const BYTES_PER_JSON_VALUE: usize = 100;

/// Gives `None` if the value does not fit in `room`.
fn plain_value(value: Value, depth: usize, room: &mut Room) -> Option<Json> {
    room.take(BYTES_PER_JSON_VALUE)?;
    let text = |text: &str, room: &mut Room| room.take(text.len()).map(|()| Json::from(text));
    let object = |entries: Vec<(&str, Json)>, room: &mut Room| {
        room.take(2 * entries.len() * BYTES_PER_JSON_VALUE).map(|()| Json::from_iter(entries))
    };
    let name =
        |name: Option<&str>, room: &mut Room| name.map_or(Some(Json::Null), |it| text(it, room));
    let entries = match (value.kind(), value.as_dag()) {
        (ValueKind::Unset, _) => return Some(Json::Null),
        (ValueKind::Bit | ValueKind::Int, _) => return Some(value.as_int().into()),
        (ValueKind::String | ValueKind::Code, _) => return text(value.as_str()?, room),
        (ValueKind::Bits, _) => {
            let bits = value.as_bits()?;
            room.take(bits.len() * BYTES_PER_JSON_VALUE)?;
            return Some(bits.into_iter().map(|bit| bit.map(u8::from)).collect());
        }
        (ValueKind::List, _) if depth < DEEPEST_VALUE => {
            return value.as_list()?.map(|item| plain_value(item, depth + 1, room)).collect();
        }
        (ValueKind::Def, _) => {
            vec![
                ("def", text(&value.to_string(), room)?),
                ("written", text(&value.as_written(), room)?),
            ]
        }
        (_, Some(dag)) if depth < DEEPEST_VALUE => {
            let args = dag.args().map(|arg| {
                let value = plain_value(arg.value, depth + 1, room)?;
                object(vec![("value", value), ("name", name(arg.name, room)?)], room)
            });
            let args = args.collect::<Option<Json>>()?;
            let operator = plain_value(dag.operator(), depth + 1, room)?;
            vec![("operator", operator), ("name", name(dag.operator_name(), room)?), ("args", args)]
        }
        _ => vec![("written", text(&value.as_written(), room)?)],
    };
    object(entries, room)
}
