//! Lints on result-type inference.

use regex::Regex;

use super::{finding, lint};
use crate::diagnostic::{Diagnostic, Hint};
use crate::ods::inference::{INTERFACE, INTERFACE_DEF, INTERFACE_FILE};
use crate::ods::{Model, Op, Rule, Trait};

lint! {
    /// A trait or the op's extra C++ has `inferReturnTypes`, which ODS defines too.
    ///
    /// ODS defines that method when it knows every result type. If `InferTypeOpAdaptor`,
    /// `InferTensorType` or extra C++ also brings it, it is there twice, and the C++ does not
    /// compile.
    ///
    /// ```diff
    ///  include "mlir/Interfaces/InferTypeOpInterface.td"
    /// -def Shop_CountOp : Shop_Op<"count", [InferTypeOpAdaptor]> {
    /// +def Shop_CountOp : Shop_Op<"count"> {
    ///    let results = (outs I32:$count);
    ///  }
    /// ```
    COLLIDING_INFERENCE = "colliding-inference", Deny, InOp(colliding_inference)
}

fn colliding_inference(op: &Op) -> Vec<Diagnostic> {
    if !op.inference.result_types_known() || !has_own_inference(op) {
        return Vec::new();
    }
    let problem = "gets `inferReturnTypes` twice: from ODS, and from a trait or its extra C++";
    let hint = "ODS knows every result type, so remove the method, \
                or the trait that brings it, such as `InferTypeOpAdaptor` or `InferTensorType`";
    vec![finding(op, problem, hint)]
}

/// Whether pasted C++ declares or defines the interface's method. Calls and overloads do not count.
fn has_own_inference(op: &Op) -> bool {
    const SKIPPED: &str = r"//[^\n]*|/\*.*?\*/|#if.*?#endif";
    const METHOD: &str =
        r"inferReturnTypes[[:space:]]*\(([^()]*RegionRange[^()]*SmallVectorImpl[^()]*)\)";
    let count = if op.features.ops.properties { 7 } else { 6 };
    let has_method = |code: &str| {
        Regex::new(&format!("(?s){SKIPPED}|{METHOD}")).is_ok_and(|pattern| {
            let mut lists = pattern.captures_iter(code).filter_map(|found| found.get(1));
            lists.any(|parameters| parameters.as_str().split(',').count() == count)
        })
    };
    let pasted = op.extra_declarations().chain(op.extra_definitions());
    pasted.filter(|code| code.contains("inferReturnTypes")).any(has_method)
}

lint! {
    /// An op declares `inferReturnTypes` for you to write, but ODS defines it.
    ///
    /// When ODS knows every result type, it adds the interface and defines the method. Nothing
    /// fails, unless your C++ defines `inferReturnTypes` too.
    ///
    /// ```diff
    ///  include "mlir/Interfaces/InferTypeOpInterface.td"
    /// -def Shop_CountOp : Shop_Op<"count", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
    /// +def Shop_CountOp : Shop_Op<"count"> {
    ///    let results = (outs I32:$count);
    ///  }
    /// ```
    DECLARED_INFERENCE = "declared-inference", Allow, InOp(declared_inference)
}

fn declared_inference(op: &Op) -> Vec<Diagnostic> {
    let declares = |found: &Trait| {
        found.cpp_name() == Some(INTERFACE)
            && found.declared_methods().iter().any(|method| method.name() == "inferReturnTypes")
    };
    if !op.inference.result_types_known()
        || !op.traits.iter().any(declares)
        || has_own_inference(op)
    {
        return Vec::new();
    }
    let problem = "declares `inferReturnTypes`, but ODS defines it, so a hand-written one collides";
    let hint = "ODS knows every result type, so the op gets the interface without declaring it";
    vec![finding(op, problem, hint)]
}

lint! {
    /// Result types would be inferred if `InferTypeOpInterface.td` were included.
    ///
    /// Without that file, callers must give the result types, until some other include brings it in
    /// and the builders change. The lint is reported once for an input.
    ///
    /// ```diff
    /// +include "mlir/Interfaces/InferTypeOpInterface.td"
    ///  def Shop_CountOp : Shop_Op<"count"> { let results = (outs I32:$count); }
    /// ```
    MISSING_INFER_INCLUDE = "missing-infer-include", Allow, InModel(missing_include)
}

/// One line mends all ops, so there is one finding: at the first op, in the input itself if it can.
fn missing_include(model: &Model) -> Vec<Diagnostic> {
    let would_infer =
        |op: &&Op| op.inference.lacks_include && !op.inference.can_infer() && op.regions.is_empty();
    let ops: Vec<_> = model.ops().iter().filter(would_infer).collect();
    let place = |op: &&&Op| (!op.record.is_in_input(), op.record.def_id());
    let Some(first) = ops.iter().min_by_key(place) else { return Vec::new() };
    let would = match ops.len() - 1 {
        0 => "would infer its".to_owned(),
        1 => "and 1 other op would infer their".to_owned(),
        others => format!("and {others} other ops would infer their"),
    };
    let problem = format!("{would} result types if `{INTERFACE_DEF}` were defined");
    vec![finding(first, problem, Hint::including(INTERFACE_FILE, "").risky())]
}

lint! {
    /// A trait takes result types from an operand or attribute that the op lacks.
    ///
    /// `SameOperandsAndResultType` needs an operand, and `FirstAttrDerivedResultType` an attribute.
    /// Without it, there is no type to take when the op is built.
    ///
    /// ```diff
    ///  include "mlir/Interfaces/InferTypeOpInterface.td"
    ///  def Shop_CopyOp : Shop_Op<"copy", [SameOperandsAndResultType]> {
    /// +  let arguments = (ins AnyType:$original);
    ///    let results = (outs AnyType:$copy);
    ///  }
    /// ```
    NO_TYPE_SOURCE = "no-type-source", Warn, InOp(no_type_source)
}

fn no_type_source(op: &Op) -> Vec<Diagnostic> {
    let (name, needed) = match op.inference.rule() {
        Some(Rule::SameOperandsAndResultType) if op.operands.is_empty() => {
            ("SameOperandsAndResultType", "operand")
        }
        Some(Rule::FirstAttrDerivedResultType) if op.attributes.is_empty() => {
            ("FirstAttrDerivedResultType", "attribute")
        }
        _ => return Vec::new(),
    };
    let problem = format!("has `{name}`, but no {needed} to take the type from");
    vec![finding(op, problem, format!("add an {needed}, or remove the trait"))]
}
