//! Faults in well-formed ops that would otherwise show only when the C++ is built or run.

mod builders;
mod fatal;
mod inference;
mod names;
mod traits;

use indexmap::IndexSet;

use super::{Model, Op, Predicate, attr_type, format, interface, sort_by_place};
use crate::{Diagnostic, Records, Severity};

pub(crate) struct Lint {
    /// As in `--allow NAME`.
    pub name: &'static str,
    /// One line for `--help`.
    pub about: &'static str,
    find: Find,
}

enum Find {
    InOp(fn(&Op) -> Vec<Diagnostic>),
    AcrossOps(fn(&[Op]) -> Vec<Diagnostic>),
}

pub(crate) const LINTS: &[Lint] = &[
    names::ACCESSOR_CLASH,
    traits::CONSTANT_LIKE_SHAPE,
    inference::DECLARED_INFERENCE,
    names::DUPLICATE_OP,
    builders::HIDDEN_BUILDER,
    inference::MISSING_INFER_INCLUDE,
    traits::MISSING_SIZE_TRAIT,
    traits::NEEDLESS_SIZE_TRAIT,
    inference::NO_TYPE_SOURCE,
    traits::UNKNOWN_INTERFACE_METHOD,
];

/// Stands for every lint in [`Levels`].
pub(crate) const ALL: &str = "all";

/// The lints that are silenced, and those that are errors. The others are warnings.
pub(crate) struct Levels<'a> {
    pub allow: &'a [String],
    pub deny: &'a [String],
}

impl Levels<'_> {
    /// The diagnostic with its lint's severity, unless that lint is allowed.
    pub fn apply(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let has = |names: &[String], wanted: &str| names.iter().any(|name| name == wanted);
        let names = diagnostic.lint().into_iter().flat_map(|lint| [lint, ALL]);
        let flagged = names.filter(|name| has(self.deny, name) || has(self.allow, name));
        let is_denied = flagged.map(|name| has(self.deny, name)).next();
        match is_denied {
            Some(true) => Some(diagnostic.with_severity(Severity::Error)),
            Some(false) => None,
            None => Some(diagnostic),
        }
    }
}

/// Every ODS error of an input and, as warnings, the findings of the lints, sorted by place.
pub(crate) fn check(records: &Records, version: Option<u32>) -> Vec<Diagnostic> {
    let (model, mut found) = Model::read(records, version);
    let mut of_interfaces = interface::errors(model.interfaces());
    of_interfaces.retain(|error| !found.contains(error));
    found.extend(of_interfaces);
    found.extend(attr_type::errors(records));
    found.extend(model.ops().iter().filter_map(|op| format::check(op, model.version()).err()));
    let predicates: IndexSet<_> = model.ops().iter().flat_map(predicates).collect();
    found.extend(predicates.into_iter().filter_map(|predicate| predicate.condition().err()));
    for lint in LINTS {
        let findings = match lint.find {
            Find::InOp(find) => model.ops().iter().flat_map(find).collect(),
            Find::AcrossOps(find) => find(model.ops()),
        };
        found.extend(
            findings.into_iter().map(|f| f.with_severity(Severity::Warning).with_lint(lint.name)),
        );
    }
    sort_by_place(&mut found);
    found
}

fn predicates<'r>(op: &Op<'r>) -> impl Iterator<Item = Predicate<'r>> {
    let constraints = (op.arguments.iter().map(|argument| argument.constraint()))
        .chain(op.results.iter().map(|result| *result.constraint))
        .chain(op.regions.iter().chain(&op.successors).map(|block| block.constraint));
    let of_traits = op.traits.iter().filter_map(|found| found.predicate());
    constraints.filter_map(|constraint| constraint.predicate()).chain(of_traits)
}

/// A finding at the op that reads as its name and then `problem`.
fn finding(op: &Op, problem: impl AsRef<str>, hint: impl Into<String>) -> Diagnostic {
    op.record.error(format!("`{}` {}", op.name, problem.as_ref())).with_hint(hint)
}
