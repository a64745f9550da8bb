//! Operators on dags.

use super::Folded;
use super::call::{Call, Want};
use crate::eval::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{Id, Op, Seq, TypeId};

impl Evaluator {
    pub(super) fn dag_call(&mut self, call: &Call) -> Fallible<Id> {
        use Want::{Anything, Like, Typed};
        let dag = Like(TypeId::DAG);
        let (ty, wants): (_, &[Want]) = match call.op {
            Op::Con => return self.associative(call, TypeId::DAG),
            Op::GetDagOp if call.ty == TypeId::NONE => (TypeId::ANY_RECORD, &[Anything]),
            Op::GetDagOp if !self.store.types.is_record(call.ty) => {
                return Err(Fault::new(format!(
                    "`!getdagop` gives a record, not {}",
                    self.show_type(call.ty)
                )));
            }
            Op::GetDagOp => (call.ty, &[Anything]),
            Op::GetDagOpName => (TypeId::STRING, &[Anything]),
            Op::GetDagArg => (call.ty, &[dag, Typed]),
            Op::GetDagName => (TypeId::STRING, &[dag, Like(TypeId::INT)]),
            Op::SetDagOp => (TypeId::DAG, &[dag, Like(TypeId::ANY_RECORD)]),
            Op::SetDagOpName => (TypeId::DAG, &[dag, Like(TypeId::STRING)]),
            _ => (TypeId::DAG, &[Anything; 3]),
        };
        if wants.len() == 2 {
            self.gives(call, ty)?;
        }
        let operands = self.operands(call, wants, 0)?;
        let [_, second, third] = operands.map(|operand| self.store.type_of(operand));
        let is_key = second == TypeId::STRING || self.converts(second, TypeId::INT);
        let (index, wanted) = match call.op {
            Op::GetDagArg | Op::SetDagArg | Op::SetDagName if !is_key => {
                (1, "a position or a name")
            }
            Op::SetDagName if !matches!(third, TypeId::STRING | TypeId::NONE) => (2, "a name"),
            Op::Dag if second != TypeId::NONE && self.store.types.element(second).is_none() => {
                (1, "a list")
            }
            Op::Dag
                if third != TypeId::STRING_LIST
                    && (third != TypeId::NONE || second == TypeId::NONE) =>
            {
                (2, "a list of names")
            }
            op => return self.fold(op, ty, operands),
        };
        Err(self.bad_operand(call, index, wanted, operands[index]))
    }

    #[inline(never)]
    pub(super) fn fold_dag(
        &mut self,
        op: Op,
        ty: TypeId,
        [first, second, third]: [Id; 3],
    ) -> Folded {
        if op == Op::Dag {
            return self.dag_from_lists(first, second, third);
        }
        let values = &self.store.values;
        let Some(seq) = values.as_dag(first) else { return Ok(None) };
        let pairs = values.items(seq);
        let or_unset = |name: Id| Ok(Some(name.present().unwrap_or(Id::UNSET)));
        // The words to replace, each with its position among the pairs.
        let changes = match op {
            Op::Con => {
                return values.as_dag(second).map_or(Ok(None), |more| self.concat_dags(seq, more));
            }
            Op::GetDagOpName => return or_unset(pairs[1]),
            Op::GetDagOp if self.is_a(self.store.type_of(pairs[0]), ty) => {
                return Ok(Some(pairs[0]));
            }
            Op::GetDagOp => {
                let (wanted, operator) = (self.show_type(ty), self.show_typed(pairs[0]));
                return Err(Fault::new(format!(
                    "`!getdagop` expected {wanted}, but the operator is {operator}"
                )));
            }
            Op::SetDagOp if second.as_def().is_some() => [(0, second), (1, Id::NONE)],
            Op::SetDagOpName if values.as_text(second).is_some() => [(1, second); 2],
            Op::SetDagOp | Op::SetDagOpName => return Ok(None),
            _ => match (op, self.argument_position(op, first, pairs, second)?) {
                (_, None) => return Ok(None),
                (Op::GetDagName, Some(at)) => return or_unset(pairs[at + 1]),
                (Op::GetDagArg, Some(at)) => {
                    return Ok(Some(if self.converts(self.store.type_of(pairs[at]), ty) {
                        pairs[at]
                    } else {
                        Id::UNSET
                    }));
                }
                (Op::SetDagArg, Some(at)) => [(at, third); 2],
                // As in LLVM, a name that is not known yet counts as none.
                (_, Some(at)) => [(at + 1, values.as_text(third).map_or(Id::NONE, |_| third)); 2],
            },
        };
        let mut pairs = pairs.to_vec();
        changes.into_iter().for_each(|(at, word)| pairs[at] = word);
        self.new_dag(&pairs)
    }

    /// Where among a dag's words the argument with this position or name stands.
    fn argument_position(&self, op: Op, dag: Id, pairs: &[Id], key: Id) -> Fallible<Option<usize>> {
        let values = &self.store.values;
        let mut positions = (2..pairs.len()).step_by(2);
        let found = match (values.as_int(key), values.as_text(key)) {
            (Some(index), _) => usize::try_from(index).ok().and_then(|index| positions.nth(index)),
            (_, Some(name)) => loop {
                let Some(at) = positions.next() else { break None };
                let other = values.as_text(pairs[at + 1]).filter(|other| other.len() == name.len());
                self.spend(1 + other.map_or(0, |_| self.steps_to_read(key)))?;
                if other == Some(name) {
                    break Some(at);
                }
            },
            _ => return Ok(None),
        };
        found.map(Some).ok_or_else(|| {
            Fault::new(format!(
                "`!{}` finds no argument {} in {}",
                op.name(),
                self.show(key),
                self.show(dag)
            ))
        })
    }

    fn concat_dags(&mut self, left: Seq, right: Seq) -> Folded {
        let (left, right) = (self.store.values.items(left), self.store.values.items(right));
        let operator = match (left[0], right[0]) {
            (a, b)
                if [a, b]
                    .iter()
                    .any(|&operator| operator != Id::UNSET && operator.as_def().is_none()) =>
            {
                return Ok(None);
            }
            (Id::UNSET, only) | (only, Id::UNSET) => only,
            (a, b) if a == b => a,
            (a, b) => {
                let (a, b) = (self.show(a), self.show(b));
                return Err(Fault::new(format!(
                    "`!con` needs dags with one operator, but got {a} and {b}"
                )));
            }
        };
        let name = left[1].present().unwrap_or(right[1]);
        self.new_dag(&[&[operator, name], &left[2..], &right[2..]].concat())
    }

    fn dag_from_lists(&mut self, operator: Id, arguments: Id, names: Id) -> Folded {
        let values = &self.store.values;
        let list = |value| values.as_list(value).map(|items| values.items(items));
        let length = match (list(arguments), list(names)) {
            (Some(arguments), Some(names)) if arguments.len() == names.len() => names.len(),
            (Some(given), None) if names == Id::UNSET => given.len(),
            (None, Some(given)) if arguments == Id::UNSET => given.len(),
            _ => return Ok(None),
        };
        self.spend(length)?;
        let item = |value, index: usize| list(value).map_or(Id::UNSET, |items| items[index]);
        let mut pairs = vec![operator, Id::NONE];
        for index in 0..length {
            match item(names, index) {
                Id::UNSET => pairs.extend([item(arguments, index), Id::NONE]),
                name if values.as_text(name).is_some() => {
                    pairs.extend([item(arguments, index), name])
                }
                _ => return Ok(None),
            }
        }
        self.new_dag(&pairs)
    }

    fn new_dag(&mut self, pairs: &[Id]) -> Folded {
        self.check_size(Limit::ListLength, pairs.len() as u64 / 2)?;
        self.spend(pairs.len() / 2)?;
        Ok(Some(self.store.values.dag(pairs)))
    }
}
