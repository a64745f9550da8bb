//! The scopes that a record's expressions were evaluated in, read from its history.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::Evaluator;
use crate::eval::draft::Bindings;
use crate::eval::listen::{ExprId, Notes, Purpose};
use crate::records::Role;
use crate::records::store::{DefId, HistoryId, Id, Step};
use crate::source::Span;

pub(super) type FrameId = usize;
pub(super) type BodyId = usize;

/// An expression in one of the scopes that it was evaluated for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Use {
    pub expr: ExprId,
    pub frame: FrameId,
}

/// The inside of a class, of a multiclass, or of one round of a loop.
pub(super) struct Frame {
    pub body: BodyId,
    /// The scope that the step stands in.
    pub outer: FrameId,
    pub step: Step,
    pub step_number: u32,
    pub bindings: Bindings,
}

/// One record.
#[derive(Default)]
pub(super) struct Body {
    pub def: Option<DefId>,
    /// The expression after `def`.
    pub name: Option<Use>,
    /// For each field, the indices of its settings with their scopes, the newest first.
    pub settings: FxHashMap<Id, Vec<(u32, FrameId)>>,
}

/// Where a `Class<args>` is written: the scope, the place and the number of its step.
pub(super) type Site = (FrameId, Span, u32);

pub(super) struct Frames {
    frames: Vec<Frame>,
    pub bodies: Vec<Body>,
}

impl Frames {
    /// The scope outside any record, in which no variable is known.
    pub const TOP: FrameId = 0;

    pub fn new() -> Self {
        let mut frames = Frames { frames: Vec::new(), bodies: vec![Body::default()] };
        frames.push(0, Self::TOP, (Step::Defined(Span::default()), 0), Bindings::new());
        frames
    }

    pub fn get(&self, frame: FrameId) -> &Frame {
        &self.frames[frame]
    }

    pub fn body(&self, frame: FrameId) -> &Body {
        &self.bodies[self.frames[frame].body]
    }

    /// A scope and those around it, as far as they belong to the same record.
    pub fn outwards(&self, frame: FrameId) -> impl Iterator<Item = (FrameId, &Frame)> {
        let body = self.frames[frame].body;
        let outer = |&frame: &FrameId| (frame != Self::TOP).then(|| self.frames[frame].outer);
        let all = std::iter::successors(Some(frame), outer).map(|id| (id, &self.frames[id]));
        all.take_while(move |(_, frame)| frame.body == body)
    }

    fn push(
        &mut self,
        body: BodyId,
        outer: FrameId,
        (step, step_number): (Step, u32),
        bindings: Bindings,
    ) -> FrameId {
        self.frames.push(Frame { body, outer, step, step_number, bindings });
        self.frames.len() - 1
    }

    /// Reads a record's history, and those of its classes. Without a `site`, a record that
    /// `Class<args>` made is taken to be written where that value was first met.
    pub fn open(
        &mut self,
        evaluator: &Evaluator,
        notes: &Notes,
        (def, history): (Option<DefId>, HistoryId),
        site: Option<Site>,
    ) -> BodyId {
        let (store, id) = (&evaluator.store, self.bodies.len());
        let mut body = Body { def, ..Body::default() };
        let instance = def.and_then(|def| store.def(def).instance.present());
        let steps = |history| store.history.steps_with_bindings(history).into_iter();
        let root = self.push(id, Self::TOP, (Step::Defined(Span::default()), 0), Bindings::new());
        let (mut open, mut seen) = (vec![(steps(history), root)], FxHashSet::default());
        while let Some((rest, frame)) = open.last_mut() {
            let Some((step, number, bound)) = rest.next() else {
                open.pop();
                continue;
            };
            evaluator.budget.add(1);
            let mut bindings = Bindings::from_iter(bound.iter().map(|it| (it.variable, it.value)));
            match step {
                Step::Defined(span) => {
                    let expr = notes.find(span.start, Purpose::RecordName, number);
                    body.name = body.name.or(expr.map(|expr| Use { expr, frame: *frame }));
                }
                Step::Set(field, span) => {
                    let Some(index) = notes.find(span.start, Purpose::Setting, number) else {
                        continue;
                    };
                    let settings = body.settings.entry(field).or_default();
                    // A declaration has two steps, and a `let` may reach a def twice.
                    let adds =
                        matches!(notes.settings[index as usize].role, Role::Append | Role::Prepend);
                    if adds || settings.last().is_none_or(|&(newer, _)| newer != index) {
                        settings.push((index, *frame));
                    }
                }
                // A class that comes again later sets all its fields again.
                Step::Inherited(class, _) if !seen.insert(class) => {}
                Step::Inherited(class, span) => {
                    let mut at = (*frame, span, number);
                    if let Some(instance) = instance.filter(|_| *frame == root) {
                        bindings = evaluator.instance_bindings(instance).1;
                        at = site.unwrap_or((Self::TOP, span, number));
                    }
                    let name = evaluator.class_extras[class.index()].name_variable;
                    bindings.extend(def.map(|def| (name, store.def(def).name)));
                    let inner = self.push(id, at.0, (Step::Inherited(class, at.1), at.2), bindings);
                    open.push((steps(store.class(class).history), inner));
                }
                _ => *frame = self.push(id, *frame, (step, number), bindings),
            }
        }
        self.bodies.push(body);
        id
    }
}
