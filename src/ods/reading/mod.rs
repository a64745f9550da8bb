//! How the model reads records: their fields, the types that those must have, and which def holds which.

pub(super) mod accessors;
pub(super) mod field_types;
mod from_record;
pub(super) mod holders;
