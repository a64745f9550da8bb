//! Instances that LLVM 22 never evaluates.
//!
//! If a pass meets an unknown variable in the arguments of `Class<args>`, LLVM waits for a later
//! pass to change them. None does if `!size`, `!cond` or the like has dropped that variable, so no
//! record is made and no anonymous number is used. The first run does the same. If it then fails,
//! LLVM 22 has no output to match, and the second run evaluates such instances.

use super::resolve::Pass;
use super::{Evaluator, Fallible};
use crate::records::store::{Id, Kind, Op};

/// The walk gives up after this many values, as shared parts can make it exponential.
const MOST_VISITS: usize = 1 << 12;

struct Walk {
    /// The variables of the `!foreach` and the like around the current value.
    bound: smallvec::SmallVec<[Id; 4]>,
    visits_left: usize,
}

impl Evaluator {
    /// Whether `instance` stays as it is, although `pass` has made its arguments known.
    pub(super) fn is_stuck(&mut self, instance: Id, pass: &Pass) -> Fallible<bool> {
        let values = &self.store.values;
        // An argument that is just a variable is known now, as all are.
        let may_hide = |&item: &Id| values.is_open(item) && values.as_variable(item).is_none();
        let mut walk = Walk { bound: Default::default(), visits_left: MOST_VISITS };
        let is_stuck = self.passes.may_have_dropped(pass)
            && self.guards.follows_llvm()
            && values.items(values.node(instance).seq()).iter().any(may_hide)
            && self.meets_unknown(instance, pass, &mut walk)?;
        self.guards.has_stuck_instance |= is_stuck;
        Ok(is_stuck)
    }

    /// Whether an operator with unresolved operands may have lost a free variable in folding.
    pub(super) fn may_drop(&self, op: Op, operands: [Id; 3], folded: Id) -> bool {
        // For each element of a known list, the body is folded in a pass that notes its own drops.
        let runs_body = |list: Id| {
            !list.is_symbolic() && self.store.values.as_list(list).is_some_and(|it| it.len() > 0)
        };
        !(self.store.values.is_open(folded) || op.binds_variable() && runs_body(operands[1]))
    }

    #[inline]
    fn meets_unknown(&mut self, value: Id, pass: &Pass, walk: &mut Walk) -> Fallible<bool> {
        if !self.store.values.is_open(value) || walk.visits_left == 0 {
            return Ok(false);
        }
        walk.visits_left -= 1;
        match self.store.values.as_variable(value) {
            Some(name) if walk.bound.contains(&name) => Ok(false),
            Some(_) => {
                self.resolve(value, pass).map(|resolved| self.store.values.is_open(resolved))
            }
            None => self.nested(|this| this.meets_unknown_inside(value, pass, walk)),
        }
    }

    fn meets_unknown_inside(&mut self, value: Id, pass: &Pass, walk: &mut Walk) -> Fallible<bool> {
        let node = *self.store.values.node(value);
        let children = self.store.values.children(&node);
        self.spend(children.len() / 4)?;
        if let Some((variables, outside, body)) = self.store.values.binder_parts(&node, &children) {
            let outer_count = walk.bound.len();
            if self.any_meets_unknown(outside, pass, walk)? {
                return Ok(true);
            }
            walk.bound.extend(self.store.values.names_of(variables));
            let inside =
                self.hiding(variables, pass, |this, pass| this.meets_unknown(body, pass, walk));
            walk.bound.truncate(outer_count);
            return inside;
        }
        let reached = match (node.kind, node.op) {
            (Kind::Op, Op::If) => {
                let condition = self.resolve(children[0], pass)?;
                match self.store.values.to_int(condition) {
                    Some(0) => &[children[0], children[2]],
                    Some(_) => &children[..2],
                    None => &children[..],
                }
            }
            (Kind::Op, Op::And | Op::Or) => {
                let left = self.resolve(children[0], pass)?;
                &children[..if self.short_circuit(node.op, left).is_some() { 1 } else { 2 }]
            }
            _ => &children[..],
        };
        self.any_meets_unknown(reached, pass, walk)
    }

    fn any_meets_unknown(&mut self, values: &[Id], pass: &Pass, walk: &mut Walk) -> Fallible<bool> {
        for &value in values {
            if self.meets_unknown(value, pass, walk)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
