//! Finding a global name in the projects.
//!
//! The names that are written need only the files' syntax. For those that an evaluation makes, only
//! the roots that may have a match are evaluated, and their names are kept.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::made_names::MadeNames;
use super::{Place, SymbolKind, Workspace};
use crate::order::Order;
use crate::project::Root;
use crate::syntax::Single;
use crate::syntax::ast::{Block, Expr, ExprKind, Name, StatementKind};

/// An editor asks again as the query grows.
const MOST_SYMBOLS: usize = 1000;
/// Nearly every file may match a shorter query.
const SHORTEST_QUERY_TO_EVALUATE: usize = 3;
/// For the names that they compute, and for one query. One of LLVM's targets takes seconds.
const MOST_NEW_ROOTS: usize = 3;

impl Workspace {
    /// The names that hold the query's letters in order, in any case. The closest come first.
    pub fn symbols(&mut self, query: &str) -> Vec<(SymbolKind, String, Place)> {
        // A pass's flag may come with its dashes.
        let query = query.trim().trim_start_matches('-').to_ascii_lowercase();
        // A file of ops need not spell its dialect's name.
        let mnemonic = query.split_once('.').map(|it| it.1).filter(|it| !it.is_empty());
        let words =
            Vec::from_iter(mnemonic.unwrap_or(&query).split(|it: char| !it.is_alphanumeric()));
        let (mut found, mut with_words, mut computing) = (Vec::new(), Vec::new(), Vec::new());
        for path in self.project_files() {
            let Some(text) = self.text(&path) else { continue };
            let file = Single::parse(&path, text.as_bytes());
            let (names, stems) = globals(file.statements());
            for (kind, Name { text, span }) in names {
                let place = || Place { path: path.clone(), range: span.range() };
                let rank = distance(&query, &text.to_ascii_lowercase());
                // A type that is written in C++ has its name in IR only there, but its def is alike.
                let rank = rank.or_else(|| {
                    let is_alike = mnemonic.is_some() && letters(text).eq(letters(&query));
                    is_alike.then_some(1)
                });
                found.extend(rank.map(|rank| (rank, text.len(), (kind, text.to_owned(), place()))));
            }
            let shared = stems.iter().map(|stem| stem.to_ascii_lowercase());
            let shared =
                shared.map(|stem| if query.contains(&stem) { stem.len() } else { 0 }).max();
            computing.extend(shared.map(|shared| (shared, path.clone())));
            let text = text.to_ascii_lowercase();
            with_words.extend(words.iter().all(|word| text.contains(word)).then_some(path));
        }

        let Workspace { made_names, buffers, .. } = self;
        made_names.retain(|_, made| made.readings.iter().all(|it| buffers.is_current(it)));
        self.roots_in_use().into_iter().for_each(|root| self.note_made_names(root));
        if query.len() >= SHORTEST_QUERY_TO_EVALUATE {
            self.note_ir_names(&with_words);
            let made = self.made_names.values().flat_map(|made| &made.names).map(|it| &it.0);
            let mut known = found.iter().map(|it| &it.2.1).chain(made);
            let is_close = |name: &String| distance(&query, name).is_some_and(|it| it < SCATTERED);
            if !known.any(is_close) {
                self.note_computed_names(computing);
            }
        }
        for (name, place) in self.made_names.values().flat_map(|made| &made.names) {
            let symbol = || (SymbolKind::Def, name.clone(), Place::clone(place));
            let rank = distance(&query, &name.to_ascii_lowercase());
            found.extend(rank.map(|rank| (rank, name.len(), symbol())));
        }
        found.order();
        found.dedup();
        found.into_iter().take(MOST_SYMBOLS).map(|(.., symbol)| symbol).collect()
    }

    /// Evaluates one root for each of these files that is MLIR's kind.
    fn note_ir_names(&mut self, files: &[PathBuf]) {
        let is_base = |path: &Path| {
            path.parent().is_some_and(|it| it.ends_with("mlir/IR") || it.ends_with("mlir/Pass"))
        };
        let of_mlir = self.projects().values().flat_map(|project| project.roots_reaching(is_base));
        let of_mlir = FxHashSet::from_iter(of_mlir);
        for path in files {
            let roots = self.roots_including(path);
            if !roots.iter().any(|root| self.made_names.contains_key(root))
                && let Some(root) = roots.into_iter().find(|root| of_mlir.contains(root))
            {
                self.note_made_names(root);
            }
        }
    }

    /// Each file comes with the length of the longest start of a computed name that the query has.
    fn note_computed_names(&mut self, mut files: Vec<(usize, PathBuf)>) {
        files.order_by_key(|&(shared, _)| Reverse(shared));
        let mut new = IndexSet::new();
        for (_, path) in files {
            let roots = self.roots_including(&path);
            if !roots.iter().any(|root| self.made_names.contains_key(root) || new.contains(root)) {
                new.extend(roots.into_iter().next());
            }
        }
        new.into_iter().take(MOST_NEW_ROOTS).for_each(|root| self.note_made_names(root));
    }

    fn note_made_names(&mut self, root: Root) {
        if !self.made_names.contains_key(&root)
            && let Ok(analysis) = self.glance_at(&root)
        {
            let made = MadeNames::of(&analysis, &self.project_files());
            self.made_names.insert(root, made);
        }
    }
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase())
}

/// The [`distance`] of a name that holds the letters in order, but not side by side.
pub(super) const SCATTERED: u8 = 3;

/// How loosely `name` holds what is typed, if it does.
pub(super) fn distance(typed: &str, name: &str) -> Option<u8> {
    if name.starts_with(typed) {
        return Some(0);
    }
    // Completion asks this of many thousand names for each key, so nothing is copied.
    let (typed, name) = (typed.as_bytes(), name.as_bytes());
    let mut rest = name.iter();
    if !typed.iter().all(|wanted| rest.any(|it| it.eq_ignore_ascii_case(wanted))) {
        return None;
    }
    match name.windows(typed.len()).position(|it| it.eq_ignore_ascii_case(typed)) {
        Some(0) => Some(1),
        Some(_) => Some(2),
        None => Some(SCATTERED),
    }
}

/// The names that are written, and for each that is computed its first word, which may be empty.
fn globals<'a>(statements: Block<'a>) -> (Vec<(SymbolKind, Name<'a>)>, Vec<&'a str>) {
    let (mut names, mut stems, mut pending) = (Vec::new(), Vec::new(), vec![(statements, true)]);
    while let Some((block, is_top)) = pending.pop() {
        for statement in block {
            let mut add = |kind, name: Option<Name<'a>>| names.extend(name.map(|it| (kind, it)));
            let first_word = |name: Option<&Expr<'a>>| {
                Some(Name { text: name?.leading_name()?, span: name?.span })
            };
            let stem = |name: &Expr<'a>| match name.leftmost().kind {
                ExprKind::Name(text) | ExprKind::String(text) => text,
                _ => "",
            };
            stems.extend(match statement.kind {
                StatementKind::Def { name, .. } => {
                    name.filter(|it| !matches!(it.kind, ExprKind::Name(_))).map(stem)
                }
                StatementKind::Defm { name, .. } => Some(name.map_or("", stem)),
                _ => None,
            });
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
    (names, stems)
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

    #[test]
    fn computed_names_are_found_and_follow_edits() {
        let text = "multiclass M { def _rr; } defm Add : @1M; foreach i = [7] in def @2R#i;";
        let mut sample = Sample::of(text);
        for (query, name, mark) in [("add_rr", "Add_rr", '1'), ("R7", "R7", '2')] {
            let (_, found, place) = sample.workspace.symbols(query).remove(0);
            assert_eq!((&*found, place.range.start), (name, sample.at(mark).1));
        }
        sample.edit("a.td", &text.replace("_rr", "_ri"));
        assert_eq!(sample.workspace.symbols("add_r")[0].1, "Add_ri");
        assert_eq!(sample.workspace.symbols("add_rr"), []);
    }

    #[test]
    fn the_names_in_ir_are_found() {
        let mut sample = Sample::with_mlir(&[
            (
                "a.td",
                r#"include "mlir/IR/AttrTypeBase.td"
                include "mlir/IR/OpBase.td"
                def Shop : Dialect { let name = "shop"; }
                def @1Pay : Op<Shop, "pay_" # "cash">;
                def @2Till : TypeDef<Shop, "Till"> { let mnemonic = "till.key"; }
                def @3Tag : AttrDef<Shop, "Tag"> { let mnemonic = "tag"; }
                def @5Shop_GiftCard : Type<CPred<"isCard($_self)">>;"#,
            ),
            ("b.td", "include \"mlir/Pass/PassBase.td\"\ndef @4Tidy : Pass<\"tidy-up\">;"),
        ]);
        for (query, name, mark) in [
            ("shop.pay_cash", "shop.pay_cash", '1'),
            ("!shop.till.key", "!shop.till.key", '2'),
            ("shop.tag", "#shop.tag", '3'),
            ("!shop.gift.card", "Shop_GiftCard", '5'),
            ("--tidy-up", "tidy-up", '4'),
        ] {
            let (_, found, place) = sample.workspace.symbols(query).remove(0);
            assert_eq!((&*found, vec![place]), (name, sample.marked(mark)));
        }
    }
}
