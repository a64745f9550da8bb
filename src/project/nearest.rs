//! Finding the nearest of many files, at a cost that does not grow with their number.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::order::Order;
use crate::threads::lock;

/// The nearest may be the file that asks, so the next is kept too.
const KEPT: usize = 2;

/// For each folder, the shallowest paths under it: their depths, and their positions as given.
#[derive(Default)]
pub(super) struct Nearest(FxHashMap<PathBuf, SmallVec<[(usize, usize); KEPT + 1]>>);

/// Relative and absolute paths alike end in the empty one.
fn upwards(path: &Path) -> impl Iterator<Item = &Path> {
    path.ancestors().chain(path.has_root().then_some(Path::new("")))
}

impl Nearest {
    pub fn new<'p>(paths: impl IntoIterator<Item = &'p Path>) -> Self {
        let mut nearest = Nearest::default();
        for (position, path) in paths.into_iter().enumerate() {
            for (depth, folder) in upwards(path).enumerate() {
                let kept = nearest.0.entry(folder.to_owned()).or_default();
                kept.push((depth, position));
                kept.order();
                kept.truncate(KEPT);
            }
        }
        nearest
    }

    /// Positions, by the steps up and then down that lead there. Some may repeat.
    pub fn to(&self, path: &Path) -> impl Iterator<Item = usize> {
        upwards(path).filter_map(|folder| self.0.get(folder)).flatten().map(|&(_, at)| at)
    }
}

/// Files, by each name that could include them.
#[derive(Default)]
pub(super) struct Namesakes {
    files: FxHashMap<PathBuf, Vec<Arc<Path>>>,
    /// For the names that were asked for.
    nearest: Mutex<FxHashMap<PathBuf, Nearest>>,
}

impl Namesakes {
    pub fn new<'p>(files: impl IntoIterator<Item = &'p PathBuf>) -> Self {
        let mut namesakes = Namesakes::default();
        for file in files.into_iter().map(|file| Arc::<Path>::from(file.as_path())) {
            for name in file.ancestors().skip(1).flat_map(|folder| file.strip_prefix(folder)) {
                namesakes.files.entry(name.to_owned()).or_default().push(file.clone());
            }
        }
        namesakes
    }

    /// The folders in which `name` is one of the files, the nearest to `includer` first.
    pub fn holders(&self, name: &Path, includer: &Path) -> Vec<PathBuf> {
        let Some(files) = self.files.get(name) else { return Vec::new() };
        let mut known = lock(&self.nearest);
        let index = || Nearest::new(files.iter().map(|file| &**file));
        let nearest = known.entry(name.to_owned()).or_insert_with(index).to(includer);
        let holders = nearest.filter_map(|at| files[at].ancestors().nth(name.iter().count()));
        holders.map(Path::to_owned).collect()
    }
}
