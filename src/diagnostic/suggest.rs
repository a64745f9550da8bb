//! "Did you mean" for any kind of name.

use super::Hint;

/// Longer names are not typed by hand, and comparing them takes quadratic time.
const LONGEST_NAME: usize = 200;

/// Up to `count` of the candidates that `wanted` could be a slip for, the closest first.
pub(crate) fn nearest<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    count: usize,
) -> Vec<&'a str> {
    if wanted.len() > LONGEST_NAME {
        return Vec::new();
    }
    let wanted = wanted.to_lowercase();
    let (most_edits, letters) = ((wanted.len() + 1) / 3, Letters::of(&wanted));
    let (mut tolerance, mut close) = (most_edits, Vec::new());
    for candidate in candidates {
        if candidate.len().abs_diff(wanted.len()) > most_edits
            || candidate.is_ascii() && letters.fewest_edits_to(candidate) > tolerance
        {
            continue;
        }
        let found = (distance(&wanted, &candidate.to_lowercase()), candidate);
        if found.0 <= tolerance
            && let Err(place) = close.binary_search(&found)
        {
            close.insert(place, found);
            close.truncate(count);
            // What is further than all of these has no chance any more.
            tolerance = close.get(count.wrapping_sub(1)).map_or(tolerance, |last| last.0);
        }
    }
    close.into_iter().map(|(_, name)| name).collect()
}

/// The names of one project have long starts and ends in common, and those cost no edit.
fn distance(one: &str, other: &str) -> usize {
    let (mut one, mut other) = (one.chars(), other.chars());
    while one.clone().next().is_some_and(|it| other.as_str().starts_with(it)) {
        _ = (one.next(), other.next());
    }
    while one.clone().next_back().is_some_and(|it| other.as_str().ends_with(it)) {
        _ = (one.next_back(), other.next_back());
    }
    strsim::osa_distance(one.as_str(), other.as_str())
}

/// How often each character is in a name. That rules out most candidates in linear time.
struct Letters {
    counts: [u8; 256],
    total: usize,
}

impl Letters {
    /// The name is in lower case, and has at most [`LONGEST_NAME`] characters.
    fn of(name: &str) -> Self {
        let mut counts = [0; 256];
        name.bytes().for_each(|byte| {
            counts[usize::from(byte)] = u8::saturating_add(counts[usize::from(byte)], 1)
        });
        Letters { counts, total: name.chars().count() }
    }

    /// Each character that only one of the names has takes an edit. `other` is ASCII.
    fn fewest_edits_to(&self, other: &str) -> usize {
        let (mut left, mut shared) = (self.counts, 0);
        for byte in other.bytes() {
            let count = &mut left[usize::from(byte.to_ascii_lowercase())];
            shared += usize::from(*count > 0);
            *count = count.saturating_sub(1);
        }
        self.total.max(other.len()) - shared
    }
}

/// A hint that names the closest candidate, if any is close.
pub(crate) fn did_you_mean<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<Hint> {
    let others = candidates.into_iter().filter(|&candidate| candidate != wanted);
    let name = nearest(wanted, others, 1).pop()?;
    Some(Hint::replacing(wanted, name, format!("did you mean `{name}`?")).guessed())
}

/// The one candidate that is `name` with a last word more or less, or else with another.
pub(crate) fn nearest_relative<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let own_stem = stem(name);
    let (mut direct, mut siblings) = (Vec::new(), Vec::new());
    for candidate in candidates.into_iter().filter(|&candidate| candidate != name) {
        if own_stem == Some(candidate) || stem(candidate) == Some(name) {
            direct.push(candidate);
        } else if own_stem.is_some() && stem(candidate) == own_stem {
            siblings.push(candidate);
        }
    }
    // Of a word and its abbreviation, such as `Property` and `Prop`, the short one stands for both.
    direct.sort_unstable();
    direct.dedup_by(|long, short| short.len() > name.len() && long.starts_with(*short));
    match (&direct[..], &siblings[..]) {
        (&[only], _) | (&[], &[only]) => Some(only),
        _ => None,
    }
}

/// A name in camel case without its last word, if it has several.
fn stem(name: &str) -> Option<&str> {
    let ends_word = |pair: &[u8]| {
        pair[0].is_ascii_alphanumeric()
            && !pair[0].is_ascii_uppercase()
            && pair[1].is_ascii_uppercase()
    };
    name.as_bytes().windows(2).rposition(ends_word).map(|last| &name[..=last])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcuts_find_what_comparing_all_would() {
        let spell = |mut number: usize| {
            let digits = std::iter::from_fn(|| {
                let digit = (number > 0).then_some(number % 4)?;
                number /= 4;
                Some(['a', 'B', 'b', 'é'][digit])
            });
            String::from_iter(digits)
        };
        let names = Vec::from_iter((1..4000).step_by(13).map(spell));
        for wanted in (1..4000).step_by(97).map(spell) {
            let lower = wanted.to_lowercase();
            let tolerance = (lower.len() + 1) / 3;
            let near = names.iter().filter(|name| name.len().abs_diff(lower.len()) <= tolerance);
            let measured =
                near.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name));
            let mut all = Vec::from_iter(measured.filter(|it| it.0 <= tolerance));
            all.sort();
            let expected = Vec::from_iter(all.iter().take(3).map(|it| it.1.as_str()));
            assert_eq!(nearest(&wanted, names.iter().map(String::as_str), 3), expected);
        }
    }
}
