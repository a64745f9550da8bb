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
    let tolerance = (wanted.len() + 1) / 3;
    let mut close: Vec<_> = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(wanted.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .collect();
    close.sort_unstable();
    close.dedup();
    close.into_iter().take(count).map(|(_, name)| name).collect()
}

/// A hint that names the closest candidate, if any is close.
pub(crate) fn did_you_mean<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<Hint> {
    let others = candidates.into_iter().filter(|&candidate| candidate != wanted);
    let name = nearest(wanted, others, 1).pop()?;
    Some(Hint::replacing(wanted, name, format!("did you mean `{name}`?")))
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
