//! Checks that all operator calls share.

use std::ops::RangeInclusive;

use crate::diagnostic::{Hint, did_you_mean};
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{Id, Op, TypeId};
use crate::syntax::ast::{Bang, Pair};

pub(super) const ANY_NUMBER: usize = usize::MAX;

pub(super) struct Call<'a> {
    pub op: Op,
    /// The type in angle brackets, or [`TypeId::NONE`].
    pub ty: TypeId,
    pub operands: &'a [Pair<'a>],
    /// The type that the call's place wants, or [`TypeId::NONE`].
    pub expected: TypeId,
}

impl Call<'_> {
    pub fn arity(&self, allowed: RangeInclusive<usize>) -> Fallible<()> {
        if allowed.contains(&self.operands.len()) {
            return Ok(());
        }
        let takes = match allowed.into_inner() {
            (1, 1) => "1 operand".to_owned(),
            (least, ANY_NUMBER) => format!("{least} or more operands"),
            (least, most) if least == most => format!("{least} operands"),
            (least, most) => format!("{least} to {most} operands"),
        };
        Err(Fault::new(format!(
            "`!{}` takes {takes}, but is given {}",
            self.op.name(),
            self.operands.len()
        )))
    }
}

/// What an operand must be.
#[derive(Clone, Copy)]
pub(super) enum Want {
    Anything,
    /// Anything but `?`.
    Typed,
    /// Something that has a type in common with this one, which is also offered as a hint.
    Like(TypeId),
    Exactly(TypeId),
    List,
}

impl Evaluator {
    pub(super) fn start_call<'a>(
        &mut self,
        written: &Bang<'a>,
        expected: TypeId,
    ) -> Fallible<Call<'a>> {
        let name = written.name.text;
        let op = Op::from_name(name).ok_or_else(|| {
            let hint = did_you_mean(name, Op::NAMES.iter().copied())
                .map(|hint| Hint { text: hint.text.replacen('`', "`!", 1), ..hint });
            Fault::new(format!("there is no operator `!{name}`"))
                .with_hints(hint)
                .at(written.name.span)
        })?;
        let needs_type =
            matches!(op, Op::Cast | Op::IsA | Op::Exists | Op::Instances | Op::GetDagArg);
        let ty = match written.ty {
            Some(ty) if needs_type || op == Op::GetDagOp => self.ty(ty)?,
            Some(ty) => return Err(Fault::new(format!("`!{name}` takes no type")).at(ty.span)),
            None if needs_type => {
                return Err(Fault::new(format!("`!{name}` needs a type, as in `!{name}<T>(...)`")));
            }
            None => TypeId::NONE,
        };
        if !matches!(op, Op::Cond | Op::Switch) {
            if let Some(key) = written.operands.iter().find_map(|operand| operand.key) {
                return Err(Fault::new(format!(
                    "the operands of `!{name}` are separated by `,`, not `:`"
                ))
                .at(key.span));
            } else if written.has_trailing_comma {
                return Err(Fault::new(format!(
                    "expected another operand of `!{name}` after the last `,`"
                )));
            }
        }
        Ok(Call { op, ty, operands: written.operands, expected })
    }

    pub(super) fn operand(&mut self, call: &Call, index: usize, want: Want) -> Fallible<Id> {
        let hint = if let Want::Like(ty) = want { ty } else { TypeId::NONE };
        let value = self.value_for(call.operands[index].value, hint)?;
        let ty = self.store.type_of(value);
        let wanted = match want {
            Want::Typed if ty == TypeId::NONE => "a value".to_owned(),
            Want::Like(other) if self.common_type(other, ty).is_none() => self.show_type(other),
            Want::Exactly(other) if other != ty => self.show_type(other),
            Want::List if self.store.types.element(ty).is_none() => "a list".to_owned(),
            _ => return Ok(value),
        };
        Err(self.bad_operand(call, index, &wanted, value))
    }

    /// Evaluates one operand for each of `wants`, of which the last `optional` may be missing.
    pub(super) fn operands(
        &mut self,
        call: &Call,
        wants: &[Want],
        optional: usize,
    ) -> Fallible<[Id; 3]> {
        call.arity(wants.len() - optional..=wants.len())?;
        let mut operands = [Id::NONE; 3];
        for (index, &want) in wants.iter().take(call.operands.len()).enumerate() {
            operands[index] = self.operand(call, index, want)?;
        }
        Ok(operands)
    }

    #[cold]
    pub(super) fn bad_operand(&self, call: &Call, index: usize, wanted: &str, value: Id) -> Fault {
        let message = format!(
            "`!{}` needs {wanted} here, but got {}",
            call.op.name(),
            self.show_typed(value)
        );
        Fault::new(message).at(call.operands[index].value.span)
    }

    /// Checks that the call's place can take a result of type `ty`.
    pub(super) fn gives(&self, call: &Call, ty: TypeId) -> Fallible<()> {
        if call.expected == TypeId::NONE || self.converts(ty, call.expected) {
            return Ok(());
        }
        let (wanted, given) = (self.show_type(call.expected), self.show_type(ty));
        Err(Fault::new(format!("expected {wanted}, but `!{}` gives {given}", call.op.name())))
    }

    /// An operator that takes two or more operands like `ty`, and gives a `ty`.
    pub(super) fn associative(&mut self, call: &Call, ty: TypeId) -> Fallible<Id> {
        call.arity(2..=ANY_NUMBER)?;
        self.gives(call, ty)?;
        let operands =
            (0..call.operands.len()).map(|index| self.operand(call, index, Want::Like(ty)));
        let operands = operands.collect::<Fallible<smallvec::SmallVec<[Id; 8]>>>()?;
        self.fold_from_right(call.op, ty, &operands)
    }

    pub(in crate::eval) fn fold_from_right(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[Id],
    ) -> Fallible<Id> {
        let mut operands = operands.iter().copied().rev();
        let last = operands.next().unwrap_or(Id::UNSET);
        operands.try_fold(last, |right, left| self.fold(op, ty, [left, right, Id::NONE]))
    }
}
