//! `--on-deprecated`: what a run does about uses of defs that are marked `Deprecated`.

use rustc_hash::FxHashSet;

use crate::ods::lint::deprecated;
use crate::{Diagnostic, Error, Records, Severity};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum OnDeprecated {
    None,
    #[default]
    Warn,
    Error,
}

impl OnDeprecated {
    /// Gives the warnings. A use in a file that several inputs include counts once.
    pub fn check(self, inputs: &[&Records]) -> Result<Vec<Diagnostic>, Error> {
        let mut seen = FxHashSet::default();
        let all = inputs.iter().flat_map(|records| deprecated::uses(records));
        let uses = all.filter(|found| seen.insert(super::check::identity(found)));
        match self {
            OnDeprecated::None => Ok(Vec::new()),
            OnDeprecated::Warn => Ok(uses.collect()),
            OnDeprecated::Error => {
                let errors = Vec::from_iter(uses.map(|found| found.with_severity(Severity::Error)));
                if errors.is_empty() { Ok(errors) } else { Err(Error::new(errors)) }
            }
        }
    }
}
