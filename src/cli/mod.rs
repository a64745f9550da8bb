//! The command line. Only the two binaries call this; it is no part of the library's API.

mod commands;
mod drop_in;
mod fixing;
mod input;
mod lsp;
mod output;
mod process;
mod report;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use commands::{build, check, diff, eval, fetch, fmt, generate, ops, upgrade};
#[cfg(target_os = "linux")]
pub use process::allocator::Allocator;
use report::{ErrorFormat, Outcome, Reporter};

/// A TableGen parser and evaluator with MLIR's op model, and no LLVM.
#[derive(Parser)]
#[command(name = "tdr", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to print errors and warnings
    #[arg(long, global = true, value_enum, default_value_t, display_order = 100)]
    error_format: ErrorFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Print all records of a file, one op, one record, or the records of a class
    Eval(eval::Args),
    /// List the ops of MLIR dialects, and whether their result types can be inferred
    Ops(ops::Args),
    /// Report all errors, and faults in ops that would otherwise show only in C++
    Check(check::Args),
    /// Format .td files
    Fmt(fmt::Args),
    /// List what changed between two versions of a dialect, and what breaks a caller
    Diff(diff::Args),
    /// List what another version of MLIR breaks in a project, and fix what can be fixed
    Upgrade(upgrade::Args),
    /// Generate C++, Julia or Python bindings, or documentation
    Gen(generate::Args),
    /// Run the jobs of a tdr.toml in one process
    Build(build::Args),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(lsp::Args),
    /// Get MLIR's .td files with git, for every command to find
    Fetch(fetch::Args),
    /// Take the flags of llvm-tblgen, mlir-tblgen and mlir-jl-tblgen
    #[command(disable_help_flag = true)]
    Tblgen {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs `tdr`.
pub fn main() -> ExitCode {
    // Describing all commands to clap is a cost that a build would pay for every output.
    if std::env::args_os().nth(1).is_some_and(|command| command == "tblgen") {
        return drop_in::run(std::env::args_os().skip(2).collect(), ErrorFormat::default());
    }
    let cli = Cli::try_parse_from(lsp::with_implied_command(std::env::args_os().collect()));
    let cli = cli.unwrap_or_else(|error| fetch::without_credentials(first_fault(error)).exit());
    let reporter = Reporter::new(cli.error_format);
    reporter.exit(match cli.command {
        Command::Eval(args) => eval::run(&args, &reporter),
        Command::Ops(args) => ops::run(&args, &reporter),
        Command::Check(args) => check::run(&args, &reporter),
        Command::Fmt(args) => fmt::run(&args, &reporter),
        Command::Diff(args) => diff::run(&args, &reporter),
        Command::Upgrade(args) => upgrade::run(&args, &reporter),
        Command::Gen(args) => generate::run(&args, &reporter),
        Command::Build(args) => build::run(&args, &reporter),
        Command::Lsp(args) => lsp::run(args),
        Command::Fetch(args) => fetch::run(&args, &reporter),
        Command::Tblgen { flags } => return drop_in::run(flags, cli.error_format),
        Command::Completions { shell } => completions(shell),
    })
}

/// clap names an unknown flag before the bad value that precedes it, though a generator that tdr
/// lacks explains the flags that it lacks.
fn first_fault(error: clap::Error) -> clap::Error {
    let (ErrorKind::UnknownArgument, Some(flag)) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    else {
        return error;
    };
    let flag = flag.to_string();
    let before = std::env::args_os().take_while(|word| !word.to_string_lossy().starts_with(&flag));
    let earlier = Cli::try_parse_from(before).err();
    earlier.filter(|earlier| earlier.kind() == ErrorKind::InvalidValue).unwrap_or(error)
}

/// Runs `tdr-tblgen`.
pub fn tblgen_main() -> ExitCode {
    drop_in::run(std::env::args_os().skip(1).collect(), ErrorFormat::default())
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tdr", &mut script);
    output::print(script)
}
