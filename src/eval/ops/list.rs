//! Operators on lists, and `!size` and `!empty`.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Folded;
use super::call::{ANY_NUMBER, Call, Want};
use crate::eval::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{DefId, Id, Op, Seq, TypeId};

/// What `!eq` looks at in a known value.
#[derive(PartialEq, Eq, Hash)]
enum Compared<'v> {
    Def(DefId),
    Number(i64),
    Text(&'v [u8]),
}

impl Evaluator {
    pub(super) fn list_call(&mut self, call: &Call) -> Fallible<Id> {
        let (ty, operands) = match call.op {
            Op::ListConcat | Op::ListRemove => return self.lists_call(call),
            Op::Range => (TypeId::INT_LIST, self.range_operands(call)?),
            Op::ListSplat => {
                let operands =
                    self.operands(call, &[Want::Typed, Want::Exactly(TypeId::INT)], 0)?;
                let ty = self.list_type(self.store.type_of(operands[0]))?;
                self.gives(call, ty)?;
                (ty, operands)
            }
            Op::Size | Op::Empty => {
                let operands = self.operands(call, &[Want::Anything], 0)?;
                let ty = self.store.type_of(operands[0]);
                if !matches!(ty, TypeId::STRING | TypeId::DAG)
                    && self.store.types.element(ty).is_none()
                {
                    return Err(self.bad_operand(call, 0, "a list, string or dag", operands[0]));
                }
                (TypeId::INT, operands)
            }
            op => {
                let operands = self.operands(call, &[Want::List], 0)?;
                let is_empty =
                    self.store.values.as_list(operands[0]).is_some_and(|items| items.len() == 0);
                if is_empty && op != Op::ListFlatten && !self.guards.is_deferring {
                    return Err(Fault::new(format!("`!{}` of an empty list", op.name())));
                }
                let ty = self.store.type_of(operands[0]);
                let element = self.store.types.element(ty).unwrap_or_default();
                let is_nested = self.store.types.element(element).is_some();
                (
                    if op == Op::Head || op == Op::ListFlatten && is_nested { element } else { ty },
                    operands,
                )
            }
        };
        self.fold(call.op, ty, operands)
    }

    /// An operator whose operands are lists with a type in common.
    fn lists_call(&mut self, call: &Call) -> Fallible<Id> {
        let is_concat = call.op == Op::ListConcat;
        call.arity(2..=if is_concat { ANY_NUMBER } else { 2 })?;
        let is_expected = is_concat || self.store.types.element(call.expected).is_some();
        let mut ty = if is_expected { call.expected } else { TypeId::NONE };
        if ty != TypeId::NONE && self.store.types.element(ty).is_none() {
            return Err(Fault::new(format!(
                "expected {}, but `!listconcat` gives a list",
                self.show_type(ty)
            )));
        }
        let mut lists = smallvec::SmallVec::<[Id; 8]>::new();
        for index in 0..call.operands.len() {
            let list = self.operand(
                call,
                index,
                if ty == TypeId::NONE { Want::List } else { Want::Like(ty) },
            )?;
            ty = self.widened(ty, list).unwrap_or(ty);
            lists.push(list);
        }
        self.fold_from_right(call.op, ty, &lists)
    }

    /// The start, end and step of `!range`.
    fn range_operands(&mut self, call: &Call) -> Fallible<[Id; 3]> {
        let (zero, one) = (Id::number(0), Id::number(1));
        if call.operands.len() != 1 {
            call.arity(1..=3)?;
            let [start, end, step] = self.operands(call, &[Want::Exactly(TypeId::INT); 3], 1)?;
            return Ok([start, end, step.present().unwrap_or(one)]);
        }
        let only = self.operand(call, 0, Want::Anything)?;
        match self.store.type_of(only) {
            TypeId::INT => Ok([zero, only, one]),
            ty if self.store.types.element(ty).is_some() => {
                Ok([zero, self.fold(Op::Size, TypeId::INT, [only, Id::NONE, Id::NONE])?, one])
            }
            _ => Err(self.bad_operand(call, 0, "an `int` or a list", only)),
        }
    }

    #[inline(never)]
    pub(super) fn fold_list(
        &mut self,
        op: Op,
        ty: TypeId,
        [first, second, third]: [Id; 3],
    ) -> Folded {
        let values = &self.store.values;
        let int = |value| values.as_int(value);
        match op {
            Op::Size | Op::Empty => {
                let size = values.as_list(first).map(Seq::len);
                let size = size.or_else(|| values.as_dag(first).map(|pairs| pairs.len() / 2 - 1));
                let size = size.or_else(|| values.as_text(first).map(<[u8]>::len));
                return Ok(size.map(|size| {
                    Id::number(if op == Op::Size { size } else { usize::from(size == 0) })
                }));
            }
            Op::Range => {
                let (Some(start), Some(end), Some(step)) = (int(first), int(second), int(third))
                else {
                    return Ok(None);
                };
                return self.numbers(start, i128::from(end), step).map(Some);
            }
            Op::Through => {
                let (Some(start), Some(last)) = (int(first), int(second)) else { return Ok(None) };
                let step = if last < start { -1 } else { 1 };
                return self.numbers(start, i128::from(last) + i128::from(step), step).map(Some);
            }
            Op::ListSplat if first == Id::UNSET => return Ok(None),
            Op::ListSplat => return int(second).map(|count| self.splat(first, count)).transpose(),
            _ => {}
        }

        let Some(seq) = values.as_list(first) else { return Ok(None) };
        let (items, own_type) = (values.items(seq), self.store.type_of(first));
        let at = |index: Id| items.get(usize::try_from(int(index)?).ok()?).copied();
        let (ty, result) = match (op, values.as_list(second)) {
            (Op::Element, _) => return Ok(at(second)),
            // LLVM lets this pass in an arm that a later step drops.
            (Op::Head | Op::Tail, _) if items.is_empty() => return Ok(None),
            (Op::Head, _) => return Ok(Some(items[0])),
            (Op::ListConcat, Some(more)) => {
                self.check_size(Limit::ListLength, (seq.len() + more.len()) as u64)?;
                let joined = self.store.values.concat_lists(first, second);
                return self.spend_on_values().map(|()| Some(joined));
            }
            (Op::Tail, _) => (own_type, Some(items[1..].to_vec())),
            (Op::Slice, Some(indices)) => {
                self.spend(indices.len() / 2)?;
                (own_type, values.items(indices).iter().map(|&index| at(index)).collect())
            }
            (Op::ListRemove, Some(unwanted)) => (own_type, Some(self.without(seq, unwanted)?)),
            (Op::ListFlatten, _) => match self.store.types.element(own_type) {
                Some(inner) if self.store.types.element(inner).is_some() => {
                    (inner, self.flattened(seq)?)
                }
                _ => return Ok(Some(first)),
            },
            _ => (ty, None),
        };
        self.spend(seq.len() + result.as_ref().map_or(0, Vec::len))?;
        Ok(result.map(|items| self.store.values.list(ty, &items)))
    }

    /// The numbers from `start` up to, but not including, `end`.
    fn numbers(&mut self, start: i64, end: i128, step: i64) -> Fallible<Id> {
        if step == 0 {
            return Err(Fault::new("the step of `!range` cannot be 0"));
        }
        let distance = (end - i128::from(start)) * i128::from(step.signum());
        let count = distance.max(0).unsigned_abs().div_ceil(step.unsigned_abs().into());
        self.check_size(Limit::ListLength, count.try_into().unwrap_or(u64::MAX))?;
        // Large numbers are looked up in a table.
        let is_large = i128::from(start).abs().max(end.abs()) >= 1 << 29;
        self.spend(count as usize * if is_large { 8 } else { 1 })?;
        let number =
            |index: i64| self.store.values.int(start.wrapping_add(index.wrapping_mul(step)));
        let numbers: Vec<_> = (0..count as i64).map(number).collect();
        Ok(self.store.values.list(TypeId::INT_LIST, &numbers))
    }

    fn splat(&mut self, value: Id, count: i64) -> Fallible<Id> {
        let negative =
            |_| Fault::new(format!("`!listsplat` needs a count from 0 up, but got {count}"));
        let count = u64::try_from(count).map_err(negative)?;
        self.check_size(Limit::ListLength, count)?;
        self.spend(count as usize)?;
        let ty = self.list_type(self.store.type_of(value))?;
        Ok(self.store.values.list(ty, &vec![value; count as usize]))
    }

    /// The items that `!eq` does not know to be among `unwanted`.
    fn without(&self, items: Seq, unwanted: Seq) -> Fallible<Vec<Id>> {
        let values = &self.store.values;
        let all = values.items(items).iter().chain(values.items(unwanted));
        // The set takes far more memory than the list.
        self.spend(
            all.map(|&item| 2 + self.steps_to_read(item)).sum::<usize>() + 40 * unwanted.len(),
        )?;
        let key = |&item: &Id| {
            (item.as_def().map(Compared::Def))
                .or_else(|| values.to_int(item).map(Compared::Number))
                .or_else(|| values.as_text(item).map(Compared::Text))
        };
        // A long list may have few distinct items.
        let room = unwanted.len().min(1 << 12);
        let mut keys = FxHashSet::with_capacity_and_hasher(room, FxBuildHasher);
        keys.extend(values.items(unwanted).iter().filter_map(key));
        let is_kept = |item: &&Id| key(item).is_none_or(|key| !keys.contains(&key));
        Ok(values.items(items).iter().filter(is_kept).copied().collect())
    }

    fn flattened(&self, lists: Seq) -> Fallible<Option<Vec<Id>>> {
        let (values, mut flat) = (&self.store.values, Vec::new());
        for &list in values.items(lists) {
            let Some(items) = values.as_list(list) else { return Ok(None) };
            self.check_size(Limit::ListLength, (flat.len() + items.len()) as u64)?;
            self.touch(list)?;
            flat.extend_from_slice(values.items(items));
        }
        Ok(Some(flat))
    }
}
