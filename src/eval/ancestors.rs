//! The template arguments that each class of a finished record was given.
//!
//! A load keeps each argument as it was written, in terms of the variables around it, and computes
//! only those that reach a field. To compute the others too would slow every load and change the
//! `anonymous_N` names. So that is done on demand, by an evaluator that resumes on a copy of the
//! store. The records themselves never change.

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Bindings, ClassExtras};
use super::resolve::Passes;
use super::{Evaluator, Guards};
use crate::limits::Limits;
use crate::records::store::{ClassId, DefId, HistoryId, Id, Step, Store};
use crate::records::{Ancestor, Origins, Record};
use crate::threads::lock;

/// Answers are computed on the caller's thread, whose stack may be small.
const MOST_NESTING: usize = 100;
const MOST_INSTANTIATION_DEPTH: usize = 10;
/// One record may take this part of the work limit, so that a runaway one spoils no other.
const SHARES_OF_WORK: u64 = 100;

/// Classes, each with the value of each of its template arguments.
type Lineage = Vec<(ClassId, Vec<Id>)>;

/// What is kept of an evaluator after its run, so that it can resume.
pub(crate) struct Suspended {
    pub(super) class_extras: Vec<ClassExtras>,
    pub(super) passes: Passes,
    pub(super) anonymous_count: usize,
    /// Empty until the first question.
    pub(super) resumed: Mutex<Option<Box<Resumed>>>,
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
}

impl Origins for Suspended {
    fn ancestors<'r>(&self, record: Record<'r>) -> Vec<Ancestor<'r>> {
        let store = &record.records().store;
        let (history, def) = (record.history(), record.def_id());
        let mut resumed = lock(&self.resumed);
        let Resumed { evaluator, answers } =
            &mut **resumed.get_or_insert_with(|| self.resume(store));
        let lineage = answers.entry((history, def)).or_insert_with(|| {
            evaluator.start_question(def.unwrap_or(DefId::new(store.defs.len())));
            evaluator.lineage(store, history, def)
        });
        Ancestor::from_values(record.records(), &evaluator.store, lineage)
    }

    fn release(&self) {
        lock(&self.resumed).take();
    }
}

impl Evaluator {
    /// Forgets how the last question went, and hides the defs from `horizon` on.
    fn start_question(&mut self, horizon: DefId) {
        self.horizon = Some(horizon);
        self.recall.forget();
        self.faults = Default::default();
        self.store.values.largest_size = 0;
        self.allow_steps(self.budget.limits.steps() / SHARES_OF_WORK);
    }

    /// Walks the superclasses depth first. The histories are read from `original`.
    fn lineage(&mut self, original: &Store, history: HistoryId, def: Option<DefId>) -> Lineage {
        let (mut lineage, mut pending, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        match def.and_then(|def| original.def(def).instance.present()) {
            Some(instance) => {
                let (class, written) = self.instance_bindings(instance);
                let mut bindings = Bindings::new();
                written.into_iter().for_each(|pair| self.bind(&mut bindings, pair));
                pending.push((class, bindings));
            }
            None => self.push_parents(original, history, Bindings::new(), &mut pending),
        }
        while let Some((class, mut bindings)) = pending.pop() {
            if !seen.insert(class) {
                continue;
            }
            let values = bindings.iter().map(|&(_, value)| self.final_value(value, def));
            lineage.push((class, values.collect()));
            let name = self.class_extras[class.index()].name_variable;
            bindings.extend(def.map(|def| (name, original.def(def).name)));
            self.push_parents(original, original.class(class).history, bindings, &mut pending);
        }
        lineage
    }

    /// Pushes the direct superclasses with their arguments, last first. On the way, `scope` gains
    /// the variables of each `defm` and loop, from the outermost inwards.
    fn push_parents(
        &mut self,
        original: &Store,
        history: HistoryId,
        mut scope: Bindings,
        parents: &mut Vec<(ClassId, Bindings)>,
    ) {
        for (step, written) in original.history.steps_with_bindings(history) {
            let outer = scope.len();
            written.iter().for_each(|it| self.bind(&mut scope, (it.variable, it.value)));
            if let Step::Inherited(class, _) = step {
                parents.push((class, scope.drain(outer..).collect()));
            }
        }
    }

    /// Adds a variable to `scope`. If its value fails, it stands for itself and so stays unknown.
    fn bind(&mut self, scope: &mut Bindings, (variable, written): (Id, Id)) {
        let value = match written.is_symbolic() {
            true => self.substitute(written, scope).unwrap_or(variable),
            false => written,
        };
        scope.push((variable, value));
    }

    /// An argument may use the def's fields, or look up records, which only a last pass settles.
    fn final_value(&mut self, value: Id, def: Option<DefId>) -> Id {
        let Some(def) = def.filter(|_| value.is_symbolic()) else { return value };
        self.with_fields(def, Id::NONE, |this, pass| this.resolve(value, pass)).unwrap_or(value)
    }
}
