//! What an op asks of its C++ methods that they cannot do.

use rustc_hash::FxHashSet;

use super::identifier::fault;
use crate::diagnostic::Diagnostic;
use crate::ods::builders::covering::Signatures;
use crate::ods::check::lint::finding;
use crate::ods::op::effect::effect_list_type;
use crate::ods::text::naming::label;
use crate::ods::{Argument, Attribute, Builder, Named, Op, Parameter, Part, Trait, TypeSource};

pub(super) fn faults(op: &Op) -> impl Iterator<Item = Diagnostic> {
    let checks: [fn(&Op) -> Vec<Diagnostic>; _] = [
        unbuildable_defaults,
        untyped_properties,
        group_sizes,
        builder_parameters,
        twin_builders,
        types_of_properties,
        effects,
        trait_placeholders,
    ];
    checks.into_iter().flat_map(move |check| check(op))
}

fn unbuildable_defaults(op: &Op) -> Vec<Diagnostic> {
    let unbuildable = op.stored_attributes().iter().filter(|Named { constraint, .. }| {
        constraint.default_value().is_some() && constraint.builder_call().is_none()
    });
    let report = |Named { name, constraint, .. }: &Attribute| {
        let problem = format!("gives `{name}` a default, but no `constBuilderCall` builds it");
        let base = constraint.base().as_written();
        finding(op, problem, format!("set `constBuilderCall` of `{base}` to C++ that wraps `$0`"))
    };
    unbuildable.map(report).collect()
}

fn untyped_properties(op: &Op) -> Vec<Diagnostic> {
    let untyped = op.properties.iter().filter(|Named { constraint, .. }| {
        constraint.storage_type().is_empty() || constraint.interface_type().is_empty()
    });
    let hint = "set its `storageType` and `interfaceType`";
    untyped.map(|it| finding(op, format!("has no C++ type for `{}`", it.name), hint)).collect()
}

fn group_sizes(op: &Op) -> Vec<Diagnostic> {
    if !op.features.ops.dense_group_sizes {
        return Vec::new();
    }
    let holders = op.group_size_attributes();
    let unfit = op.attributes.iter().filter(|Named { name, constraint, .. }| {
        // A class outside MLIR may derive from the right one.
        let class = constraint.storage_type().strip_prefix("::mlir::").unwrap_or("::");
        holders.contains(name) && !class.contains("::") && class != "DenseI32ArrayAttr"
    });
    let problem = |name| format!("keeps group sizes in `{name}`, which cannot hold them");
    unfit.map(|it| finding(op, problem(it.name), "make it a `DenseI32ArrayAttr`")).collect()
}

fn builder_parameters(op: &Op) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for builder in &op.builders {
        let mut names = FxHashSet::default();
        for (index, &Parameter { name, cpp_type, .. }) in builder.parameters().iter().enumerate() {
            let (problem, hint) = if cpp_type.trim().is_empty() {
                ("has no type".to_owned(), "write its C++ type as a string")
            } else if name.is_empty() {
                continue;
            } else if let Some(fault) = fault(name) {
                (format!("is {fault}"), "rename it")
            } else if matches!(name, "odsBuilder" | "odsState") {
                let hint = "rename it; the body has those two as `$_builder` and `$_state`";
                ("is named like one that every builder has".to_owned(), hint)
            } else if !names.insert(name) {
                ("has the name of an earlier one".to_owned(), "rename it")
            } else {
                continue;
            };
            let problem = format!("has a builder whose parameter {} {problem}", label(index, name));
            let error = finding(op, problem, hint);
            errors.push(error.with_step("the builder", builder.record().location()));
        }
    }
    errors
}

/// A builder is lost if an earlier one takes all its calls.
fn twin_builders(op: &Op) -> Vec<Diagnostic> {
    let types = |builder: &Builder| -> Vec<String> {
        builder.parameters().iter().map(|it| it.cpp_type.split_whitespace().collect()).collect()
    };
    let mut errors = Vec::new();
    let (mut earlier, mut unspaced) = (Signatures::default(), FxHashSet::default());
    for builder in &op.builders {
        if earlier.cover(builder.parameters()) || !unspaced.insert(types(builder)) {
            let message = format!("`{}` has two builders with the same parameters", op.name);
            let error = op.record.error(message);
            errors.push(error.with_step("the second one", builder.record().location()));
        }
        earlier.insert(builder.parameters().to_vec());
    }
    errors
}

fn types_of_properties(op: &Op) -> Vec<Diagnostic> {
    let report = |source: &TypeSource| {
        let &TypeSource::Argument { index, .. } = source else { return None };
        let Argument::Property(property) = op.arguments[index] else { return None };
        let problem = format!("takes a result's type from the property `{}`", property.name);
        Some(finding(op, problem, "only operands and attributes have types"))
    };
    let sources = op.inference.sources().iter().filter(|_| op.inference.result_types_known());
    sources.flatten().filter_map(report).collect()
}

fn effects(op: &Op) -> Vec<Diagnostic> {
    let families = op.effects_by_family();
    if families.is_empty() {
        return Vec::new();
    }
    let mut errors = Vec::new();
    let lists: FxHashSet<_> = families.keys().map(|family| effect_list_type(family)).collect();
    let is_declared = op.traits.iter().flat_map(|found| found.declared_methods()).any(|method| {
        method.name() == "getEffects"
            && matches!(&method.parameters()[..], [only] if lists.contains(only.cpp_type))
    });
    if is_declared {
        let hint = "either remove `DeclareOpInterfaceMethods`, or report all effects by hand";
        errors.push(finding(op, "lists its side effects, and also declares `getEffects`", hint));
    }
    let mut all = families.values().flatten();
    if all.any(|(effect, _)| effect.cpp_class().is_empty() || effect.resource().is_empty()) {
        let hint = "give the effect and its `Resource` the names of their classes";
        errors.push(finding(op, "has a side effect without a C++ class", hint));
    }
    errors
}

/// The verifier has no C++ for a `$name` that is none of the op's values, attributes or properties.
fn trait_placeholders(op: &Op) -> Vec<Diagnostic> {
    let mut traits = op.predicate_traits().peekable();
    if traits.peek().is_none() {
        return Vec::new();
    }
    let usable =
        op.named_parts().filter(|it| !matches!(it.1, Part::Region(_) | Part::Successor(_)));
    let known: FxHashSet<_> = usable.map(|(name, _)| name).chain(["_op", "_ctxt"]).collect();
    let report = |found: &Trait| {
        let name = found.unknown_name(|name| known.contains(name))?;
        let problem = format!("has a trait that uses `${name}`, which is no argument or result");
        let hint = match name.strip_prefix('$') {
            Some(bare) => format!("a trait adds the `$` to a name itself, so write \"{bare}\""),
            None => "the op itself is `$_op`, and its context `$_ctxt`".to_owned(),
        };
        let error = finding(op, problem, hint);
        Some(error.with_step("the trait", found.record().location()))
    };
    traits.filter_map(report).collect()
}
