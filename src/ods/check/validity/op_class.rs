//! The names that leave an op without a working C++ class.

use rustc_hash::FxHashMap;

use super::identifier::{fault, is_identifier, require_namespace};
use super::op_code;
use crate::diagnostic::{Diagnostic, Severity};
use crate::ods::check::lint::{self, finding};
use crate::ods::text::naming::{getter, unqualified_words, upper_camel};
use crate::ods::{Model, Named, Op};

const FEWEST_OPS_PER_THREAD: usize = 32;

/// Why these ops cannot be the C++ classes of one file.
pub(crate) fn class_errors(ops: &[&Op]) -> Vec<Diagnostic> {
    let Some(first) = ops.first() else { return Vec::new() };
    let of_op = |op: &&Op| Vec::from_iter(faults(op).into_iter().chain(lint::denied_in(op)));
    let own = first.record.records().threads.map(ops.len() / FEWEST_OPS_PER_THREAD, ops, of_op);
    let mut errors: Vec<_> = own.into_iter().flatten().chain(lint::denied_among(ops)).collect();
    // Each op of a dialect with a faulty namespace reports that.
    errors.dedup();
    errors
}

/// The faults of all ops. They are warnings if the input's own release may have no such fault.
pub(super) fn findings(model: &Model) -> impl Iterator<Item = Diagnostic> {
    let is_older = !model.features.ops.prefixed_getters;
    let severity = if is_older { Severity::Warning } else { Severity::Error };
    model.ops().iter().flat_map(faults).map(move |fault| fault.with_severity(severity))
}

/// The errors in one op that are no lint's.
fn faults(op: &Op) -> Vec<Diagnostic> {
    let mut errors: Vec<_> = class_name(op).into_iter().chain(namespace(op)).collect();
    errors.extend(getters(op));
    errors.extend(stored_members(op));
    errors.extend(op_code::faults(op));
    errors
}

/// What every op's class has as a member, or names from outside.
#[rustfmt::skip]
const TAKEN_CLASS_NAMES: &[&str] = &[
    "Adaptor", "FoldAdaptor", "GenericAdaptor", "Op", "Properties", "build", "create", "detail",
    "parse", "print", "std", "verify", "verifyRegions",
];

fn class_name(op: &Op) -> Option<Diagnostic> {
    let class = op.cpp_class();
    let taken = TAKEN_CLASS_NAMES.contains(&class).then_some("a name that the class itself uses");
    let fault = fault(class).or(taken)?;
    Some(if op.record.is_anonymous() {
        finding(op, "is an anonymous def, so its C++ class has no name", "give the def a name")
    } else {
        let problem = format!("would be the C++ class `{class}`, which is {fault}");
        finding(op, problem, "rename the def; what follows its first `_` names the class")
    })
}

fn namespace(op: &Op) -> Option<Diagnostic> {
    let is_inherited = op.cpp_namespace() == op.dialect.cpp_namespace();
    let owner = if is_inherited { op.dialect.record() } else { op.record };
    require_namespace(owner, "cppNamespace").err()
}

/// An error for each part whose getter has no valid name, or replaces a method that MLIR relies on.
fn getters(op: &Op) -> Vec<Diagnostic> {
    let values = op.operands.iter().chain(&op.results).map(Named::name);
    let blocks = op.regions.iter().chain(&op.successors).map(Named::name);
    let stored = op.attributes.iter().map(Named::name).chain(op.properties.iter().map(Named::name));
    let parts =
        values.chain(blocks).map(|name| (name, false)).chain(stored.map(|name| (name, true)));
    let report = |(name, is_stored): (&str, bool)| {
        let getter = getter(name, "");
        let problem = if !is_identifier(&getter) {
            format!("has {name:?}, whose getter would be no C++ identifier")
        } else if is_hidden(op, &getter, name, is_stored) {
            format!("has `{name}`, whose getter would hide the op's own `{getter}`")
        } else {
            return None;
        };
        Some(finding(op, problem, "rename it"))
    };
    parts.filter_map(report).collect()
}

fn is_hidden(op: &Op, getter: &str, name: &str, is_stored: bool) -> bool {
    match getter {
        "getAttributeNames" | "getAttributes" | "getOperation" | "getOperationName" => true,
        // MLIR calls these to register the op.
        "getFoldHookFn" | "getHasTraitFn" | "getInterfaceMap" | "getPrintAssemblyFn" => true,
        "getVerifyInvariantsFn" | "getVerifyRegionInvariantsFn" => true,
        "getCanonicalizationPatterns" => {
            !op.hooks().canonicalizer && !op.hooks().canonicalize_method
        }
        "getProperties" => !op.uses_dictionary(),
        "getOperands" => {
            !is_stored && !matches!(&op.operands[..], [only] if only.arity.is_variable())
        }
        "getRegions" => {
            !is_stored && !matches!(&op.regions[..], [only] if only.arity.is_variable())
        }
        "getType" => op.results.is_empty() && op.operands.iter().any(|it| it.name == name),
        _ => false,
    }
}

/// An error for each attribute or property that cannot be a field of the struct `Properties`.
fn stored_members(op: &Op) -> Vec<Diagnostic> {
    if op.uses_dictionary() {
        return Vec::new();
    }
    let attributes = op.stored_attributes().iter();
    let fields: Vec<_> = (attributes.map(|it| (it.name, it.constraint.storage_type())))
        .chain(op.properties.iter().map(|it| (it.name, it.constraint.interface_type())))
        .collect();
    let sizes: Vec<_> = [op.operand_sizes(), op.result_sizes()].into_iter().flatten().collect();
    let names: FxHashMap<_, _> =
        fields.iter().map(|&(name, _)| (upper_camel(name), name)).collect();
    let sibling = |name: &str| {
        let typed = name.strip_suffix("Ty").filter(|&other| {
            sizes.contains(&other) || names.get(&upper_camel(other)) == Some(&other)
        });
        let accessed = || names.get(name.strip_prefix("get").or(name.strip_prefix("set"))?);
        typed.map(str::to_owned).or_else(|| accessed().map(|&other| other.to_owned()))
    };
    let report = |&(name, ty): &(&str, &str)| {
        let reason = if let Some(fault) = fault(name) {
            // The check on getters reports the other names that are no identifiers.
            is_identifier(&format!("_{name}")).then(|| format!("it is {fault}"))?
        } else if sizes.iter().any(|sizes| upper_camel(sizes) == upper_camel(name)) {
            "the size trait adds such a field".to_owned()
        } else if let Some(other) = sibling(name) {
            format!("`{other}` has a member of that name there")
        } else if unqualified_words(ty).any(|word| word == name) {
            "it would hide its own type".to_owned()
        } else {
            return None;
        };
        let problem = format!("cannot store `{name}` in a C++ field, because {reason}");
        Some(finding(op, problem, "rename it"))
    };
    fields.iter().filter_map(report).collect()
}
