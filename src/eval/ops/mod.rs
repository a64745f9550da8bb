//! The bang operators. Each family's file checks a call's operands and computes its result.

mod arithmetic;
mod back_reference;
mod call;
mod choice;
mod dag;
mod iteration;
mod list;
mod pattern;
mod record;
mod string;

pub(super) use pattern::Patterns;

use super::{Evaluator, Fallible};
use crate::records::store::{Id, Op, TypeId, needs};
use crate::syntax::ast::Bang;

/// Wording a fault takes about this long.
const STEPS_PER_DROPPED_FAULT: usize = 200;

/// A result, or `None` while the operands do not determine one.
type Folded = Fallible<Option<Id>>;

impl Evaluator {
    #[inline(never)]
    pub(super) fn call(&mut self, written: &Bang, expected: TypeId) -> Fallible<Id> {
        use Op::*;
        let call = self.start_call(written, expected)?;
        match call.op {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | LogTwo => {
                self.arithmetic(&call)
            }
            Eq | Ne | Lt | Le | Gt | Ge => self.comparison(&call),
            If => self.if_call(&call),
            Cond | Switch => self.cond_call(&call),
            Foreach | Filter | Sort => self.map_call(&call),
            Foldl => self.foldl_call(&call),
            StrConcat | Interleave | Substr | Find | Subst | Match | ToLower | ToUpper | Repr => {
                self.string_call(&call)
            }
            Con | Dag | GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg
            | SetDagName | SetDagOp | SetDagOpName => self.dag_call(&call),
            Cast | IsA | Exists | Instances | Initialized => self.record_call(&call),
            _ => self.list_call(&call),
        }
    }

    /// Applies an operator, or keeps it as a value if its operands are not known enough.
    #[inline]
    pub(super) fn fold(&mut self, op: Op, ty: TypeId, operands: [Id; 3]) -> Fallible<Id> {
        self.fold_in(op, ty, operands, false)
    }

    /// Like [`Self::fold`]. In a final pass, a record that is not defined yet never will be.
    pub(super) fn fold_in(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: [Id; 3],
        is_final: bool,
    ) -> Fallible<Id> {
        use Op::*;
        let [first, second, third] = operands;
        let folded = match op {
            Field => self.fold_field(first, second),
            If => Ok(self
                .store
                .values
                .to_int(first)
                .map(|holds| if holds != 0 { second } else { third })),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | LogTwo => {
                self.fold_arithmetic(op, first, second)
            }
            Eq | Ne | Lt | Le | Gt | Ge => Ok(self.compare(op, first, second).map(Id::bit)),
            BitOf => {
                self.touch(first)?;
                let bit = self.store.bit_of(first, second.as_number() as u32);
                bit.map(Some).ok_or_else(|| self.lacks_bits(first))
            }
            Foreach | Filter | Sort => self.fold_map(op, ty, operands),
            StrConcat | Interleave | Substr | Find | Subst | Match | ToLower | ToUpper | Repr => {
                self.fold_string(op, operands)
            }
            Con | Dag | GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg
            | SetDagName | SetDagOp | SetDagOpName => self.fold_dag(op, ty, operands),
            Cast | IsA | Exists | Instances | Initialized => {
                self.fold_record(op, ty, operands, is_final)
            }
            _ => self.fold_list(op, ty, operands),
        };
        match folded {
            Ok(Some(value)) => Ok(value),
            Ok(None) if op.binds_variable() => {
                let value = self.unfolded(op, ty, operands);
                self.spend_on_values().map(|()| value)
            }
            Ok(None) => Ok(self.unfolded(op, ty, operands)),
            Err(fault) if self.guards.is_deferring && !fault.is_fatal() => {
                self.spend(STEPS_PER_DROPPED_FAULT)?;
                let value = self.unfolded(op, ty, operands);
                Ok(self.defer(value))
            }
            Err(fault) => Err(fault),
        }
    }

    #[inline]
    pub(super) fn unfolded(&mut self, op: Op, ty: TypeId, operands: [Id; 3]) -> Id {
        let own_needs = match op {
            Op::Cast | Op::Exists | Op::Instances => needs::FINAL_PASS,
            Op::And | Op::Or if self.short_circuit(op, operands[0]).is_some() => needs::ANY_PASS,
            _ => 0,
        };
        self.store.values.op(op, ty, operands, own_needs)
    }
}
