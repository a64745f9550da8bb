//! Lints on custom builders that have the parameters of generated ones.

use super::{finding, lint};
use crate::diagnostic::Diagnostic;
use crate::ods::builders::covering::covers;
use crate::ods::builders::methods::{ResultTypes, is_same_unqualified};
use crate::ods::{Builder, Op, Parameter};

lint! {
    /// A custom builder differs from a generated one only in how its types are spelled.
    ///
    /// mlir-tblgen compares the types as text, so it declares both builders, and its C++ does not
    /// compile. tdr keeps only the custom one. Remove it, or spell its types as the generated one
    /// does.
    ///
    /// ```diff
    ///  def Shop_SellOp : Shop_Op<"sell"> {
    ///    let arguments = (ins I32:$item);
    /// -  let builders = [OpBuilder<(ins "Value":$item)>];
    /// +  let builders = [OpBuilder<(ins "::mlir::Value":$item)>];
    ///  }
    /// ```
    COLLIDING_BUILDER = "colliding-builder", Warn, InOp(colliding_builder)
}

fn colliding_builder(op: &Op) -> Vec<Diagnostic> {
    let mut generated = generated(op, |_| true);
    // A custom builder that is spelled the same replaces the generated one.
    generated.retain(|other| !op.builders.iter().any(|it| covers(it.parameters(), other, str::eq)));
    let report = |builder: &Builder| {
        let types = covered(builder, &generated, is_same_unqualified)?;
        let problem = format!("has a builder that collides with the generated `build({types})`");
        let hint = "both are declared, which does not compile; \
                    remove the custom one, or spell its types the same to replace the other";
        Some(finding(op, problem, hint).with_step("the builder", builder.record().location()))
    };
    op.builders.iter().filter_map(report).collect()
}

lint! {
    /// A custom builder replaces one that inference generates.
    ///
    /// Callers get the custom builder, so the result types are not inferred. Nothing fails, unless
    /// it has no body and your C++ does not define it.
    ///
    /// ```diff
    ///  include "mlir/Interfaces/InferTypeOpInterface.td"
    ///  def Shop_WeighOp : Shop_Op<"weigh"> {
    ///    let arguments = (ins AnyType:$item);
    ///    let results = (outs I32:$grams);
    /// -  let builders = [OpBuilder<(ins "::mlir::Value":$item)>];
    ///  }
    /// ```
    HIDDEN_BUILDER = "hidden-builder", Allow, InOp(hidden_builder)
}

fn hidden_builder(op: &Op) -> Vec<Diagnostic> {
    let generated = generated(op, |types| types == ResultTypes::Inferred);
    let report = |builder: &Builder| {
        let types = covered(builder, &generated, str::eq)?;
        let problem = format!("has a builder that hides the inferring `build({types})`");
        let hint = match builder.body() {
            None => "it has no body, so C++ must define it; remove it to get the generated one",
            Some(_) => "its body runs in place of inference; remove it to get the generated one",
        };
        Some(finding(op, problem, hint).with_step("the builder", builder.record().location()))
    };
    op.builders.iter().filter_map(report).collect()
}

/// The parameters of the generated builders that `wanted` admits.
fn generated<'a>(op: &'a Op, wanted: fn(ResultTypes) -> bool) -> Vec<Vec<Parameter<'a>>> {
    if op.builders.is_empty() {
        return Vec::new();
    }
    let methods =
        op.generated_builders().into_iter().filter(|it| it.recipe.types().is_some_and(wanted));
    methods.map(|it| it.parameters).collect()
}

/// The types of the first of `generated` whose calls the builder takes too.
fn covered(
    builder: &Builder,
    generated: &[Vec<Parameter>],
    same: fn(&str, &str) -> bool,
) -> Option<String> {
    let found = generated.iter().find(|other| covers(builder.parameters(), other, same))?;
    Some(found.iter().map(|it| it.cpp_type).collect::<Vec<_>>().join(", "))
}
