//! Type hints: the classes of `mlir.ir` for those of C++.

use crate::ods::{AttrConstraint, TypeConstraint};

/// The types that have the same name in Python.
const TYPES: &[&str] = &[
    "ComplexType",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "MemRefType",
    "NoneType",
    "RankedTensorType",
    "ShapedType",
    "TupleType",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
];

/// `class`, which is `Value` or `OpResult`, with its type if Python has a class for that.
pub(super) fn value(class: &str, constraint: TypeConstraint) -> String {
    match builtin(constraint.element().cpp_type()).filter(|name| TYPES.contains(name)) {
        Some(ty) => format!("_ods_ir.{class}[_ods_ir.{ty}]"),
        None => format!("_ods_ir.{class}"),
    }
}

/// What an op holds.
pub(super) fn attribute(constraint: AttrConstraint) -> String {
    if is_unit(constraint) {
        return "builtins.bool".to_owned();
    }
    let or_none = if constraint.is_optional() { " | None" } else { "" };
    format!("_ods_ir.{}{or_none}", attribute_forms(constraint).0)
}

/// What a constructor takes: the attribute, or what MLIR's builders make one from.
pub(super) fn attribute_argument(constraint: AttrConstraint) -> String {
    let (class, plain) = attribute_forms(constraint);
    if is_unit(constraint) { attribute(constraint) } else { format!("_ods_ir.{class} | {plain}") }
}

/// Whether only its presence counts, so that it is a `bool`.
pub(super) fn is_unit(constraint: AttrConstraint) -> bool {
    builtin(constraint.storage_type()) == Some("UnitAttr")
}

fn attribute_forms<'r>(constraint: AttrConstraint<'r>) -> (&'r str, &'static str) {
    let class = builtin(constraint.storage_type()).unwrap_or("");
    let plain = match class {
        "BoolAttr" => "builtins.bool",
        "IntegerAttr" => "builtins.int",
        "FloatAttr" => "builtins.float",
        "StringAttr" | "FlatSymbolRefAttr" => "builtins.str",
        "SymbolRefAttr" => "builtins.str | builtins.list[builtins.str]",
        "TypeAttr" => "_ods_ir.Type",
        "AffineMapAttr" => "_ods_ir.AffineMap",
        "IntegerSetAttr" => "_ods_ir.IntegerSet",
        "ArrayAttr" => "_ods_Sequence[_ods_Any]",
        "DenseBoolArrayAttr" => "_ods_Sequence[builtins.bool]",
        "DenseF32ArrayAttr" | "DenseF64ArrayAttr" => "_ods_Sequence[builtins.float]",
        "DenseI8ArrayAttr" | "DenseI16ArrayAttr" | "DenseI32ArrayAttr" | "DenseI64ArrayAttr" => {
            "_ods_Sequence[builtins.int]"
        }
        "DenseElementsAttr"
        | "DenseFPElementsAttr"
        | "DenseIntElementsAttr"
        | "DenseResourceElementsAttr"
        | "StridedLayoutAttr" => "_ods_Any",
        "DictionaryAttr" => return ("DictAttr", "builtins.dict[builtins.str, _ods_ir.Attribute]"),
        // The enum's class is in another module, which a project need not generate.
        _ if constraint.enumeration().is_some() => {
            return ("Attribute", "builtins.int | builtins.str");
        }
        _ => return ("Attribute", "_ods_Any"),
    };
    (class, plain)
}

/// The name of a class that is in the namespace `mlir`.
fn builtin(cpp_class: &str) -> Option<&str> {
    cpp_class.trim_start_matches("::").strip_prefix("mlir::")
}
