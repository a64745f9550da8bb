//! Operators on types and records: `!cast`, `!isa`, `!exists`, `!instances`, `!initialized`
//! and `record.field`.

use super::Folded;
use super::call::{Call, Want};
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::natural_order;
use crate::records::store::{DefId, Id, Op, TypeId};

impl Evaluator {
    pub(super) fn record_call(&mut self, call: &Call) -> Fallible<Id> {
        let name = Want::Exactly(TypeId::STRING);
        let (ty, [operand, ..]) = match call.op {
            Op::Cast => (call.ty, self.operands(call, &[Want::Anything], 0)?),
            Op::Exists => (TypeId::INT, self.operands(call, &[name], 0)?),
            Op::Instances => (self.list_type(call.ty)?, self.operands(call, &[name], 1)?),
            _ => (TypeId::INT, self.operands(call, &[Want::Anything], 0)?),
        };
        let operand = operand.present().unwrap_or_else(|| self.intern(".*"));
        let tested = match call.op {
            Op::Cast | Op::Initialized => Id::NONE,
            _ => Id::number(call.ty.index()),
        };
        self.fold(call.op, ty, [operand, tested, Id::NONE])
    }

    #[inline]
    pub(super) fn fold_record(
        &mut self,
        op: Op,
        ty: TypeId,
        [value, tested, _]: [Id; 3],
        is_final: bool,
    ) -> Folded {
        let tested = TypeId::new(tested.as_number());
        let answer = |holds: bool| Id::number(holds.into());
        match op {
            Op::Cast => self.fold_cast(value, ty, is_final),
            Op::IsA => Ok(self.is_known_a(value, tested).map(answer)),
            Op::Initialized => Ok((!value.is_symbolic()).then(|| answer(value != Id::UNSET))),
            _ if self.store.values.as_text(value).is_none() => Ok(None),
            Op::Exists => Ok(match self.def_named(value, is_final) {
                Some(def) => Some(answer(self.is_a(self.store.def(def).ty, tested))),
                None if is_final && self.names_broken(value) => return Err(Fault::follow_on()),
                None => is_final.then(|| answer(false)),
            }),
            _ => self.instances(ty, tested, value, is_final),
        }
    }

    fn fold_cast(&mut self, value: Id, target: TypeId, is_final: bool) -> Folded {
        if target == TypeId::STRING {
            if let Some(def) = value.as_def() {
                let is_real = self.first_scratch_def.is_none_or(|first| def < first);
                return Ok(is_real.then(|| self.store.def(def).name));
            } else if let Some(number) = self.store.values.to_int(value) {
                return Ok(Some(self.intern(itoa::Buffer::new().format(number))));
            }
        } else if self.store.values.as_text(value).is_some() && self.store.types.is_record(target) {
            return match self.def_named(value, is_final) {
                Some(def) if self.is_a(self.store.def(def).ty, target) => Ok(Some(Id::def(def))),
                Some(def) => {
                    let (record, target) = (self.show_typed(Id::def(def)), self.show_type(target));
                    Err(Fault::new(format!("cannot cast {record} to {target}")))
                }
                None if is_final => {
                    // The hint measures the distance to each name, and the fault may be dropped.
                    let length = self.store.values.text_of(value).len().min(256);
                    self.spend(self.store.defs.len() * (1 + length * length / 8))?;
                    let defs = self.store.defs.iter().filter(|def| !def.is_anonymous);
                    let fitting = defs.filter(|def| self.is_a(def.ty, target)).map(|def| def.name);
                    Err(self.unknown("record ", &self.text(value), fitting))
                }
                None => Ok(None),
            };
        }
        Ok(self.convert(value, target))
    }

    /// The def with this name. In its final pass, a def finds itself.
    fn def_named(&mut self, name: Id, is_final: bool) -> Option<DefId> {
        let name = self.plain_string(name);
        self.store.values.def_of(name).filter(|&def| self.is_in_sight(def)).or_else(|| {
            // The same look-up may succeed after the next def.
            self.passes.mark_volatile();
            let own = self.finishing.filter(|&def| is_final && self.store.def(def).name == name);
            self.recall.is_paused |= own.is_some();
            own
        })
    }

    fn is_in_sight(&self, def: DefId) -> bool {
        self.horizon.is_none_or(|horizon| def < horizon)
    }

    /// Whether a value has a type, if that is decided yet.
    fn is_known_a(&self, value: Id, tested: TypeId) -> Option<bool> {
        match self.store.type_of(value) {
            TypeId::NONE => None,
            ty if self.converts(ty, tested) => Some(true),
            // A record that is not known yet may have more classes than its type says.
            _ if self.store.types.is_record(tested) && value.is_symbolic() => None,
            _ => Some(false),
        }
    }

    #[inline(never)]
    fn instances(
        &mut self,
        list_type: TypeId,
        tested: TypeId,
        pattern: Id,
        is_final: bool,
    ) -> Folded {
        self.passes.mark_volatile();
        if self.in_record && !is_final {
            return Ok(None);
        }
        let pattern = self.pattern(pattern)?;
        self.spend(2 * self.store.defs.len())?;
        self.update_members(tested);
        let name = |def: DefId| self.store.values.text_of(self.store.def(def).name);
        let mut defs = Vec::new();
        for &def in self.type_cache.members() {
            if self.store.is_named(def)
                && self.is_in_sight(def)
                && self.matches(&pattern, name(def))?
            {
                defs.push(def);
            }
        }
        self.spend_on_sort(defs.len(), defs.iter().map(|&def| name(def).len() / 4).sum())?;
        defs.sort_by(|&a, &b| natural_order(name(a), name(b)));
        let defs: Vec<_> = defs.into_iter().map(Id::def).collect();
        Ok(Some(self.store.values.list(list_type, &defs)))
    }

    /// The value of `record.name`, if it can be read and is concrete.
    #[inline(always)]
    pub(in crate::eval) fn known_field(&self, record: Id, name: Id) -> Option<Id> {
        let def = self.store.def(record.as_def().filter(|&def| self.finishing != Some(def))?);
        let slot = self.store.layouts.slot(def.layout, name)?;
        Some(self.store.def_fields[def.first_field as usize + slot]).filter(|it| !it.is_symbolic())
    }

    pub(super) fn fold_field(&mut self, record: Id, name: Id) -> Folded {
        let known = self.known_field(record, name);
        let (None, Some(def)) = (known, record.as_def()) else { return Ok(known) };
        let problem = match self.store.layouts.slot(self.store.def(def).layout, name) {
            _ if self.finishing == Some(def) => "cannot read its own field",
            None => "has no field",
            Some(_) => return Ok(None),
        };
        Err(Fault::new(format!("{} {problem} `{}`", self.show(record), self.text(name))))
    }
}
