//! The faults that leave a dialect's bytecode without a working reader or writer.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::faults::Faults;
use super::identifier::is_identifier;
use crate::ods::bytecode::{Entry, Member, Part, Shape, Table};
use crate::records::{Record, Records};

/// A field of C++, and the placeholders that it can have.
type Template = (&'static str, &'static [&'static str]);

const PARSER: Template = ("cParser", &["$_reader", "$_resultType", "$_var"]);
const BUILDER: Template = ("cBuilder", &["$_resultType", "$_args"]);
const PRINTER: Template = ("cPrinter", &["$_writer", "$_name", "$_getter"]);
const GETTER: Template =
    ("cGetter", &["$_attrType", "$_member", "$_getMember", "$_writer", "$_name"]);
const PREDICATE: Template = ("printerPredicate", &["$_val"]);

/// The faults of each dialect that the input describes.
pub(super) fn all_faults(records: &Records) -> impl Iterator<Item = Faults> {
    let mut dialects: IndexMap<_, Vec<_>> = IndexMap::new();
    for table in Table::all(records) {
        let tables = dialects.entry(table.dialect()).or_default();
        tables.retain(|earlier: &Table| earlier.kind != table.kind);
        tables.push(table);
    }
    dialects.into_values().map(|tables| faults(&tables))
}

/// The faults of tables that go into one file.
pub(crate) fn faults(tables: &[Table]) -> Faults {
    let mut faults = Faults::default();
    let mut listed = FxHashSet::default();
    for table in tables {
        let mut entries = Vec::new();
        for entry in table.entries() {
            let Some(entry) = faults.note(entry) else { continue };
            let name = entry.whole.record.name();
            if listed.insert(name) {
                entries.push(entry);
            } else {
                let error = table.record.error(format!("`{name}` is listed twice"));
                faults.add(error.with_hint("`ReservedOrDead` fills a place that is not in use"));
            }
        }
        entries.iter().for_each(|entry| check_entry(&mut faults, entry));
        check_variants(&mut faults, &entries);
    }
    faults
}

fn check_entry(faults: &mut Faults, Entry { whole, predicate, .. }: &Entry) {
    let record = whole.record;
    if !is_identifier(&format!("read{}", record.name())) {
        faults.identifier(record.name(), "bytecode entry", record);
    }
    if whole.members().iter().any(|member| member.name == "context") {
        faults.taken("context", "member", record);
    }
    check_placeholders(faults, *predicate, PREDICATE, &format!("`{}`", record.name()), record);
    check_composite(faults, whole);
}

fn check_variants(faults: &mut Faults, entries: &[Entry]) {
    let mut variants: FxHashMap<&str, Vec<Record>> = FxHashMap::default();
    for Entry { whole, .. } in entries {
        variants.entry(&whole.cpp_type).or_default().push(whole.record);
    }
    for Entry { whole, .. } in entries.iter().filter(|entry| entry.predicate.is_none()) {
        let Part { record, cpp_type, .. } = whole;
        if let Some(other) = variants[cpp_type.as_str()].iter().find(|&other| other != record) {
            let message = format!(
                "`{}` needs a `printerPredicate`, since `{cpp_type}` has several encodings",
                record.name()
            );
            faults.add(record.error(message).with_step("another is here", other.location()));
        }
    }
}

/// Checks a composite that is read member by member.
fn check_composite(faults: &mut Faults, whole: &Part) {
    let owner = whole.record;
    if !whole.members().is_empty() {
        check_builder(faults, whole, &format!("`{}`", owner.name()), owner);
    }
    let mut names = FxHashSet::default();
    for member @ Member { name, .. } in whole.members() {
        faults.identifier(name, "member", owner);
        if *name == "reader" {
            faults.taken(name, "member", owner);
        }
        if !names.insert(name) {
            faults.add(owner.error(format!("`{}` has two members named `{name}`", owner.name())));
        }
        check_member(faults, member, owner);
    }
}

fn check_member(faults: &mut Faults, Member { name, part }: &Member, owner: Record) {
    let what = format!("member `{name}` of `{}`", owner.name());
    check_placeholders(faults, part.parser(), PARSER, &what, owner);
    match &part.shape {
        Shape::Composite(_) if part.parser().is_none() => check_composite(faults, part),
        Shape::Array(element) => {
            if part.known_size() == Some("") && element.reference_kind().is_none() {
                let hint = "give C++ that counts the elements, such as \"names.size()\"";
                faults.add(owner.error(format!("{what} has no `knownSizeRef`")).with_hint(hint));
            }
            check_element(faults, element, &what, owner);
        }
        _ => {}
    }
    check_writing(faults, part, &what, owner);
}

fn check_element(faults: &mut Faults, element: &Part, array: &str, owner: Record) {
    if element.reference_kind().is_some() {
        return;
    }
    let what = format!("the element of {array}");
    if let Shape::Composite(_) = element.shape {
        check_composite(faults, element);
    } else {
        if element.parser().is_none() {
            faults.add(owner.error(format!("{what} has no `cParser`")));
        }
        check_placeholders(faults, element.parser(), PARSER, &what, owner);
        check_builder(faults, element, &what, owner);
    }
    check_writing(faults, element, &what, owner);
}

fn check_builder(faults: &mut Faults, part: &Part, what: &str, at: Record) {
    if part.builder().is_none() {
        let hint = format!("set it to C++ such as \"{}($_args)\"", part.cpp_type);
        faults.add(at.error(format!("{what} has no `cBuilder`")).with_hint(hint));
    }
    check_placeholders(faults, part.builder(), BUILDER, what, at);
}

fn check_writing(faults: &mut Faults, part: &Part, what: &str, at: Record) {
    check_placeholders(faults, part.printer(), PRINTER, what, at);
    let is_array = matches!(part.shape, Shape::Array(_));
    if is_array || part.printer().is_some_and(|printer| printer.contains("$_getter")) {
        check_placeholders(faults, part.getter(), GETTER, what, at);
    }
}

fn check_placeholders(
    faults: &mut Faults,
    code: Option<&str>,
    (field, known): Template,
    what: &str,
    at: Record,
) {
    // In a comment or a string, any text is harmless.
    let code = code.unwrap_or_default();
    let end = ["//", "/*", "\""].iter().filter_map(|start| code.find(start)).min();
    let uses = code[..end.unwrap_or(code.len())].match_indices("$_").map(|(at, _)| &code[at..]);
    for rest in uses.filter(|rest| !known.iter().any(|name| rest.starts_with(name))) {
        let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').next();
        let message = format!("the `{field}` of {what} cannot use `{}`", name.unwrap_or(rest));
        faults.add(at.error(message).with_hint(format!("it has `{}`", known.join("`, `"))));
    }
}
