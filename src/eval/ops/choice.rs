//! `!if`, `!cond` and `!switch`.

use super::call::{ANY_NUMBER, Call};
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{HistoryId, Id, Kind, Op, TypeId};
use crate::syntax::ast::Pair;

impl Evaluator {
    pub(super) fn if_call(&mut self, call: &Call) -> Fallible<Id> {
        call.arity(3..=3)?;
        let condition = self.value(call.operands[0].value)?;
        let holds = self.store.values.to_int(condition).map(|number| number != 0);
        let mut ty = TypeId::NONE;
        let then = self.result_arm(call, 1, holds == Some(true), &mut ty)?;
        let otherwise = self.result_arm(call, 2, holds == Some(false), &mut ty)?;
        self.fold(Op::If, known_type(call, ty)?, [condition, then, otherwise])
    }

    /// Evaluates one possible result, and widens `ty` to cover it.
    fn result_arm(
        &mut self,
        call: &Call,
        index: usize,
        is_taken: bool,
        ty: &mut TypeId,
    ) -> Fallible<Id> {
        let written = call.operands[index].value;
        let op = if call.op == Op::If { Op::If } else { Op::Cond };
        let mut value = self.arm(op, is_taken, |this| this.value_for(written, call.expected))?;
        // LLVM converts the default of a `!switch`, and no other arm, to the type that is wanted.
        if is_default(call, index) && call.expected != TypeId::NONE {
            value = self.convert(value, call.expected).unwrap_or(value);
        }
        *ty = self.widened(*ty, value).ok_or_else(|| {
            let (name, value, others) =
                (call.op.name(), self.show_typed(value), self.show_type(*ty));
            Fault::new(format!(
                "this arm of `!{name}` is {value}, but an earlier one has type {others}"
            ))
            .at(written.span)
        })?;
        Ok(value)
    }

    /// `!cond`, and `!switch` as a `!cond` that compares its key with each case.
    pub(super) fn cond_call(&mut self, call: &Call) -> Fallible<Id> {
        let is_switch = call.op == Op::Switch;
        call.arity(if is_switch { 3 } else { 1 }..=ANY_NUMBER)?;
        if let Some(key) = call.operands[0].key.filter(|_| is_switch) {
            return Err(Fault::new("`!switch` starts with the value to compare").at(key.span));
        }
        let key = is_switch.then(|| self.comparable(call, 0)).transpose()?;
        let (mut arms, mut ty, mut is_reached) = (Vec::new(), TypeId::NONE, true);
        for (index, arm) in call.operands.iter().enumerate().skip(usize::from(is_switch)) {
            let is_default = is_default(call, index);
            let condition =
                self.arm(Op::Cond, is_reached, |this| this.condition(arm, key, is_default))?;
            let holds = self.store.values.to_int(condition).map(|number| number != 0);
            let value = self.result_arm(call, index, is_reached && holds == Some(true), &mut ty)?;
            arms.extend([condition, value]);
            is_reached &= holds == Some(false);
        }
        self.fold_cond(known_type(call, ty)?, &arms)
    }

    fn condition(&mut self, arm: &Pair, key: Option<Id>, is_default: bool) -> Fallible<Id> {
        let fail = |message: &str| Err(Fault::new(message).at(arm.value.span));
        let (case, key) = match (arm.key, key) {
            (None, _) if is_default => return Ok(self.store.values.int(1)),
            (Some(_), _) if is_default => {
                return fail("`!switch` ends with a default, which has no case");
            }
            (None, _) => return fail("expected a condition and `:` before this value"),
            (Some(condition), None) => return self.value(condition),
            (Some(case), Some(key)) => (case, key),
        };
        let (value, ty) = (self.value(case)?, self.store.type_of(key));
        if self.common_type(ty, self.store.type_of(value)).is_none() {
            let (value, ty) = (self.show_typed(value), self.show_type(ty));
            return Err(Fault::new(format!("this case is {value}, but the key has type {ty}"))
                .at(case.span));
        }
        self.fold(Op::Eq, TypeId::BIT, [key, value, Id::NONE])
    }

    pub(in crate::eval) fn fold_cond(&mut self, ty: TypeId, arms: &[Id]) -> Fallible<Id> {
        let first_open =
            arms.chunks_exact(2).find(|arm| self.store.values.to_int(arm[0]) != Some(0));
        match first_open {
            // An arm that cannot be converted yet is passed on as it is, as by `!if`.
            Some(arm) if self.store.values.to_int(arm[0]).is_some() => {
                Ok(self.convert(arm[1], ty).unwrap_or(arm[1]))
            }
            None if !self.guards.is_deferring => {
                Err(Fault::new("no condition of this `!cond` holds")
                    .with_hint("end it with `true : default`"))
            }
            _ => {
                let cond = self.store.values.sequence(Kind::Cond, ty, arms, HistoryId::default());
                Ok(if first_open.is_some() { cond } else { self.defer(cond) })
            }
        }
    }
}

fn is_default(call: &Call, index: usize) -> bool {
    call.op == Op::Switch && index + 1 == call.operands.len()
}

fn known_type(call: &Call, ty: TypeId) -> Fallible<TypeId> {
    match ty {
        TypeId::NONE => Err(Fault::new(format!(
            "every arm of this `!{}` is `?`, so it has no type",
            call.op.name()
        ))),
        _ => Ok(ty),
    }
}
