//! Valid and distinct Julia identifiers for names from `.td` files.

use rustc_hash::{FxHashMap, FxHashSet};

/// Julia's keywords, and the names that it does not let a module or a function bind.
const KEYWORDS: &[&str] = &[
    "baremodule",
    "begin",
    "break",
    "catch",
    "ccall",
    "cglobal",
    "const",
    "continue",
    "do",
    "else",
    "elseif",
    "end",
    "export",
    "false",
    "finally",
    "for",
    "function",
    "global",
    "if",
    "import",
    "include",
    "let",
    "local",
    "macro",
    "module",
    "public",
    "quote",
    "return",
    "struct",
    "true",
    "try",
    "using",
    "while",
];
/// What generated functions refer to without qualifying it.
const IN_USE: &[&str] = &[
    "Attribute",
    "Base",
    "Block",
    "Dialects",
    "IR",
    "Location",
    "NamedAttribute",
    "Nothing",
    "Region",
    "Union",
    "Value",
    "Vector",
    "location",
    "namedattribute",
    "nothing",
    "operandsegmentsizes",
    "resultsegmentsizes",
];
/// What has a meaning of its own in every module.
const OF_MODULES: &[&str] = &["eval", "__init__"];
/// What Julia looks up in the module to file a function's docstring under its signature.
const OF_DOCSTRINGS: &[&str] = &["Tuple"];
/// The local variables of generated functions, as MLIR.jl reserves them.
const LOCALS: &[&str] = &["_attributes", "_operands", "_owned_regions", "_results", "_successors"];
/// How many underscores a name may gain. After that it gains a number, which grows more slowly.
const MAX_UNDERSCORES: usize = 8;

/// The names that one module or function has bound.
#[derive(Clone)]
pub(super) struct Scope {
    reserved: &'static [&'static [&'static str]],
    taken: FxHashSet<String>,
    /// The last number that each name has gained.
    numbers: FxHashMap<String, usize>,
}

impl Scope {
    pub fn of_module(name: &str) -> Self {
        let mut scope = Scope::new(&[KEYWORDS, IN_USE, OF_MODULES, OF_DOCSTRINGS]);
        scope.taken.insert(name.to_owned());
        scope
    }

    pub fn of_function() -> Self {
        Scope::new(&[KEYWORDS, IN_USE, LOCALS])
    }

    pub fn of_enum(name: &str) -> Self {
        Scope { reserved: &[KEYWORDS, OF_MODULES, &["Base", "T"]], ..Scope::of_module(name) }
    }

    fn new(reserved: &'static [&'static [&'static str]]) -> Self {
        Scope { reserved, taken: FxHashSet::default(), numbers: FxHashMap::default() }
    }

    /// An identifier for each name. Those that need no change come first, so that they get none.
    pub fn claim_all(&mut self, names: &[impl AsRef<str>]) -> Vec<String> {
        let spell = |name: &_| (spelling(name), name == spelling(name));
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

    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    fn take(&mut self, name: &str) -> bool {
        !self.reserved.iter().any(|names| names.contains(&name))
            && self.taken.insert(name.to_owned())
    }
}

/// The identifier of a module that is to be called `name`.
pub(super) fn module(name: &str) -> String {
    Scope::of_module("").claim_all(&[name]).concat()
}

fn spelling(name: &str) -> String {
    let mut spelled: String = name.chars().map(|c| if is_kept(c) { c } else { '_' }).collect();
    if spelled.starts_with(|c: char| c.is_ascii_digit() || c == '!') {
        spelled.insert(0, '_');
    } else if spelled.bytes().all(|byte| byte == b'_') {
        // Julia lets no one read a name of underscores alone.
        spelled.insert(0, 'x');
    }
    spelled
}

/// Julia normalises identifiers, so only letters that it leaves alone are sure to stay distinct.
fn is_kept(c: char) -> bool {
    let is_stable =
        matches!(c, 'À'..='ſ' | 'Α'..='ω' | 'Ѐ'..='џ' | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='龥');
    c.is_ascii_alphanumeric() || c == '_' || c == '!' || (is_stable && c.is_alphabetic())
}
