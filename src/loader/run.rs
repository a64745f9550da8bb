//! Feeding parsed statements to an evaluator.

use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::thread;

use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::eval::{Evaluated, Evaluator, Guards};
use crate::limits::Limits;
use crate::source::Sources;
use crate::syntax::{Batch, Batches, Unit};
use crate::threads;

/// Reading stops after this many errors.
const MOST_ERRORS: usize = 100;
/// How far parsing may run ahead of evaluation.
const BATCHES_AHEAD: usize = 8;

/// `None` if the run has to be repeated.
pub(super) type Outcome = Result<Option<Evaluated>, Error>;

#[derive(Clone)]
pub(super) struct Run {
    pub evaluator: Evaluator,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl Run {
    pub fn new(limits: Limits, guards: Guards) -> Self {
        Run { evaluator: Evaluator::new(limits, guards), diagnostics: Vec::new(), errors: 0 }
    }

    /// Breaks if there is no use in going on.
    pub fn evaluate(&mut self, unit: &Unit, sources: &Sources) -> ControlFlow<()> {
        let Run { evaluator, diagnostics, errors } = self;
        let earlier = diagnostics.len();
        diagnostics.extend_from_slice(&unit.diagnostics);
        unit.broken_names.iter().for_each(|&(name, is_part)| evaluator.mark_broken(name, is_part));
        evaluator.run(unit.statements);
        diagnostics.extend(evaluator.take_diagnostics(sources));
        *errors +=
            diagnostics[earlier..].iter().filter(|d| d.severity() == Severity::Error).count();
        if *errors >= MOST_ERRORS {
            diagnostics.push(Diagnostic::error(format!("stopping after {errors} errors")));
            return ControlFlow::Break(());
        }
        if evaluator.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn has_diagnostics(&self) -> bool {
        !self.diagnostics.is_empty()
    }

    pub fn finish(self) -> Outcome {
        if self.evaluator.needs_guards() {
            Ok(None)
        } else if self.errors > 0 {
            Err(Error::new(self.diagnostics))
        } else {
            Ok(Some(self.evaluator.finish(self.diagnostics)))
        }
    }
}

/// Parses on this thread, and evaluates on a new one.
pub(super) fn evaluate_beside(limits: Limits, guards: Guards, batches: &mut Batches) -> Outcome {
    let stack_size = Evaluator::stack_size(&limits);
    let no_thread = |error| {
        Diagnostic::error(format!("cannot get a stack of {} MiB: {error}", stack_size >> 20))
            .with_hint("lower `--max-nesting` or `--max-instantiation-depth`")
    };
    let (sender, received) = mpsc::sync_channel::<(Arc<Batch>, Sources)>(BATCHES_AHEAD);
    let evaluate = move || {
        let mut run = Run::new(limits, guards);
        let _ = received.into_iter().try_for_each(|(batch, sources)| {
            batch.units().iter().try_for_each(|unit| run.evaluate(unit, &sources))
        });
        run.finish()
    };
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(stack_size);
        let evaluation = threads::spawn_beside(scope, builder, evaluate).map_err(no_thread)?;
        // Sending fails once evaluation has stopped early.
        while batches
            .next()
            .is_some_and(|batch| sender.send((batch, batches.sources().clone())).is_ok())
        {}
        drop(sender);
        threads::join(evaluation)
    })
}
