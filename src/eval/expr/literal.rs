//! Bits, lists and dags as written.

use smallvec::SmallVec;

use crate::eval::fault::At;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{BitsBuilder, Id, Kind, Op, Run, TypeId};
use crate::syntax::ast::{self, DagArg, Expr, ExprKind};

impl Evaluator {
    #[inline(never)]
    pub(super) fn binary_literal(&mut self, digits: &str) -> Fallible<Id> {
        self.check_size(Limit::BitsWidth, digits.len() as u64)?;
        let mut bits = BitsBuilder::default();
        for chunk in digits.as_bytes().rchunks(64) {
            let known = chunk.iter().fold(0, |known, digit| known << 1 | u64::from(digit - b'0'));
            bits.push(Run::Known { bits: known, len: chunk.len() as u32 });
        }
        Ok(bits.finish(&mut self.store))
    }

    #[inline(never)]
    pub(super) fn bits_literal(&mut self, parts: &[&Expr]) -> Fallible<Id> {
        let values: SmallVec<[Id; 16]> =
            parts.iter().map(|part| self.value(part)).collect::<Fallible<_>>()?;
        let mut bits = BitsBuilder::default();
        for (&value, part) in values.iter().zip(parts).rev() {
            self.touch(value)?;
            // Of unresolved values, only a variable may bring more than one bit.
            let is_spliced = matches!(self.store.values.kind(value), Kind::Bits | Kind::Variable);
            match self.store.types.width(self.store.type_of(value)).filter(|_| is_spliced) {
                Some(width) => drop(bits.push_range(&self.store.values, value, 0, width)),
                None => {
                    let bit = self.cast(value, TypeId::BIT).ok_or_else(|| {
                        Fault::new(format!("expected a bit, but got {}", self.show_typed(value)))
                            .at(part.span)
                    })?;
                    bits.push_bit(&self.store.values, bit);
                }
            }
            self.check_size(Limit::BitsWidth, bits.width().into())?;
        }
        Ok(bits.finish(&mut self.store))
    }

    #[inline(never)]
    pub(super) fn list_literal(
        &mut self,
        items: &[&Expr],
        written: Option<&ast::Type>,
        expected: TypeId,
    ) -> Fallible<Id> {
        let wanted = match self.store.types.element(expected) {
            None if expected != TypeId::NONE => {
                return Err(Fault::new(format!(
                    "expected {}, but got a list",
                    self.show_type(expected)
                )));
            }
            element => element.unwrap_or(TypeId::NONE),
        };
        self.check_size(Limit::ListLength, items.len() as u64)?;
        let values: SmallVec<[Id; 16]> =
            items.iter().map(|item| self.value_for(item, wanted)).collect::<Fallible<_>>()?;
        let mut element = TypeId::NONE;
        for (&value, item) in values.iter().zip(items) {
            element = self.widened(element, value).ok_or_else(|| {
                let (value, others) = (self.show_typed(value), self.show_type(element));
                Fault::new(format!("{value} cannot be in a list with elements of type {others}"))
                    .at(item.span)
            })?;
        }
        let stated = written.map(|written| self.ty(written)).transpose()?;
        for (target, replaces) in [(stated.unwrap_or_default(), true), (wanted, false)] {
            if element != TypeId::NONE && target != TypeId::NONE && !self.converts(element, target)
            {
                return Err(self.element_mismatch(&values, items, element, target));
            } else if target != TypeId::NONE && (replaces || element == TypeId::NONE) {
                element = target;
            }
        }
        if element == TypeId::NONE {
            return Err(Fault::new("the type of this list is unknown")
                .with_hint("state it, as in `[]<int>`"));
        }
        let ty = self.list_type(element)?;
        Ok(self.store.values.list(ty, &values))
    }

    /// A type that covers `ty` and `value`. [`TypeId::NONE`] and `?` go with everything.
    pub(in crate::eval) fn widened(&mut self, ty: TypeId, value: Id) -> Option<TypeId> {
        match (ty, self.store.type_of(value)) {
            (TypeId::NONE, only) | (only, TypeId::NONE) => Some(only),
            (ty, other) => self.common_type(ty, other),
        }
    }

    #[cold]
    fn element_mismatch(
        &self,
        values: &[Id],
        items: &[&Expr],
        element: TypeId,
        target: TypeId,
    ) -> Fault {
        let is_wrong =
            |&value: &Id| value != Id::UNSET && !self.converts(self.store.type_of(value), target);
        let wanted = format!("expected a list of {}", self.show_type(target));
        match values.iter().position(is_wrong) {
            Some(index) => {
                Fault::new(format!("{wanted}, but it holds {}", self.show_typed(values[index])))
                    .at(items[index].span)
            }
            None => Fault::new(format!("{wanted}, but got a list of {}", self.show_type(element))),
        }
    }

    #[inline(never)]
    pub(super) fn dag_literal(&mut self, arguments: &[&DagArg]) -> Fallible<Id> {
        self.check_size(Limit::ListLength, arguments.len() as u64)?;
        if let Some(operator) = arguments.first().and_then(|operator| operator.value) {
            check_operator(operator).at(operator.span)?;
        }
        let mut pairs = SmallVec::<[Id; 24]>::new();
        for argument in arguments {
            pairs.push(argument.value.map_or(Ok(Id::UNSET), |value| self.value(value))?);
            pairs.push(argument.name.map_or(Id::NONE, |name| self.intern(name)));
        }
        Ok(self.store.values.dag(&pairs))
    }
}

fn check_operator(operator: &Expr) -> Fallible<()> {
    match operator.leftmost().kind {
        ExprKind::Name(_) | ExprKind::Instance(_) | ExprKind::Unset | ExprKind::List(..) => Ok(()),
        ExprKind::Bang(call)
            if matches!(Op::from_name(call.name.text), Some(Op::Cast | Op::GetDagOp)) =>
        {
            Ok(())
        }
        _ => Err(Fault::new("a dag starts with its operator, such as the name of a def")
            .with_hint("parentheses always make a dag; they do not group")),
    }
}
