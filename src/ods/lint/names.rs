//! Lints on names that differ in the `.td` file and collide later.

use rustc_hash::FxHashMap;

use super::{Find, Level, Lint, finding};
use crate::Diagnostic;
use crate::ods::naming::upper_camel;
use crate::ods::{Model, Op};

pub(super) const ACCESSOR_CLASH: Lint = Lint {
    name: "accessor-clash",
    about: "two parts of an op get the same C++ getter",
    level: Level::Deny,
    find: Find::InOp(accessor_clash),
};

fn accessor_clash(op: &Op) -> Vec<Diagnostic> {
    let names = (op.operands.iter().chain(&op.results).map(|value| value.name))
        .chain(op.attributes.iter().map(|attribute| attribute.name))
        .chain(op.properties.iter().map(|property| property.name))
        .chain(op.regions.iter().chain(&op.successors).map(|block| block.name));
    let mut owners = FxHashMap::default();
    let clash = |name| {
        let getter = upper_camel(name);
        let first = owners.insert(getter.clone(), name)?;
        let problem =
            format!("has `{first}` and `{name}`, and the getter of both is `get{getter}`");
        Some(finding(op, problem, "rename one of them"))
    };
    names.filter(|name| !name.is_empty()).filter_map(clash).collect()
}

pub(super) const DUPLICATE_OP: Lint = Lint {
    name: "duplicate-op",
    about: "two ops have the same name in IR, or the same C++ class",
    level: Level::Warn,
    find: Find::InModel(duplicate_op),
};

fn duplicate_op(model: &Model) -> Vec<Diagnostic> {
    let mut owners = FxHashMap::default();
    let mut findings = Vec::new();
    for op in model.ops() {
        for (what, key) in [("name", op.name.clone()), ("C++ class", op.cpp_name())] {
            if let Some(other) = owners.insert((what, key.clone()), op.record) {
                let (first, second) = (other.name(), op.record.name());
                let error = op
                    .record
                    .error(format!("`{first}` and `{second}` both have the {what} `{key}`"));
                findings
                    .push(error.with_step(format!("`{first}` is defined here"), other.location()));
            }
        }
    }
    findings
}
