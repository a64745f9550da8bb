//! The `tdr` command.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: tdr::cli::Allocator = tdr::cli::Allocator;

// With the unwinder linked in, a start has one library less to load.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    tdr::cli::main()
}
