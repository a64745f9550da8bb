//! Valid and distinct identifiers for names from `.td` files.

use rustc_hash::{FxHashMap, FxHashSet};

/// How many underscores a name may gain. After that it gains a number, which grows more slowly.
const MAX_UNDERSCORES: usize = 8;

/// The names that one module, class or function has bound.
#[derive(Clone)]
pub(crate) struct Scope {
    /// Makes an identifier of any text.
    spell: fn(&str) -> String,
    is_reserved: fn(&str) -> bool,
    taken: FxHashSet<String>,
    /// The last number that each name has gained.
    numbers: FxHashMap<String, usize>,
}

impl Scope {
    pub fn new(spell: fn(&str) -> String, is_reserved: fn(&str) -> bool) -> Self {
        Scope { spell, is_reserved, taken: FxHashSet::default(), numbers: FxHashMap::default() }
    }

    /// This scope, with `name` taken.
    pub fn without(mut self, name: &str) -> Self {
        self.taken.insert(name.to_owned());
        self
    }

    /// An identifier for each name. Those that need no change come first, so that they get none.
    pub fn claim_all(&mut self, names: &[impl AsRef<str>]) -> Vec<String> {
        let spell = |name: &str| {
            let spelled = (self.spell)(name);
            let is_unchanged = spelled == name;
            (spelled, is_unchanged)
        };
        let mut claims: Vec<_> = names.iter().map(|name| spell(name.as_ref())).collect();
        for (name, is_settled) in &mut claims {
            *is_settled = *is_settled && self.take(name);
        }
        for (name, _) in claims.iter_mut().filter(|(_, is_settled)| !is_settled) {
            *name = self.claim(name);
        }
        claims.into_iter().map(|(name, _)| name).collect()
    }

    /// The identifier itself if it is free, or else one that starts with it.
    pub fn claim(&mut self, identifier: &str) -> String {
        let mut name = identifier.to_owned();
        for _ in 0..=MAX_UNDERSCORES {
            if self.take(&name) {
                return name;
            }
            name.push('_');
        }
        loop {
            let number = self.numbers.entry(identifier.to_owned()).or_insert(MAX_UNDERSCORES);
            *number += 1;
            let name = format!("{identifier}_{number}");
            if self.take(&name) {
                return name;
            }
        }
    }

    /// Keeps later claims away from these names.
    pub fn avoid<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        self.taken.extend(names.map(str::to_owned));
    }

    fn take(&mut self, name: &str) -> bool {
        !(self.is_reserved)(name) && self.taken.insert(name.to_owned())
    }
}

/// `HTTPGetV2Body` as `http_get_v2_body`.
pub(crate) fn snake_case(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut snake = String::with_capacity(name.len() + 4);
    for (at, c) in name.char_indices() {
        let starts_word = at > 0
            && c.is_ascii_uppercase()
            && match bytes[at - 1] {
                b'A'..=b'Z' => bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase),
                before => before.is_ascii_alphanumeric(),
            };
        snake.extend(starts_word.then_some('_'));
        snake.push(c.to_ascii_lowercase());
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snake_case_starts_a_word_at_the_last_capital_of_a_run() {
        let names = ["inX", "HTTPGet", "a2B", "a__B", "aB_C", "ABc1D", "LOC"];
        let snake = ["in_x", "http_get", "a2_b", "a__b", "a_b_c", "a_bc1_d", "loc"];
        assert_eq!(names.map(snake_case), snake);
    }
}
