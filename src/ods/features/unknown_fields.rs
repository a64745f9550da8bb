//! Fields that an MLIR newer than tdr has added to its base classes.
//!
//! While such a field has its default, the output is what it was before the field came. A def that
//! sets it asks for something that tdr would leave out in silence, so that is an error.

use rustc_hash::FxHashSet;

use super::NEWEST;
use super::known_fields::{BASE_FILES, KNOWN};
use crate::diagnostic::{Diagnostic, sort_by_place};
use crate::ods::reading::accessors::Fields;
use crate::ods::reading::holders::Holders;
use crate::records::{Field, Record, Records, Value, ValueKind};

/// The classes of the defs that outputs are made from. Any other def counts only through these.
pub(crate) const SUBJECTS: &[&str] = &[
    "Op",
    "Dialect",
    "AttrDef",
    "TypeDef",
    "EnumInfo",
    "EnumAttrInfo",
    "Interface",
    "PassBase",
    "Pattern",
    "DialectAttributes",
    "DialectTypes",
    "Constraint",
];

/// Whether a base class has such a field at all.
pub(crate) fn exist(records: &Records) -> bool {
    unknown_fields(records).next().is_some()
}

/// An error for each place that sets an unknown field of a subject, or of a def that one holds.
/// The subjects are the defs of `classes` that are `wanted`.
pub(crate) fn errors(
    records: &Records,
    classes: &[&str],
    wanted: impl Fn(Record) -> bool,
) -> Vec<Diagnostic> {
    let mut setters = Vec::new();
    for (class, declared) in unknown_fields(records) {
        let defs = records.defs_of(class.name()).filter(|&def| !is_known(def, declared.name()));
        setters
            .extend(defs.filter(|&def| sets(def, class, declared)).map(|it| (it, class, declared)));
    }
    if setters.is_empty() {
        return Vec::new();
    }
    let holders = Holders::new(records);
    let is_subject =
        |&def: &Record| classes.iter().any(|class| is_subject_as(def, class)) && wanted(def);
    let mut seen = FxHashSet::default();
    let mut errors = Vec::new();
    for (def, class, declared) in setters {
        let Some(field) = def.field(declared.name()) else { continue };
        // One `let` in a class is one error, however many defs it reaches.
        let setter = field.set_by().filter(|_| is_replaced(field, declared)).unwrap_or(def);
        if seen.contains(&(setter, declared.name())) {
            continue;
        }
        if let Some(subject) =
            std::iter::once(def).chain(holders.above(def, |_| true)).find(is_subject)
        {
            seen.insert((setter, declared.name()));
            errors.push(error(setter, field, class, declared, subject));
        }
    }
    sort_by_place(&mut errors);
    errors
}

/// MLIR's files have many interfaces and constraints, of which few give an input any output.
fn is_subject_as(def: Record, class: &str) -> bool {
    def.is_a(class)
        && match class {
            "Interface" => def.is_in_input(),
            "Constraint" => def.code("cppFunctionName").is_some(),
            _ => true,
        }
}

/// Each with the base class that declares it.
fn unknown_fields(records: &Records) -> impl Iterator<Item = (Record<'_>, Field<'_>)> {
    // Nearly all classes only pass arguments on.
    let adds_fields = |class: &Record| {
        class.direct_superclasses().all(|base| base.fields().len() < class.fields().len())
    };
    records.classes_in_order().filter(adds_fields).flat_map(|class| {
        let row = KNOWN.binary_search_by_key(&class.name(), |&(name, _)| name);
        let known = FxHashSet::from_iter(row.map_or("", |at| KNOWN[at].1).split_ascii_whitespace());
        let is_new = move |field: &Field| {
            !known.contains(field.name())
                && class.direct_superclasses().all(|base| base.field(field.name()).is_none())
        };
        // The fields of the first base come first.
        let inherited = class.direct_superclasses().next().map_or(0, |base| base.fields().len());
        let mut new = class.fields().skip(inherited).filter(is_new).peekable();
        let counts = new.peek().is_some() && is_base_class(class);
        new.take_while(move |_| counts).map(move |field| (class, field))
    })
}

fn has_word(words: &str, wanted: &str) -> bool {
    words.split_ascii_whitespace().any(|word| word == wanted)
}

fn is_base_class(class: Record) -> bool {
    let location = class.location();
    let path = location.path();
    BASE_FILES.iter().any(|file| path.ends_with(file))
        && path.ancestors().nth(2).is_some_and(|folder| folder.ends_with("mlir"))
}

/// A field that has only moved to another of the def's classes still means what it did.
fn is_known(def: Record, field: &str) -> bool {
    KNOWN.iter().any(|&(class, known)| has_word(known, field) && def.is_a(class))
}

fn sets(def: Record, class: Record, declared: Field) -> bool {
    let Some(field) = def.field(declared.name()) else { return false };
    match default(class, declared.value()) {
        Some(default) if default.as_str().is_some() => field.value().as_str() != default.as_str(),
        Some(default) => field.value() != default,
        // The class works the value out from what tdr reads itself, unless a `let` replaces it.
        None => is_replaced(field, declared),
    }
}

fn is_replaced(field: Field, declared: Field) -> bool {
    field.location() != declared.location()
}

/// The field's own value, or the default of the template argument that it copies.
fn default<'r>(class: Record<'r>, value: Value<'r>) -> Option<Value<'r>> {
    let is_concrete = |value: &Value| value.kind() != ValueKind::Unresolved;
    Some(value).filter(is_concrete).or_else(|| {
        let written = value.to_string();
        let argument = written.strip_prefix(class.name())?.strip_prefix(':')?;
        class.template_args().find(|it| it.name == argument)?.default.filter(is_concrete)
    })
}

fn error(
    setter: Record,
    field: Field,
    class: Record,
    declared: Field,
    subject: Record,
) -> Diagnostic {
    let (name, class) = (field.name(), class.name());
    let message = format!(
        "`{}` sets `{name}`, a field of MLIR's `{class}` that tdr does not know",
        if setter.is_class() { setter.name().to_owned() } else { setter.as_written() }
    );
    let place = if is_replaced(field, declared) { field.location() } else { setter.location() };
    let mut error = Diagnostic::error(message).at(place);
    if subject != setter {
        error =
            error.with_step(format!("it reaches `{}`", subject.as_written()), subject.location());
    }
    error.with_step("MLIR declares the field here", declared.location()).with_hint(format!(
        "this MLIR may be newer than tdr: update tdr, or leave the field at its default; \
         `--ods-version {NEWEST}` goes on as if it were not set"
    ))
}
