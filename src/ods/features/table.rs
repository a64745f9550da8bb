//! How a table of facts is written and decided.

use super::marker::Marker;
use crate::records::Records;

/// What the facts of an input are decided from.
pub(super) struct Evidence<'r> {
    /// `None` if the user has named a release, which then decides every fact.
    pub records: Option<&'r Records>,
    pub release: u32,
}

impl Evidence<'_> {
    /// The marker decides where the files show it, and otherwise the release.
    pub fn holds(&self, since: u32, marker: Option<Marker>) -> bool {
        let shown = marker.zip(self.records).and_then(|(marker, records)| marker.shows(records));
        shown.unwrap_or(self.release >= since)
    }
}

/// Declares a struct of facts. A row has a name, the first release for which it is true, and the
/// [`Marker`] that came with it, if there is one. Every fact stays true in later releases.
macro_rules! facts {
    ($(#[$about:meta])* $table:ident {
        $($(#[$doc:meta])* $fact:ident: $since:literal $(, $marker:expr)?;)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $table {
            $($(#[$doc])* pub $fact: bool,)*
        }

        impl $table {
            pub(super) fn of(evidence: &super::table::Evidence) -> Self {
                $table { $($fact: evidence.holds($since, None$(.or(Some($marker)))?),)* }
            }
        }
    };
}

pub(super) use facts;
