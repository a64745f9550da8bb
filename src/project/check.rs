//! Checking a whole project. A fault that several roots share is reported once.

use std::cell::LazyCell;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evaluate::Evaluated;
use super::exclusion::unmatched_exclusions;
use super::{Project, llvm};
use crate::diagnostic::{Cause, Diagnostic, Namespace};
use crate::ods::{Checker, UNUSED_FILE};
use crate::records::Records;
use crate::source::Location;
use crate::syntax::{Single, global_names};
use crate::threads::lock;

impl Project {
    /// What `tdr check` reports for the folder: what cannot be read, the faults of its builds'
    /// files, then those of each root, with at most 100 errors a root. One that several roots
    /// share comes once. Lints in LLVM's files and in excluded ones are left out.
    pub fn check(&self, checker: &Checker) -> Vec<Diagnostic> {
        self.check_keeping(checker, |_| ()).0
    }

    /// [`Project::check`], and what `keep` makes of each root's records, be they whole or not.
    pub(crate) fn check_keeping<T: Send>(
        &self,
        checker: &Checker,
        keep: impl Fn(Records) -> T + Sync,
    ) -> (Vec<Diagnostic>, Vec<T>) {
        let mut found = unmatched_exclusions(&self.loader, &[&self.folder], &self.excluded);
        let (mut said, mut missing) = (FxHashSet::default(), FxHashSet::default());
        let of_folder = self.listing().unread.iter().chain(self.faults());
        found.extend(of_folder.filter(|it| said.insert(it.identity())).cloned());
        let loader = self.loader.clone().recovering();
        let findings = |loaded| {
            let mut findings = checker.findings_of(&loader, &loaded);
            findings.retain(|it| !llvm::is_advice_for_others(it, |at| self.is_foreign(at)));
            (findings, loaded.ok().map(&keep))
        };
        let evaluated = match self.evaluate_readable(&loader, findings) {
            Ok(evaluated) => evaluated,
            Err(error) => return ([found, vec![error]].concat(), Vec::new()),
        };
        let definers = LazyCell::new(|| self.definers());
        let mut kept = Vec::new();
        for Evaluated { digest: (mut findings, records), stray, is_turned_off, root } in evaluated {
            kept.extend(records);
            let defined_elsewhere = |error: &Diagnostic| {
                let Some(Cause::Undefined(namespace, name)) = error.cause() else { return None };
                let files = definers.get(&(*namespace, name.clone()))?;
                let definer = files.iter().find(|&&file| file != root.path())?;
                Some(unused_file(error, name, definer, is_turned_off))
            };
            if let Some(warning) = stray.iter().flatten().find_map(defined_elsewhere) {
                let bytes = loader.read_bytes(root.path()).unwrap_or_default();
                findings = Single::parse(root.path(), bytes).errors().to_vec();
                findings.extend(checker.apply(warning));
            }
            findings.retain(|finding| match finding.missing_include() {
                Some(name) => missing.insert(lock(&self.graph).missing_part(name).to_owned()),
                None => said.insert(finding.identity()),
            });
            loader.cap_errors(&mut findings);
            found.extend(findings);
        }
        (found, kept)
    }

    /// What is wrong with the manifests and compile commands.
    pub(crate) fn faults(&self) -> &[Diagnostic] {
        &self.listing().faults
    }

    fn is_foreign(&self, place: &Location) -> bool {
        let (listing, real) = (self.listing(), place.real_path());
        !listing.files.contains_key(&real)
            && (listing.is_aside(&real) || llvm::is_borrowed(&self.loader, place))
    }

    fn definers(&self) -> FxHashMap<(Namespace, String), Vec<&Path>> {
        let mut definers = FxHashMap::<_, Vec<_>>::default();
        for file in self.files() {
            for (namespace, name) in global_names(&self.loader.read_text(file).unwrap_or_default())
            {
                definers.entry((namespace, name.to_owned())).or_default().push(file);
            }
        }
        definers
    }
}

fn unused_file(error: &Diagnostic, name: &str, definer: &Path, is_turned_off: bool) -> Diagnostic {
    let (reason, advice) = match is_turned_off {
        true => ("a directive turns off every include of it", "define the macro that turns it on"),
        false => ("no root includes it", "include it from a root, or give it its own includes"),
    };
    let warning = Diagnostic::warning(format!("this fragment is not checked, as {reason}"))
        .with_hint(format!("it needs `{name}`, which `{}` defines", definer.display()))
        .with_hint(advice)
        .with_lint(UNUSED_FILE);
    error.location().into_iter().fold(warning, |warning, place| warning.at(place.clone()))
}
