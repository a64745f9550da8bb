//! What a name in C++ means, as far as its file's namespaces and declarations tell.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Language, Mention, arguments, is_in_word, last_word, words};

/// The namespaces of the project's own classes, by the names of those.
pub(in crate::upgrade) type Rivals<'a> = FxHashMap<&'a str, Vec<&'a str>>;

/// A class or function with its namespace, and the project's other ones of that name.
#[derive(Clone)]
pub(in crate::upgrade) struct Meaning {
    namespace: String,
    rivals: Vec<String>,
}

impl Meaning {
    pub fn new(qualified: &str, rivals: &Rivals) -> Self {
        let qualified = qualified.trim_start_matches("::");
        let (namespace, name) = qualified.rsplit_once("::").unwrap_or(("", qualified));
        let others = rivals.get(name).into_iter().flatten().filter(|it| **it != namespace);
        Meaning { namespace: namespace.into(), rivals: others.map(|&it| it.into()).collect() }
    }
}

pub(in crate::upgrade) fn short_name(qualified: &str) -> &str {
    qualified.rsplit("::").next().unwrap_or_default()
}

/// Namespaces go by their last parts.
#[derive(Default)]
pub(super) struct Scopes {
    /// The braces of each namespace.
    blocks: Vec<(String, Range<usize>)>,
    /// What each `using` names, and where it stands.
    usings: Vec<(String, usize)>,
    aliases: FxHashMap<String, String>,
}

impl Scopes {
    fn of(code: &str) -> Self {
        let (mut scopes, mut open, mut start) = (Scopes::default(), Vec::new(), 0);
        for (at, mark) in code.match_indices([';', '{', '}']) {
            // Directives end with no semicolon, so the statement is what follows the last of them.
            let statement = &code[std::mem::replace(&mut start, at + 1)..at];
            let directive = statement.rfind('#').map_or(0, |at| {
                statement[at..].find('\n').map_or(statement.len(), |length| at + length)
            });
            let parts = Vec::from_iter(words(&statement[directive..]));
            match (mark, &parts[..]) {
                ("{", ["namespace", names @ ..]) => open.push((at, names.to_vec())),
                ("{", _) => open.push((at, Vec::new())),
                ("}", _) => {
                    let (from, names) = open.pop().unwrap_or_default();
                    scopes.blocks.extend(names.iter().map(|&name| (name.into(), from..at)));
                }
                (_, [.., "using", "namespace", name] | ["using", "namespace", .., name]) => {
                    scopes.usings.push(((*name).into(), at));
                }
                (_, ["using", .., namespace, name]) if !statement.contains('=') => {
                    scopes.usings.push((format!("{namespace}::{name}"), at));
                }
                (_, ["namespace", alias, .., name]) => {
                    scopes.aliases.insert((*alias).into(), (*name).into());
                }
                _ => {}
            }
        }
        scopes
    }
}

impl<'m> Mention<'m, '_> {
    fn scopes(&self) -> &'m Scopes {
        self.text.scopes.get_or_init(|| Scopes::of(self.text.code()))
    }

    /// The `a::b` of `a::b::name`, and the code before that.
    pub fn qualifier(&self) -> (&'m str, &'m str) {
        let before = self.before();
        let Some(path) = before.trim_end().strip_suffix("::") else { return ("", before) };
        let rest = path.trim_end_matches(|it| is_in_word(it) || it == ':');
        (path[rest.len()..].trim_start_matches(':'), rest)
    }

    /// Whether it names that class or function.
    pub fn means(&self, Meaning { namespace, rivals }: &Meaning) -> bool {
        let (qualifier, before) = self.qualifier();
        let qualifier = self.scopes().aliases.get(qualifier).map_or(qualifier, String::as_str);
        let fits = |namespace: &str| match qualifier {
            // The namespace of a pass's functions is not known.
            _ if namespace.is_empty() => true,
            // Nearly all code on MLIR is in its namespace, or has a header that uses it.
            "" => namespace == "mlir" || self.is_inside(namespace) || self.uses(namespace),
            _ => namespace.strip_suffix(qualifier).is_some_and(|it| last_word(it).is_empty()),
        };
        let is_hidden_by = |rival: &String| {
            let is_in_td = self.text.language == Language::TableGen && qualifier.is_empty();
            qualifier != namespace && (fits(rival) || is_in_td)
        };
        receiver(before).is_none() && fits(namespace) && !rivals.iter().any(is_hidden_by)
    }

    pub fn is_inside(&self, namespace: &str) -> bool {
        let mut blocks = self.scopes().blocks.iter();
        blocks
            .any(|(name, block)| name == short_name(namespace) && block.contains(&self.range.start))
    }

    /// Whether a `using` above brings in the namespace, or this word from it.
    pub fn uses(&self, namespace: &str) -> bool {
        let mut above = self.scopes().usings.iter().filter(|(_, at)| *at < self.range.start);
        above.any(|(used, _)| {
            let rest = used.strip_prefix(short_name(namespace));
            rest.is_some_and(|it| it.is_empty() || it.strip_prefix("::") == Some(self.word()))
        })
    }

    /// For the class of an op, the arguments that reach a `build` after the builder and the state.
    pub fn build_arguments(&self) -> Option<Vec<&'m str>> {
        let after = self.after().trim_start();
        if let Some(rest) = after.strip_prefix("::build") {
            return Some(arguments(rest)?.0.get(2..)?.to_vec());
        }
        let (all, leading) = match after.strip_prefix("::create") {
            Some(rest) => (arguments(rest)?.0, 1),
            None => {
                let function = last_word(self.qualifier().1.trim_end().strip_suffix('<')?);
                let (all, _) = arguments(after.strip_prefix('>')?)?;
                match function {
                    "replaceOpWithNewOp" => return Some(all.get(1..)?.to_vec()),
                    "create" | "createOrFold" => (all, 0),
                    _ => return None,
                }
            }
        };
        // An `ImplicitLocOpBuilder` needs no location.
        let is_location = |it: &&str| {
            words(it).any(|word| {
                word.ends_with("Loc")
                    || word.ends_with("Location")
                    || matches!(word, "loc" | "location")
            }) || !self.text.has_word("ImplicitLocOpBuilder")
        };
        let skipped = leading + usize::from(all.get(leading).is_some_and(is_location));
        Some(all.get(skipped..)?.to_vec())
    }

    /// For a member, what tells the class of its object: that expression, or the declaration of
    /// that variable. It is empty if that is out of sight.
    pub fn object(&self) -> Option<&'m str> {
        let before = receiver(self.before())?;
        let variable = last_word(before);
        if variable.is_empty() {
            let is_cast = |it: &&str| it.matches('(').count() == 1 && it.contains("cast");
            let start = before.rfind([' ', '\n', ';', '{']).map_or(0, |at| at + 1);
            return Some(Some(&before[start..]).filter(is_cast).unwrap_or_default());
        }
        let declared = before.rmatch_indices(variable).skip(1).find(|&(at, _)| {
            let ty = before[..at].trim_end_matches([' ', '\n', '&', '*']);
            let is_type = ty.ends_with('>') && !ty.ends_with("->")
                || !matches!(last_word(ty), "" | "return" | "else");
            let is_whole = ty.len() < at && !before[at + variable.len()..].starts_with(is_in_word);
            is_type && is_whole && !before[ty.len()..at].contains("&&")
        });
        Some(declared.map_or("", |(at, _)| {
            // An adaptor is for the op that the parameter before it names.
            let is_adaptor = before[..at].trim_end().ends_with("Adaptor");
            let ends: &[char] =
                if is_adaptor { &[';', '{', '}', '('] } else { &[';', '{', '}', '(', ','] };
            let start = before[..at].rfind(ends).map_or(0, |at| at + 1);
            let end =
                before[at..].find([';', '{', '(', ',', ')']).map_or(before.len(), |end| at + end);
            &before[start..end]
        }))
    }

    /// Whether the parentheses after it are those of a function's definition or declaration.
    pub fn is_declared(&self) -> bool {
        let before = self.qualifier().1.trim_end();
        let follows_type =
            before.ends_with(['>', '*', '&']) && !before.ends_with("->") && !before.ends_with("&&")
                || !matches!(last_word(before), "" | "return" | "else");
        follows_type && self.arguments().is_some()
    }
}

/// The code before the `.` or `->` that this ends in.
fn receiver(before: &str) -> Option<&str> {
    let before = before.trim_end();
    before.strip_suffix('.').or_else(|| before.strip_suffix("->")).map(str::trim_end)
}
