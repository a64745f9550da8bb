//! The commands of `tdr`: a file or folder for each, with its flags and a function `run`.

pub(super) mod build;
pub(super) mod check;
pub(super) mod diff;
pub(super) mod eval;
pub(super) mod fetch;
pub(super) mod fmt;
pub(super) mod generate;
pub(super) mod ops;
pub(super) mod upgrade;
