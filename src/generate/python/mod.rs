//! Python bindings, called as those of mlir-tblgen are.

mod attributes;
mod constructor;
mod constructors;
mod enums;
mod hints;
mod names;
mod ops;
mod package;
mod properties;
mod signature;
mod support;
mod text;

use super::generators;

generators! {
    /// Python classes and functions for a dialect's ops
    "python-op-bindings" => Text(ops::generate), many_inputs: true, selects: OPS, spells: DIALECT_FLAGS,
        subjects: &["Op"];
    /// Python enums, and builders for their attributes
    "python-enum-bindings" => Text(enums::generate), many_inputs: true, selects: DIALECT, spells: DIALECT_FLAGS,
        subjects: &["AttrDef", "EnumInfo", "EnumAttrInfo"];
    /// Python functions that make a dialect's attributes and types
    "python-attr-bindings" => Text(constructors::generate), many_inputs: true, selects: DIALECT, spells: DIALECT_FLAGS,
        subjects: &["AttrDef", "TypeDef", "EnumInfo", "EnumAttrInfo"];
}

const DIALECT_FLAGS: &[(&str, &str)] = &[("bind-dialect", "dialect"), ("dialect", "dialect")];
