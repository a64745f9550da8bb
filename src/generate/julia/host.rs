//! What the bindings take from the package around them.
//!
//! MLIR.jl and Reactant.jl have the same `IR` module, so the bindings import nothing else. The
//! helpers in their `Dialects` modules differ from version to version.

/// The names that the bindings import.
pub(super) const IMPORTS: &[&str] =
    &["IR", "Attribute", "Block", "Location", "NamedAttribute", "Region", "Value"];

/// The package that bindings outside it import from.
#[derive(Clone, Copy, Default)]
pub(super) enum Flavor {
    #[default]
    MlirJl,
    Reactant,
}

impl std::str::FromStr for Flavor {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(if text == "reactant" { Flavor::Reactant } else { Flavor::MlirJl })
    }
}

/// The statement that binds [`IMPORTS`], in a module inside either package or `outside` one.
pub(super) fn import(outside: Option<Flavor>) -> String {
    let package = match outside {
        None => "...",
        Some(Flavor::MlirJl) => "MLIR.",
        Some(Flavor::Reactant) => "Reactant.MLIR.",
    };
    format!("import {package}IR: {}", IMPORTS.join(", "))
}
