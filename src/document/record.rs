//! The JSON of `tdr eval --def`. docs/cli.md explains its keys.

use serde::Serialize;

use super::Location;

#[derive(Serialize)]
pub(crate) struct RecordDocument<'r> {
    pub schema_version: u32,
    pub name: &'r str,
    pub written: String,
    pub anonymous: bool,
    pub location: Location,
    pub superclasses: Vec<&'r str>,
    pub defm_chain: Vec<Invocation<'r>>,
    pub fields: Vec<Field<'r>>,
}

#[derive(Serialize)]
pub(crate) struct Field<'r> {
    pub name: &'r str,
    pub r#type: String,
    /// Its shape follows the field's TableGen type.
    pub value: serde_json::Value,
    pub written: String,
    pub set_at: Location,
    pub set_by: Option<&'r str>,
}

#[derive(Serialize)]
pub(crate) struct Invocation<'r> {
    pub multiclass: &'r str,
    pub location: Location,
}

/// What a multiclass or a `defm` makes.
#[derive(Serialize)]
pub(crate) struct ExpansionDocument<'r> {
    pub schema_version: u32,
    pub kind: &'r str,
    pub name: &'r str,
    pub location: Location,
    pub defs: Vec<MadeDef<'r>>,
}

#[derive(Serialize)]
pub(crate) struct MadeDef<'r> {
    pub name: &'r str,
    pub location: Location,
    pub defm_chain: Vec<Invocation<'r>>,
}
