//! Errors, warnings and notes. Every layer reports through [`Diagnostic`], which has a message, a
//! location, hints, and the steps that led there. An [`Error`] is the list of them from a failed call.

mod cap;
mod hint;
mod look_alike;
mod render;
mod suggest;

use std::fmt;
use std::path::{Path, PathBuf};

use crate::limits::Limit;
use crate::order::Order;
use crate::source::Location;

pub(crate) use cap::{MOST_ERRORS, cap_errors, cap_notice};
pub(crate) use hint::{Edit, Fix, Hint};
pub(crate) use look_alike::LookAlike;
pub(crate) use suggest::{did_you_mean, nearest, nearest_relative};

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input is wrong.
    Error,
    /// The input is probably wrong.
    Warning,
    /// The output of a `dump` statement.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        })
    }
}

/// A message about the input, with its place, the chain that led there, and hints.
///
/// It displays as `file:line:col: error: message`, with one more line for each step of the
/// trace and each hint. [`Diagnostic::render`] draws it with the source.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    lint: Option<&'static str>,
    message: String,
    location: Option<Location>,
    trace: Vec<(String, Location)>,
    hints: Vec<Hint>,
    cause: Option<Cause>,
}

/// The kinds of error that a later layer must recognise, mostly to add hints of its own.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A name with no definition. The hints so far are only guesses.
    Undefined(Namespace, String),
    MissingInclude(String),
    /// A name is defined twice, or an op is given too many arguments.
    Excess,
    /// A record with these superclasses lacks a field that is set or read.
    NoField {
        name: String,
        classes: Vec<String>,
        is_set: bool,
    },
    /// A dialect's C++ class lacks a method, unless the whole class is written by hand.
    NoMethod {
        dialect: String,
        method: &'static str,
    },
    PastLimit(Limit),
    /// No limit could be raised to let the input through.
    StoreFull,
    /// The stack that the limits on depth ask for cannot be had.
    NoDeepStack,
    /// Its hints name options of a generator, as "the option `name`".
    NeedsOption,
}

/// Equal names in different namespaces have nothing to do with one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    /// Defs and global variables.
    Value,
    /// Classes and type aliases.
    Type,
    Multiclass,
}

impl Diagnostic {
    /// An error with no place yet.
    pub fn error(message: impl Into<String>) -> Self {
        Diagnostic(Box::new(Parts {
            severity: Severity::Error,
            lint: None,
            message: message.into(),
            location: None,
            trace: Vec::new(),
            hints: Vec::new(),
            cause: None,
        }))
    }

    /// A warning with no place yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).with_severity(Severity::Warning)
    }

    pub(crate) fn cannot_read(path: &Path, reason: impl fmt::Display) -> Self {
        Self::error(format!("cannot read `{}`: {reason}", path.display()))
    }

    /// Sets the place.
    pub fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    /// Adds a related place to the end of the trace.
    pub fn with_step(mut self, message: impl Into<String>, location: Location) -> Self {
        self.0.trace.push((message.into(), location));
        self
    }

    /// Adds advice on what to change.
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        self.with_hints([hint.into()])
    }

    pub(crate) fn with_hints(mut self, hints: impl IntoIterator<Item: Into<Hint>>) -> Self {
        self.0.hints.extend(hints.into_iter().map(Into::into));
        self
    }

    pub(crate) fn with_cause(mut self, cause: Cause) -> Self {
        self.0.cause = Some(cause);
        self
    }

    pub(crate) fn cause(&self) -> Option<&Cause> {
        self.0.cause.as_ref()
    }

    pub(crate) fn hints_mut(&mut self) -> &mut Vec<Hint> {
        &mut self.0.hints
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn with_lint(mut self, name: &'static str) -> Self {
        self.0.lint = Some(name);
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// The name of the lint that raised it, if one did.
    pub fn lint(&self) -> Option<&str> {
        self.0.lint
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line to look at first. An input that cannot be read has none.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// Related places, from the user's own line inwards.
    pub fn trace(&self) -> impl Iterator<Item = (&str, &Location)> {
        self.0.trace.iter().map(|(message, location)| (message.as_str(), location))
    }

    /// Advice on what to change.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.0.hints.iter().map(|hint| hint.text.as_str())
    }

    pub(crate) fn fixes(&self) -> impl Iterator<Item = &Fix> {
        self.0.hints.iter().filter_map(|hint| hint.fix.as_ref())
    }

    /// The name in an `include` that was not found, for advice on how to supply folders.
    pub fn missing_include(&self) -> Option<&str> {
        if let Some(Cause::MissingInclude(name)) = self.cause() { Some(name) } else { None }
    }

    /// The includes that lead to the place's file, innermost first.
    pub(crate) fn includes(&self) -> impl Iterator<Item = &Location> {
        std::iter::successors(self.location(), |location| location.included_at()).skip(1)
    }

    /// Its own place, and then those of its trace.
    pub(crate) fn places(&self) -> impl Iterator<Item = &Location> {
        self.location().into_iter().chain(self.trace().map(|(_, at)| at))
    }

    pub(crate) fn identity(&self) -> Identity {
        let place = |at: &Location| (at.real_path(), at.line(), at.column());
        (self.message().to_owned(), self.places().map(place).collect())
    }

    fn headline(&self) -> String {
        match self.lint() {
            Some(lint) => format!("{} [{lint}]", self.message()),
            None => self.message().to_owned(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.location().map(|at| format!("{at}: ")).unwrap_or_default();
        write!(f, "{place}{}: {}", self.severity(), self.headline())?;
        for (message, location) in self.trace() {
            write!(f, "\n{location}: note: {message}")?;
        }
        for location in self.includes() {
            write!(f, "\n{location}: note: included from here")?;
        }
        self.hints().try_for_each(|hint| write!(f, "\n{place}help: {hint}"))
    }
}

// `unwrap` and `main` show errors through `Debug`, so it reads like `Display`.
debug_as_display!(Diagnostic);

impl std::error::Error for Diagnostic {}

/// Why an input was refused: the diagnostics of the run, at least one of them an error.
///
/// They end with the 100th error, and one more that says so.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(mut diagnostics: Vec<Diagnostic>) -> Self {
        cap_errors(&mut diagnostics);
        Error { diagnostics }
    }

    pub(crate) fn if_any(errors: Vec<Diagnostic>) -> Result<(), Self> {
        if errors.is_empty() { Ok(()) } else { Err(Error::new(errors)) }
    }

    /// The errors, warnings and notes, in the order they arose.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// The message and real locations of a diagnostic. They are equal whichever input included its file.
pub(crate) type Identity = (String, Vec<(PathBuf, usize, usize)>);

/// A warning or a note becomes an error.
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Error::new(vec![diagnostic.with_severity(Severity::Error)])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

debug_as_display!(Error);

impl std::error::Error for Error {}

/// Orders diagnostics by file and line. Those on one line keep their order.
pub(crate) fn sort_by_place(diagnostics: &mut [Diagnostic]) {
    diagnostics.order_by_key(|it| it.location().map(|at| (at.path().to_owned(), at.line())));
}
