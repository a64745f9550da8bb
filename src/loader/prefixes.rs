//! Evaluating only once the statements that many inputs start with.
//!
//! The statements of all inputs so far form a tree. An input follows it as far as it can, and goes
//! on from the last evaluator that was saved on that way. Where it leaves the tree, it saves its
//! own for the inputs to come.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::run::{Evaluation, Mode, Outcome};
use crate::eval::listen::Listening;
use crate::limits::Limits;
use crate::source::{Sources, Span};
use crate::syntax::{Batch, Batches, Unit};
use crate::threads::lock;

/// To evaluate fewer again is about as quick as to copy an evaluator. A fuzzer's inputs are short.
const FEWEST_STATEMENTS_TO_SAVE: usize = if cfg!(fuzzing) { 1 } else { 64 };
const MOST_BYTES_SAVED: usize = 32 << 20;
/// In an editor the newest evaluator is the most useful, so older ones make room for it.
const MOST_BYTES_IN_EDITOR: usize = 256 << 20;

/// The saved evaluators of several loads. The loads must share their texts, so that spans agree.
#[derive(Default)]
pub(super) struct Prefixes {
    tree: Mutex<Tree>,
    /// The name of a file that is likely to change. An evaluator is saved before it too.
    pub edited: Option<OsString>,
}

/// A sequence of statements.
type Prefix = u64;

#[derive(Default)]
struct Tree {
    /// The empty sequences. Only inputs that are evaluated alike can share one.
    roots: FxHashMap<Limits, Prefix>,
    /// Each stands after the one that leads to it.
    edges: IndexMap<(Prefix, Span), Prefix, FxBuildHasher>,
    /// With their bytes, the oldest first.
    saved: IndexMap<Prefix, (Arc<Mutex<Evaluation>>, usize), FxBuildHasher>,
    last: Prefix,
}

impl Tree {
    fn unused(&mut self) -> Prefix {
        self.last += 1;
        self.last
    }

    fn has_room(&mut self, bytes: usize, is_for_editor: bool) -> bool {
        let total = |tree: &Tree| bytes + tree.saved.values().map(|saved| saved.1).sum::<usize>();
        while is_for_editor && total(self) > MOST_BYTES_IN_EDITOR && !self.saved.is_empty() {
            self.saved.shift_remove_index(0);
        }
        is_for_editor || total(self) <= MOST_BYTES_SAVED
    }

    fn root(&mut self, limits: Limits) -> Prefix {
        let new = self.unused();
        *self.roots.entry(limits).or_insert(new)
    }

    /// `prefix` and one more statement, and whether an earlier input had that.
    fn after(&mut self, prefix: Prefix, unit: &Unit) -> Option<(Prefix, bool)> {
        let new = self.unused();
        let longer = *self.edges.entry((prefix, unit.identity?)).or_insert(new);
        Some((longer, longer != new))
    }
}

/// The part of an input that earlier ones start with too.
struct KnownStart {
    prefix: Prefix,
    saved: Option<Arc<Mutex<Evaluation>>>,
    /// The statements after those that `saved` has seen, as indices into their batches.
    unsaved: Vec<(Arc<Batch>, usize)>,
    /// The first statement that is not known.
    rest: Option<(Arc<Batch>, usize)>,
}

impl Prefixes {
    /// Makes a first run, on this thread.
    pub fn evaluate(&self, mode: &Mode, batches: &mut Batches) -> Outcome {
        let root = lock(&self.tree).root(mode.limits);
        let known = self.known_start(root, batches);
        let restored = known.saved.as_deref().map(|saved| lock(saved).clone());
        let mut run = restored.unwrap_or_else(|| Evaluation::new(mode.clone()));
        let _ = self.evaluate_rest(&mut run, known, batches);
        run.finish()
    }

    /// Drops all sequences with a statement of the file that had these spans.
    pub fn forget(&self, file: Span) {
        let Tree { edges, saved, .. } = &mut *lock(&self.tree);
        let mut gone = rustc_hash::FxHashSet::default();
        edges.retain(|&(from, span), &mut to| {
            let goes = (file.start..=file.end).contains(&span.start) || gone.contains(&from);
            gone.extend(goes.then_some(to));
            !goes
        });
        saved.retain(|prefix, _| !gone.contains(prefix));
    }

    fn known_start(&self, prefix: Prefix, batches: &mut Batches) -> KnownStart {
        let mut known = KnownStart { prefix, saved: None, unsaved: Vec::new(), rest: None };
        for batch in batches {
            let mut tree = lock(&self.tree);
            for (index, unit) in batch.units().iter().enumerate() {
                let Some((prefix, true)) = tree.after(known.prefix, unit) else {
                    return KnownStart { rest: Some((batch.clone(), index)), ..known };
                };
                known.prefix = prefix;
                if let Some((saved, _)) = tree.saved.get(&known.prefix) {
                    known.saved = Some(saved.clone());
                    known.unsaved.clear();
                } else {
                    known.unsaved.push((batch.clone(), index));
                }
            }
        }
        known
    }

    fn evaluate_rest(
        &self,
        run: &mut Evaluation,
        known: KnownStart,
        batches: &mut Batches,
    ) -> ControlFlow<()> {
        let mut unsaved = known.unsaved.len();
        for (batch, index) in known.unsaved {
            run.evaluate(&batch.units()[index], batches.sources())?;
        }
        let (mut rest, mut prefix) = (known.rest, Some(known.prefix));
        self.save(run, prefix, &mut unsaved);

        let mut edited = self.edited.as_ref();
        while let Some((batch, first)) = rest {
            let (mut units, sources) = (&batch.units()[first..], batches.sources());
            let path = |unit: &Unit| Some(&sources.file_at(unit.identity?.start).path);
            let start = edited.and_then(|name| {
                units.iter().position(|unit| path(unit).is_some_and(|path| path.ends_with(name)))
            });
            if let Some(before) = start.and_then(|start| units.split_off(..start)) {
                prefix = self.advance(run, prefix, before, sources)?;
                self.save(run, prefix, &mut (unsaved + before.len()));
                edited = None;
            }
            prefix = self.advance(run, prefix, units, sources)?;
            unsaved += units.len();
            rest = batches.next().map(|next| (next, 0));
        }
        ControlFlow::Continue(())
    }

    /// Evaluates statements that are new to the tree, and adds them.
    fn advance(
        &self,
        run: &mut Evaluation,
        prefix: Option<Prefix>,
        units: &[Unit],
        sources: &Sources,
    ) -> ControlFlow<(), Option<Prefix>> {
        let longer = prefix.and_then(|prefix| {
            let mut tree = lock(&self.tree);
            units.iter().try_fold(prefix, |prefix, unit| Some(tree.after(prefix, unit)?.0))
        });
        units.iter().try_for_each(|unit| run.evaluate(unit, sources))?;
        ControlFlow::Continue(longer)
    }

    /// `unsaved` counts the statements since the last evaluator that was saved.
    fn save(&self, run: &Evaluation, prefix: Option<Prefix>, unsaved: &mut usize) {
        let bytes = run.evaluator.bytes();
        // A diagnostic tells how its file was included, which differs between inputs.
        if let Some(prefix) = prefix
            && *unsaved >= FEWEST_STATEMENTS_TO_SAVE
            && run.diagnostics.is_empty()
            && lock(&self.tree).has_room(bytes, run.mode.listens == Some(Listening::ForEditor))
        {
            let saved = Arc::new(Mutex::new(run.clone()));
            lock(&self.tree).saved.insert(prefix, (saved, bytes));
            *unsaved = 0;
        }
    }
}
