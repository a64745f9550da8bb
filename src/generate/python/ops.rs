//! `python-op-bindings`: a class and a function for each op.

use super::names::{self, is_identifier, snake_case};
use super::package::{Imports, Package, start_module};
use super::signature::Signature;
use super::text::{literal, write_docstring, write_gap, write_list};
use super::{constructor, properties, support};
use crate::generate::binding::{Members, Plan, Sizes};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, options};
use crate::ods::{Model, Op, dedent, one_line};
use crate::{Diagnostic, Error};

options! {
    pub(super) struct Options {
        /// python-op-bindings: add the ops to a dialect that another module defines
        extension: String = "dialect-extension" Text("NAME");
    }
}

pub(super) fn generate(input: &Input, options: (Imports, Options)) -> Result<Generated, Error> {
    let (Imports { package }, Options { extension }) = options;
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
    write_imports(&mut w, &package);
    match extension.is_empty() {
        true => write_dialect(&mut w, dialect),
        false => import_dialect(&mut w, dialect, &package),
    }

    let classes =
        names::class_scope().claim_all(&Vec::from_iter(ops.iter().map(|op| op.cpp_class())));
    let mut scope = names::member_scope();
    scope.avoid(classes.iter().map(String::as_str));
    let unprefixed = ops.iter().map(|op| op.name().split_once('.').map_or(op.name(), |it| it.1));
    let functions = scope.claim_all(&Vec::from_iter(unprefixed));

    let mut warnings = Vec::new();
    support::write_with_helpers(&mut w, |w| {
        for ((op, class), function) in ops.iter().zip(&classes).zip(&functions) {
            let (signature, about) = (Signature::new(op), about(op));
            write_class(w, &signature, class, &about);
            write_function(w, &signature, class, function, &about);
            warnings.extend(signature.plan.property_warnings("Python"));
            warnings.extend(size_warnings(&signature.plan));
        }
    });
    Ok(Generated::new(w, warnings))
}

fn write_imports(w: &mut Writer, package: &Package) {
    w.line("from typing import Any as _ods_Any, Sequence as _ods_Sequence, Union as _ods_Union");
    w.blank();
    w.block(format_args!("from {} import (", package.dialects("_ods_common")), ")", |w| {
        w.line("_cext as _ods_cext,");
        w.line("get_default_loc_context as _ods_get_default_loc_context,");
        w.line("get_op_results_or_values as _get_op_results_or_values,");
        w.line("segmented_accessor as _ods_segmented_accessor,");
    });
    w.blank();
    w.line("_ods_ir = _ods_cext.ir");
    w.line("_ods_cext.globals.register_traceback_file_exclusion(__file__)");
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

fn write_class(w: &mut Writer, signature: &Signature, class: &str, about: &str) {
    write_gap(w);
    w.line("@_ods_cext.register_operation(_Dialect)");
    w.line(format_args!("class {class}(_ods_ir.OpView):"));
    w.indented(|w| {
        write_docstring(w, about);
        w.blank();
        constructor::write_shape(w, signature);
        w.blank();
        constructor::write(w, signature);
        properties::write(w, signature);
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
    order.sort_by_key(|(_, (name, snake))| name != snake);
    let claimed = scope.claim_all(&Vec::from_iter(order.iter().map(|(_, (_, snake))| snake)));
    let mut names = vec![""; claimed.len()];
    order.iter().zip(&claimed).for_each(|(&(at, _), name)| names[at] = name);

    let any = format!("_ods_ir.OpResult | _ods_ir.OpResultList | {class}");
    // An op's own properties can hide `result`, so it is read from the operation.
    let (hint, before, after) = match &signature.plan.results[..] {
        [] => (class, "", ""),
        all if !all.iter().all(|it| it.is_fixed()) => (&*any, "_ods_results_or_op(", ")"),
        [_] => ("_ods_ir.OpResult", "", ".operation.result"),
        _ => ("_ods_ir.OpResultList", "", ".operation.results"),
    };
    write_gap(w);
    signature.write(w, function, &names, hint);
    w.indented(|w| {
        write_docstring(w, &format!("{about}\n\n{}", signature.documentation(&names)));
        let trailing = signature.trailing().iter().map(|&(name, _)| (name, name));
        let pairs = of_class().zip(names.iter().copied()).chain(trailing);
        let arguments = Vec::from_iter(pairs.map(|(key, value)| format!("{key}={value}")));
        write_list(w, &format!("return {before}{class}("), &arguments, format_args!("){after}"));
    });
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
