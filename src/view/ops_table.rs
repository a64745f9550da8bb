//! The table that `tdr ops` prints, with a line for each op.

use super::columns::align;
use crate::ods::{Arity, Named, Op, Rule};

pub(crate) fn render(ops: &[&Op]) -> String {
    let header = ["OP", "DEF", "OPERANDS", "ATTRIBUTES", "RESULTS", "REGIONS", "INFERS"];
    let rows = std::iter::once(header.map(str::to_owned)).chain(ops.iter().map(|op| row(op)));
    align(&Vec::from_iter(rows))
}

fn row(op: &Op) -> [String; 7] {
    let infers = match op.inference().rule() {
        None => "no",
        Some(Rule::SameOperandsAndResultType) => "yes, same as operand",
        Some(Rule::FirstAttrDerivedResultType) => "yes, from first attribute",
        Some(Rule::ImpliedInterface) => "yes, implied interface",
        Some(Rule::ListedInterface) => "yes, listed interface",
    };
    [
        op.name().to_owned(),
        op.record().name().to_owned(),
        count(op.operands()),
        (op.attributes().len() + op.properties().len()).to_string(),
        count(op.results()),
        count(op.regions()),
        infers.to_owned(),
    ]
}

/// How many there can be: `2`, `1-2` or `1+`.
fn count<C: Copy>(parts: &[Named<C>]) -> String {
    let fewest = parts.iter().filter(|part| part.arity() == Arity::Single).count();
    if parts.iter().any(|part| part.arity().is_variadic()) {
        format!("{fewest}+")
    } else if fewest < parts.len() {
        format!("{fewest}-{}", parts.len())
    } else {
        fewest.to_string()
    }
}
