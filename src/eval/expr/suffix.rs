//! `value{bits}`, `list[elements]` and `record.field`.

use smallvec::SmallVec;

use crate::eval::fault::At;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{BitsBuilder, HistoryId, Id, Kind, Layout, Op, TypeId};
use crate::syntax::ast::{Expr, Name, Range};

impl Evaluator {
    /// The ends of a range that must be known where it is written.
    pub(in crate::eval) fn known_range(&mut self, range: &Range) -> Fallible<(i64, i64)> {
        let mut end = |expr: &Expr| {
            let value = self.value(expr)?;
            self.store.values.as_int(value).filter(|&number| number >= 0).ok_or_else(|| {
                let message = format!(
                    "a range needs known integers from 0 up, but got {}",
                    self.show_typed(value)
                );
                Fault::new(message).at(expr.span)
            })
        };
        let first = end(range.first)?;
        Ok((first, range.last.map_or(Ok(first), end)?))
    }

    /// The bits that `{ranges}` selects as `(first, count)`, for the lowest bits of the result first.
    pub(in crate::eval) fn bit_positions(
        &mut self,
        ranges: &[Range],
    ) -> Fallible<SmallVec<[(u32, u32); 2]>> {
        let mut positions = SmallVec::new();
        for range in ranges {
            let (high, low) = self.known_range(range)?;
            self.check_size(Limit::BitsWidth, high.max(low) as u64).at(range.first.span)?;
            let (high, low) = (high as u32, low as u32);
            match high >= low {
                true => positions.push((low, high - low + 1)),
                false => positions.extend((high..=low).map(|bit| (bit, 1))),
            }
            self.check_size(Limit::BitsWidth, positions.len() as u64).at(range.first.span)?;
        }
        self.spend(positions.len())?;
        positions.reverse();
        Ok(positions)
    }

    #[inline(never)]
    pub(super) fn bit_range(&mut self, value: Id, ranges: &[Range]) -> Fallible<Id> {
        let width = match self.store.values.kind(value) {
            Kind::Int => Some(64),
            _ => self.store.types.width(self.store.type_of(value)),
        };
        let width = width.ok_or_else(|| {
            let message = format!(
                "only `bits` and known integers have bit ranges, not {}",
                self.show_typed(value)
            );
            Fault::new(message)
        })?;
        let mut bits = BitsBuilder::default();
        for (first, count) in self.bit_positions(ranges)? {
            if first + count > width {
                let (value, last) = (self.show_typed(value), first + count - 1);
                return Err(Fault::new(format!("{value} has no bit {last}")));
            }
            self.touch(value)?;
            bits.push_range(&self.store.values, value, first, count)
                .ok_or_else(|| self.lacks_bits(value))?;
            self.check_size(Limit::BitsWidth, bits.width().into())?;
        }
        Ok(bits.finish(&mut self.store))
    }

    #[inline(never)]
    pub(super) fn slice(
        &mut self,
        list: Id,
        ranges: &[Range],
        has_trailing_comma: bool,
    ) -> Fallible<Id> {
        let ty = self.store.type_of(list);
        let element = self.store.types.element(ty).ok_or_else(|| {
            Fault::new(format!("only a list has elements, not {}", self.show_typed(list)))
        })?;
        let indices =
            ranges.iter().map(|range| self.indices(range)).collect::<Fallible<Vec<_>>>()?;
        let is_single = |this: &Self, index: Id| this.store.type_of(index) == TypeId::INT;
        if let [index] = indices[..]
            && is_single(self, index)
            && !has_trailing_comma
        {
            return self.fold(Op::Element, element, [list, index, Id::NONE]);
        }
        let groups: Vec<_> =
            indices.chunk_by(|&a, &b| is_single(self, a) && is_single(self, b)).collect();
        let mut all = Id::NONE;
        for group in groups {
            let part = match is_single(self, group[0]) {
                true => self.store.values.list(TypeId::INT_LIST, group),
                false => group[0],
            };
            all = all.present().map_or(Ok(part), |all| {
                self.fold(Op::ListConcat, TypeId::INT_LIST, [all, part, Id::NONE])
            })?;
        }
        self.fold(Op::Slice, ty, [list, all, Id::NONE])
    }

    /// One index, or a list of them.
    fn indices(&mut self, range: &Range) -> Fallible<Id> {
        let mut index = |expr: &Expr| {
            let value = self.value(expr)?;
            match self.store.type_of(value) {
                TypeId::INT => Ok(value),
                TypeId::INT_LIST if range.last.is_none() => Ok(value),
                _ => {
                    Err(Fault::new(format!("an index is an `int`, not {}", self.show_typed(value)))
                        .at(expr.span))
                }
            }
        };
        match (index(range.first)?, range.last.map(index).transpose()?) {
            (first, Some(last)) => {
                self.fold(Op::Through, TypeId::INT_LIST, [first, last, Id::NONE])
            }
            (only, None) => Ok(only),
        }
    }

    #[inline(never)]
    pub(super) fn field_access(&mut self, record: Id, written: Name) -> Fallible<Id> {
        let name = self.intern(written.text);
        let layouts = self.bodies_of(record);
        let Some(field) =
            layouts.iter().find_map(|&(layout, _)| self.store.layouts.find(layout, name))
        else {
            let fields = layouts.iter().flat_map(|&(layout, _)| self.store.layouts.fields(layout));
            let fault =
                Fault::new(format!("{} has no field `{}`", self.show_typed(record), written.text));
            return Err(fault
                .with_cause(self.no_field(written.text, self.store.type_of(record), false))
                .with_hints(self.suggest(written.text, fields.map(|field| field.name)))
                .at(written.span));
        };
        self.fold(Op::Field, field.ty, [record, name, Id::NONE])
    }

    /// The layouts that hold the fields which a value is known to have, with their histories.
    pub(in crate::eval) fn bodies_of(&self, record: Id) -> SmallVec<[(Layout, HistoryId); 4]> {
        if let Some(def) = record.as_def() {
            let def = self.store.def(def);
            return SmallVec::from_slice(&[(def.layout, def.history)]);
        }
        let layout = |&class| match &self.open_record {
            Some((draft, open)) if *open == Some(class) => (draft.layout, draft.history),
            _ => (self.store.class(class).layout, self.store.class(class).history),
        };
        self.store.types.classes(self.store.type_of(record)).iter().map(layout).collect()
    }
}
