//! Carrying out the fixes that diagnostics carry.
//!
//! `edits` turns a fix into changes of text, for the editor and the command line alike. `mend` tries
//! those in memory, and keeps the ones that `verdict` finds to have helped. Nothing is written here.

mod edits;
mod json;
mod lines;
mod mend;
mod own;
mod statements;
mod text;
mod verdict;

pub(crate) use edits::{FileEdit, Planner};
pub(crate) use json::json_lines;
pub(crate) use lines::{compare_lines, lines};
pub(crate) use mend::{Mender, Rewritten};
pub(crate) use own::{OwnFiles, is_of_llvm};
pub(crate) use statements::include as include_edit;
