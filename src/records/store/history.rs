//! Where each record and field came from.
//!
//! A record's history is a linked list of steps, newest first. Copies of a record share the
//! older part, so provenance costs a few bytes a record rather than a few bytes a field.

use rustc_hash::{FxHashMap, FxHashSet};

use super::id::index_id;
use super::{ClassId, Id, Store};
use crate::source::Span;

index_id!(
    /// The newest link of a history. The default is the empty history.
    HistoryId
);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// The `def`, `class` or `Class<args>` itself.
    Defined(Span),
    Inherited(ClassId, Span),
    /// A declaration or `let` of the named field.
    Set(Id, Span),
    /// A `defm`'s reference to the named multiclass.
    Defm(Id, Span),
    /// A multiclass's reference to the named parent.
    ParentMulticlass(Id, Span),
    /// One round of a `foreach`, with its variable's value. An `if` has none, nor has a loop
    /// that is not unrolled yet.
    Iteration(Id, Span),
}

#[derive(Clone, Copy)]
struct Link {
    older: HistoryId,
    /// An index into `steps`, or with `GROUP` set, a whole shared history.
    entry: u32,
}

const GROUP: u32 = 1 << 31;

#[derive(Clone, Default)]
pub(crate) struct History {
    links: Vec<Link>,
    steps: Vec<Step>,
    /// Sorted by step.
    bindings: Vec<Binding>,
}

/// A template argument or a loop's element, in terms of the variables around its step.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    step: u32,
    pub variable: Id,
    pub value: Id,
}

impl History {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.links[..])
            + size_of_val(&self.steps[..])
            + size_of_val(&self.bindings[..])
    }

    pub fn then(&mut self, older: HistoryId, step: Step) -> HistoryId {
        self.steps.push(step);
        self.link(older, self.steps.len() as u32 - 1)
    }

    /// Like [`Self::then`], for a step that gives variables their values.
    pub fn then_binding(&mut self, older: HistoryId, step: Step, pairs: &[(Id, Id)]) -> HistoryId {
        let binding =
            |&(variable, value)| Binding { step: self.steps.len() as u32, variable, value };
        self.bindings.extend(pairs.iter().map(binding));
        self.then(older, step)
    }

    /// Appends all steps of `group`, which holds no groups itself.
    #[inline]
    pub fn then_all(&mut self, older: HistoryId, group: HistoryId) -> HistoryId {
        if group == HistoryId::default() { older } else { self.link(older, GROUP | group.0) }
    }

    fn link(&mut self, older: HistoryId, entry: u32) -> HistoryId {
        self.links.push(Link { older, entry });
        HistoryId::new(self.links.len())
    }

    fn entries(&self, newest: HistoryId) -> impl Iterator<Item = u32> {
        let link = |id: HistoryId| id.index().checked_sub(1).map(|index| self.links[index]);
        std::iter::successors(link(newest), move |last| link(last.older)).map(|link| link.entry)
    }

    /// The steps of one entry, newest first.
    fn group(&self, entry: u32) -> impl Iterator<Item = Step> {
        let shared = HistoryId(if entry & GROUP != 0 { entry & !GROUP } else { 0 });
        let own = (entry & GROUP == 0).then_some(entry);
        own.into_iter().chain(self.entries(shared)).map(|step| self.steps[step as usize])
    }

    /// All steps, newest first.
    pub fn steps(&self, history: HistoryId) -> impl Iterator<Item = Step> {
        self.entries(history).flat_map(|entry| self.group(entry))
    }

    /// The number that the next step will have.
    pub fn step_count(&self) -> u32 {
        self.steps.len() as u32
    }

    /// The steps, each with its number and what it binds. They go from the outermost `defm` or loop
    /// inwards, and otherwise from the newest on.
    pub fn steps_with_bindings(&self, history: HistoryId) -> Vec<(Step, u32, &[Binding])> {
        let mut indices = Vec::new();
        for entry in self.entries(history) {
            let start = indices.len();
            match entry & GROUP {
                0 => indices.push(entry),
                _ => indices.extend(self.entries(HistoryId(entry & !GROUP))),
            }
            if !matches!(self.steps[indices[start] as usize], Step::Set(..)) {
                indices[start..].reverse();
            }
        }
        let first = |step| self.bindings.partition_point(|binding| binding.step < step);
        let bound = |step| &self.bindings[first(step)..first(step + 1)];
        indices.into_iter().map(|step| (self.steps[step as usize], step, bound(step))).collect()
    }

    /// The expansions that copied a record, from the outermost `defm` or loop inwards.
    pub fn expansions(&self, history: HistoryId) -> Vec<Step> {
        let mut expansions = Vec::new();
        for entry in self.entries(history) {
            let start = expansions.len();
            expansions.extend(self.group(entry).filter(|step| {
                matches!(step, Step::Defm(..) | Step::ParentMulticlass(..) | Step::Iteration(..))
            }));
            expansions[start..].reverse();
        }
        expansions
    }

    pub fn definition(&self, history: HistoryId) -> Span {
        let defined = |step| if let Step::Defined(span) = step { Some(span) } else { None };
        self.steps(history).find_map(defined).unwrap_or_default()
    }

    /// What LLVM lists as `!locs`: the definition, then each `defm` outwards, but not one
    /// that reached the record through a loop.
    pub fn llvm_locations(&self, history: HistoryId) -> Vec<Span> {
        let innermost = self.entries(history).filter_map(|entry| self.group(entry).next());
        let mut spans: Vec<_> = innermost
            .filter_map(|step| match step {
                Step::Defined(span) | Step::Defm(_, span) => Some(span),
                _ => None,
            })
            .collect();
        spans.reverse();
        spans
    }
}

impl Store {
    /// [`Self::field_origin`] of all fields in one walk, each with the innermost class only.
    pub fn field_origins(&self, history: HistoryId) -> FxHashMap<Id, (Span, Option<ClassId>)> {
        let (mut origins, mut seen) = (FxHashMap::default(), FxHashSet::default());
        let mut open = vec![(self.history.steps(history), None)];
        while let Some((steps, class)) = open.last_mut() {
            match steps.next() {
                Some(Step::Set(field, span)) => _ = origins.entry(field).or_insert((span, *class)),
                Some(Step::Inherited(class, _)) if seen.insert(class) => {
                    open.push((self.history.steps(self.class(class).history), Some(class)));
                }
                Some(_) => {}
                None => _ = open.pop(),
            }
        }
        origins
    }

    /// Whether the step sets the field, itself or through a class.
    pub fn sets_field(&self, step: Step, field: Id) -> bool {
        match step {
            Step::Set(name, _) => name == field,
            Step::Inherited(class, _) => {
                self.layouts.slot(self.class(class).layout, field).is_some()
            }
            _ => false,
        }
    }

    /// The place that last set `field`, and the classes that it was inherited through,
    /// outermost first.
    pub fn field_origin(&self, mut history: HistoryId, field: Id) -> (Span, Vec<(ClassId, Span)>) {
        let mut through = Vec::new();
        loop {
            match self.history.steps(history).find(|&step| self.sets_field(step, field)) {
                Some(Step::Set(_, span)) => return (span, through),
                Some(Step::Inherited(class, span)) => {
                    through.push((class, span));
                    history = self.class(class).history;
                }
                _ => return (self.history.definition(history), through),
            }
        }
    }
}
