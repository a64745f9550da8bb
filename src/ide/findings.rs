//! The diagnostics of an analysis. They are those that `tdr check` reports.

use std::path::Path;

use super::analysis::Analysis;
use crate::diagnostic::{Diagnostic, Severity, cap_errors};
use crate::loader::Loader;
use crate::ods::Checker;
use crate::project::is_lint_of_llvm;

pub(crate) fn findings(analysis: &Analysis, checker: &Checker) -> Vec<Diagnostic> {
    let (records, disk) = (analysis.records(), Loader::new());
    let mut found: Vec<_> = match analysis.stopped_early {
        // The ODS checks would miss what was never evaluated.
        true => records.diagnostics().iter().filter_map(|it| checker.apply(it.clone())).collect(),
        false => checker.findings(records).filter(|it| !Checker::is_refuted(it, &disk)).collect(),
    };
    found.retain(|it| !is_lint_of_llvm(&disk, it));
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
