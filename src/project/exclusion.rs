//! Errors for excluded paths that do not exist. A typo there would silently exclude nothing.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, nearest};
use crate::loader::Loader;

/// An error for each of `excluded` that none of the folders among `paths` has.
pub(super) fn unmatched_exclusions(
    loader: &Loader,
    paths: &[impl AsRef<Path>],
    excluded: &[PathBuf],
) -> Vec<Diagnostic> {
    if excluded.is_empty() {
        return Vec::new();
    }
    let folders = Vec::from_iter(paths.iter().map(AsRef::as_ref).filter(|it| loader.is_folder(it)));
    let is_unmatched = |path: &&PathBuf| !folders.iter().any(|it| loader.exists(&it.join(path)));
    let error = |path: &PathBuf| {
        let error = Diagnostic::error(format!("the excluded `{}` names nothing", path.display()));
        error.with_hint(hint(loader, &folders, path))
    };
    excluded.iter().filter(is_unmatched).map(error).collect()
}

fn hint(loader: &Loader, folders: &[&Path], excluded: &Path) -> String {
    let from_folder = |folder: &&Path| {
        let inner =
            loader.real_path(excluded).strip_prefix(loader.real_path(folder)).ok()?.to_owned();
        (inner != Path::new("") && loader.exists(&folder.join(&inner))).then_some(inner)
    };
    let similar = |folder: &&Path| {
        let entries = loader.entries(&folder.join(excluded.parent()?));
        let names = entries.iter().filter_map(|entry| entry.file_name()?.to_str());
        Some(excluded.with_file_name(nearest(excluded.file_name()?.to_str()?, names, 1).pop()?))
    };
    if folders.is_empty() {
        "only the files of a folder can be excluded, and no folder is named".to_owned()
    } else if excluded.to_string_lossy().contains(['*', '?']) {
        "it is a path, not a pattern".to_owned()
    } else if let Some(inner) = folders.iter().find_map(from_folder) {
        format!("it is relative to the folder, so write `{}`", inner.display())
    } else if let Some(path) = folders.iter().find_map(similar) {
        format!("did you mean `{}`?", path.display())
    } else {
        "it is relative to the folder, not to the working directory".to_owned()
    }
}
