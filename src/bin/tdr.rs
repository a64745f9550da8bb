//! The `tdr` command.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: tdr::cli::Allocator = tdr::cli::Allocator;

fn main() -> std::process::ExitCode {
    tdr::cli::main()
}
