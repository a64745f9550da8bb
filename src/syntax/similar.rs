//! The file that a missing include may be a slip for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::diagnostic::nearest;
use crate::order::Order;
use crate::source::{FileLookup, is_source};
use crate::threads::lock;

/// A name is compared with this many on each side of it, in each of the two orders.
const NEIGHBOURS: usize = 32;

/// The folders that were listed so far, which many missing includes have in common.
#[derive(Default)]
pub(crate) struct SimilarFiles(Mutex<FxHashMap<PathBuf, Arc<Names>>>);

/// The names in a folder. A slip leaves the start or the end of a name as it was, so the right
/// one is near it in one of these orders, however large the folder is.
struct Names {
    by_start: Vec<(String, String)>,
    by_end: Vec<(String, String)>,
}

fn backwards(name: &str) -> String {
    name.to_lowercase().chars().rev().collect()
}

impl Names {
    fn new(entries: &[PathBuf]) -> Self {
        let sorted_by = |key: fn(&str) -> String| {
            let names = entries.iter().filter_map(|entry| entry.file_name()?.to_str());
            let mut names = Vec::from_iter(names.map(|name| (key(name), name.to_owned())));
            names.order();
            names
        };
        Names { by_start: sorted_by(str::to_lowercase), by_end: sorted_by(backwards) }
    }

    fn around(&self, name: &str) -> impl Iterator<Item = &str> {
        let orders = [(&self.by_start, name.to_lowercase()), (&self.by_end, backwards(name))];
        orders.into_iter().flat_map(|(names, key)| {
            let place = names.partition_point(|(other, _)| *other < key);
            let near = names[place.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS);
            near.map(|(_, name)| name.as_str())
        })
    }
}

impl SimilarFiles {
    /// A file under `folder` whose parts are each close to those of `name`, and that `is_fit`.
    pub fn find(
        &self,
        lookup: &dyn FileLookup,
        folder: &Path,
        name: &str,
        is_fit: impl Fn(&Path) -> bool,
    ) -> Option<String> {
        let (name, mut found) = (Path::new(name), Vec::new());
        let mut path = folder.to_owned();
        for (index, part) in name.iter().enumerate() {
            let (part, names) = (part.to_str()?, self.names(lookup, &path));
            let is_last = index + 1 == name.iter().count();
            // The header or the page of the same name is close too, but cannot be included.
            let could_serve = |other: &&str| {
                let other = Path::new(other);
                let has_its_ending =
                    name.extension().is_some_and(|it| other.extension() == Some(it));
                !is_last || (is_source(other) || has_its_ending) && is_fit(&path.join(other))
            };
            let closest = nearest(part, names.around(part).filter(could_serve), 1).pop()?;
            path.push(closest);
            found.push(closest.to_owned());
        }
        Some(found.join("/"))
    }

    fn names(&self, lookup: &dyn FileLookup, folder: &Path) -> Arc<Names> {
        let list = || Arc::new(Names::new(&lookup.list(folder)));
        lock(&self.0).entry(folder.to_owned()).or_insert_with(list).clone()
    }
}
