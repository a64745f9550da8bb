//! What an editor asks, as functions of a path and a byte offset that give plain data.
//!
//! Offsets count in the decoded text, which has no BOM and ends its lines with `\n`.

mod analysis;
mod assist;
mod buffers;
mod findings;
mod folding;
mod made_names;
mod mention;
mod navigate;
mod outline;
mod probe;
mod rename;
#[cfg(test)]
mod sample;
mod spots;
mod symbols;
mod trace;
mod workspace;

pub(crate) use analysis::{Analysis, Place};
pub(crate) use assist::{
    CompletionKind, InlayKind, cast_definitions, complete, dollar_definition, hover, inlay_hints,
    signature_help,
};
pub(crate) use findings::{findings, include_notices};
pub(crate) use folding::{Fold, FoldKind, folds};
pub(crate) use mention::Mention;
pub(crate) use outline::{Heading, outline};
pub(crate) use probe::Probe;
pub(crate) use workspace::{Settings, Workspace};

pub(crate) use crate::eval::listen::{Slot, SymbolKind};
