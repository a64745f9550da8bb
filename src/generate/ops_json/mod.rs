//! Fills the types of [`crate::document`] from the model.

mod defs;
mod methods;
mod op;
mod patterns;
mod structures;

use std::ptr::from_ref;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Error};
use crate::document::{Document, OpDocument, SCHEMA_VERSION};
use crate::ods::attr_type::Def;
use crate::ods::model::select::{Contents, Selection};
use crate::ods::{Model, Op};
use structures::Table;

impl Model<'_> {
    /// The document of `tdr ops --json`. Needs the feature `generate`.
    pub fn document(&self) -> Result<Document, Error> {
        document(std::slice::from_ref(self), &Selection::default())
    }

    /// [`Model::document`] as JSON, on one line. Needs the feature `generate`.
    pub fn to_json(&self) -> Result<String, Error> {
        // A document has only string keys, so this cannot fail.
        Ok(serde_json::to_string(&self.document()?).unwrap_or_default())
    }
}

/// The document of `tdr ops --json`.
pub(crate) fn document(models: &[Model], selection: &Selection) -> Result<Document, Error> {
    let Contents { dialects, ops, types, attributes, enums, interfaces, passes } =
        selection.contents(models)?;
    let mut table = Table::default();
    let features =
        FxHashMap::from_iter(models.iter().map(|it| (from_ref(it.records()), it.features)));
    let features_of = |def: &Def| features[&from_ref(def.record.records())];
    Ok(Document {
        schema_version: SCHEMA_VERSION,
        dialects: dialects.into_iter().map(defs::dialect).collect(),
        ops: ops.iter().map(|it| op::op(it, &mut table)).collect(),
        types: types.iter().map(|it| defs::attr_or_type(it, features_of(it), &mut table)).collect(),
        attributes: attributes
            .iter()
            .map(|it| defs::attr_or_type(it, features_of(it), &mut table))
            .collect(),
        enums: enums.into_iter().map(defs::enumeration).collect(),
        interfaces: interfaces.into_iter().map(defs::interface).collect(),
        passes: passes.into_iter().map(defs::pass).collect(),
        patterns: patterns::all(models, selection, &mut table).into(),
        structures: table.finish()?.into(),
    })
}

/// The document of `tdr eval --op OP --json`.
pub(crate) fn op_document(one: &Op) -> Result<OpDocument, Diagnostic> {
    let mut table = Table::default();
    let op = op::op(one, &mut table);
    Ok(OpDocument { op, structures: table.finish()?, schema_version: SCHEMA_VERSION })
}

fn owned(text: Option<&str>) -> Option<String> {
    text.map(str::to_owned)
}
