//! `tdr tblgen` as a program of its own, for builds that take the path of a TableGen tool.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: tdr::cli::Allocator = tdr::cli::Allocator;

fn main() -> std::process::ExitCode {
    tdr::cli::tblgen_main()
}
