//! Constraints that ask for a C++ function of their own.

use super::defs_in_input;
use crate::Records;
use crate::ods::Constraint;
use crate::ods::fields::Fields;

/// What a constraint tests.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Type,
    Attribute,
}

impl<'r> Constraint<'r> {
    /// The input's own constraints that name a function, with that name.
    pub(crate) fn with_functions(records: &'r Records, subject: Subject) -> Vec<(&'r str, Self)> {
        let class = match subject {
            Subject::Type => "TypeConstraint",
            Subject::Attribute => "AttrConstraint",
        };
        let defs = defs_in_input(records, class).into_iter();
        defs.filter_map(|def| Some((def.code("cppFunctionName")?, Constraint::new(def)))).collect()
    }
}
