//! One version of MLIR's `.td` files, and a loader that sees no other.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::loader::Loader;
use crate::project::{holds_mlir, without_other_llvm};
use crate::source::Fetched;

/// Where an include folder, an installation, a checkout and its `mlir` have the folder `mlir`.
const PLACES: [&str; 3] = ["", "include", "mlir/include"];
/// What a checkout has beside `mlir/include`: LLVM's own files, and those that a build makes.
const BESIDE: [&str; 2] = ["llvm/include", "build/tools/mlir/include"];

/// The old or the new side of an [`Upgrade`](super::Upgrade).
#[derive(Clone, Debug)]
pub struct Mlir {
    name: String,
    /// The first holds the folder `mlir`.
    folders: Vec<PathBuf>,
}

impl Mlir {
    /// Takes an include folder, an installation or a checkout of llvm-project, or else the release,
    /// branch or commit that `tdr fetch` was given.
    pub fn find(loader: &Loader, name: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let path = name.as_ref();
        let name = path.display().to_string();
        let fetched = || folders_in(loader, &Fetched::find(&name)?);
        match folders_in(loader, path).or_else(fetched) {
            Some(folders) => Ok(Mlir { name, folders }),
            None if loader.is_folder(path) && name.parse::<u32>().is_err() => {
                let error = Diagnostic::error(format!("`{name}` has no `mlir/IR/OpBase.td`"));
                Err(error.with_hint(
                    "name an include folder, an installed MLIR or a checkout of llvm-project",
                ))
            }
            None if path.is_absolute() || name.starts_with('.') || name.is_empty() => {
                Err(Diagnostic::error(format!("there is no folder `{name}`")))
            }
            None => {
                let message = format!("`{name}` is neither a folder of MLIR nor a fetched release");
                Err(Diagnostic::error(message).with_hint(format!("get it with `tdr fetch {name}`")))
            }
        }
    }

    /// As it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The include folder that holds `mlir`.
    pub(super) fn include_dir(&self) -> &Path {
        &self.folders[0]
    }

    /// Makes `loader` find this MLIR, whichever other its folders or a project's build supply.
    pub(super) fn pin(&self, loader: &Loader) -> Loader {
        let loader = without_other_llvm(loader, &self.folders);
        self.folders.iter().fold(loader, Loader::include_dir)
    }
}

fn folders_in(loader: &Loader, given: &Path) -> Option<Vec<PathBuf>> {
    let real = loader.real_path(given);
    let inside = PLACES.iter().map(|place| given.join(place));
    // The folder `mlir` of an include folder is an easy slip.
    let above = real.parent().filter(|_| real.ends_with("mlir")).map(Path::to_owned);
    let found = inside.chain(above).find(|folder| holds_mlir(loader, folder))?;
    let real = loader.real_path(&found);
    let checkout = real.ancestors().nth(2).filter(|_| real.ends_with("mlir/include"));
    let beside = checkout.into_iter().flat_map(|top| BESIDE.map(|folder| top.join(folder)));
    Some([found].into_iter().chain(beside.filter(|it| loader.is_folder(it))).collect())
}
