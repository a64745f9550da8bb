//! Arithmetic, logic and comparison.

use super::Folded;
use super::call::{Call, Want};
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{Id, Kind, Op, TypeId};

impl Evaluator {
    pub(super) fn arithmetic(&mut self, call: &Call) -> Fallible<Id> {
        let operands = match call.op {
            Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor => {
                return self.associative(call, TypeId::INT);
            }
            Op::Not | Op::LogTwo => self.operands(call, &[Want::Anything], 0)?,
            _ => {
                self.gives(call, TypeId::INT)?;
                self.operands(call, &[Want::Like(TypeId::INT); 2], 0)?
            }
        };
        self.fold(call.op, TypeId::INT, operands)
    }

    #[inline]
    pub(super) fn fold_arithmetic(&mut self, op: Op, left: Id, right: Id) -> Folded {
        let values = &self.store.values;
        let right = if right == Id::NONE { Some(0) } else { values.to_int(right) };
        let (Some(a), Some(b)) = (values.to_int(left), right) else { return Ok(None) };
        let fail = |message: String| Err(Fault::new(message));
        let result = match op {
            Op::Not => i64::from(a == 0),
            Op::LogTwo if a <= 0 => {
                return fail(format!("`!logtwo` needs a positive number, but got {a}"));
            }
            Op::LogTwo => a.ilog2().into(),
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::Div if b == 0 => return fail(format!("division by zero in `!div({a}, 0)`")),
            Op::Div if a.checked_div(b).is_none() => {
                return fail(format!("`!div({a}, {b})` overflows"));
            }
            Op::Div => a / b,
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            _ if !(0..64).contains(&b) => {
                return fail(format!("`!{}` shifts by 0 to 63 bits, not {b}", op.name()));
            }
            Op::Shl => a << b,
            Op::Sra => a >> b,
            _ => (a.cast_unsigned() >> b).cast_signed(),
        };
        Ok(Some(self.store.values.int(result)))
    }

    /// The result of `!and` or `!or` if its left operand alone decides it.
    #[inline]
    pub(in crate::eval) fn short_circuit(&mut self, op: Op, left: Id) -> Option<Id> {
        let decisive = if op == Op::And { 0 } else { -1 };
        (self.store.values.to_int(left)? == decisive).then(|| self.store.values.int(decisive))
    }

    pub(super) fn comparison(&mut self, call: &Call) -> Fallible<Id> {
        call.arity(2..=2)?;
        self.gives(call, TypeId::BIT)?;
        let left = self.comparable(call, 0)?;
        let right = self.operand(call, 1, Want::Like(self.store.type_of(left)))?;
        self.fold(call.op, TypeId::BIT, [left, right, Id::NONE])
    }

    /// An operand that the call's operator can compare.
    pub(super) fn comparable(&mut self, call: &Call, index: usize) -> Fallible<Id> {
        let value = self.operand(call, index, Want::Typed)?;
        let ty = self.store.type_of(value);
        match call.op {
            _ if ty == TypeId::STRING || self.converts(ty, TypeId::INT) => Ok(value),
            Op::Eq | Op::Ne | Op::Switch if self.store.types.is_record(ty) => Ok(value),
            Op::Eq | Op::Ne | Op::Switch => {
                Err(self.bad_operand(call, index, "a number, string or record", value))
            }
            _ => Err(self.bad_operand(call, index, "a number or string", value)),
        }
    }

    /// How two known numbers or strings are ordered.
    #[inline]
    pub(super) fn ordering(&self, left: Id, right: Id) -> Option<std::cmp::Ordering> {
        let values = &self.store.values;
        match values.to_int(left) {
            Some(number) => Some(number.cmp(&values.to_int(right)?)),
            None if left == right => values.as_text(left).map(|_| std::cmp::Ordering::Equal),
            None => Some(values.as_text(left)?.cmp(values.as_text(right)?)),
        }
    }

    #[inline]
    pub(super) fn compare(&self, op: Op, left: Id, right: Id) -> Option<bool> {
        if left.is_symbolic() || right.is_symbolic() {
            return None;
        } else if left.as_def().is_some() && right.as_def().is_some() {
            return matches!(op, Op::Eq | Op::Ne).then_some((left == right) == (op == Op::Eq));
        } else if matches!(op, Op::Eq | Op::Ne)
            && [left, right].iter().all(|&side| self.store.values.kind(side) == Kind::String)
        {
            return Some((left == right) == (op == Op::Eq));
        }
        let ordering = self.ordering(left, right)?;
        if left.is_node() && left != right {
            self.budget.add(self.steps_to_read(left).min(self.steps_to_read(right)));
        }
        Some(match op {
            Op::Eq => ordering.is_eq(),
            Op::Ne => ordering.is_ne(),
            Op::Lt => ordering.is_lt(),
            Op::Le => ordering.is_le(),
            Op::Gt => ordering.is_gt(),
            _ => ordering.is_ge(),
        })
    }
}
