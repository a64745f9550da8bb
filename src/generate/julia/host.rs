//! What the bindings take from the package around them.
//!
//! MLIR.jl and Reactant.jl have the same `IR` module, so the bindings import nothing else. The
//! helpers in their `Dialects` modules differ from version to version.

/// The names that the bindings import.
pub(super) const IMPORTS: &[&str] =
    &["IR", "Attribute", "Block", "Location", "NamedAttribute", "Region", "Value"];

/// The statement that binds [`IMPORTS`], in a module inside either package or outside that of `flavor`.
pub(super) fn import(is_outside: bool, flavor: &str) -> String {
    let package = match flavor {
        _ if !is_outside => "...",
        "reactant" => "Reactant.MLIR.",
        _ => "MLIR.",
    };
    format!("import {package}IR: {}", IMPORTS.join(", "))
}
