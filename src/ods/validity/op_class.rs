//! The faults that leave an op without a working C++ class.

use crate::Diagnostic;
use crate::ods::lint::{self, finding};
use crate::ods::naming::upper_camel;
use crate::ods::{Named, Op};

impl Op<'_> {
    /// Why the op cannot be a C++ class.
    pub(crate) fn class_errors(&self) -> Vec<Diagnostic> {
        let mut errors = hidden_methods(self);
        errors.extend(lint::denied_in(self));
        errors
    }
}

/// An error for each part whose getter would replace a method that MLIR relies on.
fn hidden_methods(op: &Op) -> Vec<Diagnostic> {
    let is_all_operands = matches!(&op.operands[..], [only] if only.arity.is_variable());
    let is_all_regions = matches!(&op.regions[..], [only] if only.arity.is_variable());
    let values = op.operands.iter().chain(&op.results).map(Named::name);
    let blocks = op.regions.iter().chain(&op.successors).map(Named::name);
    let stored = op.attributes.iter().map(Named::name).chain(op.properties.iter().map(Named::name));
    let parts =
        values.chain(blocks).map(|name| (name, false)).chain(stored.map(|name| (name, true)));
    let report = |(name, is_stored): (&str, bool)| {
        let camel = upper_camel(name);
        let hides = match camel.as_str() {
            "AttributeNames" | "Attributes" | "Operation" | "OperationName" | "Properties" => true,
            "Operands" => !is_stored && !is_all_operands,
            "Regions" => !is_stored && !is_all_regions,
            "Type" => {
                op.results.is_empty() && op.operands.iter().any(|operand| operand.name == name)
            }
            _ => false,
        };
        let problem = || format!("has `{name}`, whose getter would hide the op's own `get{camel}`");
        hides.then(|| finding(op, problem(), "rename it"))
    };
    parts.filter_map(report).collect()
}
