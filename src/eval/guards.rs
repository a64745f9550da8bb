//! Arms of `!cond` and `!if` that are not known to be taken.
//!
//! LLVM 22 evaluates such arms, and the records that they make take up anonymous numbers. So
//! the first run does the same. If that fails inside such an arm, LLVM 22 has no output to
//! match, and a second run puts off whatever can fail until its arm is chosen.

use super::resolve::Pass;
use super::{Evaluator, Fallible};
use crate::records::store::{Id, Op, needs};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Guards {
    #[default]
    Ignored,
    Obeyed,
}

#[derive(Clone, Default)]
pub(super) struct GuardState {
    mode: Guards,
    /// Whether guards are obeyed, and the current arm may yet be dropped.
    pub is_deferring: bool,
    /// Whether the current arm of a `!cond` is not known to be taken.
    in_doubtful_cond: bool,
    /// See `stuck.rs`.
    pub has_stuck_instance: bool,
    needs_rerun: bool,
}

impl GuardState {
    pub fn new(mode: Guards) -> Self {
        GuardState { mode, ..GuardState::default() }
    }

    pub fn follows_llvm(&self) -> bool {
        self.mode == Guards::Ignored
    }

    /// To call for an error that is reported on the spot, as a failed assertion is.
    pub fn note_error(&mut self) {
        self.needs_rerun |=
            self.follows_llvm() && (self.has_stuck_instance || self.in_doubtful_cond);
    }
}

impl Evaluator {
    pub(crate) fn needs_guards(&self) -> bool {
        self.guards.needs_rerun
    }

    /// Evaluates an arm of `op`, which `is_taken` says is known to be chosen.
    #[inline(always)]
    pub(super) fn arm(
        &mut self,
        op: Op,
        is_taken: bool,
        body: impl FnOnce(&mut Self) -> Fallible<Id>,
    ) -> Fallible<Id> {
        let outer = (self.guards.is_deferring, self.guards.in_doubtful_cond);
        self.guards.in_doubtful_cond |= !is_taken && op == Op::Cond;
        self.guards.is_deferring |= !is_taken && !self.guards.follows_llvm();
        let result = body(self);
        (self.guards.is_deferring, self.guards.in_doubtful_cond) = outer;
        if let Err(fault) = &result
            && !is_taken
            && self.guards.follows_llvm()
        {
            self.guards.needs_rerun |= op == Op::Cond || fault.is_too_deep();
        }
        result
    }

    /// Resolves a value that LLVM would not, so this makes no record and reports nothing.
    pub(super) fn peek(&mut self, value: Id, pass: &Pass) -> Id {
        let outer = self.guards.clone();
        self.guards.is_deferring = true;
        let result = self.resolve(value, pass);
        self.guards = outer;
        result.unwrap_or(value)
    }

    /// Wraps an operator or instance, to be evaluated by a pass that knows it is needed.
    #[cold]
    pub(super) fn defer(&mut self, value: Id) -> Id {
        self.passes.mark_volatile();
        let ty = self.store.type_of(value);
        self.store.values.op(Op::Deferred, ty, [value, Id::NONE, Id::NONE], needs::ANY_PASS)
    }
}
