//! Finding a global name in the projects, with nothing evaluated.

use super::{Place, SymbolKind, Workspace};
use crate::syntax::Single;
use crate::syntax::ast::{Block, Expr, Name, StatementKind};

/// An editor asks again as the query grows.
const MOST_SYMBOLS: usize = 1000;

impl Workspace {
    /// The names that hold the query's letters in order, in any case. The closest come first.
    pub fn symbols(&mut self, query: &str) -> Vec<(SymbolKind, String, Place)> {
        let query = query.to_ascii_lowercase();
        let mut found = Vec::new();
        for path in self.project_files() {
            let Some(text) = self.text(&path) else { continue };
            let file = Single::parse(&path, text.as_bytes());
            for (kind, Name { text, span }) in globals(file.statements()) {
                let place = || Place { path: path.clone(), range: span.range() };
                let rank = distance(&query, &text.to_ascii_lowercase());
                found.extend(rank.map(|rank| (rank, text.len(), (kind, text.to_owned(), place()))));
            }
        }
        found.sort();
        found.into_iter().take(MOST_SYMBOLS).map(|(.., symbol)| symbol).collect()
    }
}

/// The [`distance`] of a name that holds the letters in order, but not side by side.
pub(super) const SCATTERED: u8 = 3;

/// How loosely `name` holds what is typed, if it does.
pub(super) fn distance(typed: &str, name: &str) -> Option<u8> {
    if name.starts_with(typed) {
        return Some(0);
    }
    let (typed, name) = (typed.to_ascii_lowercase(), name.to_ascii_lowercase());
    let mut rest = name.chars();
    match name.find(&typed) {
        Some(0) => Some(1),
        Some(_) => Some(2),
        None => typed.chars().all(|wanted| rest.any(|it| it == wanted)).then_some(SCATTERED),
    }
}

fn globals<'a>(statements: Block<'a>) -> Vec<(SymbolKind, Name<'a>)> {
    let (mut names, mut pending) = (Vec::new(), vec![(statements, true)]);
    while let Some((block, is_top)) = pending.pop() {
        for statement in block {
            let mut add = |kind, name: Option<Name<'a>>| names.extend(name.map(|it| (kind, it)));
            let first_word = |name: Option<&Expr<'a>>| {
                Some(Name { text: name?.leading_name()?, span: name?.span })
            };
            match statement.kind {
                StatementKind::Class { name, .. } => add(SymbolKind::Class, Some(name)),
                StatementKind::Multiclass(ref it) => add(SymbolKind::Multiclass, Some(it.name)),
                StatementKind::Def { name, .. } => add(SymbolKind::Def, first_word(name)),
                StatementKind::Defm { name, .. } => add(SymbolKind::Defm, first_word(name)),
                StatementKind::Deftype { name, .. } => add(SymbolKind::Deftype, Some(name)),
                StatementKind::Defvar(it) => add(SymbolKind::Variable, is_top.then_some(it.name)),
                StatementKind::Defset { name, body, .. } => {
                    add(SymbolKind::Defset, Some(name));
                    pending.push((body, is_top));
                }
                StatementKind::Let { body, .. } | StatementKind::Foreach { body, .. } => {
                    pending.push((body, false));
                }
                StatementKind::If { then, otherwise, .. } => {
                    pending.extend([then, otherwise.unwrap_or_default()].map(|it| (it, false)));
                }
                StatementKind::Check(_) => {}
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use crate::ide::sample::Sample;

    #[test]
    fn global_names_are_found_the_closest_first() {
        let mut sample = Sample::new(&[
            ("a.td", "class AnOddOne; let x = 1 in { defvar add = 1; def Vec_AddOp : Nope; }"),
            ("b.td", "multiclass Adder { def add; } def Sub;"),
        ]);
        let names = Vec::from_iter(sample.workspace.symbols("add").into_iter().map(|it| it.1));
        assert_eq!(names, ["Adder", "Vec_AddOp", "AnOddOne"]);
    }
}
