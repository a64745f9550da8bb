//! Dialects as JSON, with all that a generator in another language needs.
//! `schema/ops.schema.json` lists every key.

mod defs;
mod op;
mod patterns;
mod structures;

use serde_json::{Value, json};

use crate::ods::select::{Contents, Selection};
use crate::ods::{Model, Op};
use crate::{Diagnostic, Error, Location};
use structures::Table;

/// Goes up when a key is removed or changes its meaning. New keys leave it as it is.
pub(crate) const SCHEMA_VERSION: u32 = 1;

impl Model<'_> {
    /// The document of `tdr ops --json`, on one line. Needs the feature `generate`.
    pub fn to_json(&self) -> Result<String, Error> {
        Ok(document(std::slice::from_ref(self), &Selection::default())?.to_string())
    }
}

/// The document of `tdr ops --json`.
pub(crate) fn document(models: &[Model], selection: &Selection) -> Result<Value, Error> {
    let Contents { dialects, ops, types, attributes, enums, interfaces, passes } =
        selection.contents(models)?;
    let mut table = Table::default();
    let mut document = object([
        ("schema_version", SCHEMA_VERSION.into()),
        ("dialects", dialects.into_iter().map(defs::dialect).collect()),
        ("ops", ops.iter().map(|it| op::op(it, &mut table)).collect()),
        ("types", types.iter().map(|it| defs::attr_or_type(it, &mut table)).collect()),
        ("attributes", attributes.iter().map(|it| defs::attr_or_type(it, &mut table)).collect()),
        ("enums", enums.into_iter().map(defs::enumeration).collect()),
        ("interfaces", interfaces.into_iter().map(defs::interface).collect()),
        ("passes", passes.into_iter().map(defs::pass).collect()),
        ("patterns", patterns::all(models, selection, &mut table)),
    ]);
    document["structures"] = table.finish()?;
    Ok(document)
}

/// One element of that document's `ops`, with the structures that it refers to and the version.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) fn op_document(one: &Op) -> Result<Value, Diagnostic> {
    let mut table = Table::default();
    let mut document = op::op(one, &mut table);
    document["structures"] = table.finish()?;
    document["schema_version"] = SCHEMA_VERSION.into();
    Ok(document)
}

/// Unlike `json!`, this moves nested values rather than copies them.
fn object<'k>(entries: impl IntoIterator<Item = (&'k str, Value)>) -> Value {
    entries.into_iter().collect()
}

pub(crate) fn location(location: Location) -> Value {
    let file = location.path().to_string_lossy();
    json!({"file": file, "line": location.line(), "column": location.column()})
}
