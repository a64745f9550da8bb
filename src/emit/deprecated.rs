//! `on-deprecated`: what a run does about uses of defs that are marked `Deprecated`.

use rustc_hash::FxHashSet;

use crate::ods::lint::deprecated;
use crate::{Diagnostic, Error, Records, Severity};

pub(super) const ACTIONS: &[&str] = &["none", "warn", "error"];

/// Gives the warnings. A use in a file that several inputs include counts once.
pub(super) fn check(inputs: &[&Records], action: &str) -> Result<Vec<Diagnostic>, Error> {
    let mut seen = FxHashSet::default();
    let all = inputs.iter().flat_map(|records| deprecated::uses(records));
    let uses = all.filter(|found| seen.insert(found.identity()));
    match action {
        "none" => Ok(Vec::new()),
        "error" => {
            let errors = Vec::from_iter(uses.map(|found| found.with_severity(Severity::Error)));
            if errors.is_empty() { Ok(errors) } else { Err(Error::new(errors)) }
        }
        _ => Ok(uses.collect()),
    }
}
