//! Finds the C++ overloads that stand in for one another, without comparing all pairs.
//!
//! One function covers another if it takes all the other's calls: it has the same name and
//! parameter types, and a default for any further parameter.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use crate::ods::Parameter;

/// Hashes of the ways to call a function.
pub(crate) struct Calls {
    with_all_arguments: u64,
    with_defaults: SmallVec<[u64; 4]>,
}

impl Calls {
    /// Each parameter is a type, and whether it has a default.
    pub fn new<'a>(name: &str, parameters: impl Iterator<Item = (&'a str, bool)>) -> Self {
        let mut hasher = FxHasher::default();
        name.hash(&mut hasher);
        let mut with_defaults = SmallVec::new();
        for (ty, has_default) in parameters {
            if has_default {
                with_defaults.push(hasher.finish());
            }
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
    pub fn with_capacity(count: usize) -> Self {
        let with_all_arguments = Ids::with_capacity_and_hasher(count, Default::default());
        Overloads { with_all_arguments, ..Overloads::default() }
    }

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

/// Whether a function with `own` takes every call of one with `other`, if `same` compares types.
pub(crate) fn covers(own: &[Parameter], other: &[Parameter], same: fn(&str, &str) -> bool) -> bool {
    own.split_at_checked(other.len()).is_some_and(|(shared, extra)| {
        shared.iter().zip(other).all(|(ours, theirs)| same(ours.cpp_type, theirs.cpp_type))
            && extra.iter().all(|parameter| parameter.default_value.is_some())
    })
}

/// The parameter lists of one function's overloads. One that a later one has replaced is `None`.
#[derive(Default)]
pub(crate) struct Signatures<'r>(Overloads, Vec<Option<Vec<Parameter<'r>>>>);

impl<'r> Signatures<'r> {
    /// Whether one of them covers a function with these parameters.
    pub fn cover(&self, other: &[Parameter]) -> bool {
        self.0
            .covering(&calls(other))
            .flat_map(|at| &self.1[at])
            .any(|own| covers(own, other, str::eq))
    }

    pub fn insert(&mut self, parameters: Vec<Parameter<'r>>) {
        self.0.insert(&calls(&parameters), self.1.len());
        self.1.push(Some(parameters));
    }

    /// Adds a function unless one of them covers it. It replaces those that it covers.
    pub fn add(&mut self, new: Vec<Parameter<'r>>) -> bool {
        if self.cover(&new) {
            return false;
        }
        for at in self.0.covered_by(&calls(&new)) {
            self.1[at].take_if(|old| covers(&new, old, str::eq));
        }
        self.insert(new);
        true
    }
}

fn calls(parameters: &[Parameter]) -> Calls {
    Calls::new("", parameters.iter().map(|it| (it.cpp_type, it.default_value.is_some())))
}
