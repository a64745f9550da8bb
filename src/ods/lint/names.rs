//! Lints on names that differ in the `.td` file and collide later.

use rustc_hash::FxHashMap;

use super::duplicates::both_have;
use super::{Find, Level, Lint, finding};
use crate::Diagnostic;
use crate::ods::naming::upper_camel;
use crate::ods::{Attribute, Op};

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
            Some(both_have(other, op.record, "C++ class", &format!("{class}{suffix}")))
        };
        findings.extend(["", "Adaptor", "GenericAdaptor"].into_iter().find_map(claim));
    }
    findings
}
