//! Choosing the edit for each op, where several ops may share the text of a format.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::round_trip::sample;
use super::insertion::{Insertion, candidates, fits};
use super::pieces::{Finder, Key, Piece, key};
use crate::diagnostic::Edit;
use crate::ods::Op;
use crate::ods::format::Format;
use crate::syntax::inside_string;

/// An op whose format has no fault, unless strict properties make one.
pub(super) struct Subject<'a, 'r> {
    pub op: &'a Op<'r>,
    pub text: &'r str,
    pub format: Format<'r>,
    pub is_in_the_way: bool,
}

impl<'a, 'r> Subject<'a, 'r> {
    pub fn of(op: &'a Op<'r>) -> Option<Self> {
        let text = op.assembly_format()?;
        let format = Format::read(op, text).ok()?;
        let is_in_the_way = !format.has_prop_dict() && !format.unnamed(op).is_empty();
        Some(Subject { op, text, format, is_in_the_way })
    }

    /// What it prints with this format.
    pub fn sample(&self, format: &str) -> String {
        Format::read(self.op, format).map(|it| sample(self.op, &it)).unwrap_or_default()
    }
}

#[derive(Clone)]
pub(super) struct Rewrite {
    pub edit: Edit,
    /// The words that it adds.
    pub added: String,
    /// The op's format afterwards.
    pub format: String,
}

pub(super) struct Rewriter<'s, 'a, 'r> {
    subjects: &'s [Subject<'a, 'r>],
    pieces: Vec<Vec<Piece>>,
    /// For each literal, the subjects that use it, and where it starts in their formats.
    users: FxHashMap<Key, Vec<(usize, usize)>>,
    /// For each subject, the edit of a literal that reaches it. A second would repeat `prop-dict`.
    chosen: Vec<Option<Rewrite>>,
    tried: FxHashSet<(Key, Insertion, bool)>,
}

impl<'s, 'a, 'r> Rewriter<'s, 'a, 'r> {
    pub fn new(subjects: &'s [Subject<'a, 'r>]) -> Self {
        let mut finder = Finder::default();
        let pieces =
            Vec::from_iter(subjects.iter().map(|it| finder.pieces(it.op.record(), it.text)));
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for (index, its_pieces) in pieces.iter().enumerate() {
            for piece in its_pieces {
                users.entry(key(&piece.literal)).or_default().push((index, piece.start));
            }
        }
        let (chosen, tried) = (vec![None; subjects.len()], FxHashSet::default());
        Rewriter { subjects, pieces, users, chosen, tried }
    }

    /// An edit where the format is written, and one that gives the op a format of its own. The
    /// second serves if the first is in a foreign file, or harms an op that another input has.
    pub fn rewrites(&mut self, index: usize) -> Vec<Rewrite> {
        let Subject { op, text, ref format, .. } = self.subjects[index];
        let record = op.record();
        let is_alone = !record.is_repeated();
        let fitting = candidates(op, text, format).into_iter();
        let mut fitting = fitting.filter(|it| fits(op, format, &it.made_in(text))).peekable();
        let of_its_own = fitting.peek().filter(|_| is_alone).map(|it| {
            let format = it.made_in(text);
            let edit = record.setting("assemblyFormat", &as_source(&format));
            Rewrite { edit, added: it.text.trim().to_owned(), format }
        });
        while self.chosen[index].is_none() {
            let Some(insertion) = fitting.next() else { break };
            self.try_in_literal(index, &insertion, is_alone);
        }
        let is_in_def = self.pieces[index].iter().any(|it| it.end - it.start == text.len())
            && record.field("assemblyFormat").is_some_and(|it| it.set_by().is_none());
        let of_its_own = of_its_own.filter(|_| !is_in_def || self.chosen[index].is_none());
        self.chosen[index].iter().cloned().chain(of_its_own).collect()
    }

    /// Chooses the insertion for all users of its literal, if it suits them all. With
    /// `spares_others`, those that are not in the way must print as they did.
    fn try_in_literal(
        &mut self,
        index: usize,
        insertion: &Insertion,
        spares_others: bool,
    ) -> Option<()> {
        let (text, at) = (self.subjects[index].text, insertion.at);
        let holding = self.pieces[index].iter().filter(|it| (it.start..=it.end).contains(&at));
        let piece = holding.max_by_key(|it| it.start)?;
        let (literal, inner) = (key(&piece.literal), at - piece.start);
        let shifted = |start| Insertion { at: start + inner, ..insertion.clone() };
        self.tried.insert((literal, shifted(0), spares_others)).then_some(())?;

        let suits = |&(user, start): &(usize, usize)| {
            let it = &self.subjects[user];
            let new = shifted(start).made_in(it.text);
            // Without keys, an empty `prop-dict` prints a space.
            let is_spared =
                || it.op.features.formats.keyed_prop_dict && it.sample(it.text) == it.sample(&new);
            let suits = self.chosen[user].is_none()
                && fits(it.op, &it.format, &new)
                && (it.is_in_the_way || !spares_others || is_spared());
            suits.then_some((user, new))
        };
        let formats: Vec<_> = self.users[&literal].iter().map(suits).collect::<Option<_>>()?;
        let at = inside_string(&piece.literal, &text[piece.start..piece.end], inner..inner)?;
        let edit = Edit::InString { at, text: insertion.text.clone() };
        for (user, format) in formats {
            let added = insertion.text.trim().to_owned();
            self.chosen[user] = Some(Rewrite { edit: edit.clone(), added, format });
        }
        Some(())
    }
}

fn as_source(format: &str) -> String {
    match format.contains(['"', '\\', '\n']) {
        true => format!("[{{{format}}}]"),
        false => format!("\"{format}\""),
    }
}
