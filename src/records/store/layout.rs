//! Field names, types and order, shared between records.

use rustc_hash::FxHashMap;

use super::{Id, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FieldDecl {
    pub name: Id,
    pub ty: TypeId,
    /// Declared with `field`, so it may stay unresolved.
    pub is_marked: bool,
}

/// The first `len` fields of a table. A subclass extends its parent's table in place, and
/// only one that parts ways with a sibling copies it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    table: u32,
    len: u32,
}

impl Layout {
    pub fn len(self) -> usize {
        self.len as usize
    }
}

#[derive(Clone, Default)]
struct Table {
    fields: Vec<FieldDecl>,
    slots: FxHashMap<Id, u32>,
}

#[derive(Clone)]
pub(crate) struct Layouts {
    tables: Vec<Table>,
    forks: FxHashMap<(Layout, FieldDecl), u32>,
    copied_fields: usize,
}

impl Default for Layouts {
    fn default() -> Self {
        Layouts { tables: vec![Table::default()], forks: FxHashMap::default(), copied_fields: 0 }
    }
}

impl Layouts {
    pub(super) fn bytes(&self) -> usize {
        self.copied_fields * 3 * size_of::<FieldDecl>()
    }

    #[inline]
    pub fn fields(&self, layout: Layout) -> &[FieldDecl] {
        &self.tables[layout.table as usize].fields[..layout.len()]
    }

    #[inline]
    pub fn slot(&self, layout: Layout, name: Id) -> Option<usize> {
        let slot = *self.tables[layout.table as usize].slots.get(&name)?;
        (slot < layout.len).then_some(slot as usize)
    }

    #[inline]
    pub fn find(&self, layout: Layout, name: Id) -> Option<FieldDecl> {
        self.slot(layout, name).map(|slot| self.fields(layout)[slot])
    }

    /// The slots in the order LLVM prints them, which has those marked `field` first.
    pub fn print_order(&self, layout: Layout) -> impl Iterator<Item = usize> {
        let fields = self.fields(layout);
        let slots =
            move |marked| (0..fields.len()).filter(move |&slot| fields[slot].is_marked == marked);
        slots(true).chain(slots(false))
    }

    /// `layout` followed by a field that it does not have yet.
    pub fn extended(&mut self, layout: Layout, field: FieldDecl) -> Layout {
        let mut table = layout.table;
        if self.tables[table as usize].fields.get(layout.len()).is_some_and(|next| *next != field) {
            let fresh = self.tables.len() as u32;
            table = *self.forks.entry((layout, field)).or_insert(fresh);
            if table == fresh {
                let fields = self.fields(layout).to_vec();
                let slots = fields.iter().map(|field| field.name).zip(0..).collect();
                self.copied_fields += layout.len() + 4;
                self.tables.push(Table { fields, slots });
            }
        }
        let Table { fields, slots } = &mut self.tables[table as usize];
        if fields.len() == layout.len() {
            fields.push(field);
            slots.insert(field.name, layout.len);
        }
        Layout { table, len: layout.len + 1 }
    }
}
