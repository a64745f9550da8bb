//! Helpers for all comparisons: pairing two lists by keys, and collecting the differences found.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cpp::unqualified;
use super::{Detail, Impact};
use crate::ods::one_line;

/// The old thing and the new one.
pub(super) type Both<'a, T> = [&'a T; 2];

/// A text that is `null` is empty.
pub(super) fn text(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or_default()
}

/// A C++ name without the `::` that it may start with.
pub(super) fn unrooted(name: &str) -> &str {
    name.trim_start_matches("::")
}

/// Each list keeps the order of its side, and `both` that of the old one.
pub(super) struct Paired<'a, T> {
    pub both: Vec<(&'a T, &'a T)>,
    pub removed: Vec<&'a T>,
    pub added: Vec<&'a T>,
}

/// Pairs items that agree in the first key, then those left that agree in the second, and so on.
/// An empty key agrees with nothing.
pub(super) fn pair<'a, T>(
    old: &'a [T],
    new: &'a [T],
    keys: &[&dyn Fn(&T) -> String],
) -> Paired<'a, T> {
    let (mut partners, mut free) = (vec![None; old.len()], Vec::from_iter(new.iter().map(Some)));
    for key in keys {
        let mut by_key = FxHashMap::<_, VecDeque<_>>::default();
        for (index, item) in free.iter().enumerate() {
            if let Some(key) = item.map(key).filter(|key| !key.is_empty()) {
                by_key.entry(key).or_default().push_back(index);
            }
        }
        for (item, partner) in old.iter().zip(&mut partners).filter(|(_, it)| it.is_none()) {
            let index = by_key.get_mut(&key(item)).and_then(VecDeque::pop_front);
            *partner = index.and_then(|index| free[index].take());
        }
    }
    let pairs = || old.iter().zip(partners.iter().copied());
    Paired {
        both: pairs().filter_map(|(old, new)| Some((old, new?))).collect(),
        removed: pairs().filter(|(_, new)| new.is_none()).map(|(old, _)| old).collect(),
        added: free.into_iter().flatten().collect(),
    }
}

/// The details of one thing. An empty `part` means the thing itself.
#[derive(Default)]
pub(super) struct Details(pub IndexSet<Detail, FxBuildHasher>);

impl Details {
    pub fn added(&mut self, aspect: &'static str, part: &str, new: &str, impact: Impact) {
        self.push(aspect, part, [None, Some(new)], impact);
    }

    pub fn removed(&mut self, aspect: &'static str, part: &str, old: &str, impact: Impact) {
        self.push(aspect, part, [Some(old), None], impact);
    }

    /// Notes nothing if only white space differs. An empty text is one that is not there.
    pub fn changed(&mut self, aspect: &'static str, part: &str, texts: [&str; 2], impact: Impact) {
        self.push(aspect, part, texts.map(|text| Some(text).filter(|it| !it.is_empty())), impact);
    }

    /// As [`Self::changed`], for C++ in which a namespace may be spelled out or not.
    pub fn changed_cpp(
        &mut self,
        aspect: &'static str,
        part: &str,
        texts: [&str; 2],
        impact: Impact,
    ) {
        if texts[0] == texts[1] || unqualified(texts[0]) == unqualified(texts[1]) {
            return;
        }
        // They may differ only in the white space of a literal.
        let [old, new] = texts.map(plain);
        self.changed_exactly(aspect, part, if old == new { texts } else { [&old, &new] }, impact);
    }

    /// As [`Self::changed`], for texts in which white space counts.
    pub fn changed_exactly(
        &mut self,
        aspect: &'static str,
        part: &str,
        texts: [&str; 2],
        impact: Impact,
    ) {
        self.insert(aspect, part, texts.map(|it| (!it.is_empty()).then(|| it.to_owned())), impact);
    }

    /// For a flag that does no harm when it is cleared.
    pub fn switched(&mut self, aspect: &'static str, set: [Option<bool>; 2], when_set: Impact) {
        self.flag(aspect, set, [Impact::NONE, when_set]);
    }

    /// Notes nothing unless both sides tell how it is set. The impacts are for clearing and setting it.
    pub fn flag(&mut self, aspect: &'static str, set: [Option<bool>; 2], impacts: [Impact; 2]) {
        if let [Some(old), Some(new)] = set {
            let words = [old, new].map(|is_set| if is_set { "yes" } else { "no" });
            self.changed(aspect, "", words, impacts[usize::from(new)]);
        }
    }

    pub fn impact(&self) -> Impact {
        self.0.iter().fold(Impact::NONE, |all, it| all | it.impact)
    }

    fn push(&mut self, aspect: &'static str, part: &str, texts: [Option<&str>; 2], impact: Impact) {
        if texts[0] != texts[1] {
            self.insert(aspect, part, texts.map(|text| text.map(plain)), impact);
        }
    }

    fn insert(
        &mut self,
        aspect: &'static str,
        part: &str,
        [old, new]: [Option<String>; 2],
        impact: Impact,
    ) {
        let part = Some(part.to_owned()).filter(|part| !part.is_empty());
        if old != new {
            self.0.insert(Detail {
                aspect,
                part,
                old,
                new,
                breaking: impact.is_breaking(),
                impact,
            });
        }
    }
}

/// On one line, and without the numbers of anonymous records.
pub(super) fn plain(text: &str) -> String {
    let line = one_line(text);
    let mut pieces = line.split("anonymous_");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit()));
    Vec::from_iter(first.into_iter().chain(rest)).join("anonymous_")
}
