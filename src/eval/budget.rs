//! Enforcing the [`Limits`].

use std::cell::Cell;

use super::{Evaluator, Fallible, Fault};
use crate::diagnostic::Cause;
use crate::limits::{Limit, Limits, Stop};
use crate::records::store::Id;

/// How many steps pass between checks of the limits that are costly to check.
const AUDIT_INTERVAL: u64 = 1 << 12;
/// Bytes of memory that count as one step.
const BYTES_PER_STEP: usize = 2;
/// Bytes that one step compares or copies.
pub(super) const BYTES_READ_PER_STEP: usize = 16;
/// Each instantiation adds this many levels to the nesting limit, for its own expressions.
const NESTING_PER_INSTANTIATION: usize = 8;
/// An upper bound on the stack that one level of nesting takes.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 6 << 10 } else { 2 << 10 };

#[derive(Clone, Default)]
pub(super) struct Budget {
    pub limits: Limits,
    steps: Cell<u64>,
    /// The most that the steps and the memory may come to.
    ceiling: u64,
    next_audit: Cell<u64>,
    /// The bytes of the drafts that wait in multiclasses and `defm`s.
    pub held_bytes: usize,
    /// How many more levels may nest.
    levels_left: usize,
    instantiation_depth: usize,
    was_too_deep: Cell<bool>,
    stop: Stop,
    was_told_to_stop: Cell<bool>,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Budget { limits, ceiling: limits.steps(), levels_left: limits.nesting, ..Budget::default() }
    }

    /// Counts work, and leaves the check to whoever spends next.
    #[inline]
    pub fn add(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }
}

impl Evaluator {
    /// A stack size that no input within `limits` can overflow.
    pub(crate) fn stack_size(limits: &Limits) -> usize {
        let extra = limits.instantiation_depth.saturating_mul(NESTING_PER_INSTANTIATION + 2);
        extra.saturating_add(limits.nesting).saturating_add(1000).saturating_mul(STACK_PER_LEVEL)
    }

    /// Whether a limit that bounds the stack was met, even if no error came of it.
    pub(crate) fn was_too_deep(&self) -> bool {
        self.budget.was_too_deep.get()
    }

    pub(crate) fn stopping_on(mut self, stop: Stop) -> Self {
        self.budget.stop = stop;
        self
    }

    /// Whether its [`Stop`] has failed a step, even if no error came of it.
    pub(crate) fn was_told_to_stop(&self) -> bool {
        self.budget.was_told_to_stop.get()
    }

    #[cold]
    pub(super) fn past_limit(&self, limit: Limit) -> Fault {
        if matches!(limit, Limit::Nesting | Limit::InstantiationDepth) {
            self.budget.was_too_deep.set(true);
        }
        Fault::new(self.budget.limits.refusal(limit)).with_cause(Cause::PastLimit(limit))
    }

    /// Counts work that was just done, or is about to be.
    #[inline]
    pub(super) fn spend(&self, steps: usize) -> Fallible<()> {
        self.budget.add(steps);
        if self.budget.steps < self.budget.next_audit { Ok(()) } else { self.audit() }
    }

    /// The steps that it takes to read a value's own bytes, items or runs once.
    #[inline]
    pub(super) fn steps_to_read(&self, value: Id) -> usize {
        self.store.values.extent(value) / BYTES_READ_PER_STEP
    }

    /// Counts one reading of a value.
    #[inline]
    pub(super) fn touch(&self, value: Id) -> Fallible<()> {
        self.spend(self.steps_to_read(value))
    }

    /// Counts what the table of values has done since the last call.
    #[inline]
    pub(super) fn spend_on_values(&mut self) -> Fallible<()> {
        let bytes = self.store.values.take_bytes_read();
        self.spend(bytes / BYTES_READ_PER_STEP)
    }

    /// Counts a sort of `count` keys, before it starts. Comparing each once takes `steps` in all.
    pub(super) fn spend_on_sort(&self, count: usize, steps: usize) -> Fallible<()> {
        self.spend((4 * count + steps).saturating_mul(count.max(1).ilog2() as usize + 1))
    }

    /// The steps so far, with the memory that counts as steps.
    fn work_done(&self) -> u64 {
        let bytes = self.store.footprint().1 + self.budget.held_bytes;
        self.budget.steps.get().saturating_add((bytes / BYTES_PER_STEP) as u64)
    }

    pub(super) fn forget_steps(&mut self) {
        self.budget = Budget::new(self.budget.limits);
    }

    /// Lets the work go on for this many steps, as far as the work limit allows.
    pub(super) fn allow_steps(&mut self, steps: u64) {
        self.budget.ceiling =
            self.work_done().saturating_add(steps).min(self.budget.limits.steps());
    }

    /// Refuses at once work that is certain to pass the limit.
    pub(super) fn foresee(&self, steps: u64) -> Fallible<()> {
        let (nodes, bytes) = self.store.footprint();
        if self.work_done().saturating_add(steps) > self.budget.ceiling {
            return Err(self.past_limit(Limit::Work));
        }
        // Only a raised work limit lets 32-bit ids and offsets come near their end.
        if nodes > Id::MAX_NODES / 2 || bytes as u64 > 3 << 30 || self.passes.is_exhausted() {
            return Err(Fault::new(
                "the input needs more than the 3 GiB of values that tdr can hold",
            )
            .with_cause(Cause::StoreFull));
        }
        Ok(())
    }

    /// After a failure, each later step fails too, so a caller may drop the fault.
    #[cold]
    pub(super) fn audit(&self) -> Fallible<()> {
        if self.budget.stop.is_wanted() {
            self.budget.was_told_to_stop.set(true);
            return Err(self.past_limit(Limit::Work));
        }
        self.foresee(0)?;
        self.check_value_sizes()?;
        self.budget.next_audit.set(self.budget.steps.get() + AUDIT_INTERVAL);
        Ok(())
    }

    /// Checks what was counted or made without a check.
    #[inline]
    pub(super) fn check_value_sizes(&self) -> Fallible<()> {
        if self.budget.steps >= self.budget.next_audit {
            self.foresee(0)?;
        }
        match self.store.values.largest_size > self.budget.limits.value_size as u64 {
            true => Err(self.past_limit(Limit::ValueSize)),
            false => Ok(()),
        }
    }

    /// Checks a size against its limit.
    #[inline]
    pub(super) fn check_size(&self, limit: Limit, size: u64) -> Fallible<()> {
        let (_, most, _) = self.budget.limits.describe(limit);
        // Lengths are stored in 32 bits, with room to add two.
        let most = most.min(1 << 29);
        if size <= most as u64 {
            return Ok(());
        }
        // The value may have been built up to the limit, in an arm whose faults are dropped.
        self.budget.add(most / BYTES_READ_PER_STEP);
        Err(self.past_limit(limit))
    }

    /// Runs `body` one level of nesting deeper.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        self.descend()?;
        let result = body(self);
        self.ascend();
        result
    }

    #[inline(always)]
    pub(super) fn descend(&mut self) -> Fallible<()> {
        if self.budget.levels_left == 0 {
            return Err(self.past_limit(Limit::Nesting));
        }
        self.spend(1)?;
        self.budget.levels_left -= 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn ascend(&mut self) {
        self.budget.levels_left += 1;
    }

    /// Runs `body` one instantiation deeper.
    pub(super) fn instantiating<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<T> {
        if self.budget.instantiation_depth >= self.budget.limits.instantiation_depth {
            return Err(self.past_limit(Limit::InstantiationDepth));
        }
        self.budget.instantiation_depth += 1;
        self.budget.levels_left += NESTING_PER_INSTANTIATION;
        let result = body(self);
        self.budget.instantiation_depth -= 1;
        self.budget.levels_left -= NESTING_PER_INSTANTIATION;
        result
    }
}
