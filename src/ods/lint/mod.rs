//! Faults that would otherwise show only when the C++ is built or run, and advice.

mod builders;
#[cfg(feature = "generate")]
pub(super) mod by_hand;
mod bytecode;
pub(crate) mod deprecated;
mod duplicates;
mod inference;
mod mnemonics;
mod names;
mod placeholders;
mod round_trip;
mod storage;
mod tolerated;
mod traits;

use super::{Model, Op};
use crate::diagnostic::Hint;
use crate::{Diagnostic, Severity};

/// A named check whose level the user can choose.
#[derive(Debug)]
pub struct Lint {
    name: &'static str,
    about: &'static str,
    level: Level,
    find: Find,
}

/// What becomes of a lint's findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// They are left out. By default that is for advice, which working projects have good
    /// reasons to ignore.
    Allow,
    /// They are warnings.
    Warn,
    /// They are errors. The C++ generators refuse what is denied by default.
    Deny,
}

#[derive(Debug)]
enum Find {
    /// The evaluator finds it.
    WhileLoading,
    InOp(fn(&Op) -> Vec<Diagnostic>),
    InModel(fn(&Model) -> Vec<Diagnostic>),
}

pub(crate) const UNUSED_FILE: &str = "unused-file";

const OF_LANGUAGE: &[Lint] = &[
    Lint {
        name: "dropped-record",
        about: "a record is dropped, because its name turns out to be taken",
        level: Level::Warn,
        find: Find::WhileLoading,
    },
    Lint {
        name: "parent-argument-type",
        about: "a multiclass gives its parent an argument that does not fit the declared type",
        level: Level::Warn,
        find: Find::WhileLoading,
    },
    Lint {
        name: UNUSED_FILE,
        about: "a fragment in a folder cannot be checked, because no root reads it",
        level: Level::Warn,
        find: Find::WhileLoading,
    },
    Lint {
        name: "unused-template-argument",
        about: "a class or multiclass never uses one of its arguments",
        level: Level::Warn,
        find: Find::WhileLoading,
    },
];

impl Lint {
    /// All lints, those of the language too.
    pub fn all() -> impl Iterator<Item = &'static Lint> {
        let families: [&[Lint]; _] = [
            &[
                names::ACCESSOR_CLASH,
                builders::COLLIDING_BUILDER,
                inference::COLLIDING_INFERENCE,
                traits::CONSTANT_LIKE_SHAPE,
                traits::CONTRADICTORY_EFFECTS,
                inference::DECLARED_INFERENCE,
                deprecated::DEPRECATED,
                duplicates::DUPLICATE_CASE,
                names::DUPLICATE_CLASS,
                duplicates::DUPLICATE_MNEMONIC,
                duplicates::DUPLICATE_OP,
                duplicates::DUPLICATE_PASS,
                builders::HIDDEN_BUILDER,
                mnemonics::MISSING_DIALECT_PARSER,
                inference::MISSING_INFER_INCLUDE,
                traits::MISSING_SIZE_TRAIT,
                traits::NEEDLESS_SIZE_TRAIT,
                inference::NO_TYPE_SOURCE,
                mnemonics::REPEATED_DIALECT_NAME,
                storage::UNCOPIED_PARAMETER,
                traits::UNKNOWN_INTERFACE_METHOD,
                placeholders::UNKNOWN_PLACEHOLDER,
                traits::UNMET_TRAIT,
                bytecode::UNREAD_MEMBER,
            ],
            round_trip::LINTS,
            tolerated::LINTS,
            OF_LANGUAGE,
        ];
        families.into_iter().flatten()
    }

    /// The name, as [`Diagnostic::lint`] gives it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it finds, in one line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Its level unless another is chosen.
    pub fn default_level(&self) -> Level {
        self.level
    }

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
            Find::WhileLoading => Vec::new(),
        };
        found.into_iter().map(|finding| lint.label(finding))
    };
    Lint::all().flat_map(of_lint).collect()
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
    Lint::all().flat_map(of_lint).collect()
}

/// The findings that keep these ops from being the classes of one file.
pub(super) fn denied_among(ops: &[&Op]) -> impl Iterator<Item = Diagnostic> + use<> {
    names::class_clashes(ops).into_iter().map(|finding| names::DUPLICATE_CLASS.label(finding))
}

/// A finding at the op that reads as its name and then `problem`.
pub(super) fn finding(op: &Op, problem: impl AsRef<str>, hint: impl Into<Hint>) -> Diagnostic {
    op.record.error(format!("`{}` {}", op.name, problem.as_ref())).with_hints([hint])
}
