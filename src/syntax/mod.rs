//! From text to syntax trees, one top-level statement at a time.

pub(crate) mod ast;
mod batch;
mod directive;
mod include;
mod outline;
mod parser;
mod shared;
mod stray;
mod stream;
mod token;

pub(crate) use batch::{Batch, Batches, Unit};
pub(crate) use include::Includes;
pub(crate) use outline::global_names;
pub(crate) use shared::Shared;
pub(crate) use stream::TokenStream;
