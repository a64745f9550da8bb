//! Lints on what mlir-tblgen accepts although it is a slip.

use super::{Find, Level, Lint, finding};
use crate::ods::builder::label;
use crate::ods::fields::Fields;
use crate::ods::{Constraint, Named, Op};
use crate::{Dag, Diagnostic, Record};

pub(super) const LINTS: &[Lint] = &[
    Lint {
        name: "arguments-without-ins",
        about: "an op's arguments start with another word than `ins`",
        level: Level::Warn,
        find: Find::InOp(arguments_without_ins),
    },
    Lint {
        name: "misplaced-constraint",
        about: "a region or successor has a constraint that is meant for something else",
        level: Level::Warn,
        find: Find::InOp(misplaced_constraint),
    },
];

fn arguments_without_ins(op: &Op) -> Vec<Diagnostic> {
    let operator = op.record.read("arguments").map(Dag::operator);
    let other = operator.filter(|found| found.as_def().map(Record::name) != Some("ins"));
    let problem = other.map(|found| format!("starts its arguments with {}", found.brief()));
    let hint = "write `(ins ...)`; results belong in `results`";
    problem.map(|problem| finding(op, problem, hint)).into_iter().collect()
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
