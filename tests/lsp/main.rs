//! `tdr lsp`, through its protocol.

mod assist;
mod client;
mod diagnostics;
mod features;
mod protocol;
mod random;
mod settings;
