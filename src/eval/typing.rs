//! How types relate, and how values convert between them.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Evaluator, Fallible};
use crate::limits::Limit;
use crate::records::store::{BitsBuilder, ClassId, DefId, Id, Kind, Op, TypeData, TypeId};

const SUBTYPE_SLOTS: usize = 1 << 11;

#[derive(Clone)]
pub(super) struct TypeCache {
    /// Recent pairs of a type and a supertype. Classes only gain superclasses, so none goes stale.
    subtypes: Box<[Cell<(TypeId, TypeId)>]>,
    /// For an element type, its list type and how many lists deep that is.
    lists: FxHashMap<TypeId, (TypeId, u64)>,
    common_records: FxHashMap<(TypeId, TypeId), TypeId>,
    members: Members,
}

/// The defs of the type that `!instances` last asked for, among the first `scanned`.
#[derive(Clone, Default)]
struct Members {
    ty: TypeId,
    scanned: usize,
    defs: Vec<DefId>,
}

impl Default for TypeCache {
    fn default() -> Self {
        let (lists, common_records, members) = Default::default();
        let subtypes = vec![Cell::default(); SUBTYPE_SLOTS].into();
        TypeCache { subtypes, lists, common_records, members }
    }
}

impl TypeCache {
    /// To call when a class that may have been used gains superclasses.
    pub fn forget_classes(&mut self) {
        self.common_records.clear();
    }

    /// To call when any class gains a superclass.
    pub fn forget_members(&mut self) {
        self.members = Members::default();
    }

    /// What [`Evaluator::update_members`] found, named or not.
    pub fn members(&self) -> &[DefId] {
        &self.members.defs
    }
}

/// Types.
impl Evaluator {
    pub(super) fn list_type(&mut self, element: TypeId) -> Fallible<TypeId> {
        let lists = &self.type_cache.lists;
        if let Some(&(list, _)) = lists.get(&element) {
            return Ok(list);
        }
        let inner = self.store.types.element(element).and_then(|inner| lists.get(&inner));
        let depth = inner.map_or(1, |&(_, depth)| depth + 1);
        self.check_size(Limit::Nesting, depth)?;
        let list = self.store.types.list(element);
        self.type_cache.lists.insert(element, (list, depth));
        Ok(list)
    }

    /// The type of records that derive from all of `classes`, whatever their order.
    pub(super) fn record_type(&mut self, mut classes: Vec<ClassId>) -> TypeId {
        classes.sort_unstable();
        self.store.types.record(&classes)
    }

    /// Whether every value of `ty` is a value of `target` as it stands.
    #[inline]
    pub(super) fn is_a(&self, ty: TypeId, target: TypeId) -> bool {
        ty == target || self.is_proper_subtype(ty, target)
    }

    #[inline]
    fn is_proper_subtype(&self, ty: TypeId, target: TypeId) -> bool {
        let known = &self.type_cache.subtypes
            [(ty.index() ^ target.index().wrapping_mul(173)) % SUBTYPE_SLOTS];
        let holds = known.get() == (ty, target) || self.derives(ty, target);
        if holds {
            known.set((ty, target));
        }
        holds
    }

    #[inline(never)]
    fn derives(&self, ty: TypeId, target: TypeId) -> bool {
        match (self.store.types.data(ty), self.store.types.data(target)) {
            (TypeData::Record(own), TypeData::Record(wanted)) => {
                self.budget.add(own.len() * wanted.len() / 2);
                wanted.iter().all(|&class| self.store.derives_from(ty, class))
            }
            (&TypeData::List(element), &TypeData::List(wanted)) => {
                self.budget.add(1);
                self.is_a(element, wanted)
            }
            _ => false,
        }
    }

    /// Finds the defs of a type, looking only at new ones if the type is the same as last time.
    pub(super) fn update_members(&mut self, ty: TypeId) {
        let mut members = std::mem::take(&mut self.type_cache.members);
        if members.ty != ty {
            members = Members { ty, ..Members::default() };
        }
        let new = (members.scanned..self.store.defs.len()).map(DefId::new);
        members.defs.extend(new.filter(|&def| self.is_a(self.store.def(def).ty, ty)));
        self.type_cache.members = Members { scanned: self.store.defs.len(), ..members };
    }

    /// Whether values of `ty` may convert to `target`.
    pub(super) fn converts(&self, ty: TypeId, target: TypeId) -> bool {
        use TypeData::{Bit, Bits, Int, List};
        match (self.store.types.data(ty), self.store.types.data(target)) {
            (Int, Bit | Bits(_)) | (Bit | Bits(_), Int) | (Bit, Bits(1)) | (Bits(1), Bit) => true,
            (&List(element), &List(wanted)) => {
                self.budget.add(1);
                self.converts(element, wanted)
            }
            _ => self.is_a(ty, target),
        }
    }

    /// A type that both convert to. The second is preferred.
    pub(super) fn common_type(&mut self, first: TypeId, second: TypeId) -> Option<TypeId> {
        let types = &self.store.types;
        if first == second {
            Some(first)
        } else if types.is_record(first) && types.is_record(second) {
            self.common_record_type(first, second).ok()
        } else if self.converts(first, second) {
            Some(second)
        } else if self.converts(second, first) {
            Some(first)
        } else {
            let element = self.common_type(types.element(first)?, types.element(second)?)?;
            self.list_type(element).ok()
        }
    }

    fn common_record_type(&mut self, first: TypeId, second: TypeId) -> Fallible<TypeId> {
        if let Some(&common) = self.type_cache.common_records.get(&(first, second)) {
            return Ok(common);
        }
        let (mut pending, mut shared) = (self.store.types.classes(first).to_vec(), Vec::new());
        while let Some(class) = pending.pop() {
            self.spend(2 + self.store.types.classes(second).len())?;
            match self.store.derives_from(second, class) {
                true => shared.push(class),
                false => pending.extend(self.store.types.classes(self.store.class(class).parents)),
            }
        }
        self.spend_on_sort(shared.len(), 0)?;
        let common = self.record_type(shared);
        self.type_cache.common_records.insert((first, second), common);
        Ok(common)
    }
}

/// Values. Each of these gives `None` if the value does not fit the type.
impl Evaluator {
    /// Converts what can be converted now.
    pub(super) fn convert(&mut self, value: Id, target: TypeId) -> Option<Id> {
        let ty = self.store.type_of(value);
        if ty == target || value == Id::UNSET {
            return Some(value);
        }
        let values = &self.store.values;
        match (values.kind(value), self.store.types.data(target)) {
            (Kind::Bit | Kind::Bits, TypeData::Int) => {
                values.to_int(value).map(|number| self.store.values.int(number))
            }
            (Kind::Int, TypeData::Bit) => values
                .as_int(value)
                .filter(|number| matches!(number, 0 | 1))
                .map(|n| Id::bit(n == 1)),
            (Kind::Int, &TypeData::Bits(width)) => {
                let number = values.as_int(value)?;
                let fits =
                    width >= 64 || number >> width == 0 || width > 0 && number >> (width - 1) == -1;
                self.budget.add(width as usize / 32);
                fits.then(|| self.store.known_bits(width, number))
            }
            (Kind::Bits, TypeData::Bit) if self.store.types.width(ty) == Some(1) => {
                self.store.bit_of(value, 0)
            }
            (_, TypeData::Bits(1)) if ty == TypeId::BIT => {
                let mut bits = BitsBuilder::default();
                bits.push_bit(values, value);
                Some(bits.finish(&mut self.store))
            }
            (Kind::List, &TypeData::List(element)) => self.convert_list(value, element, target),
            _ => self.is_a(ty, target).then_some(value),
        }
    }

    fn convert_list(&mut self, list: Id, element: TypeId, target: TypeId) -> Option<Id> {
        let items = self.store.values.as_list(list)?;
        self.spend(items.len()).ok()?;
        let mut converted = self.store.values.items(items).to_vec();
        for item in &mut converted {
            *item = self.convert(*item, element)?;
            self.spend(0).ok()?;
        }
        let is_same = converted == self.store.values.items(items);
        Some(if is_same { list } else { self.store.values.list(target, &converted) })
    }

    /// Converts, or where that has to wait for an unresolved value, inserts a `!cast`.
    #[inline(always)]
    pub(super) fn cast(&mut self, value: Id, target: TypeId) -> Option<Id> {
        let ty = self.store.type_of(value);
        if ty == target { Some(value) } else { self.cast_from(ty, value, target) }
    }

    #[inline(never)]
    fn cast_from(&mut self, ty: TypeId, value: Id, target: TypeId) -> Option<Id> {
        if self.is_proper_subtype(ty, target) {
            return Some(value);
        }
        self.convert(value, target).or_else(|| {
            self.converts(ty, target)
                .then(|| self.unfolded(Op::Cast, target, [value, Id::NONE, Id::NONE]))
        })
    }

    /// Casts for storing in a field, where a `bits` is always spelled out bit by bit.
    #[inline(always)]
    pub(super) fn cast_for_field(&mut self, value: Id, target: TypeId) -> Option<Id> {
        let value = self.cast(value, target)?;
        let is_known = !value.is_symbolic() && value != Id::UNSET;
        if is_known { Some(value) } else { self.spelled_out(value, target) }
    }

    #[inline(never)]
    fn spelled_out(&mut self, value: Id, target: TypeId) -> Option<Id> {
        match self.store.types.width(target) {
            Some(width) if self.store.values.kind(value) != Kind::Bits => {
                let mut bits = BitsBuilder::default();
                bits.push_range(&self.store.values, value, 0, width)?;
                self.budget.add(bits.run_count() / 2);
                Some(bits.finish(&mut self.store))
            }
            _ => Some(value),
        }
    }
}
