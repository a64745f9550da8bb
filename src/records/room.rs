//! The limit on output. Records share their values, so a small input can stand for terabytes.

use super::store::{DefId, Id, Kind};
use super::{Record, Records};
use crate::diagnostic::{Cause, Diagnostic};
use crate::limits::{Limit, OUTPUT_PER_SOURCE_BYTE};

/// About how often a generator writes one text, or holds it in memory.
const COPIES: usize = 4;

/// How many more bytes one output may take.
pub(crate) struct Room {
    left: usize,
    /// What one record may take, as it is held in memory whole.
    for_one: usize,
}

impl Room {
    /// The room of an output that shows many records.
    pub fn new(records: &Records) -> Self {
        let source = records.sources.bytes();
        let for_one = records.store.limits.output_size;
        Room {
            left: for_one.saturating_add(source.saturating_mul(OUTPUT_PER_SOURCE_BYTE)),
            for_one,
        }
    }

    /// The room of an output that shows one record.
    pub fn for_one_record(records: &Records) -> Self {
        let for_one = records.store.limits.output_size;
        Room { left: for_one, for_one }
    }

    /// The most that the next record may take.
    pub fn for_next(&self) -> usize {
        self.left.min(self.for_one)
    }

    /// Claims bytes for the next record, or a part of it, if there are that many.
    pub fn take(&mut self, bytes: usize) -> Option<()> {
        (bytes <= self.for_next()).then(|| self.left -= bytes)
    }
}

impl Record<'_> {
    /// The error for the record at which an output runs out of [`Room`].
    #[cold]
    pub(crate) fn past_output_limit(self) -> Diagnostic {
        let message = self.records().store.limits.refusal(Limit::OutputSize);
        self.error(message).with_cause(Cause::PastLimit(Limit::OutputSize))
    }
}

impl Records {
    /// Checks that the defs fit one output when each is written with all the records that it
    /// refers to, as a generator writes an op with its constraints and their predicates.
    pub(crate) fn check_expanded_size(&self) -> Result<(), Diagnostic> {
        let is_own_statement = |&def: &_| self.store.def(def).instance == Id::NONE;
        let find = || self.first_without_room(self.store.named_defs().filter(is_own_statement));
        let too_large = *self.lazy.first_def_without_room.get_or_init(find);
        too_large.map_or(Ok(()), |def| Err(Record::of_def(self, def).past_output_limit()))
    }

    /// The same for an output that lists defs made by `Class<args>`, which no other need refer to.
    pub(crate) fn check_expanded_size_of(&self, defs: &[Record]) -> Result<(), Diagnostic> {
        let own = defs.iter().filter(|def| std::ptr::eq(def.records(), self));
        let too_large = self.first_without_room(own.filter_map(|def| def.def_id()));
        too_large.map_or(Ok(()), |def| Err(Record::of_def(self, def).past_output_limit()))
    }

    fn first_without_room(&self, mut defs: impl Iterator<Item = DefId>) -> Option<DefId> {
        let (mut room, mut sizes) = (Room::new(self), ExpandedSizes::new(self));
        defs.find(|&def| room.take(sizes.of(Id::def(def)).saturating_mul(COPIES)).is_none())
    }
}

/// The bytes of text and the number of values in a value, with those of the defs in it.
struct ExpandedSizes<'r> {
    records: &'r Records,
    /// For each def and then each node, its size, or 0 before it is first met.
    known: Vec<usize>,
}

impl<'r> ExpandedSizes<'r> {
    fn new(records: &'r Records) -> Self {
        let store = &records.store;
        ExpandedSizes { records, known: vec![0; store.defs.len() + store.footprint().0] }
    }

    fn of(&mut self, root: Id) -> usize {
        let (store, roots) = (&self.records.store, [root]);
        let values = &store.values;
        // The value being summed: its slot in `known`, its other parts, and its size so far.
        let (mut slot, mut parts, mut size) = (0, roots.iter(), 0usize);
        let mut around = Vec::new();
        loop {
            let Some(&part) = parts.next() else {
                let Some((outer_slot, outer_parts, outer_size)) = around.pop() else { return size };
                self.known[slot] = size;
                (slot, parts, size) = (outer_slot, outer_parts, size.saturating_add(outer_size));
                continue;
            };
            let (inner_slot, inner, name) = match (part.as_def(), values.kind(part)) {
                (Some(id), _) => (id.index(), store.fields_of(store.def(id)), store.def(id).name),
                (_, kind @ (Kind::List | Kind::Dag)) => {
                    let slot = store.defs.len() + part.node_index();
                    let items = values.items(values.node(part).seq());
                    // Outputs only name a dag's operator, such as each op in a rewrite rule.
                    let operator = items.first().filter(|_| kind == Kind::Dag);
                    match operator.and_then(|it| it.as_def()).map(|id| store.def(id)) {
                        Some(def) if !def.is_anonymous => (slot, &items[1..], def.name),
                        _ => (slot, items, Id::NONE),
                    }
                }
                _ => {
                    size = size.saturating_add(values.size(part) as usize);
                    continue;
                }
            };
            if self.known[inner_slot] > 0 {
                size = size.saturating_add(self.known[inner_slot]);
            } else {
                around.push((slot, parts, size));
                (slot, parts, size) = (inner_slot, inner.iter(), values.size(name) as usize);
                // A def that refers to itself counts its name there.
                self.known[slot] = size;
            }
        }
    }
}
