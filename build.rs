//! Generates the parser from `grammar/`.

use std::fs;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    lalrpop::Configuration::new()
        .set_in_dir("grammar")
        .set_out_dir(&out)
        .emit_rerun_directives(true)
        // The edit below must not meet its own result.
        .force_build(true)
        .process()?;

    // The parser's loop is compiled apart from the functions that map a token, and would call them.
    let parser = out.join("tablegen.rs");
    let mut code = fs::read_to_string(&parser)?;
    for function in ["fn __token_to_integer<", "fn __token_to_symbol<"] {
        if !code.contains(function) {
            return Err(format!("lalrpop no longer generates `{function}`").into());
        }
        code = code.replace(function, &format!("#[inline(always)] {function}"));
    }
    Ok(fs::write(parser, code)?)
}
