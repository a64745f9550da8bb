//! What `tdr check` reports. `validity` has the errors, which the generators refuse too, and `lint`
//! has the lints. [`Checker`] runs both, at the levels that the user has chosen.

pub(super) mod lint;
pub(crate) mod validity;

use super::features::{self, retired};
use super::{Level, Lint};
use crate::diagnostic::{Diagnostic, Severity, cap_errors, did_you_mean};
use crate::ods::model::EarlierArguments;
use crate::records::Records;

/// Finds in records all that `tdr check` reports.
///
/// ```
/// use tdr::ods::{Checker, Level};
///
/// let records = tdr::Loader::new().source("menu.td", "class Dish<int price>;").load("menu.td")?;
/// let found = Checker::new().level("unused-template-argument", Level::Deny)?.run(&records);
/// assert_eq!(found[0].severity(), tdr::Severity::Error);
/// # Ok::<(), tdr::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Checker {
    levels: Vec<(&'static str, Level)>,
    version: Option<u32>,
    earlier: EarlierArguments,
}

impl Checker {
    /// Stands for every lint that is not named itself. Denying all turns no advice on, and
    /// warning of all softens no error.
    pub const ALL: &'static str = "all";

    /// Has each lint at its default level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the level of a [`Lint`], or of [`Checker::ALL`]. Of several, the strictest holds.
    ///
    /// The error is for an unknown name, and suggests the nearest.
    pub fn level(mut self, lint: &str, level: Level) -> Result<Self, Diagnostic> {
        let names = || Lint::all().map(Lint::name).chain([Self::ALL]);
        let name = names().find(|&name| name == lint).ok_or_else(|| {
            let error = Diagnostic::error(format!("there is no lint `{lint}`"));
            error.with_hints(did_you_mean(lint, names()))
        })?;
        self.levels.push((name, level));
        Ok(self)
    }

    /// Applies the rules of this MLIR release, 14 to 24, if one is given, rather than those of
    /// the one that the files suggest.
    pub fn version(self, version: Option<u32>) -> Result<Self, Diagnostic> {
        features::require_known(version).map(|()| Checker { version, ..self })
    }

    /// Lets the fix for a pattern know which arguments of an op are new.
    #[cfg(feature = "generate")]
    pub(crate) fn coming_from(self, earlier: EarlierArguments) -> Self {
        Checker { earlier, ..self }
    }

    /// The diagnostics of the load, then every ODS error and finding, sorted by place.
    /// There are at most 100 errors, and a last one that says so.
    ///
    /// It reads no file, so it reports `missing-dialect-parser` even where a C++ header has the
    /// dialect's class. `run_on_paths` looks there, as `tdr check` does.
    pub fn run(&self, records: &Records) -> Vec<Diagnostic> {
        let mut found = Vec::from_iter(self.findings(records));
        cap_errors(&mut found);
        found
    }

    /// Like [`Checker::run`], for a caller that leaves some out before it caps them.
    pub(crate) fn findings(&self, records: &Records) -> impl Iterator<Item = Diagnostic> {
        let is_on = |lint: &str| self.level_of(lint) != Level::Allow;
        let of_ods = validity::check(records, self.version, &self.earlier, is_on);
        let of_load =
            records.diagnostics().iter().map(|it| retired::explain(it.clone(), Some(records)));
        of_load.chain(of_ods).filter_map(|it| self.apply(it))
    }

    /// [`Self::findings`] for a load that may have failed, less what the C++ beside its files refutes.
    pub(crate) fn findings_of(
        &self,
        loader: &crate::loader::Loader,
        loaded: &Result<Records, crate::diagnostic::Error>,
    ) -> Vec<Diagnostic> {
        match loaded {
            Ok(records) => {
                self.findings(records).filter(|it| !Self::is_refuted(it, loader)).collect()
            }
            Err(error) => {
                let explained =
                    error.diagnostics().iter().map(|it| retired::explain(it.clone(), None));
                explained.filter_map(|it| self.apply(it)).collect()
            }
        }
    }

    /// The diagnostic with the severity chosen for its lint, unless that lint is allowed.
    /// This is for those of a load that failed.
    pub fn apply(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        match diagnostic.lint().map(|name| self.level_of(name)) {
            None => Some(diagnostic),
            Some(Level::Allow) => None,
            Some(Level::Warn) => Some(diagnostic.with_severity(Severity::Warning)),
            Some(Level::Deny) => Some(diagnostic.with_severity(Severity::Error)),
        }
    }

    fn level_of(&self, name: &str) -> Level {
        let chosen = |name| self.levels.iter().filter(|it| it.0 == name).map(|it| it.1).max();
        let lint = Lint::all().find(|lint| lint.name() == name);
        let default = lint.map_or(Level::Warn, Lint::default_level);
        let wants_advice = self.levels.contains(&(Self::ALL, Level::Warn));
        let named = chosen(name).or_else(|| chosen(lint?.whole()?));
        named.unwrap_or(match (chosen(Self::ALL), default) {
            (Some(Level::Deny), Level::Allow) if !wants_advice => default,
            (Some(Level::Warn), Level::Deny) | (None, _) => default,
            (Some(level), _) => level,
        })
    }
}
