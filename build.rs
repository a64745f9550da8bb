//! Generates the parser from `grammar/`, and says how to link the binaries.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // At a fixed address, a start need not copy and relocate sixty pages of tables.
    if std::env::var("TARGET")?.ends_with("-linux-gnu") && !is_linked_statically() {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    lalrpop::Configuration::new()
        .set_in_dir("grammar")
        .set_out_dir(std::env::var("OUT_DIR")?)
        .emit_rerun_directives(true)
        .process()
}

fn is_linked_statically() -> bool {
    std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"))
}
