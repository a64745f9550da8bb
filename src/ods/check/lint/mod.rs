//! The lints. Most find a fault that would otherwise show only when the C++ is built or run, and
//! the others give advice.

mod builders;
mod by_hand;
mod bytecode;
pub(crate) mod deprecated;
mod duplicates;
mod explanation;
mod inference;
mod language;
mod mnemonics;
mod names;
mod placeholders;
mod round_trip;
mod storage;
pub(super) mod strict_properties;
mod tolerated;
mod traits;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Hint, Severity};
use crate::ods::{Dialect, Model, Op, own_dialects};

/// A named check whose level the user can choose.
#[derive(Debug)]
pub struct Lint {
    name: &'static str,
    /// The doc comment in its `lint!`.
    comment: &'static str,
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

/// Declares a lint. Its doc comment is what `tdr check --explain` and `docs/lints.md` show: one line
/// on what it finds, then why that matters, then an example as a diff. `tests/lints.rs` checks
/// that the example gives this lint alone before the change, and none after it.
macro_rules! lint {
    ($(#[doc = $line:literal])+ $constant:ident = $name:literal, $level:ident, $($find:tt)+) => {
        pub(super) const $constant: super::Lint = super::Lint {
            name: $name,
            comment: concat!($($line, "\n"),+),
            level: super::Level::$level,
            find: super::Find::$($find)+,
        };
    };
}
use lint;

pub(crate) const STRICT_PROPERTIES: &str = strict_properties::STRICT_PROPERTIES.name;
pub(crate) const UNUSED_FILE: &str = language::UNUSED_FILE.name;

const ALL: &[Lint] = &[
    names::ACCESSOR_CLASH,
    tolerated::ARGUMENTS_WITHOUT_INS,
    builders::COLLIDING_BUILDER,
    inference::COLLIDING_INFERENCE,
    traits::CONSTANT_LIKE_SHAPE,
    traits::CONTRADICTORY_EFFECTS,
    inference::DECLARED_INFERENCE,
    deprecated::DEPRECATED,
    language::DROPPED_RECORD,
    duplicates::DUPLICATE_CASE,
    names::DUPLICATE_CLASS,
    duplicates::DUPLICATE_MNEMONIC,
    duplicates::DUPLICATE_OP,
    duplicates::DUPLICATE_PASS,
    round_trip::FORMAT_EMPTY_LIST,
    round_trip::FORMAT_ROUND_TRIP,
    builders::HIDDEN_BUILDER,
    tolerated::MISPLACED_CONSTRAINT,
    mnemonics::MISSING_DIALECT_PARSER,
    inference::MISSING_INFER_INCLUDE,
    traits::MISSING_SIZE_TRAIT,
    traits::NEEDLESS_SIZE_TRAIT,
    inference::NO_TYPE_SOURCE,
    language::PARENT_ARGUMENT_TYPE,
    mnemonics::REPEATED_DIALECT_NAME,
    strict_properties::STRICT_PROPERTIES,
    storage::UNCOPIED_PARAMETER,
    traits::UNKNOWN_INTERFACE_METHOD,
    placeholders::UNKNOWN_PLACEHOLDER,
    traits::UNMET_TRAIT,
    bytecode::UNREAD_MEMBER,
    language::UNUSED_FILE,
    language::UNUSED_TEMPLATE_ARGUMENT,
];

impl Lint {
    /// All lints, sorted by name. Those of the language are among them.
    pub fn all() -> impl Iterator<Item = &'static Lint> {
        ALL.iter()
    }

    /// The name, as [`Diagnostic::lint`] gives it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its level unless another is chosen.
    pub fn default_level(&self) -> Level {
        self.level
    }

    /// The lint that it is a part of, whose chosen level it takes unless it is named itself.
    pub(super) fn whole(&self) -> Option<&'static str> {
        let is_part = self.name == round_trip::FORMAT_EMPTY_LIST.name;
        is_part.then_some(round_trip::FORMAT_ROUND_TRIP.name)
    }

    /// Its findings in these ops. A lint that looks at the whole model runs only if that is given.
    fn run(&self, ops: &[Op], model: Option<&Model>) -> Vec<Diagnostic> {
        let found = match self.find {
            Find::InOp(find) => ops.iter().flat_map(find).collect(),
            Find::InModel(find) => model.map(find).unwrap_or_default(),
            Find::WhileLoading => Vec::new(),
        };
        found.into_iter().map(|finding| self.label(finding)).collect()
    }

    fn label(&self, finding: Diagnostic) -> Diagnostic {
        let severity = if self.level == Level::Deny { Severity::Error } else { Severity::Warning };
        finding.with_severity(severity).with_lint(self.name)
    }
}

/// What the lints find that are on, by their names.
pub(super) fn findings(model: &Model, is_on: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    Lint::all()
        .filter(|lint| is_on(lint.name))
        .flat_map(|lint| lint.run(model.ops(), Some(model)))
        .collect()
}

/// The findings in one op that leave it without a working class.
pub(super) fn denied_in(op: &Op) -> Vec<Diagnostic> {
    let denied = Lint::all().filter(|lint| lint.level == Level::Deny);
    denied.flat_map(|lint| lint.run(std::slice::from_ref(op), None)).collect()
}

/// The findings that keep these ops from being the classes of one file.
pub(super) fn denied_among(ops: &[&Op]) -> impl Iterator<Item = Diagnostic> + use<> {
    names::class_clashes(ops).into_iter().map(|finding| names::DUPLICATE_CLASS.label(finding))
}

/// Tells the dialects that are the user's to mend: the input's own, or all if it only has includes.
fn is_own<'r>(model: &Model<'r>) -> impl Fn(Dialect<'r>) -> bool + use<'r> {
    let own = FxHashSet::from_iter(own_dialects(model.records()));
    move |dialect| own.is_empty() || own.contains(&dialect)
}

/// A finding at the op that reads as its name and then `problem`.
pub(super) fn finding(op: &Op, problem: impl AsRef<str>, hint: impl Into<Hint>) -> Diagnostic {
    op.record.error(format!("`{}` {}", op.name, problem.as_ref())).with_hints([hint])
}
