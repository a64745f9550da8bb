//! Telling LLVM's own files from a project's, by files that only LLVM has.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::loader::Loader;
use crate::ods::{Level, Lint};
use crate::source::{Location, is_built, is_named};
use crate::threads::lock;

/// The folders that includes start with, and files that mark each. A project may well keep its
/// own dialects in a folder `mlir`, but not these.
const MARKS: [(&str, &str); 3] = [
    ("mlir", "IR/OpBase.td"),
    ("llvm", "IR/Intrinsics.td"),
    ("llvm", "TableGen/SearchableTable.td"),
];
/// LLVM's projects with `.td` files. They stand side by side, as sources and as headers.
const PROJECTS: [&str; 10] = [
    "bolt",
    "clang",
    "clang-tools-extra",
    "flang",
    "libc",
    "lld",
    "lldb",
    "llvm",
    "mlir",
    "offload",
];
/// Of a build of LLVM or an installed one.
const PACKAGE_FILES: [&str; 2] =
    ["lib/cmake/llvm/LLVMConfig.cmake", "lib/cmake/mlir/MLIRConfig.cmake"];
/// Where a build puts the `.td` files that it makes.
const MADE_FILES: &str = "tools/mlir/include";

fn has(loader: &Loader, folder: &Path, name: &str) -> bool {
    let path = folder.join(name);
    path.parent().is_some_and(|parent| loader.entries(parent).contains(&path))
}

fn has_entry(entries: &[PathBuf], name: &str) -> bool {
    entries.iter().any(|entry| is_named(entry, name))
}

/// Whether this is the `mlir` or `llvm` in an include folder.
fn is_headers(loader: &Loader, folder: &Path) -> bool {
    MARKS.iter().any(|(name, mark)| folder.ends_with(name) && has(loader, folder, mark))
}

/// Whether this is an include folder with MLIR's files.
pub(crate) fn holds_mlir(loader: &Loader, folder: &Path) -> bool {
    is_headers(loader, &folder.join("mlir"))
}

/// A loader that reads MLIR's files only from these include folders, and LLVM's too if they have
/// them. What else another installation holds stays in sight.
pub(crate) fn without_other_llvm(loader: &Loader, folders: &[PathBuf]) -> Loader {
    let trees = folders.iter().flat_map(|folder| ["mlir", "llvm"].map(|name| folder.join(name)));
    let trees = Vec::from_iter(trees.filter(|tree| loader.is_folder(tree)));
    let (seeing, known) = (loader.clone(), Mutex::new(FxHashMap::default()));
    let is_other = move |folder: &Path| {
        let mut namesakes =
            trees.iter().filter(|tree| tree.file_name() == folder.file_name()).peekable();
        namesakes.peek().is_some()
            && namesakes.all(|tree| seeing.real_path(tree) != seeing.real_path(folder))
            && is_headers(&seeing, folder)
    };
    loader.clone().hiding(move |path| {
        let mut folders = path.ancestors().filter(|folder| has_marked_name(folder));
        folders.any(|it| *lock(&known).entry(it.to_owned()).or_insert_with(|| is_other(it)))
    })
}

/// Whether this is the `mlir` or `llvm` of a checkout, or a copy of one under another name.
fn is_sources(loader: &Loader, folder: &Path) -> bool {
    ["mlir", "llvm"].iter().any(|name| {
        is_headers(loader, &folder.join("include").join(name))
            && (folder.ends_with(name) || has(loader, folder, "lib/TableGen"))
    })
}

/// Those of `mlir` and `llvm` among the entries that are LLVM's.
fn marked<'e>(loader: &Loader, entries: &'e [PathBuf]) -> impl Iterator<Item = &'e PathBuf> {
    let named = entries.iter().filter(|entry| has_marked_name(entry));
    named.filter(|entry| is_headers(loader, entry) || is_sources(loader, entry))
}

/// The include folders of a folder that is all LLVM's: a checkout, a build or an installation.
/// `real` is its real path, which has a name even where `folder` is `.`.
pub(super) fn include_dirs(
    loader: &Loader,
    folder: &Path,
    real: &Path,
    entries: &[PathBuf],
) -> Option<Vec<PathBuf>> {
    let parts = Vec::from_iter(marked(loader, entries).filter(|it| is_sources(loader, it)));
    let name = real.file_name().and_then(OsStr::to_str).unwrap_or_default();
    if parts.len() > usize::from(!name.starts_with("llvm")) {
        let projects = entries.iter().filter(|entry| is_project(entry));
        return Some(projects.map(|project| project.join("include")).collect());
    }
    let is_whole = has_entry(entries, "include") && is_sources(loader, real)
        || has_entry(entries, "lib") && PACKAGE_FILES.iter().any(|it| has(loader, folder, it))
        || has_entry(entries, "CMakeCache.txt") && has(loader, &folder.join(MADE_FILES), "mlir");
    is_whole.then(|| vec![folder.join("include"), folder.join(MADE_FILES)])
}

/// The entries that are LLVM's in a folder that may hold other things too, each with its include
/// folder.
pub(super) fn parts_among(loader: &Loader, entries: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let mut parts = Vec::from_iter(marked(loader, entries));
    let headers = parts.first().filter(|it| is_headers(loader, it)).and_then(|it| it.parent());
    // The other projects need `llvm`. Without it, a folder of such a name is the user's.
    if parts.iter().any(|part| part.ends_with("llvm")) {
        parts.extend(entries.iter().filter(|it| is_project(it) && !has_marked_name(it)));
    }
    let includes = |part: &Path| headers.map_or_else(|| part.join("include"), Path::to_owned);
    parts.into_iter().map(|part| (part.clone(), includes(part))).collect()
}

fn has_marked_name(folder: &Path) -> bool {
    MARKS.iter().any(|(name, _)| is_named(folder, name))
}

fn is_project(folder: &Path) -> bool {
    PROJECTS.iter().any(|name| folder.ends_with(name))
}

/// Whether a place is in a file of LLVM's that an input from elsewhere includes.
pub(crate) fn is_borrowed(loader: &Loader, place: &Location) -> bool {
    let Some(include) = place.included_at() else { return false };
    let input = std::iter::successors(Some(include), |at| at.included_at()).last();
    let holds_input = |folder: &Path| {
        input.is_some_and(|input| input.real_path().starts_with(loader.real_path(folder)))
    };
    match place.path().ancestors().find(|folder| is_headers(loader, folder)) {
        Some(headers) => !holds_input(headers),
        None => is_built(include.text().trim_matches('"')),
    }
}

/// Whether this is a lint that leaves the generated code working, and all its places are foreign.
pub(super) fn is_advice_for_others(
    finding: &Diagnostic,
    is_foreign: impl Fn(&Location) -> bool,
) -> bool {
    let is_advice =
        |name| Lint::all().any(|it| it.name() == name && it.default_level() < Level::Deny);
    finding.lint().is_some_and(is_advice)
        && finding.location().is_some_and(&is_foreign)
        && finding.trace().all(|(_, place)| is_foreign(place))
}

/// Whether this is a lint in MLIR's or LLVM's included files, which their user cannot mend.
pub(crate) fn is_lint_of_llvm(loader: &Loader, finding: &Diagnostic) -> bool {
    is_advice_for_others(finding, |place| is_borrowed(loader, place))
}
