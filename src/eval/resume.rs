//! Questions about finished records.
//!
//! A load computes only what reaches a field. To compute more would slow every load and change the
//! `anonymous_N` names. So a question is answered on demand, by an evaluator that resumes on a copy
//! of the store. The records themselves never change.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::ancestors::Lineage;
use super::draft::ClassExtras;
use super::listen::Notes;
use super::resolve::Passes;
use super::story::Teller;
use super::{Evaluator, Guards};
use crate::limits::Limits;
use crate::records::store::{DefId, HistoryId, Id, Store};
use crate::records::{Ancestor, BitRange, Origins, Outline, Record, Story};
use crate::threads::lock;

/// Answers are computed on the caller's thread, whose stack may be small.
const MOST_NESTING: usize = 100;
const MOST_INSTANTIATION_DEPTH: usize = 10;
/// One record may take this part of the work limit, so that a runaway one spoils no other.
const SHARES_OF_WORK: u64 = 100;

/// What is kept of an evaluator after its run, so that it can resume.
pub(super) struct Suspended {
    pub class_extras: Vec<ClassExtras>,
    pub passes: Passes,
    pub anonymous_count: usize,
    /// Empty unless the run had a listener. They are sorted at the first story.
    pub notes: Mutex<Notes>,
    /// Empty until the first question.
    pub resumed: Mutex<Option<Box<Resumed>>>,
}

pub(super) struct Resumed {
    evaluator: Evaluator,
    /// The answers by history and def, so that asking again counts no work.
    answers: FxHashMap<(HistoryId, Option<DefId>), Lineage>,
}

impl Suspended {
    fn resume(&self, store: &Store) -> Box<Resumed> {
        let limits = Limits {
            nesting: store.limits.nesting.min(MOST_NESTING),
            instantiation_depth: store.limits.instantiation_depth.min(MOST_INSTANTIATION_DEPTH),
            ..store.limits
        };
        let evaluator = Evaluator {
            store: store.clone(),
            class_extras: self.class_extras.clone(),
            passes: self.passes.clone(),
            anonymous_count: self.anonymous_count,
            in_record: true,
            first_scratch_def: Some(DefId::new(store.defs.len())),
            ..Evaluator::new(limits, Guards::Obeyed)
        };
        Box::new(Resumed { evaluator, answers: FxHashMap::default() })
    }

    fn tell<'r, T>(&self, record: Record<'r>, question: impl FnOnce(Teller<'_, 'r>) -> T) -> T {
        let mut resumed = lock(&self.resumed);
        let store = &record.records().store;
        let evaluator = &mut resumed.get_or_insert_with(|| self.resume(store)).evaluator;
        // Stories are not kept, so their steps must not add up over a long-lived program.
        evaluator.forget_steps();
        evaluator.start_question(record.def_id());
        let mut notes = lock(&self.notes);
        notes.sort();
        question(Teller::new(evaluator, &notes, record))
    }
}

impl Origins for Suspended {
    fn ancestors<'r>(&self, record: Record<'r>) -> Vec<Ancestor<'r>> {
        let store = &record.records().store;
        let (history, def) = (record.history(), record.def_id());
        let mut resumed = lock(&self.resumed);
        let Resumed { evaluator, answers } =
            &mut **resumed.get_or_insert_with(|| self.resume(store));
        let lineage = answers.entry((history, def)).or_insert_with(|| {
            evaluator.start_question(def);
            evaluator.lineage(store, history, def)
        });
        Ancestor::from_values(record.records(), &evaluator.store, lineage)
    }

    fn story(&self, record: Record, field: Id, bits: Option<BitRange>) -> Story {
        self.tell(record, |teller| teller.story(field, bits))
    }

    fn outlines<'r>(&self, record: Record<'r>) -> Vec<Outline<'r>> {
        self.tell(record, |teller| teller.outlines())
    }

    fn release(&self) {
        lock(&self.resumed).take();
    }
}

impl Evaluator {
    /// Forgets how the last question went.
    fn start_question(&mut self, def: Option<DefId>) {
        self.look_from(def);
        self.faults = Default::default();
        self.store.values.largest_size = 0;
        self.allow_steps(self.budget.limits.steps() / SHARES_OF_WORK);
    }

    /// Hides the defs from this one on. A class sees all defs of the run.
    pub(super) fn look_from(&mut self, def: Option<DefId>) {
        self.horizon = def.or(self.first_scratch_def);
        self.recall.forget();
    }
}
