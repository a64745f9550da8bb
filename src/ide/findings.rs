//! What `tdr check` would say.

use std::path::Path;

use super::analysis::Analysis;
use crate::diagnostic::{Diagnostic, Severity, cap_errors};
use crate::ods::Checker;

pub(crate) fn findings(analysis: &Analysis, checker: &Checker) -> Vec<Diagnostic> {
    if !analysis.stopped_early() {
        return checker.run(analysis.records());
    }
    // The ODS checks would miss what was never evaluated.
    let of_load = analysis.records().diagnostics().iter().cloned();
    let mut found = Vec::from_iter(of_load.filter_map(|it| checker.apply(it)));
    cap_errors(&mut found);
    found
}

/// An error at each `include` of `file` that leads to errors. These silence the uses of what
/// failed, so the file would otherwise look sound.
pub(crate) fn include_notices(
    analysis: &Analysis,
    file: &Path,
    found: &[Diagnostic],
) -> Vec<Diagnostic> {
    let mut notices = Vec::<Diagnostic>::new();
    for error in found.iter().filter(|it| it.severity() == Severity::Error) {
        if let Some(include) = error.includes().find(|at| analysis.is_in(at, file))
            && let Some(place) = error.location()
            && notices.iter().all(|notice| notice.location() != Some(include))
        {
            let notice = Diagnostic::error(format!("in an included file: {}", error.message()));
            notices.push(notice.at(include.clone()).with_step("the error is here", place.clone()));
        }
    }
    notices
}
