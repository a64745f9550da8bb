//! Help with reading and writing at one place: hover, completion, signatures and inlay hints.
//!
//! What a name means comes from the analysis. Tokens tell the rest, such as which argument of which
//! call the cursor is in, because a half-typed file has them too.

mod card;
mod cast;
mod code;
mod complete;
mod describe;
mod dollar;
mod excerpt;
mod hover;
mod inlay;
mod operators;
mod signature;
#[cfg(test)]
mod tests;

pub(crate) use cast::definitions as cast_definitions;
pub(crate) use complete::{CompletionKind, complete};
pub(crate) use dollar::definition as dollar_definition;
pub(crate) use hover::hover;
pub(crate) use inlay::{InlayKind, inlay_hints};
pub(crate) use signature::signature_help;
