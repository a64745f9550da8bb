//! Lints on mistakes that mlir-tblgen accepts.

use super::{finding, lint};
use crate::diagnostic::Diagnostic;
use crate::ods::reading::accessors::Fields;
use crate::ods::text::naming::label;
use crate::ods::{Constraint, Named, Op};
use crate::records::{Dag, Record};

lint! {
    /// An op's arguments start with another word than `ins`.
    ///
    /// They are arguments all the same, so what was meant as a result becomes an operand.
    ///
    /// ```diff
    ///  def Shop_TotalOp : Shop_Op<"total"> {
    /// -  let arguments = (outs AnyType:$sum);
    /// +  let results = (outs AnyType:$sum);
    ///  }
    /// ```
    ARGUMENTS_WITHOUT_INS = "arguments-without-ins", Warn, InOp(arguments_without_ins)
}

fn arguments_without_ins(op: &Op) -> Vec<Diagnostic> {
    let operator = op.record.read("arguments").map(Dag::operator);
    let other = operator.filter(|found| found.as_def().map(Record::name) != Some("ins"));
    let problem = other.map(|found| format!("starts its arguments with {}", found.brief()));
    let hint = "write `(ins ...)`; results belong in `results`";
    problem.map(|problem| finding(op, problem, hint)).into_iter().collect()
}

lint! {
    /// A region or successor has a constraint that is meant for something else.
    ///
    /// mlir-tblgen takes it for a constraint on regions or successors, so its C++ is applied to the
    /// wrong kind of thing.
    ///
    /// ```diff
    ///  def Shop_OpenOp : Shop_Op<"open"> {
    /// -  let regions = (region AnyType:$body);
    /// +  let regions = (region AnyRegion:$body);
    ///  }
    /// ```
    MISPLACED_CONSTRAINT = "misplaced-constraint", Warn, InOp(misplaced_constraint)
}

fn misplaced_constraint(op: &Op) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let mut check = |what, blocks: &[Named<Constraint>]| {
        for (index, &Named { name, constraint, .. }) in blocks.iter().enumerate() {
            if let Some(meant) = constraint.subject().filter(|&meant| meant != what) {
                let (name, written) = (label(index, name), constraint.as_written());
                let problem = format!("puts the {meant} constraint `{written}` on {what} {name}");
                findings.push(finding(op, problem, format!("use a {what} constraint")));
            }
        }
    };
    check("region", &op.regions);
    check("successor", &op.successors);
    findings
}
