//! Making the `.td` files that MLIR's build would make.

use std::path::Path;

use crate::cli::output;
use crate::cli::output::target::Target;
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::Job;
use crate::loader::Loader;
use crate::ods::Features;
use crate::source::{CLAUSE_FILES, ClauseFile};

/// Adds what a checkout of LLVM lacks. The other files are of use without these, so a failure
/// gives a warning.
pub(super) fn complete(checkout: &Path) -> Vec<Diagnostic> {
    let failures = CLAUSE_FILES.iter().filter_map(|file| {
        let error = make(checkout, file).err()?;
        let reason = error.diagnostics().first().map(Diagnostic::to_string);
        Some(Diagnostic::warning(format!("cannot make `{}`", file.name)).with_hints(reason))
    });
    failures.collect()
}

fn make(checkout: &Path, file: &ClauseFile) -> Result<(), Error> {
    let (source, mlir) = (checkout.join(file.source), checkout.join("mlir/include"));
    let path = mlir.join(file.name);
    let has_dialect = path.parent().is_some_and(Path::is_dir);
    if !has_dialect || !source.is_file() || path.symlink_metadata().is_ok() {
        return Ok(());
    }
    let loader = Loader::new().include_dir(checkout.join("llvm/include")).include_dir(&mlir);
    let mut job = Job::new("directive-decl").option("directives-dialect", file.dialect);
    // LLVM's own files do not tell MLIR's release.
    if let Ok(base) = loader.load(mlir.join("mlir/IR/OpBase.td")) {
        job = job.option("ods-version", Features::of(&base, None).release());
    }
    let made = job.run(&loader, [source])?;
    Ok(output::write_file(&path, &Target::of(&path), made.bytes())?)
}
