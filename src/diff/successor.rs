//! Guesses what takes the place of a thing that went, in its own dialect or in another.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::details::{Paired, plain};
use super::item::{Item, Thing};
use super::{Change, Status};

const LEAST_LIKENESS: f64 = 0.8;
/// A clue that more things share leads nowhere, and leaving it out keeps the work linear.
const MOST_SHARING: usize = 64;

/// The likely successor of each thing that went and has one, by their names.
pub(super) fn of_things<'a>(paired: &Paired<'a, Item>) -> FxHashMap<&'a str, &'a str> {
    let clues =
        |item: &Item| words(&item.name).into_iter().chain(marks(item)).filter(|it| !it.is_empty());
    let mut added = FxHashMap::<_, Vec<_>>::default();
    for &item in paired.added.iter().filter(|_| !paired.removed.is_empty()) {
        clues(item).for_each(|clue| added.entry(clue).or_default().push(item));
    }
    added.retain(|_, items| items.len() <= MOST_SHARING);
    let kept = FxHashSet::from_iter(paired.both.iter().map(|(_, new)| &*new.name));

    let (mut successors, mut candidates) = (FxHashMap::default(), Vec::new());
    for &old in &paired.removed {
        // A variant, such as `barrier0` or `load.d2`, is often merged into the plain thing.
        let stems = [
            old.name.trim_end_matches(char::is_numeric),
            old.name.rsplit_once('.').map_or("", |it| it.0),
        ];
        successors
            .extend(stems.into_iter().find(|it| kept.contains(it)).map(|it| (&*old.name, it)));
        let alike = clues(old).filter_map(|clue| added.get(&clue)).flatten();
        let judged = alike.map(|new| (likeness(old, new), &*old.name, &*new.name));
        candidates.extend(judged.filter(|it| it.0 >= LEAST_LIKENESS));
    }
    // A new thing succeeds only the one that it is most like.
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.2.cmp(b.2)));
    let mut taken = FxHashSet::default();
    for (_, old, new) in candidates {
        if !successors.contains_key(old) && taken.insert(new) {
            successors.insert(old, new);
        }
    }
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
            targets.sort();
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

fn likeness(old: &Item, new: &Item) -> f64 {
    const WEIGHTS: [f64; 5] = [0.5, 0.25, 0.25, 0.4, 0.15];
    let [was, is] = [old, new].map(|it| words(&it.name));
    let shared = was.intersection(&is).count() as f64;
    let contained = shared / was.len().max(1) as f64;
    let overlap = shared / was.union(&is).count().max(1) as f64;
    let marks = marks(old).into_iter().zip(marks(new)).zip(WEIGHTS);
    let kept: f64 =
        marks.filter(|((was, is), _)| !was.is_empty() && was == is).map(|it| it.1).sum();
    (contained + overlap) / 2.0 + kept
}
