//! Reading the fields of ODS's own classes, which come and go between MLIR releases.

use crate::diagnostic::Diagnostic;
use crate::records::{FromValue, Record};

/// Field access for which an absent or unset field is an empty one.
/// Each field that is read here has its type in [`super::field_types`], which refuses any other.
pub(crate) trait Fields<'r>: Copy {
    fn read<T: FromValue<'r>>(self, field: &str) -> Option<T>;

    /// A field that must be set. The error is at the def, since a field that was never set has its
    /// place in MLIR's files.
    fn required<T: FromValue<'r>>(self, field: &str) -> Result<T, Diagnostic>;

    /// The text as it stands.
    fn text(self, field: &str) -> &'r str {
        self.read(field).unwrap_or("")
    }

    /// The text without white space around it, unless nothing is left.
    fn code(self, field: &str) -> Option<&'r str> {
        Some(self.text(field).trim()).filter(|code| !code.is_empty())
    }

    fn flag(self, field: &str) -> bool {
        self.read(field).unwrap_or(false)
    }

    fn def(self, field: &str) -> Option<Record<'r>> {
        self.read(field)
    }

    /// The elements of a list, without the unset ones.
    fn list<T: FromValue<'r>>(self, field: &str) -> Vec<T> {
        self.read::<Vec<Option<T>>>(field).into_iter().flatten().flatten().collect()
    }
}

impl<'r> Fields<'r> for Record<'r> {
    fn read<T: FromValue<'r>>(self, field: &str) -> Option<T> {
        T::from_value(self.field(field)?.value())
    }

    fn required<T: FromValue<'r>>(self, field: &str) -> Result<T, Diagnostic> {
        self.get(field).map_err(|error| self.error(error.message()))
    }
}

pub(crate) fn is_or_derives(record: Record, class: &str) -> bool {
    record.name() == class || record.is_a(class)
}

/// `name` inside a C++ namespace, which may be empty.
pub(crate) fn qualified(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.to_owned() } else { format!("{namespace}::{name}") }
}

/// `record`, then what its `field` refers to, and so on. A cycle ends the chain.
pub(crate) fn chain<'r>(record: Record<'r>, field: &str) -> impl Iterator<Item = Record<'r>> {
    let def_count = record.records().def_count();
    std::iter::successors(Some(record), move |record| record.def(field)).take(def_count)
}

/// Defines a public view of one record, with `new` and `record`.
macro_rules! record_view {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<'r>($crate::records::Record<'r>);

        impl<'r> $name<'r> {
            pub(crate) fn new(record: $crate::records::Record<'r>) -> Self {
                $name(record)
            }

            /// The def, for its place and for fields that have no method here.
            pub fn record(self) -> $crate::records::Record<'r> {
                self.0
            }
        }
    };
}

pub(crate) use record_view;
