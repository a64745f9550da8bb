//! Feeding parsed statements to an evaluator.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::{io, iter};

use crate::diagnostic::{Cause, Diagnostic, MOST_ERRORS};
use crate::eval::listen::{Listening, Transcript, Trust};
use crate::eval::{Evaluator, Guards};
use crate::limits::{Limits, Stop};
use crate::records::Origins;
use crate::records::store::Store;
use crate::source::{Location, Sources};
use crate::syntax::{Batch, Batches, Unit};
use crate::threads::{self, Plan, Threads, lock};

/// How far parsing may run ahead of evaluation.
const BATCHES_AHEAD: usize = 4;
/// Up to this many bytes of source, a second thread saves no more than a few milliseconds.
const SMALL_INPUT: usize = 1 << 20;
/// The limits on depth of a first run, which needs only an ordinary stack.
const SHALLOW_NESTING: usize = 1_000;
const SHALLOW_INSTANTIATION_DEPTH: usize = 200;

/// How a run evaluates. Nearly every input needs only [`Mode::first`].
#[derive(Clone)]
pub(super) struct Mode {
    /// The caller's limits.
    pub limits: Limits,
    /// Lower ones, in a shallow run.
    in_force: Limits,
    /// The statement that was too deep for a shallow run.
    deep_statement: Option<Location>,
    guards: Guards,
    pub listens: Option<Listening>,
    pub stop: Stop,
}

impl Mode {
    pub fn first(limits: Limits) -> Self {
        let nesting = limits.nesting.min(SHALLOW_NESTING);
        let instantiation_depth = limits.instantiation_depth.min(SHALLOW_INSTANTIATION_DEPTH);
        let in_force = Limits { nesting, instantiation_depth, ..limits };
        let (deep_statement, listens, stop) = Default::default();
        Mode { limits, in_force, deep_statement, guards: Guards::Ignored, listens, stop }
    }

    pub fn stack_size(&self) -> usize {
        Evaluator::stack_size(&self.in_force)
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

pub(super) enum Outcome {
    Done(Box<Finished>),
    Repeat(Mode),
}

pub(super) struct Finished {
    pub store: Store,
    pub origins: Box<dyn Origins>,
    pub transcript: Transcript,
    pub diagnostics: Vec<Diagnostic>,
    /// A run stops early after too many errors, or if values or work pass their limit.
    pub stopped_early: bool,
}

#[derive(Clone)]
pub(super) struct Evaluation {
    pub evaluator: Evaluator,
    pub mode: Mode,
    pub diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl Evaluation {
    pub fn new(mode: Mode) -> Self {
        let evaluator = Evaluator::new(mode.in_force, mode.guards).stopping_on(mode.stop.clone());
        let evaluator = mode.listens.into_iter().fold(evaluator, Evaluator::listening);
        Evaluation { evaluator, mode, diagnostics: Vec::new(), errors: 0 }
    }

    /// Breaks if there is no use in going on.
    pub fn evaluate(&mut self, unit: &Unit, sources: &Sources) -> ControlFlow<()> {
        let Evaluation { evaluator, diagnostics, errors, .. } = self;
        let earlier = diagnostics.len();
        diagnostics.extend_from_slice(&unit.diagnostics);
        evaluator.run(unit.statements);
        for salvaged in &unit.salvaged {
            let trust = if salvaged.is_mended { Trust::Guess } else { Trust::Incomplete };
            evaluator.run_trusting(trust, salvaged.statement);
        }
        unit.broken_names.iter().for_each(|&(name, is_part)| evaluator.mark_broken(name, is_part));
        diagnostics.extend(evaluator.take_diagnostics(sources));
        unit.dangling.iter().for_each(|end| end.claim(&mut diagnostics[earlier..]));
        *errors += diagnostics[earlier..].iter().filter(|it| it.is_error()).count();
        if self.needs_more_stack() {
            self.mode.deep_statement = unit.statements.first().map(|it| sources.locate(it.span));
        }
        if self.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn evaluate_batch(&mut self, batch: &Batch, sources: &Sources) -> ControlFlow<()> {
        batch.units().iter().try_for_each(|unit| self.evaluate(unit, sources))
    }

    fn has_stopped(&self) -> bool {
        self.mode.limits.caps_errors && self.errors >= MOST_ERRORS
            || self.evaluator.has_stopped()
            || self.evaluator.was_told_to_stop()
            || self.needs_more_stack()
    }

    fn needs_more_stack(&self) -> bool {
        self.mode.in_force != self.mode.limits && self.evaluator.was_too_deep()
    }

    pub fn finish(self) -> Outcome {
        if self.needs_more_stack() {
            return Outcome::Repeat(Mode { in_force: self.mode.limits, ..self.mode });
        } else if self.evaluator.needs_guards() {
            return Outcome::Repeat(Mode { guards: Guards::Obeyed, ..self.mode });
        }
        let (stopped_early, diagnostics) = (self.has_stopped(), self.diagnostics);
        let (store, origins, transcript) = self.evaluator.finish();
        Outcome::Done(Box::new(Finished { store, origins, transcript, diagnostics, stopped_early }))
    }
}

/// Parses on this thread. It evaluates here too while the input is small, if `own_stack` has the
/// bytes for that, and otherwise on a new thread.
pub(super) fn evaluate(
    mode: &Mode,
    batches: &mut Batches,
    threads: &Threads,
    own_stack: usize,
) -> Result<Outcome, Diagnostic> {
    let mut run = Evaluation::new(mode.clone());
    while own_stack >= mode.stack_size() && batches.sources().bytes() <= SMALL_INPUT {
        let batch = batches.next_small();
        if batch.is_none_or(|batch| run.evaluate_batch(&batch, batches.sources()).is_break()) {
            return Ok(run.finish());
        }
    }
    evaluate_beside(run, batches, threads).map_err(|cause| mode.no_stack(&cause))
}

fn evaluate_beside(
    run: Evaluation,
    batches: &mut Batches,
    threads: &Threads,
) -> io::Result<Outcome> {
    let plan = Plan { helpers: 1, ahead: BATCHES_AHEAD, stack: Some(run.mode.stack_size()) };
    let run = Mutex::new(Some(run));
    let parsed = iter::from_fn(|| Some((batches.next()?, batches.sources().clone())));
    // The run ends on its own thread too, as to drop an evaluator can take a deep stack.
    let start = || {
        let mut run = lock(&run).take();
        move |next: Option<(Arc<Batch>, Sources)>| {
            if let (Some(run), Some((batch, sources))) = (&mut run, next) {
                run.evaluate_batch(&batch, &sources).break_value()?;
            }
            run.take().map(Evaluation::finish)
        }
    };
    let outcome =
        threads.in_order(plan, parsed.map(Some).chain([None]), start, |ends| ends.flatten().next());
    Ok(outcome?.expect("the last item ends the run"))
}
