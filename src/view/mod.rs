//! Text for a person.

pub(crate) mod diff;
