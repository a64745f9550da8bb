//! A folder's files, with the include folders and macros that its builds give them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::config::{Config, Search};
use super::nearest::{Namesakes, Nearest};
use super::root::Root;
use super::walk::{Above, Walk, Walker};
use super::{compile_commands, manifest};
use crate::diagnostic::Diagnostic;
use crate::loader::Loader;

#[derive(Default)]
pub(super) struct Listing {
    /// By their real paths.
    pub files: IndexMap<PathBuf, PathBuf>,
    /// The inputs of all builds by their real paths, also those outside the folder.
    pub built: IndexMap<(PathBuf, Search), PathBuf>,
    /// By the real folder of each manifest, what holds for all files under it.
    shared: FxHashMap<PathBuf, Search>,
    /// What is wrong with the builds' files.
    pub faults: Vec<Diagnostic>,
    /// The errors for entries that could not be read, or made no sense as a build's file.
    pub unread: Vec<Diagnostic>,
    /// The real paths of what is excluded or LLVM's.
    real_aside: FxHashSet<PathBuf>,
    aside: Vec<PathBuf>,
    /// The include folders of the parts of LLVM, by the folder that holds them.
    llvm: IndexMap<PathBuf, Vec<PathBuf>>,
    nearest_llvm: Nearest,
    // Many projects need no guess, and to walk all of LLVM takes long.
    nearest_built: OnceLock<Nearest>,
    namesakes: OnceLock<Namesakes>,
    namesakes_aside: OnceLock<Namesakes>,
}

impl Listing {
    pub fn new(loader: &Loader, walk: Walk, more_configs: &[PathBuf]) -> Self {
        let by_real_path = |path: PathBuf| (loader.real_path(&path), path);
        let mut listing = Listing {
            files: walk.sources.into_iter().map(|(path, real)| (real, path)).collect(),
            unread: walk.unread,
            real_aside: walk.aside.iter().map(|path| loader.real_path(path)).collect(),
            aside: walk.aside,
            ..Listing::default()
        };
        for (holder, includes) in walk.llvm {
            listing.llvm.entry(holder).or_default().extend(includes);
        }
        listing.nearest_llvm = Nearest::new(listing.llvm.keys().map(PathBuf::as_path));
        let configs = more_configs.iter().cloned().chain(walk.configs).map(by_real_path);
        for (real, path) in IndexMap::<_, _>::from_iter(configs) {
            if !listing.real_aside.contains(&real)
                && let Err(fault) = listing.read_build(loader, &path)
            {
                listing.unread.extend(fault.is_error().then(|| fault.clone()));
                listing.faults.push(fault);
            }
        }
        listing
    }

    fn read_build(&mut self, loader: &Loader, path: &Path) -> Result<(), Diagnostic> {
        let config = Config::read_found(loader, path)?;
        let build = match path.ends_with(manifest::NAME) {
            true => manifest::read(loader, &config)?,
            false => compile_commands::read(&config)?,
        };
        self.faults.extend(build.faults);
        self.shared.extend(build.shared.map(|search| (loader.real_path(config.folder()), search)));
        let inputs = build.inputs.into_iter();
        self.built
            .extend(inputs.map(|(input, search)| ((loader.real_path(&input), search), input)));
        Ok(())
    }

    pub fn is_aside(&self, real: &Path) -> bool {
        real.ancestors().any(|path| self.real_aside.contains(path))
    }

    /// A file that no build names, as a root.
    pub fn unbuilt(&self, path: &Path, real: &Path) -> Root {
        let nearest = real.ancestors().find_map(|folder| self.shared.get(folder));
        Root::new(path.to_owned(), nearest.cloned().unwrap_or_default(), false)
    }

    /// The folders that may hold an include which the search does not find, the likeliest first:
    /// those of the nearest input of a build, of files with that name, any `include` above, those
    /// of a nested LLVM, and those of files with that name that were left out.
    pub fn guesses<'a>(
        &'a self,
        loader: &'a Loader,
        name: &'a Path,
        includer: &'a Path,
        real: &Path,
    ) -> impl Iterator<Item = PathBuf> + use<'a> {
        let inputs = || Nearest::new(self.built.keys().map(|(input, _)| input.as_path()));
        let built = self.nearest_built.get_or_init(inputs).to(real).next();
        let built = built.and_then(|position| self.built.get_index(position));
        let namesakes = self.namesakes.get_or_init(|| Namesakes::new(self.files.values()));
        let above = crate::source::parent_folders(includer).into_iter();
        let aside = std::iter::once_with(|| self.namesakes_aside(loader).holders(name, includer));
        (built.into_iter().flat_map(|((_, search), _)| search.include_dirs.clone()))
            .chain(namesakes.holders(name, includer))
            .chain(above.map(|folder| folder.join("include")))
            .chain(self.nearest_llvm.to(includer).flat_map(|position| self.llvm[position].clone()))
            .chain(aside.flatten())
    }

    fn namesakes_aside(&self, loader: &Loader) -> &Namesakes {
        self.namesakes_aside.get_or_init(|| {
            let (above, store) = (&Above::default(), loader.fetch_store());
            let folders = self.aside.iter().filter(|it| Some(loader.real_path(it)) != store);
            let walk =
                |folder: &PathBuf| Walker { loader, folder, excluded: &[], above }.all().sources;
            Namesakes::new(&Vec::from_iter(folders.flat_map(walk).map(|(path, _)| path)))
        })
    }
}

/// The steps up and then down that lead from one path to the other.
pub(super) fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let common = from.iter().zip(to).take_while(|(one, other)| one == other).count();
    (from.iter().count() - common, to.iter().count() - common)
}
