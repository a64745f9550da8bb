//! A cache of recent results of `!foreach` bodies and the like, which often get the same elements.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Evaluator, Fallible};
use crate::records::store::Id;

const SLOTS: usize = 1 << 13;

#[derive(Clone, Copy, Default, PartialEq)]
struct Question {
    body: Id,
    variable: Id,
    element: Id,
    era: u32,
}

#[derive(Clone, Default)]
pub(super) struct Recall {
    /// Empty until a body has been evaluated [`Self::WARM_UP`] times.
    slots: Vec<(Question, Id)>,
    misses: usize,
    era: u32,
    /// Whether a value may refer to a def that is not finished, and whose fields will change.
    pub is_paused: bool,
}

impl Recall {
    /// A small input would spend more on the table than it saves.
    const WARM_UP: usize = 1 << 10;

    /// To call when a class gains a superclass, which may change what `!isa` and `!cast` give.
    pub fn forget(&mut self) {
        self.era += 1;
    }
}

impl Evaluator {
    /// The body with `element` in place of `variable`.
    #[inline]
    pub(super) fn apply(&mut self, body: Id, variable: Id, element: Id) -> Fallible<Id> {
        let question = Question { body, variable, element, era: self.recall.era };
        let slot = FxBuildHasher.hash_one((body, element)) as usize % SLOTS;
        match self.recall.slots.get(slot) {
            Some(&(asked, answer)) if asked == question => return Ok(answer),
            _ => self.recall.misses += 1,
        }
        if self.recall.misses == Recall::WARM_UP {
            self.recall.slots.resize(SLOTS, Default::default());
        }
        let volatile = self.passes.volatile_count();
        let answer = self.substitute(body, &[(variable, element)])?;
        if let Some(slot) = self.recall.slots.get_mut(slot)
            && self.passes.volatile_count() == volatile
            && !self.recall.is_paused
        {
            *slot = (question, answer);
        }
        Ok(answer)
    }
}
