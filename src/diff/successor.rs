//! Guesses what takes the place of something that went.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::details::{Paired, plain};
use super::item::{Item, Thing};
use super::{Change, Status};
use crate::order::Order;

const LEAST_LIKENESS: f64 = 0.6;
/// A clue that more new things share leads nowhere, and leaving it out keeps the work linear.
const MOST_SHARING: usize = 128;

/// How alike two names are, from 0 to 1. What all accessors start with does not count.
pub(super) fn likeness(one: &str, other: &str) -> f64 {
    let stems = one.strip_prefix("get").zip(other.strip_prefix("get"));
    let (one, other) = stems.unwrap_or((one, other));
    strsim::sorensen_dice(&one.to_lowercase(), &other.to_lowercase())
}

/// How well two descriptions agree, from 0 to 1. Any two share some words, so a few count for little.
pub(super) fn agreement(one: &str, other: &str) -> f64 {
    let [one, other] = [one, other].map(|text| FxHashSet::from_iter(text.split_whitespace()));
    (one.intersection(&other).count() as f64 / one.union(&other).count().max(1) as f64).powi(3)
}

impl<T> Paired<'_, T> {
    /// Also pairs those left over that are much alike, the likest first.
    pub fn with_renames(self, likeness: impl Fn(&T, &T) -> f64) -> Self {
        self.with_renames_by_clues(|_| vec![""], likeness)
    }

    /// The same, but only those that share a clue are compared.
    fn with_renames_by_clues(
        mut self,
        clues: impl Fn(&T) -> Vec<&str>,
        likeness: impl Fn(&T, &T) -> f64,
    ) -> Self {
        let mut by_clue = FxHashMap::<_, Vec<_>>::default();
        for (at, &new) in self.added.iter().enumerate() {
            clues(new).into_iter().for_each(|clue| by_clue.entry(clue).or_default().push(at));
        }
        by_clue.retain(|_, sharing| sharing.len() <= MOST_SHARING);
        let mut candidates = Vec::new();
        for (one, &old) in self.removed.iter().enumerate() {
            let sharing = clues(old).into_iter().filter_map(|clue| by_clue.get(clue)).flatten();
            let judged = BTreeSet::from_iter(sharing)
                .into_iter()
                .map(|&other| (likeness(old, self.added[other]), one, other));
            candidates.extend(judged.filter(|it| it.0 >= LEAST_LIKENESS));
        }
        candidates.order_by(|a, b| b.0.total_cmp(&a.0));
        let [mut old, mut new] =
            [self.removed, self.added].map(|it| Vec::from_iter(it.into_iter().map(Some)));
        for (_, one, other) in candidates {
            if let Some(both) = old[one].zip(new[other]) {
                self.both.push(both);
                (old[one], new[other]) = (None, None);
            }
        }
        [self.removed, self.added] = [old, new].map(|it| it.into_iter().flatten().collect());
        self
    }
}

/// What is compared of an op, a type, an attribute, an enum or a dialect.
struct Profile<'a> {
    name: &'a str,
    words: BTreeSet<String>,
    marks: [String; 5],
}

/// The likely successor of each thing that went and has one, by their names.
pub(super) fn of_things<'a>(paired: &Paired<'a, Item>) -> FxHashMap<&'a str, &'a str> {
    let kept = FxHashSet::from_iter(paired.both.iter().map(|(_, new)| &*new.name));
    // A variant, such as `barrier0` or `load.d2`, is often merged into the plain thing.
    let merged = paired.removed.iter().filter_map(|&old| {
        let without_suffix = old.name.rsplit_once('.').map_or("", |it| it.0);
        let stems = [old.name.trim_end_matches(char::is_numeric), without_suffix];
        Some((&*old.name, stems.into_iter().find(|it| kept.contains(it))?))
    });
    let mut successors = FxHashMap::from_iter(merged);
    let [old, new] = [&paired.removed, &paired.added].map(|all| {
        let left = all.iter().filter(|it| !successors.contains_key(&*it.name));
        Vec::from_iter(left.map(|&it| Profile {
            name: &it.name,
            words: words(&it.name),
            marks: marks(it),
        }))
    });
    let left =
        Paired { both: Vec::new(), removed: old.iter().collect(), added: new.iter().collect() };
    let guessed = left.with_renames_by_clues(
        |it| {
            it.words
                .iter()
                .chain(&it.marks)
                .map(String::as_str)
                .filter(|it| !it.is_empty())
                .collect()
        },
        resemblance,
    );
    successors.extend(guessed.both.iter().map(|(old, new)| (old.name, new.name)));
    successors
}

/// Gives a dialect that went the one that most of its things went to.
pub(super) fn of_dialects(changes: &mut [Change]) {
    let mut moves = FxHashMap::<String, Vec<String>>::default();
    for change in changes.iter().filter(|it| it.kind == "op") {
        let target = change.successor.as_ref().and_then(|it| it.split_once('.'));
        if let (Some(from), Some((to, _))) = (&change.dialect, target) {
            moves.entry(from.clone()).or_default().push(to.to_owned());
        }
    }
    for change in
        changes.iter_mut().filter(|it| it.kind == "dialect" && it.status == Status::Removed)
    {
        if let Some(targets) = moves.get_mut(&change.name) {
            targets.order();
            change.successor =
                targets.chunk_by(PartialEq::eq).max_by_key(|it| it.len()).map(|it| it[0].clone());
        }
    }
}

/// The words of a name such as `amx.tile_load` or `nvvm::ReduxKind`.
fn words(name: &str) -> BTreeSet<String> {
    let (mut spaced, mut after_small) = (String::new(), false);
    for letter in name.trim_start_matches("mlir::").chars() {
        spaced.extend((after_small && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        after_small = letter.is_lowercase();
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

/// What a thing tends to keep when it is renamed or moved. Any of them may be empty.
fn marks(item: &Item) -> [String; 5] {
    let (summary, description, members): (_, _, Vec<&str>) = match item.thing {
        Thing::Dialect(it) => (&*it.summary, &*it.description, Vec::new()),
        Thing::Op(it) => {
            (&it.summary, &it.description, it.arguments.iter().map(|it| &*it.name).collect())
        }
        Thing::AttrOrType(it) => {
            (&it.summary, &it.description, it.parameters.iter().map(|it| &*it.name).collect())
        }
        Thing::Enum(it) => {
            let cases = Vec::from_iter(it.cases.iter().map(|it| &*it.text)).join(" ");
            return [item.stable_def(), &it.name, &it.summary, &cases, ""].map(plain);
        }
    };
    let class = item.thing.cpp_class().rsplit("::").next().unwrap_or_default();
    [item.stable_def(), class, summary, description, &members.join(" ")].map(plain)
}

fn resemblance(old: &Profile, new: &Profile) -> f64 {
    const WEIGHTS: [f64; 5] = [0.5, 0.25, 0.25, 0.4, 0.15];
    /// Names in one dialect share a word by chance.
    const CHANCE: f64 = 0.2;
    let (was, is) = (&old.words, &new.words);
    let shared = was.intersection(is).count() as f64;
    let contained = shared / was.len().max(1) as f64;
    let overlap = shared / was.union(is).count().max(1) as f64;
    let marks = old.marks.iter().zip(&new.marks).zip(WEIGHTS);
    let kept: f64 =
        marks.filter(|((was, is), _)| !was.is_empty() && was == is).map(|it| it.1).sum();
    (contained + overlap) / 2.0 + kept - CHANCE
}
