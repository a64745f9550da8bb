//! Guesses which of the new methods, options, passes or interfaces stand for those that went.

use rustc_hash::FxHashSet;

use super::details::Paired;

const LEAST_LIKENESS: f64 = 0.6;
/// No guess is made where it would take more comparisons than this, which keeps the work linear.
const MOST_COMPARISONS: usize = 1 << 14;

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
    pub fn with_renames(mut self, likeness: impl Fn(&T, &T) -> f64) -> Self {
        if self.removed.len().saturating_mul(self.added.len()) > MOST_COMPARISONS {
            return self;
        }
        let mut candidates = Vec::new();
        for (one, old) in self.removed.iter().enumerate() {
            let all = self.added.iter().enumerate().map(|(at, new)| (likeness(old, new), one, at));
            candidates.extend(all.filter(|it| it.0 >= LEAST_LIKENESS));
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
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
