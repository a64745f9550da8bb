//! Filters completion items by what is typed, and ranks them.

use std::ops::Range;

use crate::ide::SymbolKind;
use crate::ide::assist::card::Card;
use crate::ide::symbols::{SCATTERED, distance};
use crate::order::Order;

const MOST_ITEMS: usize = 300;
/// So many characters, as the start of a name, tell that it is meant although it does not fit.
const SHORTEST_INSISTENCE: usize = 2;

pub(crate) struct Completions {
    /// What an item replaces, on the cursor's line.
    pub replaces: Range<usize>,
    /// The best first.
    pub items: Vec<Completion>,
    /// Whether more typing may bring other items.
    pub is_incomplete: bool,
}

pub(crate) struct Completion {
    /// The text to insert.
    pub label: String,
    pub kind: CompletionKind,
    /// One line, which may be empty.
    pub detail: String,
    pub markdown: Option<String>,
    /// The file that must be included for it.
    pub include: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CompletionKind {
    Symbol(SymbolKind),
    DollarName,
    Method,
    Keyword,
    Operator,
    File,
    Folder,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Fits,
    /// Legal, but seldom meant.
    Possible,
    /// Its file is not included yet.
    Unincluded,
    /// Of use only as the start of something longer, such as `name.field`.
    Unfit,
}

/// An item's detail and its documentation, which are made only if it is chosen.
type Details<'a> = Box<dyn FnOnce() -> (String, Card) + 'a>;

pub(super) struct Offers<'a> {
    replaces: Range<usize>,
    pub typed: &'a str,
    found: Vec<Offer<'a>>,
    pub has_withheld: bool,
}

struct Offer<'a> {
    rank: Rank,
    distance: u8,
    label: String,
    kind: CompletionKind,
    details: Details<'a>,
    include: Option<String>,
}

impl<'a> Offers<'a> {
    pub fn new(source: &'a str, replaces: Range<usize>, cursor: usize) -> Self {
        let typed = source.get(replaces.start..cursor).unwrap_or("");
        Offers { replaces, typed, found: Vec::new(), has_withheld: false }
    }

    /// Among equals, the earlier offer stays first.
    pub fn add(
        &mut self,
        label: impl AsRef<str>,
        rank: Rank,
        kind: CompletionKind,
        details: impl FnOnce() -> (String, Card) + 'a,
    ) {
        let Some(distance) = distance(self.typed, label.as_ref()) else { return };
        if rank == Rank::Unfit && (distance > 0 || self.typed.len() < SHORTEST_INSISTENCE) {
            self.has_withheld |= distance == 0;
        } else {
            let (label, details) = (label.as_ref().into(), Box::new(details));
            self.found.push(Offer { rank, distance, label, kind, details, include: None });
        }
    }

    pub fn add_unincluded(&mut self, label: String, kind: CompletionKind, file: String) {
        let Some(distance) = distance(self.typed, &label) else { return };
        let detail = format!("adds include \"{file}\"");
        let details = Box::new(|| (detail, Card::default()));
        let (rank, include) = (Rank::Unincluded, Some(file));
        self.found.push(Offer { rank, distance, label, kind, details, include });
    }

    pub fn add_word(&mut self, label: impl AsRef<str>, rank: Rank, kind: CompletionKind) {
        self.add(label, rank, kind, Default::default);
    }

    pub fn finish(mut self) -> Completions {
        // Scattered letters say less than a rank does.
        self.found.order_by_key(|it| (it.distance == SCATTERED, it.rank, it.distance));
        let is_incomplete = self.has_withheld || self.found.len() > MOST_ITEMS;
        let items = self.found.into_iter().take(MOST_ITEMS).map(
            |Offer { label, kind, details, include, .. }| {
                let (detail, card) = details();
                Completion { label, kind, detail, markdown: card.finish(), include }
            },
        );
        Completions { replaces: self.replaces, items: items.collect(), is_incomplete }
    }
}
