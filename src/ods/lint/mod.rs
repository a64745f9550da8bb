//! Faults that would otherwise show only when the C++ is built or run, and advice.

mod builders;
mod inference;
mod names;
mod round_trip;
mod tolerated;
mod traits;

use super::{Model, Op};
use crate::{Diagnostic, Severity};

pub(crate) struct Lint {
    /// As in `--allow NAME`.
    pub name: &'static str,
    /// One line for `--help`.
    pub about: &'static str,
    level: Level,
    find: Find,
}

/// What becomes of a lint's findings.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Allow,
    Warn,
    /// The C++ generators refuse these.
    Deny,
}

enum Find {
    InOp(fn(&Op) -> Vec<Diagnostic>),
    InModel(fn(&Model) -> Vec<Diagnostic>),
}

pub(crate) fn lints() -> impl Iterator<Item = &'static Lint> {
    let families: [&[Lint]; _] = [
        &[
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
        ],
        round_trip::LINTS,
        tolerated::LINTS,
    ];
    families.into_iter().flatten()
}

impl Lint {
    fn label(&self, finding: Diagnostic) -> Diagnostic {
        let severity = if self.level == Level::Deny { Severity::Error } else { Severity::Warning };
        finding.with_severity(severity).with_lint(self.name)
    }
}

/// What all lints find, those that are off by default too.
pub(super) fn findings(model: &Model) -> Vec<Diagnostic> {
    let of_lint = |lint: &'static Lint| {
        let found = match lint.find {
            Find::InOp(find) => model.ops().iter().flat_map(find).collect(),
            Find::InModel(find) => find(model),
        };
        found.into_iter().map(|finding| lint.label(finding))
    };
    lints().flat_map(of_lint).collect()
}

/// The findings in one op that leave it without a working class.
pub(super) fn denied_in(op: &Op) -> Vec<Diagnostic> {
    let of_lint = |lint: &'static Lint| {
        let found = match lint.find {
            Find::InOp(find) if lint.level == Level::Deny => find(op),
            _ => Vec::new(),
        };
        found.into_iter().map(|finding| lint.label(finding))
    };
    lints().flat_map(of_lint).collect()
}

/// Stands for every lint in [`Levels`].
pub(crate) const ALL: &str = "all";

/// The lints whose level the user has chosen.
pub(crate) struct Levels<'a> {
    pub allow: &'a [String],
    pub warn: &'a [String],
    pub deny: &'a [String],
}

impl Levels<'_> {
    /// The diagnostic with its lint's severity, unless that lint is allowed.
    pub fn apply(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        match diagnostic.lint().map(|name| self.level(name)) {
            None => Some(diagnostic),
            Some(Level::Allow) => None,
            Some(Level::Warn) => Some(diagnostic.with_severity(Severity::Warning)),
            Some(Level::Deny) => Some(diagnostic.with_severity(Severity::Error)),
        }
    }

    fn level(&self, name: &str) -> Level {
        let has = |names: &[String], wanted: &str| names.iter().any(|name| name == wanted);
        let lists =
            [(self.deny, Level::Deny), (self.warn, Level::Warn), (self.allow, Level::Allow)];
        if let Some((_, level)) = lists.into_iter().find(|(names, _)| has(names, name)) {
            return level;
        }
        let default = lints().find(|lint| lint.name == name).map_or(Level::Warn, |lint| lint.level);
        let level = match default {
            Level::Allow | Level::Warn if has(self.warn, ALL) => Level::Warn,
            _ => default,
        };
        match level {
            Level::Warn | Level::Deny if has(self.deny, ALL) => Level::Deny,
            Level::Warn | Level::Deny if has(self.allow, ALL) && !has(self.warn, ALL) => {
                Level::Allow
            }
            _ => level,
        }
    }
}

/// A finding at the op that reads as its name and then `problem`.
pub(super) fn finding(op: &Op, problem: impl AsRef<str>, hint: impl Into<String>) -> Diagnostic {
    op.record.error(format!("`{}` {}", op.name, problem.as_ref())).with_hint(hint)
}
