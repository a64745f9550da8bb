//! `python-op-bindings`: a class, a function and an adaptor for each op.

use super::attributes::Builders;
use super::names::{self, is_identifier};
use super::package::{Imports, Package, start_module};
use super::signature::Signature;
use super::text::{literal, write_docstring, write_gap, write_list};
use super::{constructor, constructors, properties, support};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::binding::text::{Defs, HandWritten};
use crate::generate::binding::{Members, Plan, Sizes, snake_case};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, options};
use crate::ods::{Model, Op, dedent, one_line};
use crate::order::Order;

options! {
    pub(super) struct Options {
        /// python-op-bindings: add the ops to a dialect that another module defines
        extension: String = "dialect-extension" Text("NAME");
    }
}

pub(super) fn generate(
    input: &Input,
    options: (Imports, (Options, HandWritten)),
) -> Result<Generated, Error> {
    let (Imports { package }, (Options { extension }, hand_written)) = options;
    let models = input.models()?;
    let (dialect, summary, ops) = match &input.selection.dialects[..] {
        // Like mlir-tblgen's, the module of a dialect that is not there is empty.
        [name] if models.iter().flat_map(Model::dialects).all(|it| it.name() != name) => {
            (name.as_str(), "", Vec::new())
        }
        _ => {
            let Members { dialect, ops, .. } =
                Members::new(input.selection.select(&models)?, |_, error| Err(error))?;
            (dialect.name(), dialect.summary(), ops)
        }
    };

    let mut w = start_module(&format!("Ops of the dialect `{dialect}`.\n\n{}", one_line(summary)));
    write_imports(&mut w, &package, &ops);
    match extension.is_empty() {
        true => write_dialect(&mut w, dialect),
        false => import_dialect(&mut w, dialect, &package),
    }

    let (classes, functions) = names::op_names(&ops);

    let mut scope = names::class_scope();
    scope.avoid(classes.iter().chain(&functions).map(String::as_str));
    let adaptors = ops.iter().map(|op| format!("{}Adaptor", op.cpp_class()));
    let adaptors = scope.claim_all(&Vec::from_iter(adaptors));

    let defs = Defs::new(&input.all);
    let constructors = constructors::plan(input, &defs, dialect, &ops, &hand_written);
    let signatures = Vec::from_iter(ops.iter().map(|op| Signature::new(op, &constructors)));
    let builders = Builders::new(&input.all);
    let mut warnings = Vec::new();
    support::write_with_helpers(&mut w, |w| {
        for ((signature, class), function) in signatures.iter().zip(&classes).zip(&functions) {
            let about = about(signature.plan.op);
            write_class(w, signature, class, &about, &builders);
            write_function(w, signature, class, function, &about);
            warnings.extend(signature.plan.property_warnings("Python"));
            warnings.extend(size_warnings(&signature.plan));
        }
        write_adaptors(w, &signatures, &classes, &adaptors);
    });
    Ok(Generated::new(w, warnings))
}

fn write_imports(w: &mut Writer, package: &Package, ops: &[&Op]) {
    w.line("from typing import Any as _ods_Any, Sequence as _ods_Sequence, Union as _ods_Union");
    w.blank();
    w.block(format_args!("from {} import (", package.dialects("_ods_common")), ")", |w| {
        w.line("_cext as _ods_cext,");
        w.line("get_default_loc_context as _ods_get_default_loc_context,");
        if ops.iter().any(|op| !op.features.python.varying_results_are_views) {
            w.line("get_op_result_or_op_results as _ods_get_op_result_or_op_results,");
        }
        w.line("get_op_results_or_values as _get_op_results_or_values,");
        w.line("segmented_accessor as _ods_segmented_accessor,");
    });
    w.blank();
    w.line("_ods_ir = _ods_cext.ir");
    w.line(r#"if builtins.hasattr(_ods_cext.globals, "register_traceback_file_exclusion"):"#);
    w.indented(|w| w.line("_ods_cext.globals.register_traceback_file_exclusion(__file__)"));
    w.blank();
    w.line("# An op stands for its results.");
    let op = r#""_ods_ir.OpView", "_ods_ir.Operation""#;
    w.line(format_args!(r#"_ods_Operand = _ods_Union["_ods_ir.Value", {op}]"#));
    w.block("_ods_Operands = _ods_Union[", "]", |w| {
        w.line(format_args!(
            r#"_ods_Sequence[_ods_Operand], "_ods_ir.OpOperandList", "_ods_ir.OpResultList","#
        ));
        w.line(format_args!("{op},"));
    });
}

fn write_dialect(w: &mut Writer, dialect: &str) {
    write_gap(w);
    w.line("@_ods_cext.register_dialect");
    w.line("class _Dialect(_ods_ir.Dialect):");
    w.indented(|w| w.line(format_args!("DIALECT_NAMESPACE = {}", literal(dialect))));
}

fn import_dialect(w: &mut Writer, dialect: &str, package: &Package) {
    let module = format!("_{dialect}_ops_gen");
    let path = package.dialects(&module);
    w.blank();
    if is_identifier(&module) {
        return w.line(format_args!("from {path} import _Dialect"));
    }
    w.line("from importlib import import_module as _ods_import");
    w.line(format_args!("_Dialect = _ods_import({}, __package__)._Dialect", literal(&path)));
}

fn about(op: &Op) -> String {
    let colon = if op.summary().trim().is_empty() { "" } else { ": " };
    let (name, summary) = (op.name(), one_line(op.summary()));
    format!("`{name}`{colon}{summary}\n\n{}", dedent(op.description()))
}

fn write_class<'r>(
    w: &mut Writer,
    signature: &Signature<'_, 'r>,
    class: &str,
    about: &str,
    builders: &Builders<'r>,
) {
    write_gap(w);
    w.line("@_ods_cext.register_operation(_Dialect)");
    w.line(format_args!("class {class}(_ods_ir.OpView):"));
    w.indented(|w| {
        write_docstring(w, about);
        w.blank();
        constructor::write_shape(w, signature);
        w.blank();
        constructor::write(w, signature, builders);
        properties::write(w, signature);
    });
}

/// The classes that give rewrite patterns an op's operands and attributes by name.
fn write_adaptors(w: &mut Writer, ops: &[Signature], classes: &[String], adaptors: &[String]) {
    if ops.is_empty() {
        return;
    }
    write_gap(w);
    w.line(r#"if builtins.hasattr(_ods_cext, "register_op_adaptor"):"#);
    w.indented(|w| {
        for ((signature, class), adaptor) in ops.iter().zip(classes).zip(adaptors) {
            w.blank();
            w.line(format_args!("@_ods_cext.register_op_adaptor({class})"));
            w.line(format_args!("class {adaptor}(_ods_ir.OpAdaptor):"));
            w.indented(|w| {
                w.line(format_args!("OPERATION_NAME = {}", literal(signature.plan.op.name())));
                properties::write_of_adaptor(w, signature);
            });
        }
    });
}

/// The function that makes the op and returns its results.
fn write_function(w: &mut Writer, signature: &Signature, class: &str, function: &str, about: &str) {
    let mut scope = names::function_scope(class);
    scope.avoid(signature.trailing().iter().map(|(name, _)| *name));
    // Names that are in snake case already are served first.
    let of_class = || signature.parameters.iter().map(|it| it.name.as_str());
    let snake = Vec::from_iter(of_class().map(snake_case));
    let mut order = Vec::from_iter(of_class().zip(&snake).enumerate());
    order.order_by_key(|(_, (name, snake))| name != snake);
    let claimed = scope.claim_all(&Vec::from_iter(order.iter().map(|(_, (_, snake))| snake)));
    let mut names = vec![""; claimed.len()];
    order.iter().zip(&claimed).for_each(|(&(at, _), name)| names[at] = name);

    let (hint, before, after) = returned(&signature.plan, class);
    write_gap(w);
    signature.write(w, function, &names, &hint);
    w.indented(|w| {
        write_docstring(w, &format!("{about}\n\n{}", signature.documentation(&names)));
        let trailing = signature.trailing().iter().map(|&(name, _)| (name, name));
        let pairs = of_class().zip(names.iter().copied()).chain(trailing);
        let arguments = Vec::from_iter(pairs.map(|(key, value)| format!("{key}={value}")));
        write_list(w, &format!("return {before}{class}("), &arguments, format_args!("){after}"));
    });
}

/// The hint for what an op's function returns, and the code before and after the op that gets it.
fn returned(plan: &Plan, class: &str) -> (String, &'static str, &'static str) {
    let facts = plan.op.features.python;
    let count = plan.results.iter().all(|it| it.is_fixed()).then_some(plan.results.len());
    let by_package = |hint: &str| (hint.to_owned(), "_ods_get_op_result_or_op_results(", ")");
    // An op's own properties can hide `result`, so it is read from the operation.
    match count {
        Some(1) => ("_ods_ir.OpResult".to_owned(), "", ".operation.result"),
        Some(0) if facts.fixed_results_are_views => (class.to_owned(), "", ""),
        Some(_) if facts.fixed_results_are_views => {
            ("_ods_ir.OpResultList".to_owned(), "", ".operation.results")
        }
        None if facts.varying_results_are_views => {
            let hint = format!("_ods_ir.OpResult | _ods_ir.OpResultList | {class}");
            (hint, "_ods_results_or_op(", ")")
        }
        Some(0) => by_package("_ods_ir.Operation"),
        Some(_) => by_package("_ods_Sequence[_ods_ir.OpResult]"),
        None => {
            by_package("_ods_ir.OpResult | _ods_Sequence[_ods_ir.OpResult] | _ods_ir.Operation")
        }
    }
}

fn size_warnings(plan: &Plan) -> impl Iterator<Item = Diagnostic> {
    let sides = [("operands", plan.operand_sizes), ("results", plan.result_sizes)];
    sides.into_iter().filter(|(_, sizes)| *sizes == Sizes::Unknown).map(|(side, _)| {
        let name = plan.op.name();
        Diagnostic::warning(format!("the class of `{name}` has no properties for its {side}"))
            .at(plan.op.record().location())
            .with_hint("several of them vary in length, and no trait gives their sizes")
    })
}
