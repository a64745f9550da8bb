//! Finds the new counterpart of each operand, attribute or other part, even if it was renamed.

use indexmap::IndexMap;

use super::details::pair;
use super::part::Part;
use crate::order::Order;

/// For each old part, the position of its counterpart among the new ones.
type Partners = Vec<Option<usize>>;

const LEAST_LIKENESS: f64 = 0.6;
/// In a long list, a name is compared only with those this near, which keeps the work linear.
const SHORTEST_REACH: usize = 8;
/// A list is searched whole as long as that takes about this many comparisons.
const FREE_COMPARISONS: usize = 4096;

/// Finds counterparts by their name, then by a like name, then by their place between those.
pub(super) fn partners(old: &[Part], new: &[Part]) -> Partners {
    let mut partners = vec![None; old.len()];
    let name = |it: &Part| match it.name {
        "" => format!("{} #{}", it.noun(), it.index),
        name => name.to_owned(),
    };
    pair_equal([old, new].map(|parts| parts.iter().map(name).collect()), &mut partners);
    if partners.contains(&None) {
        pair_alike(old, new, &mut partners);
        let [was, is] = identities(&partners, new.len());
        pair_equal([places(old, &was), places(new, &is)], &mut partners);
    }
    partners
}

/// Pairs the positions that have equal keys. An empty key is equal to nothing.
fn pair_equal(keys: [Vec<String>; 2], partners: &mut Partners) {
    let [old, new] = keys.map(|keys| Vec::from_iter(keys.into_iter().enumerate()));
    for (old, new) in pair(&old, &new, &[&|it| it.1.clone()]).both {
        partners[old.0] = Some(new.0);
    }
}

/// For each side and part, a number that it shares with its counterpart, if it has one so far.
fn identities(partners: &Partners, new_count: usize) -> [Vec<Option<usize>>; 2] {
    let mut new = vec![None; new_count];
    partners.iter().flatten().for_each(|&position| new[position] = Some(position));
    [partners.clone(), new]
}

/// Pairs named parts that differ only in their names, the likest names first.
fn pair_alike(old: &[Part], new: &[Part], partners: &mut Partners) {
    let mut known = identities(partners, new.len());
    let mut groups = IndexMap::<_, [Vec<usize>; 2]>::new();
    for (side, parts) in [old, new].into_iter().enumerate() {
        for (position, part) in parts.iter().enumerate() {
            if known[side][position].is_none() && !part.name.is_empty() {
                groups.entry((part.kind, part.written())).or_default()[side].push(position);
            }
        }
    }
    let mut candidates = Vec::new();
    for [lost, gained] in groups.values() {
        for (rank, &one) in lost.iter().enumerate() {
            let reach = SHORTEST_REACH.max(FREE_COMPARISONS / lost.len().min(gained.len()).max(1));
            for &other in gained.iter().take(rank + reach + 1).skip(rank.saturating_sub(reach)) {
                let likeness = strsim::sorensen_dice(old[one].name, new[other].name);
                candidates.extend((likeness >= LEAST_LIKENESS).then_some((likeness, one, other)));
            }
        }
    }
    candidates.order_by(|a, b| b.0.total_cmp(&a.0));
    for (_, one, other) in candidates {
        if partners[one].is_none() && known[1][other].is_none() {
            (partners[one], known[1][other]) = (Some(other), Some(other));
        }
    }
}

/// Describes each part without a counterpart by where it stands between those of its kind that
/// have one. The others get an empty text.
fn places(parts: &[Part], identities: &[Option<usize>]) -> Vec<String> {
    let mut places = vec![String::new(); parts.len()];
    let mut by_kind = IndexMap::<_, Vec<usize>>::new();
    parts.iter().enumerate().for_each(|(at, part)| by_kind.entry(part.kind).or_default().push(at));
    for positions in by_kind.values() {
        let mut before = None;
        for run in positions.split_inclusive(|&at| identities[at].is_some()) {
            let after = run.last().and_then(|&at| identities[at]);
            let unknown = &run[..run.len() - usize::from(after.is_some())];
            for (offset, &at) in unknown.iter().enumerate() {
                let part = &parts[at];
                // IR knows an attribute by its name, so its place alone says little.
                let constraint = part.is_keyed().then_some(&part.constraint);
                let place = (before, offset, unknown.len(), after);
                places[at] = format!("{:?}", (part.kind, place, part.arity, constraint));
            }
            before = after;
        }
    }
    places
}
