//! The tables behind [`Records`](super::Records). Typed 32-bit ids index plain vectors.
//!
//! Each distinct value is stored once, so two values are equal exactly when their ids are.
//! The evaluator fills a [`Store`], and `Records` only reads it.

mod bits;
mod history;
mod id;
mod index;
mod layout;
mod node;
mod operator;
mod pool;
mod print;
mod types;
mod values;
mod variables;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use bits::{BitsBuilder, Run};
pub(crate) use history::{History, HistoryId, Step};
pub(crate) use id::{ClassId, DefId, Id};
pub(crate) use layout::{FieldDecl, Layout, Layouts};
pub(crate) use node::{Kind, Node, needs};
pub(crate) use operator::Op;
pub(crate) use pool::Seq;
pub(crate) use print::{Printer, Style};
pub(crate) use types::{TypeData, TypeId, Types};
pub(crate) use values::Values;

use crate::limits::Limits;
use crate::source::Span;

#[derive(Clone, Default)]
pub(crate) struct Store {
    pub values: Values,
    pub types: Types,
    pub layouts: Layouts,
    pub history: History,
    pub classes: Vec<Class>,
    pub class_by_name: FxHashMap<Id, ClassId>,
    /// Top-level `defvar`s and `defset`s.
    pub globals: FxHashMap<Id, Id>,
    /// The name of each multiclass, and where it is written.
    pub multiclasses: Vec<(Id, Span)>,
    pub defms: Vec<Defm>,
    pub defs: Vec<Def>,
    /// The field values of all defs, one def after another.
    pub def_fields: Vec<Id>,
    /// The limits that the records were made under, which bound their outputs too.
    pub limits: Limits,
}

/// A vector for one of the large tables, with room for a small dialect.
fn reserved<T>() -> Vec<T> {
    Vec::with_capacity((128 << 10) / size_of::<T>())
}

#[derive(Clone)]
pub(crate) struct Class {
    pub name: Id,
    pub params: Arc<Vec<Param>>,
    pub layout: Layout,
    pub fields: Vec<Id>,
    /// The record type that lists the direct superclasses.
    pub parents: TypeId,
    /// All superclasses, sorted by id.
    pub ancestors: Vec<ClassId>,
    pub history: HistoryId,
}

/// A template argument of a class or multiclass.
#[derive(Clone, Copy)]
pub(crate) struct Param {
    /// The name as written.
    pub name: Id,
    /// The variable that stands for it, named `Class:name`.
    pub variable: Id,
    pub ty: TypeId,
    pub default: Id,
    /// Whether the default is missing, or has unset parts.
    pub is_required: bool,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) struct Def {
    pub name: Id,
    pub layout: Layout,
    /// Where the values start in [`Store::def_fields`].
    pub first_field: u32,
    /// The record type that lists the direct superclasses.
    pub parents: TypeId,
    /// The same classes sorted by id, which is the type of the def as a value.
    pub ty: TypeId,
    pub history: HistoryId,
    /// The `Class<args>` value that made this record, or [`Id::NONE`].
    pub instance: Id,
    pub is_anonymous: bool,
}

/// One execution of a named `defm` outside any multiclass.
#[derive(Clone)]
pub(crate) struct Defm {
    pub name: Id,
    pub span: Span,
    /// The indices of the defs that were started while the `defm` ran.
    pub defs: Range<usize>,
}

impl Store {
    pub fn new(limits: Limits) -> Self {
        Store { limits, def_fields: reserved(), ..Store::default() }
    }

    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.index()]
    }

    pub fn find_class(&self, name: &str) -> Option<ClassId> {
        self.class_by_name.get(&self.values.find_string(name.as_bytes())?).copied()
    }

    pub fn class_mut(&mut self, id: ClassId) -> &mut Class {
        &mut self.classes[id.index()]
    }

    pub fn def(&self, id: DefId) -> &Def {
        &self.defs[id.index()]
    }

    /// The defs that were finished without an error, in the order they were started.
    pub fn named_defs(&self) -> impl Iterator<Item = DefId> {
        (0..self.defs.len()).map(DefId::new).filter(|&id| self.is_named(id))
    }

    pub fn is_named(&self, def: DefId) -> bool {
        let name = self.def(def).name;
        name.is_node() && !name.is_symbolic() && self.values.def_of(name) == Some(def)
    }

    /// The number of value nodes, and roughly the bytes that all tables hold.
    pub fn footprint(&self) -> (usize, usize) {
        let (nodes, bytes) = self.values.footprint();
        let defs = size_of_val(&self.defs[..]) + size_of_val(&self.def_fields[..]);
        (nodes, bytes + defs + self.history.bytes() + self.layouts.bytes())
    }

    /// Whether a value from a copy of this store was already here when the copy was made.
    pub fn holds(&self, value: Id) -> bool {
        match value.as_def() {
            Some(def) => def.index() < self.defs.len(),
            None => !value.is_node() || value.node_index() < self.values.footprint().0,
        }
    }

    pub fn fields_of(&self, def: &Def) -> &[Id] {
        &self.def_fields[def.first_field as usize..][..def.layout.len()]
    }

    /// The type of a value; `?` has [`TypeId::NONE`].
    #[inline]
    pub fn type_of(&self, value: Id) -> TypeId {
        if value.is_node() {
            self.values.node(value).ty
        } else if let Some(def) = value.as_def() {
            self.def(def).ty
        } else if let Some((width, _)) = value.as_small_bits() {
            TypeId::narrow_bits(width)
        } else {
            TypeId::INT
        }
    }

    /// Whether the record type `ty` has `class` among its classes or their superclasses.
    #[inline]
    pub fn derives_from(&self, ty: TypeId, class: ClassId) -> bool {
        let inherits = |own| self.class(own).ancestors.binary_search(&class).is_ok();
        self.types.classes(ty).iter().any(|&own| own == class || inherits(own))
    }

    /// The classes of a record type with all their superclasses, bases first.
    pub fn superclasses(&self, ty: TypeId) -> Vec<ClassId> {
        let mut pending = self.types.classes(ty).to_vec();
        let mut order = Vec::new();
        while let Some(class) = pending.pop() {
            order.push(class);
            pending.extend(self.types.classes(self.class(class).parents));
        }
        order.reverse();
        order
    }
}
