//! Stable sorting that is compiled once.
//!
//! The standard sorts are compiled anew for each caller, which would be a twelfth of the library's
//! code. They are quicker, so they remain the choice where a sort shows in a profile.

use std::cmp::Ordering;

/// Like `sort`, `sort_by` and `sort_by_key`.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    /// Each key is computed once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sorted_indices(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let sources = sorted_indices(keys.len(), &mut |a, b| keys[a].cmp(&keys[b]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }
}

fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Gives each place the item that stands at its source.
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        // A place that is done becomes its own source.
        while let source = std::mem::replace(&mut sources[place], place)
            && source != start
            && source != place
        {
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_stable_sort() {
        for count in 0..60_usize {
            let items = Vec::from_iter((0..count).map(|it| (it * it * 7 % 11, it * 5 % 13)));
            let [mut expected, mut by_key, mut by_comparison] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|it| it.0);
            by_key.order_by_key(|it| it.0);
            by_comparison.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &by_comparison), (&expected, &expected));
        }
    }
}
