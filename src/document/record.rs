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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<Range<'r>>,
}

/// Some bits of a field, and where they were set.
#[derive(Serialize)]
pub(crate) struct Range<'r> {
    pub bits: [u32; 2],
    pub written: String,
    pub set_at: Location,
    pub set_by: Option<&'r str>,
}

/// The JSON of `--field`. docs/stories.md explains its keys.
#[derive(Serialize)]
pub(crate) struct StoryDocument<'s> {
    pub schema_version: u32,
    pub record: &'s str,
    pub field: &'s str,
    pub bits: Option<[u32; 2]>,
    pub value: &'s str,
    pub pieces: Vec<Piece<'s>>,
    pub overridden: Vec<Piece<'s>>,
}

#[derive(Serialize)]
pub(crate) struct Piece<'s> {
    pub role: &'s str,
    pub name: &'s str,
    pub bits: Option<[u32; 2]>,
    pub part: Option<[u32; 2]>,
    pub written: Option<&'s str>,
    pub value: Option<&'s str>,
    pub location: Location,
    pub within: Option<&'s str>,
    pub template: Option<&'s str>,
    pub repeat: bool,
    pub cut: bool,
    pub through: Vec<Piece<'s>>,
    pub sources: Vec<Piece<'s>>,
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
