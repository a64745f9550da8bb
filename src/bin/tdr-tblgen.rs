//! `tdr tblgen` as a program of its own, for builds that take the path of a TableGen tool.

fn main() -> std::process::ExitCode {
    tdr::cli::tblgen_main()
}
