//! Unrolling loops and instantiating multiclasses.

use std::sync::Arc;

use super::draft::{Bindings, Check, Draft};
use super::listen::Trust;
use super::resolve::Pass;
use super::{Evaluator, Fallible, Fault};
use crate::records::store::{Defm, HistoryId, Id, Op, Param, Step};
use crate::source::Span;

const STEPS_PER_ITERATION: u64 = 8;
const STEPS_PER_DEFM: usize = 32;

/// A statement in a loop or multiclass, evaluated as far as its variables allow.
#[derive(Clone)]
pub(super) enum Entry {
    Def(Draft),
    Loop(Loop),
    Check(Check, HistoryId),
    /// These enclose the entries of a named `defm` outside any multiclass.
    DefmStart,
    DefmEnd(Id, Span),
}

/// A `foreach`, or an arm of an `if` as a loop over one element or none.
#[derive(Clone)]
pub(super) struct Loop {
    /// [`Id::NONE`] for an `if`.
    pub variable: Id,
    pub list: Id,
    pub entries: Vec<Entry>,
    pub span: Span,
    pub history: HistoryId,
}

#[derive(Clone)]
pub(super) struct Multiclass {
    pub params: Arc<[Param]>,
    pub name_variable: Id,
    pub entries: Arc<Vec<Entry>>,
    pub span: Span,
}

/// How entries are being expanded.
#[derive(Clone, Copy)]
struct Expansion<'p> {
    pass: &'p Pass<'p>,
    /// The `defm` and iterations that led here.
    trail: HistoryId,
    /// Whether no enclosing loop or multiclass is left to resolve anything further.
    is_last: bool,
}

/// Where expanded entries go; with `None`, they are finished one by one.
type Sink<'a> = Option<&'a mut Vec<Entry>>;

impl Evaluator {
    /// Hands an entry to the enclosing loop or multiclass, or finishes it if there is none.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Fallible<()> {
        if self.trust() == Trust::Guess {
            self.keep_guess(entry);
            return Ok(());
        } else if let Some(body) = self.context.loop_bodies.last_mut() {
            body.push(entry);
            return Ok(());
        }
        let Entry::Loop(repeated) = entry else {
            let Some(entries) = self.open_multiclass_entries() else {
                return self.finish_entry(entry);
            };
            entries.push(entry);
            return Ok(());
        };
        let is_last = self.context.multiclass.is_none();
        let mut expanded = Vec::new();
        self.with_bindings(None, &[], |this, pass| {
            let how = Expansion { pass, trail: HistoryId::default(), is_last };
            this.expand_loop(&repeated, how, (!is_last).then_some(&mut expanded))
        })?;
        if let Some(entries) = self.open_multiclass_entries() {
            entries.append(&mut expanded);
        }
        Ok(())
    }

    pub(super) fn open_multiclass_entries(&mut self) -> Option<&mut Vec<Entry>> {
        let multiclass = self.multiclasses.get_mut(&self.context.multiclass?)?;
        Some(Arc::make_mut(&mut multiclass.entries))
    }

    fn finish_entry(&mut self, entry: Entry) -> Fallible<()> {
        match entry {
            Entry::Def(draft) => {
                self.budget.held_bytes = self.budget.held_bytes.saturating_sub(draft.bytes());
                self.add_def(draft)
            }
            Entry::Check(check, history) => {
                let mut settle = |value| self.settle(value).map_err(|fault| fault.at(check.span));
                let settled = settle(check.condition).and_then(|condition| {
                    let holds =
                        condition != Id::NONE && condition != Id::FALSE && !condition.is_symbolic();
                    let message = settle(check.message)
                        .or_else(|fault| holds.then_some(check.message).ok_or(fault))?;
                    Ok(Check { condition, message, ..check })
                });
                if let Some(fault) = settled.map_or_else(Some, |check| self.outcome_of(check)) {
                    self.report(self.in_expansions(fault, history));
                }
                Ok(())
            }
            Entry::Loop(_) => self.add_entry(entry),
            Entry::DefmStart => {
                self.context.first_def_of_defm = self.store.defs.len();
                self.spend(STEPS_PER_DEFM)
            }
            Entry::DefmEnd(name, span) => {
                let defs = self.context.first_def_of_defm..self.store.defs.len();
                let is_known = self.store.values.as_text(name).is_some();
                self.store.defms.extend(is_known.then_some(Defm { name, span, defs }));
                Ok(())
            }
        }
    }

    /// Appends a multiclass's entries, with its arguments substituted, to `expanded`.
    pub(super) fn expand_multiclass(
        &mut self,
        entries: &[Entry],
        bindings: &Bindings,
        step: Step,
        expanded: &mut Vec<Entry>,
    ) -> Fallible<()> {
        let trail = self.store.history.then_binding(HistoryId::default(), step, bindings);
        let is_last = self.context.multiclass.is_none() && self.context.loop_bodies.is_empty();
        self.with_bindings(None, bindings, |this, pass| {
            this.expand(entries, Expansion { pass, trail, is_last }, Some(expanded))
        })
    }

    fn expand(&mut self, entries: &[Entry], how: Expansion, mut sink: Sink) -> Fallible<()> {
        for entry in entries {
            let expanded = match entry {
                Entry::Loop(repeated) => {
                    self.nested(|this| this.expand_loop(repeated, how, sink.as_deref_mut()))?;
                    continue;
                }
                Entry::Def(draft) => {
                    let mut draft = draft.clone();
                    draft.history = self.store.history.then_all(draft.history, how.trail);
                    self.resolve_draft(&mut draft, how.pass)?;
                    self.budget.held_bytes += draft.bytes();
                    Entry::Def(draft)
                }
                Entry::DefmStart => Entry::DefmStart,
                &Entry::DefmEnd(name, span) => Entry::DefmEnd(self.peek(name, how.pass), span),
                &Entry::Check(check, history) => {
                    let history = self.store.history.then_all(history, how.trail);
                    let check = self.spend(64).and_then(|()| self.resolve_check(check, how.pass));
                    Entry::Check(
                        check.map_err(|fault| self.in_expansions(fault, history))?,
                        history,
                    )
                }
            };
            match &mut sink {
                Some(sink) => sink.push(expanded),
                None => self.finish_entry(expanded)?,
            }
            if self.has_stopped() {
                return Err(Fault::follow_on());
            }
        }
        Ok(())
    }

    fn expand_loop(&mut self, repeated: &Loop, how: Expansion, mut sink: Sink) -> Fallible<()> {
        let &Loop { variable, span, ref entries, .. } = repeated;
        let history = self.store.history.then_all(repeated.history, how.trail);
        let locate = |this: &Self, fault: Fault| {
            this.in_expansions(fault.in_site(span, "in this loop or condition"), history)
        };
        let list = self.loop_list(repeated, how).map_err(|fault| locate(self, fault))?;

        let Some(items) = self.store.values.as_list(list) else {
            let mut kept = Loop { variable, list, entries: Vec::new(), span, history };
            self.spend(64).map_err(|fault| locate(self, fault))?;
            let trail = self.store.history.then(how.trail, Step::Iteration(Id::NONE, span));
            self.expand(entries, Expansion { trail, ..how }, Some(&mut kept.entries))?;
            sink.into_iter().zip([Entry::Loop(kept)]).for_each(|(sink, entry)| sink.push(entry));
            return Ok(());
        };
        if items.len() > 1 {
            let rounds = self
                .certain_iterations(entries)
                .saturating_add(1)
                .saturating_mul(items.len() as u64);
            self.foresee(rounds.saturating_mul(STEPS_PER_ITERATION))
                .map_err(|fault| locate(self, fault))?;
        }
        for index in 0..items.len() {
            self.spend(STEPS_PER_ITERATION as usize).map_err(|fault| locate(self, fault))?;
            if variable == Id::NONE {
                let trail = self.store.history.then(how.trail, Step::Iteration(Id::NONE, span));
                self.expand(entries, Expansion { trail, ..how }, sink.as_deref_mut())?;
                continue;
            }
            let item = self.store.values.item(items, index);
            let (step, bound) = (Step::Iteration(item, span), [(variable, item)]);
            let trail = self.store.history.then_binding(how.trail, step, &bound);
            self.with_bindings(Some(how.pass), &bound, |this, pass| {
                this.expand(entries, Expansion { pass, trail, ..how }, sink.as_deref_mut())
            })?;
        }
        Ok(())
    }

    /// The list to loop over, which must be known if nothing can resolve it later.
    fn loop_list(&mut self, repeated: &Loop, how: Expansion) -> Fallible<Id> {
        let mut list = self.resolve(repeated.list, how.pass)?;
        if !how.is_last {
            return Ok(list);
        }
        // Only the condition is settled: the arms may name records that are yet to come.
        if let Some([condition, then, otherwise]) = self.store.values.as_op(list, Op::If) {
            let operands = [self.settle(condition)?, then, otherwise];
            list = self.fold(Op::If, self.store.type_of(list), operands)?;
        }
        if self.store.values.as_list(list).is_some() {
            return Ok(list);
        }
        let message = match (repeated.variable, self.store.values.as_op(list, Op::If)) {
            (Id::NONE, Some([condition, ..])) => {
                format!("`if` needs a known bit or integer, but got {}", self.show_typed(condition))
            }
            _ => format!("`foreach` needs a known list, but got {}", self.show(list)),
        };
        Err(Fault::new(message))
    }

    /// How many iterations the loops among `entries` are already known to make.
    fn certain_iterations(&self, entries: &[Entry]) -> u64 {
        let iterations = |entry: &Entry| {
            let Entry::Loop(inner) = entry else { return None };
            let length = self.store.values.as_list(inner.list)?.len() as u64;
            Some(self.certain_iterations(&inner.entries).saturating_add(1).saturating_mul(length))
        };
        self.budget.add(entries.len() / 2);
        entries.iter().filter_map(iterations).fold(0, u64::saturating_add)
    }

    /// Visits the drafts among `entries`, inside loops too.
    pub(super) fn for_each_draft(
        &mut self,
        entries: &mut [Entry],
        visit: &impl Fn(&mut Self, &mut Draft) -> Fallible<()>,
    ) -> Fallible<()> {
        entries.iter_mut().try_for_each(|entry| match entry {
            Entry::Def(draft) => {
                let before = draft.bytes();
                visit(self, draft)?;
                self.budget.held_bytes += draft.bytes() - before;
                Ok(())
            }
            Entry::Loop(inner) => self.for_each_draft(&mut inner.entries, visit),
            _ => Ok(()),
        })
    }
}
