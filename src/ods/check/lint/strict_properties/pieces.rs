//! The string literals that a format is pasted together from.

use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::order::Order;
use crate::records::Record;
use crate::source::Location;
use crate::syntax::strings_of_statement;

/// Tells a place from the others of its input.
pub(super) type Key = (*const String, usize);

pub(super) fn key(place: &Location) -> Key {
    (Arc::as_ptr(place.file_text()), place.range().start)
}

/// A literal, and where its text stands in a format.
pub(super) struct Piece {
    pub literal: Location,
    pub start: usize,
    pub end: usize,
}

type Strings = Rc<[(Location, String)]>;

/// It reads each statement once, since many ops share their classes.
#[derive(Default)]
pub(super) struct Finder {
    statements: FxHashMap<Key, Strings>,
    variables: FxHashMap<*const String, Strings>,
}

impl Finder {
    /// The pieces are found by their text, so one may be wrong. Its fix then does not help, and
    /// is not kept.
    pub fn pieces(&mut self, op: Record, format: &str) -> Vec<Piece> {
        let Some(binding) = op.field("assemblyFormat").map(|it| it.location()) else {
            return Vec::new();
        };
        let classes = Vec::from_iter(op.superclasses()).into_iter().rev();
        let is_part = |text: &str| text.contains("attr-dict") && format.contains(text);
        let fields = op.fields().filter(|it| it.value().as_str().is_some_and(is_part));
        let statements = [binding.clone(), op.location()]
            .into_iter()
            .chain(op.defm_chain().into_iter().map(|(_, at)| at))
            .chain(classes.map(Record::location))
            .chain(fields.map(|it| it.location()));
        let mut strings = Vec::from_iter(statements.map(|at| self.strings(&at)));
        strings.extend([binding, op.location()].map(|at| self.variables(&at)));

        let mut found = Vec::from_iter(strings.iter().flat_map(|it| it.iter()).filter_map(
            |(literal, text)| {
                let start = format.find(text).filter(|&it| format.rfind(text) == Some(it))?;
                Some(Piece { literal: literal.clone(), start, end: start + text.len() })
            },
        ));
        // A short string, such as a mnemonic or an unused default, may occur in a longer one.
        found.order_by_key(|it| Reverse(it.end - it.start));
        let mut pieces = Vec::<Piece>::new();
        for piece in found {
            if pieces.iter().all(|it| it.end <= piece.start || piece.end <= it.start) {
                pieces.push(piece);
            }
        }
        pieces
    }

    fn strings(&mut self, statement: &Location) -> Strings {
        let read = || strings_of_statement(statement).collect();
        self.statements.entry(key(statement)).or_insert_with(read).clone()
    }

    /// The strings with `attr-dict` among the `defvar`s of this place's file.
    fn variables(&mut self, place: &Location) -> Strings {
        let read = || {
            let starts = place.file_text().match_indices("defvar ");
            let starts = Vec::from_iter(starts.map(|(at, _)| place.in_same_file(at..at)));
            let strings = starts.iter().flat_map(strings_of_statement);
            strings.filter(|(_, text)| text.contains("attr-dict")).collect()
        };
        self.variables.entry(key(place).0).or_insert_with(read).clone()
    }
}
