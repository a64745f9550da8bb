//! Looks for a dialect's hand-written C++ class, which may have the method that a lint misses.

use crate::diagnostic::{Cause, Diagnostic};
use crate::loader::Loader;
use crate::ods::Checker;

impl Checker {
    /// Whether a header beside the finding's file declares the method that it misses.
    pub(crate) fn is_refuted(finding: &Diagnostic, loader: &Loader) -> bool {
        let Some(Cause::NoMethod { dialect, method }) = finding.cause() else { return false };
        let Some(folder) = finding.location().and_then(|at| at.path().parent()) else {
            return false;
        };
        let mut headers = loader.entries(folder).into_iter().filter(|entry| {
            entry
                .extension()
                .is_some_and(|it| ["h", "hh", "hpp", "hxx"].iter().any(|one| it == *one))
        });
        headers
            .any(|header| declares(&loader.read_text(&header).unwrap_or_default(), dialect, method))
    }
}

/// The class may have any name, but its `getDialectNamespace` gives the dialect's.
fn declares(header: &str, dialect: &str, method: &str) -> bool {
    let quoted = format!("\"{dialect}\"");
    let mut classes = header.split("\n};").filter(|class| class.contains(method));
    classes.any(|class| {
        let mut rests = class.split("getDialectNamespace").skip(1);
        rests.any(|rest| rest.split(';').next().is_some_and(|body| body.contains(&quoted)))
    })
}
