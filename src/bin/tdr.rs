//! The `tdr` command.

#[global_allocator]
static ALLOCATOR: tdr::cli::Allocator = tdr::cli::Allocator;

fn main() -> std::process::ExitCode {
    tdr::cli::main()
}
