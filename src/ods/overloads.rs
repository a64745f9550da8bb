//! Finds the C++ overloads that stand in for one another, without comparing all pairs.
//!
//! One function covers another if it takes all the other's calls: it has the same name and
//! parameter types, and a default for any further parameter.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

/// Hashes of the ways to call a function.
pub(crate) struct Calls {
    with_all_arguments: u64,
    with_defaults: Vec<u64>,
}

impl Calls {
    /// Each parameter is a type, and whether it has a default.
    pub fn new<'a>(name: &str, parameters: impl Iterator<Item = (&'a str, bool)>) -> Self {
        let mut hasher = FxHasher::default();
        name.hash(&mut hasher);
        let mut with_defaults = Vec::new();
        for (ty, has_default) in parameters {
            with_defaults.extend(has_default.then(|| hasher.finish()));
            ty.hash(&mut hasher);
        }
        Calls { with_all_arguments: hasher.finish(), with_defaults }
    }
}

type Ids = FxHashMap<u64, SmallVec<[usize; 2]>>;

/// Functions, under ids of the caller's choice. It gives candidates, which the caller must compare.
#[derive(Default)]
pub(crate) struct Overloads {
    with_all_arguments: Ids,
    with_defaults: Ids,
}

impl Overloads {
    pub fn insert(&mut self, calls: &Calls, id: usize) {
        self.with_all_arguments.entry(calls.with_all_arguments).or_default().push(id);
        for &call in &calls.with_defaults {
            self.with_defaults.entry(call).or_default().push(id);
        }
    }

    /// Those that may cover a function.
    pub fn covering(&self, calls: &Calls) -> impl Iterator<Item = usize> {
        let lists = [&self.with_all_arguments, &self.with_defaults];
        lists.map(|ids| ids.get(&calls.with_all_arguments)).into_iter().flatten().flatten().copied()
    }

    /// Those that a function may cover.
    pub fn covered_by(&self, calls: &Calls) -> impl Iterator<Item = usize> {
        let all = calls.with_defaults.iter().chain([&calls.with_all_arguments]);
        all.filter_map(|call| self.with_all_arguments.get(call)).flatten().copied()
    }
}
