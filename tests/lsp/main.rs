//! `tdr lsp`, through its protocol.

mod assist;
mod capabilities;
mod client;
mod diagnostics;
mod edits;
mod features;
mod interruptions;
mod protocol;
mod random;
mod settings;
mod spellings;
mod unfinished;
