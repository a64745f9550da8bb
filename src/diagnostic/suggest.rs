//! "Did you mean" for any kind of name.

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
) -> Option<String> {
    let others = candidates.into_iter().filter(|&candidate| candidate != wanted);
    nearest(wanted, others, 1).first().map(|name| format!("did you mean `{name}`?"))
}
