//! Interned types.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::ClassId;
use super::id::index_id;

index_id!(TypeId);

/// Enough for a small dialect, with MLIR's base files.
const USUAL_TYPES: usize = 800;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TypeData {
    /// The type of `?`.
    None,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(TypeId),
    /// A record that derives from all these classes, in the order they were listed.
    Record(Arc<[ClassId]>),
}

impl TypeId {
    pub const NONE: TypeId = TypeId(0);
    pub const BIT: TypeId = TypeId(1);
    pub const INT: TypeId = TypeId(2);
    pub const STRING: TypeId = TypeId(3);
    pub const DAG: TypeId = TypeId(4);
    pub const ANY_RECORD: TypeId = TypeId(5);
    pub const INT_LIST: TypeId = TypeId(6);
    pub const STRING_LIST: TypeId = TypeId(7);

    /// `bits<width>` for a width of at most 64.
    pub(super) fn narrow_bits(width: u32) -> TypeId {
        TypeId(8 + width)
    }
}

#[derive(Clone)]
pub(crate) struct Types(IndexSet<TypeData, FxBuildHasher>);

impl Default for Types {
    fn default() -> Self {
        use TypeData::*;
        let scalars = [None, Bit, Int, String, Dag, Record(Arc::new([]))];
        let lists = [List(TypeId::INT), List(TypeId::STRING)];
        let mut types = IndexSet::with_capacity_and_hasher(USUAL_TYPES, FxBuildHasher);
        types.extend(scalars.into_iter().chain(lists).chain((0..=64).map(Bits)));
        Types(types)
    }
}

impl Types {
    fn intern(&mut self, data: TypeData) -> TypeId {
        TypeId::new(self.0.insert_full(data).0)
    }

    pub fn bits(&mut self, width: u32) -> TypeId {
        if width <= 64 { TypeId::narrow_bits(width) } else { self.intern(TypeData::Bits(width)) }
    }

    pub fn list(&mut self, element: TypeId) -> TypeId {
        self.intern(TypeData::List(element))
    }

    pub fn record(&mut self, classes: &[ClassId]) -> TypeId {
        self.intern(TypeData::Record(classes.into()))
    }

    #[inline]
    pub fn data(&self, ty: TypeId) -> &TypeData {
        &self.0[ty.index()]
    }

    #[inline]
    pub fn width(&self, ty: TypeId) -> Option<u32> {
        if let TypeData::Bits(width) = self.data(ty) { Some(*width) } else { None }
    }

    #[inline]
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        if let TypeData::List(element) = self.data(ty) { Some(*element) } else { None }
    }

    pub fn is_record(&self, ty: TypeId) -> bool {
        matches!(self.data(ty), TypeData::Record(_))
    }

    /// The classes of a record type; none for any other type.
    #[inline]
    pub fn classes(&self, ty: TypeId) -> &[ClassId] {
        if let TypeData::Record(classes) = self.data(ty) { classes } else { &[] }
    }
}
