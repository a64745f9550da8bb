//! Helper code that generated files share, and which of it a file needs.

use std::iter;
use std::ops::Range;
use std::sync::OnceLock;

use memchr::memmem;
use rustc_hash::FxHashMap;

/// The helpers of one language. Each may use only those that come before it.
pub(super) struct Catalogue {
    helpers: Vec<Helper>,
    by_name: FxHashMap<&'static str, usize>,
}

struct Helper {
    text: &'static str,
    /// The positions of the helpers that it uses.
    needs: OnceLock<Vec<usize>>,
}

impl Catalogue {
    /// `declared` gives the names that a helper defines.
    pub fn new<Names: IntoIterator<Item = &'static str>>(
        texts: Vec<&'static str>,
        declared: impl Fn(&'static str) -> Names,
    ) -> Self {
        let names = |(at, &text)| declared(text).into_iter().zip(iter::repeat(at));
        let by_name = texts.iter().enumerate().flat_map(names).collect();
        let helpers = texts.into_iter().map(|text| Helper { text, needs: OnceLock::new() });
        Catalogue { helpers: helpers.collect(), by_name }
    }

    /// The helpers with these names and all that they use, in the catalogue's order.
    pub fn needed_by<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<&'static str> {
        let mut is_wanted = vec![false; self.helpers.len()];
        names.filter_map(|name| self.by_name.get(name)).for_each(|&at| is_wanted[at] = true);
        let mut chosen = Vec::new();
        for (at, Helper { text, needs }) in self.helpers.iter().enumerate().rev() {
            if is_wanted[at] {
                let find =
                    || used(text).filter_map(|word| self.by_name.get(word).copied()).collect();
                needs.get_or_init(find).iter().for_each(|&need| is_wanted[need] = true);
                chosen.push(*text);
            }
        }
        chosen.reverse();
        chosen
    }
}

/// Each name in `pieces` that starts with `prefix`, whole.
pub(super) fn names_with<'a>(prefix: &str, pieces: &[&'a str]) -> impl Iterator<Item = &'a str> {
    pieces.iter().flat_map(move |&code| {
        memmem::find_iter(code.as_bytes(), prefix).map(move |start| {
            let rest = code[start + prefix.len()..].bytes();
            &code[start..][..prefix.len() + rest.take_while(|&it| !is_no_name(it.into())).count()]
        })
    })
}

/// The words of a helper's code that are neither qualified nor members.
pub(super) fn used(helper: &str) -> impl Iterator<Item = &str> {
    let lines = helper.lines().map(str::trim_ascii_start).filter(|line| !line.starts_with("//"));
    lines.flat_map(|line| {
        let (bytes, mut end) = (line.as_bytes(), 0);
        let words = iter::from_fn(move || {
            let start = end + bytes[end..].iter().position(|&it| !is_no_name(it.into()))?;
            end = start + bytes[start..].iter().take_while(|&&it| !is_no_name(it.into())).count();
            Some(start..end)
        });
        let is_plain = move |word: &Range<usize>| !matches!(bytes[..word.start], [.., b':' | b'.']);
        words.filter(is_plain).map(move |word| &line[word])
    })
}

pub(super) fn is_no_name(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
}
