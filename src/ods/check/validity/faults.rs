//! [`Faults`] collects errors, and has the checks that all kinds of def share.

use rustc_hash::FxHashSet;

use super::identifier::{require_identifier, require_namespace};
use crate::diagnostic::{Diagnostic, Error, Identity};
use crate::ods::reading::accessors::Fields;
use crate::ods::text::naming::namespace_parts;
use crate::ods::{Constraint, Parameter};
use crate::records::Record;

/// Errors in the order they were found, each once.
#[derive(Default)]
pub(crate) struct Faults {
    errors: Vec<Diagnostic>,
    seen: FxHashSet<Identity>,
}

impl Faults {
    /// Lets a generator go on only if there are none.
    pub fn refuse(self) -> Result<(), Error> {
        Error::if_any(self.errors)
    }

    pub(super) fn into_errors(self) -> Vec<Diagnostic> {
        self.errors
    }

    pub(super) fn add(&mut self, error: Diagnostic) {
        if self.seen.insert(error.identity()) {
            self.errors.push(error);
        }
    }

    /// Notes the error of a check, and otherwise gives its value.
    pub(super) fn note<T>(&mut self, checked: Result<T, Diagnostic>) -> Option<T> {
        checked.map_err(|error| self.add(error)).ok()
    }

    /// Tells whether the name is sound.
    pub(super) fn identifier(&mut self, name: &str, what: &str, at: Record) -> bool {
        self.note(require_identifier(name, what, at)).is_some()
    }

    pub(super) fn namespace(&mut self, at: Record, field: &str) {
        self.note(require_namespace(at, field));
    }

    /// A string that may be empty, but not unset. Older releases lack some fields.
    pub(super) fn set(&mut self, at: Record, field: &str) {
        if at.field(field).is_some() {
            self.note(at.required::<&str>(field));
        }
    }

    /// A C++ type, of which only the compiler can say more than that it is there.
    pub(super) fn cpp_type(&mut self, text: &str, owner: impl FnOnce() -> String, at: Record) {
        if text.trim().is_empty() {
            self.add(at.error(format!("{} has no C++ type", owner())));
        }
    }

    pub(super) fn condition(&mut self, constraint: Constraint) {
        self.note(constraint.condition());
    }

    /// The parameters of a C++ function, which `function` describes, after the generated `own`.
    pub(super) fn parameters(
        &mut self,
        parameters: &[Parameter],
        own: &[&str],
        function: &str,
        at: Record,
    ) {
        let mut names = FxHashSet::default();
        for (index, &Parameter { name, cpp_type, .. }) in parameters.iter().enumerate() {
            self.cpp_type(cpp_type, || format!("parameter #{index} of {function}"), at);
            if name.is_empty() || !self.identifier(name, &format!("parameter of {function}"), at) {
                continue;
            }
            if own.contains(&name) {
                self.taken(name, &format!("parameter of {function}"), at);
            } else if !names.insert(name) {
                self.add(at.error(format!("{function} has two parameters named `{name}`")));
            }
        }
    }

    pub(super) fn taken(&mut self, name: &str, what: &str, at: Record) {
        let message = format!("the {what} is named `{name}`, a name that the generated C++ uses");
        self.add(at.error(message).with_hint("rename it"));
    }

    /// `later` declares in C++ what `earlier` has declared.
    pub(super) fn repeated(&mut self, what: &str, later: Record, earlier: Record) {
        let error = later.error(format!("{what} would be defined twice"));
        self.add(error.with_step("it is first defined here", earlier.location()));
    }
}

impl FromIterator<Diagnostic> for Faults {
    fn from_iter<T: IntoIterator<Item = Diagnostic>>(errors: T) -> Self {
        let mut faults = Faults::default();
        errors.into_iter().for_each(|error| faults.add(error));
        faults
    }
}

/// A class with its namespace, spelled one way however the namespace is written.
pub(super) fn full_name(namespace: &str, name: &str) -> String {
    namespace_parts(namespace).chain([name]).collect::<Vec<_>>().join("::")
}
