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
