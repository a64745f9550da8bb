//! Errors on their way up, and how they become diagnostics.
//!
//! An operator fails without a place. Each caller adds what it knows, so a fault arrives at
//! its statement with the whole chain that led to it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use super::listen::Trust;
use crate::diagnostic::Cause::{PastLimit, StoreFull};
use crate::diagnostic::{Cause, Diagnostic, Hint, MOST_ERRORS, Namespace, Severity};
use crate::limits::Limit;
use crate::records::store::Id;
use crate::source::{Sources, Span};

/// A longer trace keeps this many steps at each end.
const STEPS_AT_EACH_END: usize = 8;

/// Later warnings of the same kind are dropped.
const MOST_WARNINGS: usize = 1000;
const STEPS_PER_DIAGNOSTIC: usize = 2000;

pub(super) type Fallible<T> = Result<T, Fault>;

#[derive(Clone)]
pub(super) struct Fault(Box<Parts>);

#[derive(Clone)]
struct Parts {
    /// All but the places. Its message is empty if an error that was reported explains the fault.
    unplaced: Diagnostic,
    /// Innermost first.
    frames: Vec<Frame>,
    /// Whether a name was defined twice, which leaves the first definition usable.
    is_redefinition: bool,
}

#[derive(Clone)]
struct Frame {
    span: Span,
    message: String,
    /// Whether the frame can be the diagnostic's own place. The outermost such frame is.
    is_site: bool,
}

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Diagnostic::error(message).into()
    }

    /// A failure that an earlier error explains.
    pub fn follow_on() -> Self {
        Fault::new("")
    }

    pub fn of_redefinition(mut self) -> Self {
        self.0.is_redefinition = true;
        self.with_cause(Cause::Excess)
    }

    /// Whether the fault is that the name at `span` is taken.
    pub fn redefines(&self, span: Span) -> bool {
        self.0.is_redefinition && self.passes_through(span)
    }

    pub fn with_cause(mut self, cause: Cause) -> Self {
        self.0.unplaced = self.0.unplaced.with_cause(cause);
        self
    }

    /// The same finding, as a warning of the named lint.
    pub fn into_warning(mut self, lint: &'static str) -> Self {
        self.0.unplaced = self.0.unplaced.with_severity(Severity::Warning).with_lint(lint);
        self
    }

    pub fn with_hint(self, hint: impl Into<Hint>) -> Self {
        self.with_hints([hint.into()])
    }

    /// Drops the hint that an undefined name is a slip for this one.
    #[cold]
    pub fn not_suggesting_name(mut self, name: &str) -> Self {
        if matches!(self.0.unplaced.cause(), Some(Cause::Undefined(Namespace::Value, _))) {
            self.0.unplaced.hints_mut().retain(|hint| !hint.suggests(name));
        }
        self
    }

    pub fn with_hints(mut self, hints: impl IntoIterator<Item: Into<Hint>>) -> Self {
        self.0.unplaced = self.0.unplaced.with_hints(hints);
        self
    }

    /// Places a fault that has no place yet.
    #[cold]
    pub fn at(self, span: Span) -> Self {
        if self.0.frames.iter().any(|frame| frame.is_site) {
            self
        } else {
            self.in_site(span, "here")
        }
    }

    /// Adds an enclosing place, which is nearer to the user's own line.
    #[cold]
    pub fn in_site(mut self, span: Span, message: impl Into<String>) -> Self {
        self.0.frames.push(Frame { span, message: message.into(), is_site: true });
        self
    }

    /// Adds a place that only explains.
    #[cold]
    pub fn with_note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.0.frames.push(Frame { span, message: message.into(), is_site: false });
        self
    }

    /// The error that led to this one, with this one's outermost place as a note.
    pub fn caused_by(self, cause: Fault) -> Self {
        match self.0.frames.iter().rfind(|frame| frame.is_site) {
            Some(frame) => cause
                .with_note(frame.span, format!("which fails here: {}", self.0.unplaced.message())),
            None => cause,
        }
    }

    pub fn passes_through(&self, span: Span) -> bool {
        self.0.frames.iter().any(|frame| frame.span == span)
    }

    pub fn is_too_deep(&self) -> bool {
        matches!(
            self.0.unplaced.cause(),
            Some(PastLimit(Limit::Nesting | Limit::InstantiationDepth))
        )
    }

    /// Whether evaluation cannot go on with the next statement.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self.0.unplaced.cause(),
            Some(PastLimit(Limit::Work | Limit::ValueSize) | StoreFull)
        )
    }

    pub fn is_error(&self) -> bool {
        self.0.unplaced.severity() == Severity::Error
    }

    fn into_diagnostic(self, sources: &Sources) -> Diagnostic {
        let Parts { unplaced: mut diagnostic, mut frames, .. } = *self.0;
        // Recursion passes the same places again and again.
        let mut seen = FxHashSet::default();
        if let Some(site) = frames.iter().rposition(|frame| frame.is_site) {
            let span = frames.remove(site).span;
            seen.insert(span);
            diagnostic = diagnostic.at(sources.locate(span));
        }
        frames.reverse();
        frames.retain(|frame| seen.insert(frame.span));
        if frames.len() > 2 * STEPS_AT_EACH_END + 1 {
            let omitted =
                frames.drain(STEPS_AT_EACH_END + 1..frames.len() - STEPS_AT_EACH_END).len();
            frames[STEPS_AT_EACH_END].message += &format!(", and {omitted} more steps");
        }
        let step = |diagnostic: Diagnostic, frame: Frame| {
            diagnostic.with_step(frame.message, sources.locate(frame.span))
        };
        frames.into_iter().fold(diagnostic, step)
    }
}

impl From<Diagnostic> for Fault {
    fn from(unplaced: Diagnostic) -> Self {
        Fault(Box::new(Parts { unplaced, frames: Vec::new(), is_redefinition: false }))
    }
}

/// Adds a place to the error of a result.
pub(super) trait At {
    fn at(self, span: Span) -> Self;
}

impl<T> At for Fallible<T> {
    #[inline]
    fn at(self, span: Span) -> Self {
        self.map_err(|fault| fault.at(span))
    }
}

#[derive(Clone, Default)]
pub(super) struct Faults {
    pending: Vec<Fault>,
    pending_errors: usize,
    warnings: FxHashMap<Option<String>, usize>,
    is_stopped: bool,
    /// Names whose definitions failed. Their uses fail too, but say nothing.
    broken_names: FxHashSet<String>,
    /// Parts of such names, from a `defm` or a paste.
    broken_parts: FxHashSet<String>,
}

impl Evaluator {
    pub(super) fn report(&mut self, mut fault: Fault) {
        let is_doubtful = self.trust() < Trust::Full && !fault.is_fatal();
        let faults = &mut self.faults;
        if faults.is_stopped || is_doubtful || fault.0.unplaced.message().is_empty() {
            return;
        }
        if fault.0.unplaced.severity() == Severity::Warning {
            let count =
                faults.warnings.entry(fault.0.unplaced.lint().map(str::to_owned)).or_default();
            *count += 1;
            if *count > MOST_WARNINGS {
                return;
            } else if *count == MOST_WARNINGS {
                fault = fault
                    .with_hint(format!("no such warnings are shown after these {MOST_WARNINGS}"));
            }
        }
        if fault.is_error() && !fault.is_fatal() {
            self.guards.note_error();
        }
        self.budget.add(STEPS_PER_DIAGNOSTIC + 4 * fault.0.unplaced.message().len());
        faults.pending_errors += usize::from(fault.is_error());
        faults.is_stopped = fault.is_fatal()
            || self.budget.limits.caps_errors && faults.pending_errors >= MOST_ERRORS;
        faults.pending.push(fault);
    }

    pub(super) fn stop(&mut self) {
        self.faults.is_stopped = true;
    }

    pub(crate) fn has_stopped(&self) -> bool {
        self.faults.is_stopped || self.needs_guards()
    }

    pub(crate) fn take_diagnostics(&mut self, sources: &Sources) -> Vec<Diagnostic> {
        if self.faults.pending.is_empty() {
            return Vec::new();
        }
        self.faults.pending_errors = 0;
        let faults = self.faults.pending.drain(..);
        let mut diagnostics: Vec<_> = faults.map(|fault| fault.into_diagnostic(sources)).collect();
        diagnostics.dedup_by(|a, b| a == b && a.severity() != Severity::Note);
        diagnostics
    }

    /// Silences errors about a name, or names with this part, that failed to be defined.
    pub(crate) fn mark_broken(&mut self, name: &str, is_part: bool) {
        if self.trust() < Trust::Full {
            return;
        }
        let Faults { broken_names, broken_parts, .. } = &mut self.faults;
        if is_part { broken_parts } else { broken_names }.insert(name.to_owned());
    }

    pub(super) fn is_broken_exactly(&self, name: &str) -> bool {
        self.faults.broken_names.contains(name)
    }

    /// Whether the string `name` is that of a record that failed.
    pub(super) fn names_broken(&self, name: Id) -> bool {
        let text = self.store.values.as_text(name).and_then(|text| str::from_utf8(text).ok());
        text.is_some_and(|text| self.is_broken_exactly(text))
    }

    pub(super) fn is_broken(&self, name: &str) -> bool {
        self.is_broken_exactly(name)
            || self.faults.broken_parts.iter().any(|part| name.contains(part))
    }
}
