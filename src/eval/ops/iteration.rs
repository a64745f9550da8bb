//! `!foreach`, `!filter`, `!sort` and `!foldl`: the operators that bind variables.

use smallvec::SmallVec;

use super::Folded;
use super::call::{Call, Want};
use crate::eval::listen::SymbolKind;
use crate::eval::scope::Role;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{HistoryId, Id, Kind, Op, Seq, TypeId};
use crate::syntax::ast::{ExprKind, Name};

impl Evaluator {
    pub(super) fn map_call(&mut self, call: &Call) -> Fallible<Id> {
        call.arity(3..=3)?;
        let sequence = self.operand(call, 1, Want::Typed)?;
        let ty = self.store.type_of(sequence);
        let (element, result) = match self.store.types.element(ty) {
            Some(element) => (element, self.store.types.element(call.expected)),
            None if ty == TypeId::DAG && call.op == Op::Foreach => {
                (ty, (call.expected == ty).then_some(ty))
            }
            None => return Err(self.bad_operand(call, 1, "a list", sequence)),
        };
        if result.is_none() {
            self.gives(call, ty)?;
        }
        let hint = match (call.op, result) {
            (Op::Foreach, Some(element)) if ty != TypeId::DAG => element,
            (Op::Filter, Some(_)) => TypeId::INT,
            _ => TypeId::NONE,
        };
        let ([variable], body) = self.bound_body(call, [(0, element)], hint)?;
        let body_type = self.store.type_of(body);
        let ty = match call.op {
            Op::Foreach if ty == TypeId::DAG => ty,
            Op::Foreach if body == Id::UNSET => {
                return Err(self.bad_operand(call, 2, "a value", body));
            }
            Op::Foreach => self.list_type(body_type)?,
            Op::Sort if body_type != TypeId::STRING && !self.converts(body_type, TypeId::INT) => {
                return Err(self.bad_operand(call, 2, "a number or string", body));
            }
            _ => ty,
        };
        self.fold(call.op, ty, [variable, sequence, body])
    }

    pub(super) fn foldl_call(&mut self, call: &Call) -> Fallible<Id> {
        call.arity(5..=5)?;
        let (start, list) =
            (self.operand(call, 0, Want::Typed)?, self.operand(call, 1, Want::List)?);
        let ty = self.store.type_of(start);
        let element = self.store.types.element(self.store.type_of(list)).unwrap_or_default();
        let ([accumulator, item], body) =
            self.bound_body(call, [(2, ty), (3, element)], TypeId::NONE)?;
        if self.store.type_of(body) != ty {
            let wanted = format!("the type of its start ({})", self.show_type(ty));
            return Err(self.bad_operand(call, 4, &wanted, body));
        }
        self.fold_foldl(ty, [start, list, accumulator, item, body])
    }

    /// Evaluates the last operand with the operands at the given positions as variables.
    fn bound_body<const N: usize>(
        &mut self,
        call: &Call,
        declared: [(usize, TypeId); N],
        hint: TypeId,
    ) -> Fallible<([Id; N], Id)> {
        let (outer_count, was_in_record) = (self.scopes.iterators.len(), self.in_record);
        let result = self.scoped(|this| {
            let mut variables = [Id::NONE; N];
            for (variable, (index, ty)) in variables.iter_mut().zip(declared) {
                let written = call.operands[index].value;
                let ExprKind::Name(text) = written.kind else {
                    return Err(Fault::new(format!(
                        "`!{}` needs a variable name here",
                        call.op.name()
                    ))
                    .at(written.span));
                };
                let name = this.intern(text);
                if this.is_open_field(name) || this.scopes.iterators[..outer_count].contains(&name)
                {
                    return Err(Fault::new(format!(
                        "`{text}` is already a field or an iteration variable"
                    ))
                    .at(written.span));
                }
                *variable = this.variable(name, ty, Role::Iterator);
                this.scopes.bind(name, *variable);
                this.scopes.iterators.push(name);
                let written = Name { text, span: written.span };
                this.tell(|this| this.hear_local(SymbolKind::Iterator, written, ty, Id::NONE));
            }
            this.in_record = true;
            Ok((variables, this.value_for(call.operands[call.operands.len() - 1].value, hint)?))
        });
        self.scopes.iterators.truncate(outer_count);
        self.in_record = was_in_record;
        result
    }

    #[inline(never)]
    pub(super) fn fold_map(
        &mut self,
        op: Op,
        ty: TypeId,
        [variable, sequence, body]: [Id; 3],
    ) -> Folded {
        if let Some(pairs) = self.store.values.as_dag(sequence) {
            return self.map_dag(pairs, variable, body).map(Some);
        }
        let Some(items) = self.store.values.as_list(sequence) else { return Ok(None) };
        self.spend(2 * items.len())?;
        let mut results = SmallVec::<[Id; 16]>::with_capacity(items.len());
        for index in 0..items.len() {
            let item = self.store.values.item(items, index);
            let result = self.apply(body, variable, item)?;
            match (op, self.store.values.to_int(result)) {
                (Op::Filter, None) => return Ok(None),
                (Op::Filter, Some(keeps)) => results.extend((keeps != 0).then_some(item)),
                _ => results.push(result),
            }
        }
        if op == Op::Sort {
            let steps = results.iter().map(|&key| self.steps_to_read(key)).sum();
            self.spend_on_sort(results.len(), steps)?;
            if results.iter().any(|&key| self.ordering(results[0], key).is_none()) {
                return Ok(None);
            }
            let mut keyed: Vec<_> =
                results.into_iter().zip(self.store.values.items(items)).collect();
            keyed.sort_by(|a, b| self.ordering(a.0, b.0).unwrap_or(std::cmp::Ordering::Equal));
            results = keyed.into_iter().map(|(_, &item)| item).collect();
        }
        Ok(Some(self.store.values.list(ty, &results)))
    }

    /// Maps the operator and the leaves of a dag.
    fn map_dag(&mut self, pairs: Seq, variable: Id, body: Id) -> Fallible<Id> {
        let mut mapped = self.store.values.items(pairs).to_vec();
        self.spend(mapped.len())?;
        for (index, value) in mapped.iter_mut().enumerate().step_by(2) {
            *value = match self.store.values.as_dag(*value).filter(|_| index > 0) {
                Some(inner) => self.nested(|this| this.map_dag(inner, variable, body))?,
                None => self.substitute(body, &[(variable, *value)])?,
            };
        }
        Ok(self.store.values.dag(&mapped))
    }

    pub(in crate::eval) fn fold_foldl(&mut self, ty: TypeId, operands: [Id; 5]) -> Fallible<Id> {
        let [start, list, accumulator, element, body] = operands;
        let Some(items) = self.store.values.as_list(list) else {
            let kept = self.store.values.sequence(Kind::Foldl, ty, &operands, HistoryId::default());
            return self.spend_on_values().map(|()| kept);
        };
        self.spend(2 * items.len())?;
        (0..items.len()).try_fold(start, |so_far, index| {
            let item = self.store.values.item(items, index);
            self.substitute(body, &[(accumulator, so_far), (element, item)])
        })
    }
}
