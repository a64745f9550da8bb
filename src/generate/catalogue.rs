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

    /// The catalogue's copy of a name, if a helper has it.
    pub fn own_name(&self, name: &str) -> Option<&'static str> {
        self.by_name.get_key_value(name).map(|(&name, _)| name)
    }

    /// The helpers with these names and all that they use, in the catalogue's order.
    pub fn needed_by<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<&'static str> {
        let mut is_wanted = vec![false; self.helpers.len()];
        let known = names.into_iter().filter_map(|name| self.by_name.get(name));
        known.for_each(|&at| is_wanted[at] = true);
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
pub(super) fn names_with<'a>(prefix: &str, pieces: &[&'a str]) -> Vec<&'a str> {
    let (finder, mut names) = (memmem::Finder::new(prefix), Vec::new());
    for code in pieces {
        for start in finder.find_iter(code.as_bytes()) {
            let rest = &code.as_bytes()[start + prefix.len()..];
            let length = rest.iter().position(|&it| !IN_NAME[usize::from(it)]);
            names.push(&code[start..][..prefix.len() + length.unwrap_or(rest.len())]);
        }
    }
    names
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

/// Megabytes of code are searched for names, and a table is quicker than four comparisons.
const IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = !is_no_name(byte as char);
        byte += 1;
    }
    table
};

pub(super) const fn is_no_name(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
}
