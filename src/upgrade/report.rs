//! What an upgrade has found, as plain data and as JSON.

use serde::Serialize;
use serde_json::json;

use super::Mlir;
use crate::diagnostic::Diagnostic;
use crate::diff::{Detail, Verdict};
use crate::order::Order;
use crate::source::Location;

/// Goes up when a key is removed or changes its meaning.
const SCHEMA_VERSION: u32 = 1;
/// A title names so many subjects, and counts the others.
const MOST_SUBJECTS: usize = 3;

/// What the new MLIR breaks in a project, or may break.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The old MLIR, as it was given.
    pub from: String,
    /// The new one.
    pub to: String,
    /// Those that break come first, and then they go by their kinds.
    pub findings: Vec<Finding>,
    /// What was not looked at, and why.
    pub notes: Vec<String>,
}

/// One cause, with all the places that it hits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Where the cause lies.
    pub kind: Kind,
    /// Whether the places break, or cannot be judged.
    pub verdict: Verdict,
    /// The ops, types, passes and the like that have changed in this way. A fault has none.
    pub subjects: Vec<String>,
    /// What has become of the subjects, or else the message of the first fault.
    pub message: String,
    /// The differences that the message speaks of.
    pub details: Vec<Detail>,
    /// What likely takes the place of the thing that is gone.
    pub successor: Option<String>,
    /// Whether the safe fixes mend all its places.
    pub is_fixable: bool,
    /// At the project's own lines.
    pub places: Vec<Diagnostic>,
}

/// Where the cause of a [`Finding`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A `.td` file of the project has a fault under the new MLIR.
    Fault,
    /// An op, a type or another def of the project comes out differently.
    Own,
    /// Something of MLIR's has changed that the project uses.
    Mlir,
}

impl Finding {
    pub(super) fn new(kind: Kind, verdict: Verdict, message: impl Into<String>) -> Self {
        let (subjects, details, successor, is_fixable, places) = Default::default();
        let message = message.into();
        Finding { kind, verdict, subjects, message, details, successor, is_fixable, places }
    }

    /// The first subjects, and the message.
    pub fn title(&self) -> String {
        let (named, others) = self.subjects.split_at(self.subjects.len().min(MOST_SUBJECTS));
        match (named.join(", "), others.len()) {
            (named, _) if named.is_empty() => self.message.clone(),
            (named, 0) => format!("{named}: {}", self.message),
            (named, others) => format!("{named} and {others} more: {}", self.message),
        }
    }
}

impl Report {
    pub(super) fn new(sides: [&Mlir; 2], mut findings: Vec<Finding>, notes: Vec<String>) -> Self {
        let order = |at: &Location| (at.path().to_owned(), at.line(), at.range().start);
        for finding in &mut findings {
            finding.places.order_by_key(|it| it.location().map(order));
        }
        findings.order_by_key(|it| (std::cmp::Reverse(it.verdict), it.kind));
        let [from, to] = sides.map(|it| it.name().to_owned());
        Report { from, to, findings, notes }
    }

    /// Whether something is sure to break.
    pub fn is_breaking(&self) -> bool {
        self.findings.iter().any(|it| it.verdict == Verdict::Breaks)
    }

    /// The document of `tdr upgrade --json`.
    pub fn to_json(&self) -> String {
        let place = |it: &Diagnostic| {
            json!({
                "file": it.location().map(|at| at.path().to_string_lossy()),
                "line": it.location().map(Location::line),
                "column": it.location().map(Location::column),
                "message": it.message(),
                "hints": Vec::from_iter(it.hints()),
            })
        };
        let finding = |it: &Finding| {
            json!({
                "kind": it.kind,
                "verdict": it.verdict,
                "subjects": it.subjects,
                "message": it.message,
                "details": it.details,
                "successor": it.successor,
                "fixable": it.is_fixable,
                "places": Vec::from_iter(it.places.iter().map(place)),
            })
        };
        let document = json!({
            "schema_version": SCHEMA_VERSION,
            "from": self.from,
            "to": self.to,
            "breaking": self.is_breaking(),
            "notes": self.notes,
            "findings": Vec::from_iter(self.findings.iter().map(finding)),
        });
        format!("{document:#}\n")
    }
}
