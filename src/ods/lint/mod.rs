//! Faults that would otherwise show only when the C++ is built or run, and advice.

mod builders;
pub(crate) mod deprecated;
mod inference;
mod mnemonics;
mod names;
mod round_trip;
mod storage;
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
    /// Advice, which working projects have good reasons to ignore.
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
            builders::COLLIDING_BUILDER,
            inference::COLLIDING_INFERENCE,
            traits::CONSTANT_LIKE_SHAPE,
            inference::DECLARED_INFERENCE,
            deprecated::DEPRECATED,
            names::DUPLICATE_CLASS,
            names::DUPLICATE_OP,
            builders::HIDDEN_BUILDER,
            mnemonics::MISSING_DIALECT_PARSER,
            inference::MISSING_INFER_INCLUDE,
            traits::MISSING_SIZE_TRAIT,
            traits::NEEDLESS_SIZE_TRAIT,
            inference::NO_TYPE_SOURCE,
            mnemonics::REPEATED_DIALECT_NAME,
            storage::UNCOPIED_PARAMETER,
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

/// The findings that keep these ops from being the classes of one file.
pub(super) fn denied_among(ops: &[&Op]) -> impl Iterator<Item = Diagnostic> + use<> {
    names::class_clashes(ops).into_iter().map(|finding| names::DUPLICATE_CLASS.label(finding))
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
        let default = lints().find(|lint| lint.name == name).map_or(Level::Warn, |lint| lint.level);
        self.chosen(name).unwrap_or(match (self.chosen(ALL), default) {
            // Denying all turns no advice on, and warning of all softens no error.
            (Some(Level::Deny), Level::Allow) if !self.warn.iter().any(|it| it == ALL) => default,
            (Some(Level::Warn), Level::Deny) | (None, _) => default,
            (Some(level), _) => level,
        })
    }

    /// The strictest level whose list has `name`.
    fn chosen(&self, name: &str) -> Option<Level> {
        [(self.deny, Level::Deny), (self.warn, Level::Warn), (self.allow, Level::Allow)]
            .into_iter()
            .find_map(|(names, level)| names.iter().any(|it| it == name).then_some(level))
    }
}

/// A finding at the op that reads as its name and then `problem`.
pub(super) fn finding(op: &Op, problem: impl AsRef<str>, hint: impl Into<String>) -> Diagnostic {
    op.record.error(format!("`{}` {}", op.name, problem.as_ref())).with_hint(hint)
}
