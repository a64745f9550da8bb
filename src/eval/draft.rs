//! A record under construction: declaring, setting and inheriting fields.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::resolve::Pass;
use super::{Evaluator, Fallible, Fault};
use crate::diagnostic::Cause;
use crate::limits::Limit;
use crate::records::store::{
    BitsBuilder, ClassId, FieldDecl, HistoryId, Id, Layout, Op, Step, TypeId,
};
use crate::source::Span;

#[derive(Clone)]
pub(super) struct Draft {
    /// For a class, its `NAME` variable.
    pub name: Id,
    pub layout: Layout,
    pub values: Vec<Id>,
    /// The direct superclasses in order.
    pub parents: TypeId,
    /// The same classes as the type of a value.
    pub ty: TypeId,
    pub history: HistoryId,
    /// Asserts, then dumps.
    pub checks: Vec<Check>,
    pub is_anonymous: bool,
}

/// An `assert`, or with [`Id::NONE`] as its condition, a `dump`.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub span: Span,
    pub condition: Id,
    pub message: Id,
}

impl Draft {
    pub fn new(name: Id, history: HistoryId) -> Self {
        let (layout, values, checks, is_anonymous) = Default::default();
        let (parents, ty) = (TypeId::ANY_RECORD, TypeId::ANY_RECORD);
        Draft { name, layout, values, parents, ty, history, checks, is_anonymous }
    }

    /// Roughly the memory that the draft takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.values[..])
    }

    pub fn add_check(&mut self, check: Check) {
        let goes_before = |old: &Check| old.condition != Id::NONE || check.condition == Id::NONE;
        self.checks.insert(self.checks.partition_point(goes_before), check);
    }
}

/// What the evaluator knows of a class beyond what finished records show.
#[derive(Clone)]
pub(super) struct ClassExtras {
    pub name_variable: Id,
    pub checks: Vec<Check>,
    /// The type of a record that derives from this class alone.
    pub ty: TypeId,
    /// How many superclasses there are, counting one that is inherited twice as two.
    pub superclass_count: u64,
    /// Whether the class was declared before its definition.
    pub was_declared: bool,
}

/// Variables and their values.
pub(super) type Bindings = SmallVec<[(Id, Id); 12]>;

/// A class with its template arguments.
pub(super) struct Parent {
    pub class: ClassId,
    pub bindings: Bindings,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LetMode {
    Replace,
    Append,
    Prepend,
}

#[derive(Clone)]
pub(super) struct Let {
    pub name: Id,
    pub mode: LetMode,
    /// The bits to set as `(first, count)`, for the value's lowest bits first.
    pub bits: SmallVec<[(u32, u32); 2]>,
    pub value: Id,
    pub span: Span,
}

/// The outcome of adding a class to a record, as far as it does not depend on values.
#[derive(Clone, Copy)]
struct Merge {
    layout: Layout,
    parents: TypeId,
    ty: TypeId,
    /// Where the class's fields start in [`Merges::slots`], if the record has fields already.
    first_slot: usize,
}

#[derive(Clone, Default)]
pub(super) struct Merges {
    known: FxHashMap<(Layout, TypeId, ClassId, Layout), Merge>,
    /// For each field of a class, its slot in the record.
    slots: Vec<u32>,
}

impl Evaluator {
    /// Declares a field as unset. One that exists keeps its place and type.
    pub(super) fn declare(&mut self, draft: &mut Draft, field: FieldDecl) {
        let slot = self.store.layouts.slot(draft.layout, field.name).unwrap_or_else(|| {
            draft.layout = self.store.layouts.extended(draft.layout, field);
            draft.values.push(Id::UNSET);
            draft.values.len() - 1
        });
        let ty = self.store.layouts.fields(draft.layout)[slot].ty;
        draft.values[slot] = self.cast_for_field(Id::UNSET, ty).unwrap_or(Id::UNSET);
    }

    pub(super) fn slot_to_set(&self, draft: &Draft, name: Id) -> Fallible<(usize, FieldDecl)> {
        let fields = self.store.layouts.fields(draft.layout);
        let slot = self.store.layouts.slot(draft.layout, name).ok_or_else(|| {
            let name = self.text(name);
            let hint = self.suggest(&name, fields.iter().map(|field| field.name));
            let advice = "`let` sets a field that exists; declare a new one with its type";
            Fault::new(format!("there is no field `{name}` to set"))
                .with_cause(self.no_field(&name, draft.parents, true))
                .with_hint(hint.unwrap_or(advice.into()))
        })?;
        Ok((slot, fields[slot]))
    }

    #[cold]
    pub(super) fn no_field(&self, name: &str, of: TypeId, is_set: bool) -> Cause {
        let classes = self.store.superclasses(of).into_iter();
        let classes = classes.map(|class| self.text(self.store.class(class).name).to_string());
        Cause::NoField { name: name.to_owned(), classes: classes.collect(), is_set }
    }

    pub(super) fn set_field(&mut self, draft: &mut Draft, binding: &Let) -> Fallible<()> {
        let (slot, field) = self.slot_to_set(draft, binding.name)?;
        let (old, new) = (draft.values[slot], binding.value);
        let value = match binding.mode {
            _ if !binding.bits.is_empty() => self.with_bits_set(field, old, binding)?,
            LetMode::Append => self.joined(field, old, new)?,
            LetMode::Prepend => self.joined(field, new, old)?,
            LetMode::Replace => new,
        };
        if new.is_symbolic()
            && binding.bits.is_empty()
            && self.store.values.as_variable(new) == Some(field.name)
        {
            let message = format!("field `{}` is set to itself", self.text(field.name));
            return Err(Fault::new(message).with_hint("a field name means the field's final value"));
        }
        draft.values[slot] = self
            .cast_for_field(value, field.ty)
            .ok_or_else(|| self.field_mismatch(field, value))?;
        Ok(())
    }

    /// The value of `let append` or `let prepend`.
    fn joined(&mut self, field: FieldDecl, left: Id, right: Id) -> Fallible<Id> {
        let op = match field.ty {
            TypeId::STRING => Op::StrConcat,
            TypeId::DAG => Op::Con,
            ty if self.store.types.element(ty).is_some() => Op::ListConcat,
            ty => {
                let (name, ty) = (self.text(field.name), self.show_type(ty));
                let message =
                    format!("only a list, string or dag can be added to, but `{name}` is {ty}");
                return Err(Fault::new(message));
            }
        };
        let mut operand =
            |value| self.cast(value, field.ty).ok_or_else(|| self.field_mismatch(field, value));
        match (operand(left)?, operand(right)?) {
            (Id::UNSET, only) | (only, Id::UNSET) => Ok(only),
            (left, right) => {
                // A joined list takes its type from the left, which must cover both sides.
                let left = match op {
                    Op::ListConcat => self.retyped_list(left, field.ty)?,
                    _ => left,
                };
                self.fold(op, field.ty, [left, right, Id::NONE])
            }
        }
    }

    fn retyped_list(&mut self, list: Id, ty: TypeId) -> Fallible<Id> {
        if self.store.type_of(list) == ty {
            return Ok(list);
        }
        let empty = self.store.values.list(ty, &[]);
        self.fold(Op::ListConcat, ty, [empty, list, Id::NONE])
    }

    fn with_bits_set(&mut self, field: FieldDecl, old: Id, binding: &Let) -> Fallible<Id> {
        let name = |this: &Self| this.text(field.name);
        let (Some(width), LetMode::Replace) = (self.store.types.width(field.ty), binding.mode)
        else {
            let (name, ty) = (name(self), self.show_type(field.ty));
            return Err(Fault::new(format!(
                "cannot set single bits of `{name}` of type {ty} this way"
            )));
        };
        let mut count = 0;
        let with_offset = |&(first, len): &(u32, u32)| {
            count += len;
            (first, len, count - len)
        };
        let mut pieces: SmallVec<[_; 4]> = binding.bits.iter().map(with_offset).collect();
        pieces.sort_unstable();
        let ty = self.store.types.bits(count);
        let new = self.cast(binding.value, ty).ok_or_else(|| {
            let (name, value) = (name(self), self.show_typed(binding.value));
            Fault::new(format!("{count} bits of `{name}` are set, but the value is {value}"))
        })?;

        self.spend((pieces.len() + 1) * (self.steps_to_read(old) + self.steps_to_read(new)))?;
        let (values, mut bits) = (&self.store.values, BitsBuilder::default());
        for (first, len, offset) in pieces.into_iter().chain([(width, 0, 0)]) {
            if first + len > width {
                let (name, last) = (name(self), first + len - 1);
                return Err(Fault::new(format!(
                    "`{name}` has {width} bits, so there is no bit {last}"
                )));
            }
            let set_twice = || Fault::new(format!("bit {first} of `{}` is set twice", name(self)));
            let kept = first.checked_sub(bits.width()).ok_or_else(set_twice)?;
            bits.push_range(values, old, bits.width(), kept).ok_or_else(|| self.lacks_bits(old))?;
            bits.push_range(values, new, offset, len).ok_or_else(|| self.lacks_bits(new))?;
        }
        let steps = bits.run_count();
        self.spend(steps)?;
        Ok(bits.finish(&mut self.store))
    }

    /// Adds a superclass's fields and checks, with its template arguments substituted.
    pub(super) fn inherit(&mut self, draft: &mut Draft, parent: &Parent) -> Fallible<()> {
        let merge = self.merge(draft, parent.class).map_err(|fault| fault.at(parent.span))?;
        let inherited = &self.store.class(parent.class).fields;
        if draft.values.is_empty() {
            draft.values.extend_from_slice(inherited);
        } else {
            let own_count = draft.values.len();
            draft.values.resize(merge.layout.len(), Id::UNSET);
            for index in 0..inherited.len() {
                let slot = self.merges.slots[merge.first_slot + index] as usize;
                let mut value = self.store.class(parent.class).fields[index];
                if slot < own_count {
                    let field = self.store.layouts.fields(merge.layout)[slot];
                    let cast = self.cast_for_field(value, field.ty);
                    value =
                        cast.ok_or_else(|| self.field_mismatch(field, value).at(parent.span))?;
                }
                draft.values[slot] = value;
            }
        }
        (draft.layout, draft.parents, draft.ty) = (merge.layout, merge.parents, merge.ty);
        let step = Step::Inherited(parent.class, parent.span);
        draft.history = self.store.history.then_binding(draft.history, step, &parent.bindings);
        let extras = &self.class_extras[parent.class.index()];
        extras.checks.iter().for_each(|&check| draft.add_check(check));

        let mut bindings = Bindings::from_slice(&parent.bindings);
        bindings.push((extras.name_variable, draft.name));
        self.with_bindings(None, &bindings, |this, pass| this.resolve_draft(draft, pass))
    }

    fn merge(&mut self, draft: &Draft, class: ClassId) -> Fallible<Merge> {
        let inherited = self.store.class(class).layout;
        let key = (draft.layout, draft.parents, class, inherited);
        if let Some(&merge) = self.merges.known.get(&key) {
            return Ok(merge);
        }
        if self.store.derives_from(draft.parents, class) {
            let name = self.text(self.store.class(class).name);
            return Err(Fault::new(format!("the record already derives from `{name}`")));
        }
        let classes = [self.store.types.classes(draft.parents), &[class]].concat();
        self.check_size(Limit::ListLength, self.superclass_count(&classes))?;
        let (mut layout, mut slots) = (inherited, Vec::new());
        if draft.layout.len() > 0 {
            layout = draft.layout;
            for field in self.store.layouts.fields(inherited).to_vec() {
                slots.push(self.store.layouts.slot(layout, field.name).unwrap_or_else(|| {
                    layout = self.store.layouts.extended(layout, field);
                    layout.len() - 1
                }) as u32);
            }
        }
        self.spend(4 * (slots.len() + classes.len()))?;
        let parents = self.store.types.record(&classes);
        let first_slot = self.merges.slots.len();
        self.merges.slots.extend(slots);
        let merge = Merge { layout, parents, ty: self.record_type(classes), first_slot };
        self.merges.known.insert(key, merge);
        Ok(merge)
    }

    pub(super) fn superclass_count(&self, parents: &[ClassId]) -> u64 {
        parents.iter().map(|class| self.class_extras[class.index()].superclass_count + 1).sum()
    }

    /// Substitutes into the name, the fields and the checks, in that order.
    pub(super) fn resolve_draft(&mut self, draft: &mut Draft, pass: &Pass) -> Fallible<()> {
        let outer = std::mem::replace(&mut self.in_record, true);
        let result = self.resolve_draft_parts(draft, pass);
        self.in_record = outer;
        result
    }

    fn resolve_draft_parts(&mut self, draft: &mut Draft, pass: &Pass) -> Fallible<()> {
        let (layout, history) = (draft.layout, draft.history);
        let steps = 48 + draft.values.len() / 2 + 8 * draft.checks.len();
        let name = self.spend(steps).and_then(|()| self.resolve(draft.name, pass));
        draft.name = name.map_err(|fault| self.in_def(fault, history))?;
        for (slot, value) in draft.values.iter_mut().enumerate() {
            if value.is_symbolic() {
                *value = self.resolve_field(*value, layout, slot, history, pass)?;
            }
        }
        self.resolve_checks(&mut draft.checks, history, pass)
    }

    #[inline(always)]
    pub(super) fn resolve_field(
        &mut self,
        value: Id,
        layout: Layout,
        slot: usize,
        history: HistoryId,
        pass: &Pass,
    ) -> Fallible<Id> {
        let field = |this: &Self| this.store.layouts.fields(layout)[slot];
        let stored = match self.resolve(value, pass) {
            Ok(resolved) if resolved == value => return Ok(value),
            Ok(resolved) => {
                let cast = self.cast_for_field(resolved, field(self).ty);
                cast.ok_or_else(|| self.field_mismatch(field(self), resolved))
            }
            failure => failure,
        };
        stored.map_err(|fault| self.in_field(fault, field(self).name, history))
    }

    pub(super) fn resolve_checks(
        &mut self,
        checks: &mut [Check],
        history: HistoryId,
        pass: &Pass,
    ) -> Fallible<()> {
        for check in checks {
            *check =
                self.resolve_check(*check, pass).map_err(|fault| self.in_def(fault, history))?;
        }
        Ok(())
    }

    pub(super) fn resolve_check(&mut self, check: Check, pass: &Pass) -> Fallible<Check> {
        let mut resolve = |value| {
            self.resolve(value, pass).map_err(|fault| fault.in_site(check.span, "in this check"))
        };
        Ok(Check {
            condition: resolve(check.condition)?,
            message: resolve(check.message)?,
            ..check
        })
    }
}
