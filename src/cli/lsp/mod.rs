//! `tdr lsp`. This folder speaks the Language Server Protocol, and `ide` computes the answers.

mod assist;
mod client;
mod diagnostics;
mod document;
mod inbox;
mod layout;
mod lines;
mod markup;
mod navigation;
mod requests;
mod server;
mod settings;
mod state;
mod transport;
mod uri;

use std::ffi::OsString;

use super::report::{Failure, Outcome};
use crate::diagnostic::Diagnostic;
use crate::ide::Workspace;
pub(super) use settings::Args;

/// LLVM's extension for VS Code is given only the path of a program, and starts it with flags.
pub(super) fn with_implied_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut flags = words.iter().skip(1).map(|word| word.to_string_lossy());
    if flags.clone().next().is_some_and(|first| first.starts_with('-'))
        && flags.clone().all(|word| word != "lsp")
        && flags.any(|flag| flag.starts_with("--tablegen-"))
    {
        words.insert(1, "lsp".into());
    }
    words
}

pub(super) fn run(args: Args) -> Outcome {
    #[cfg(target_os = "linux")]
    super::process::allocator::suit_a_long_run();
    let thread = std::thread::Builder::new().stack_size(Workspace::stack_size());
    let served = thread
        .spawn(|| server::serve(args))
        .and_then(|server| server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    served.map_err(|error| Failure::from(Diagnostic::error(format!("the server ends: {error}"))))
}
