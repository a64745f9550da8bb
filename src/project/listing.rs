//! A folder's files, and what its builds say of them.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::config::{Config, Search};
use super::root::Root;
use super::walk::Walk;
use super::{compile_commands, manifest};
use crate::{Diagnostic, Loader};

#[derive(Default)]
pub(super) struct Listing {
    /// By their real paths.
    pub files: IndexMap<PathBuf, PathBuf>,
    /// The inputs of all builds by their real paths, also those outside the folder.
    pub built: IndexMap<(PathBuf, Search), PathBuf>,
    /// The real folder of each manifest, and what holds for all files under it.
    shared: Vec<(PathBuf, Search)>,
    pub faults: Vec<Diagnostic>,
}

impl Listing {
    pub fn new(loader: &Loader, walk: Walk, more_configs: &[PathBuf]) -> Self {
        let by_real_path = |path: PathBuf| (loader.real_path(&path), path);
        let files = walk.sources.into_iter().map(by_real_path).collect();
        let mut listing = Listing { files, ..Listing::default() };
        let configs = more_configs.iter().cloned().chain(walk.configs).map(by_real_path);
        for path in IndexMap::<_, _>::from_iter(configs).values() {
            if let Err(fault) = listing.read_build(loader, path) {
                listing.faults.push(fault);
            }
        }
        listing
    }

    fn read_build(&mut self, loader: &Loader, path: &Path) -> Result<(), Diagnostic> {
        let config = Config::read(loader, path)?;
        let read =
            if path.ends_with(manifest::NAME) { manifest::read } else { compile_commands::read };
        let build = read(&config)?;
        self.faults.extend(build.faults);
        self.shared.extend(build.shared.map(|search| (loader.real_path(config.folder()), search)));
        let inputs = build.inputs.into_iter();
        self.built
            .extend(inputs.map(|(input, search)| ((loader.real_path(&input), search), input)));
        Ok(())
    }

    /// A file that no build names, as a root.
    pub fn unbuilt(&self, path: &Path, real: &Path) -> Root {
        let around = self.shared.iter().filter(|(folder, _)| real.starts_with(folder));
        let nearest = around.max_by_key(|(folder, _)| folder.components().count());
        Root::new(path.to_owned(), nearest.map(|it| it.1.clone()).unwrap_or_default(), false)
    }

    /// The folders that may hold an include which the search does not find, the likeliest first:
    /// those of the nearest input of a build, of files with that name, and any `include` above.
    pub fn guesses(&self, name: &Path, includer: &Path, real: &Path) -> Vec<PathBuf> {
        let built = self.built.keys().min_by_key(|(input, _)| distance(real, input));
        let mut namesakes = Vec::from_iter(self.files.values().filter(|it| it.ends_with(name)));
        namesakes.sort_by_key(|file| distance(includer, file));
        let holders = namesakes.iter().filter_map(|it| it.ancestors().nth(name.iter().count()));
        let above = crate::source::parent_folders(includer).into_iter();
        (built.into_iter().flat_map(|(_, search)| search.include_dirs.clone()))
            .chain(holders.map(Path::to_owned))
            .chain(above.map(|folder| folder.join("include")))
            .collect()
    }
}

/// The steps up and then down that lead from one path to the other.
pub(super) fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let common = from.iter().zip(to).take_while(|(one, other)| one == other).count();
    (from.iter().count() - common, to.iter().count() - common)
}
