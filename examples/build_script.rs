//! A `build.rs` that lists the ops whose result types can be inferred.
//!
//! `DIALECT_TD` names the input, and `MLIR_INCLUDE` the folder that holds `mlir/IR/OpBase.td`.
//! The crate gets the list with `include!(concat!(env!("OUT_DIR"), "/inferable.rs"));`.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let loader = tdr::Loader::new().include_dir(variable("MLIR_INCLUDE")?);
    let dialect = loader.load_model(variable("DIALECT_TD")?)?;
    for file in dialect.records().files() {
        println!("cargo::rerun-if-changed={}", file.display());
    }

    let inferable = dialect.ops().iter().filter(|op| op.inference().can_infer());
    let names: Vec<_> = inferable.map(|op| op.name()).collect();
    let code = format!("pub const INFERABLE: &[&str] = &{names:?};\n");
    Ok(fs::write(Path::new(&variable("OUT_DIR")?).join("inferable.rs"), code)?)
}

fn variable(name: &str) -> Result<String, String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_err(|error| format!("{name}: {error}"))
}
