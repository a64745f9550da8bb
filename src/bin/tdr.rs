//! The `tdr` command.

fn main() -> std::process::ExitCode {
    tdr::cli::main()
}
