//! The signs in MLIR's own `.td` files by which one commit differs from another.

use crate::records::Records;

/// Something that MLIR's files gained or lost.
#[derive(Clone, Copy)]
pub(super) enum Marker {
    /// The class or def with the first name. It is in the same file as the second, which is older;
    /// one in another file is a project's own.
    Added(&'static str, &'static str),
    /// A class has this field.
    FieldAdded(&'static str, &'static str),
    /// A class no longer has this field.
    FieldRemoved(&'static str, &'static str),
}

impl Marker {
    /// Whether the files are from after the change. `None` if the input does not include the file
    /// that would tell.
    pub fn shows(self, records: &Records) -> Option<bool> {
        let place = |name| Some(records.class(name).or_else(|| records.def(name))?.location());
        let has_field = |class, field| Some(records.class(class)?.field(field).is_some());
        match self {
            Marker::Added(name, beside) => {
                let beside = place(beside)?;
                Some(place(name).is_some_and(|it| it.path() == beside.path()))
            }
            Marker::FieldAdded(class, field) => has_field(class, field),
            Marker::FieldRemoved(class, field) => has_field(class, field).map(|it| !it),
        }
    }
}
