//! The cap on the errors that one run reports.

use super::Diagnostic;

pub(crate) const MOST_ERRORS: usize = 100;

/// The error that ends a capped list.
pub(crate) fn cap_notice() -> Diagnostic {
    Diagnostic::error(format!("stopping after {MOST_ERRORS} errors"))
}

/// Drops what follows the last error that is allowed, and says so. The list may have been put
/// together from capped ones.
pub(crate) fn cap_errors(diagnostics: &mut Vec<Diagnostic>) {
    let notice = cap_notice();
    let was_capped = diagnostics.contains(&notice);
    diagnostics.retain(|diagnostic| *diagnostic != notice);
    let last = (0..diagnostics.len()).filter(|&at| diagnostics[at].is_error()).nth(MOST_ERRORS - 1);
    if let Some(last) = last {
        diagnostics.truncate(last + 1);
    }
    diagnostics.extend((was_capped || last.is_some()).then_some(notice));
}
