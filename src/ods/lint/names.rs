//! Lints on names that differ in the `.td` file and collide later.

use rustc_hash::FxHashMap;

use super::{Find, Level, Lint, finding};
use crate::ods::naming::upper_camel;
use crate::ods::{Attribute, Model, Op};
use crate::{Diagnostic, Record};

pub(super) const ACCESSOR_CLASH: Lint = Lint {
    name: "accessor-clash",
    about: "two parts of an op get the same C++ getter",
    level: Level::Deny,
    find: Find::InOp(accessor_clash),
};

fn accessor_clash(op: &Op) -> Vec<Diagnostic> {
    const PLAIN: &[&str] = &[""];
    let of_attribute = |attribute: &Attribute| -> &[&str] {
        if attribute.constraint.is_derived() {
            &["", "AttrName"]
        } else {
            &["", "Attr", "AttrName"]
        }
    };
    let parts = (op.operands.iter().map(|operand| (operand.name, &["", "Mutable"][..])))
        .chain(op.results.iter().map(|result| (result.name, PLAIN)))
        .chain(op.attributes.iter().map(|attribute| (attribute.name, of_attribute(attribute))))
        .chain(op.properties.iter().map(|property| (property.name, PLAIN)))
        .chain(op.regions.iter().chain(&op.successors).map(|block| (block.name, PLAIN)));
    let mut owners = FxHashMap::default();
    let clash = |(name, suffixes): (_, &[&str])| {
        let camel = upper_camel(name);
        let claim =
            |suffix| Some((owners.insert([camel.as_str(), suffix].concat(), name)?, suffix));
        let (first, suffix) = suffixes.iter().copied().find_map(claim)?;
        let problem =
            format!("has `{first}` and `{name}`, and the getter of both is `get{camel}{suffix}`");
        Some(finding(op, problem, "rename one of them"))
    };
    parts.filter(|(name, _)| !name.is_empty()).filter_map(clash).collect()
}

pub(super) const DUPLICATE_CLASS: Lint = Lint {
    name: "duplicate-class",
    about: "two ops, or an op and an adaptor, have the same C++ class",
    level: Level::Deny,
    find: Find::InModel(|model| class_clashes(&model.ops().iter().collect::<Vec<_>>())),
};

pub(super) fn class_clashes(ops: &[&Op]) -> Vec<Diagnostic> {
    let mut owners = FxHashMap::default();
    let mut findings = Vec::new();
    for op in ops {
        let class = op.cpp_name();
        let claim = |suffix| {
            let name = [class.trim_start_matches("::"), suffix].concat();
            let other = owners.insert(name, op.record)?;
            Some(both_have(other, op, "C++ class", &format!("{class}{suffix}")))
        };
        findings.extend(["", "Adaptor", "GenericAdaptor"].into_iter().find_map(claim));
    }
    findings
}

pub(super) const DUPLICATE_OP: Lint = Lint {
    name: "duplicate-op",
    about: "two ops have the same name in IR",
    level: Level::Warn,
    find: Find::InModel(duplicate_op),
};

fn duplicate_op(model: &Model) -> Vec<Diagnostic> {
    let mut owners = FxHashMap::default();
    let mut findings = Vec::new();
    for op in model.ops() {
        let other = owners.insert(op.name(), op.record);
        findings.extend(other.map(|other| both_have(other, op, "name", op.name())));
    }
    findings
}

fn both_have(other: Record, op: &Op, what: &str, name: &str) -> Diagnostic {
    let (first, second) = (other.name(), op.record.name());
    let error = op.record.error(format!("`{first}` and `{second}` both have the {what} `{name}`"));
    error.with_step(format!("`{first}` is defined here"), other.location())
}
