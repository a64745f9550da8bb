//! Feeding parsed statements to an evaluator.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::{io, iter};

use crate::diagnostic::{Cause, Diagnostic, MOST_ERRORS, Severity};
use crate::eval::{Evaluated, Evaluator, Guards};
use crate::limits::Limits;
use crate::source::{Location, Sources};
use crate::syntax::{Batch, Batches, Unit};
use crate::threads::{self, Plan, Threads};

/// How far parsing may run ahead of evaluation.
const BATCHES_AHEAD: usize = 8;
/// The limits on depth of a first run, which needs only an ordinary stack.
const SHALLOW_NESTING: usize = 1_000;
const SHALLOW_INSTANTIATION_DEPTH: usize = 200;

/// How a run evaluates. Nearly every input needs only [`Mode::first`].
#[derive(Clone)]
pub(super) struct Mode {
    /// The caller's limits.
    limits: Limits,
    is_shallow: bool,
    /// The statement that was too deep for a shallow run.
    deep_statement: Option<Location>,
    guards: Guards,
}

impl Mode {
    pub fn first(limits: Limits) -> Self {
        let is_shallow = shallow(limits) != limits;
        Mode { limits, is_shallow, deep_statement: None, guards: Guards::Ignored }
    }

    fn limits_in_force(&self) -> Limits {
        if self.is_shallow { shallow(self.limits) } else { self.limits }
    }

    pub fn stack_size(&self) -> usize {
        Evaluator::stack_size(&self.limits_in_force())
    }

    fn no_stack(&self, cause: &io::Error) -> Diagnostic {
        let refusal = format!("cannot get a stack of {} MiB", self.stack_size().div_ceil(1 << 20));
        let error = match &self.deep_statement {
            Some(place) => Diagnostic::error(format!("{refusal}, which this depth needs: {cause}"))
                .at(place.clone())
                .with_hint("if the depth is not intended, look for a recursion that never ends")
                .with_cause(Cause::NoDeepStack),
            None => Diagnostic::error(format!("{refusal}: {cause}")),
        };
        error.with_hints(
            threads::address_space_limit()
                .map(|bytes| format!("`ulimit -v` allows this process {} MiB in all", bytes >> 20)),
        )
    }
}

fn shallow(limits: Limits) -> Limits {
    Limits {
        nesting: limits.nesting.min(SHALLOW_NESTING),
        instantiation_depth: limits.instantiation_depth.min(SHALLOW_INSTANTIATION_DEPTH),
        ..limits
    }
}

pub(super) enum Outcome {
    /// All statements were evaluated, with or without errors.
    Finished(Box<Evaluated>),
    /// There were too many errors, or values or work passed their limit.
    Stopped(Box<Evaluated>),
    Repeat(Mode),
}

#[derive(Clone)]
pub(super) struct Run {
    pub evaluator: Evaluator,
    mode: Mode,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl Run {
    pub fn new(mode: Mode) -> Self {
        let evaluator = Evaluator::new(mode.limits_in_force(), mode.guards);
        Run { evaluator, mode, diagnostics: Vec::new(), errors: 0 }
    }

    /// Breaks if there is no use in going on.
    pub fn evaluate(&mut self, unit: &Unit, sources: &Sources) -> ControlFlow<()> {
        let Run { evaluator, diagnostics, errors, .. } = self;
        let earlier = diagnostics.len();
        diagnostics.extend_from_slice(&unit.diagnostics);
        unit.broken_names.iter().for_each(|&(name, is_part)| evaluator.mark_broken(name, is_part));
        evaluator.run(unit.statements);
        diagnostics.extend(evaluator.take_diagnostics(sources));
        *errors +=
            diagnostics[earlier..].iter().filter(|d| d.severity() == Severity::Error).count();
        if self.needs_more_stack() {
            self.mode.deep_statement = unit.statements.first().map(|it| sources.locate(it.span));
        }
        if self.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn has_stopped(&self) -> bool {
        self.errors >= MOST_ERRORS || self.evaluator.has_stopped() || self.needs_more_stack()
    }

    fn needs_more_stack(&self) -> bool {
        self.mode.is_shallow && self.evaluator.was_too_deep()
    }

    pub fn has_diagnostics(&self) -> bool {
        !self.diagnostics.is_empty()
    }

    pub fn finish(self) -> Outcome {
        if self.needs_more_stack() {
            return Outcome::Repeat(Mode { is_shallow: false, ..self.mode });
        } else if self.evaluator.needs_guards() {
            return Outcome::Repeat(Mode { guards: Guards::Obeyed, ..self.mode });
        }
        let outcome = if self.has_stopped() { Outcome::Stopped } else { Outcome::Finished };
        outcome(Box::new(self.evaluator.finish(self.diagnostics)))
    }
}

/// Parses on this thread, and evaluates on a new one.
pub(super) fn evaluate_beside(
    mode: &Mode,
    batches: &mut Batches,
    threads: &Threads,
) -> Result<Outcome, Diagnostic> {
    let parsed = iter::from_fn(|| Some((batches.next()?, batches.sources().clone())));
    // The run ends on its own thread too, as to drop an evaluator can take a deep stack.
    let start = || {
        let mut run = Some(Run::new(mode.clone()));
        move |next: Option<(Arc<Batch>, Sources)>| {
            if let (Some(run), Some((batch, sources))) = (&mut run, next) {
                batch
                    .units()
                    .iter()
                    .try_for_each(|unit| run.evaluate(unit, &sources))
                    .break_value()?;
            }
            run.take().map(Run::finish)
        }
    };
    let plan = Plan { helpers: 1, ahead: BATCHES_AHEAD, stack: Some(mode.stack_size()) };
    let outcome =
        threads.in_order(plan, parsed.map(Some).chain([None]), start, |ends| ends.flatten().next());
    Ok(outcome.map_err(|cause| mode.no_stack(&cause))?.expect("the last item ends the run"))
}
