//! The type of a field.

use std::fmt;

use super::store::{Printer, Style, TypeData, TypeId};
use super::{Record, Records};

/// A TableGen type. It displays as it is written, such as `list<int>`.
#[derive(Clone, Copy)]
pub struct Type<'r> {
    records: &'r Records,
    id: TypeId,
}

/// What a [`Type`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TypeKind<'r> {
    /// `bit`
    Bit,
    /// `bits<width>`
    Bits(usize),
    /// `int`
    Int,
    /// `string` or `code`
    String,
    /// `dag`
    Dag,
    /// `list<element>`
    List(Type<'r>),
    /// A record that derives from all these classes.
    Record(Vec<Record<'r>>),
}

impl<'r> Type<'r> {
    pub(crate) fn new(records: &'r Records, id: TypeId) -> Self {
        Type { records, id }
    }

    /// What the type is.
    pub fn kind(self) -> TypeKind<'r> {
        let types = &self.records.store.types;
        match *types.data(self.id) {
            TypeData::Bit => TypeKind::Bit,
            TypeData::Bits(width) => TypeKind::Bits(width as usize),
            TypeData::Int => TypeKind::Int,
            TypeData::String => TypeKind::String,
            TypeData::Dag => TypeKind::Dag,
            TypeData::List(element) => TypeKind::List(Type::new(self.records, element)),
            TypeData::Record(_) | TypeData::None => {
                let classes = types.classes(self.id).iter();
                TypeKind::Record(classes.map(|&id| Record::of_class(self.records, id)).collect())
            }
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(&self.records.store, Style::Llvm);
        printer.ty(self.id);
        f.pad(&printer.into_string())
    }
}

debug_as_display!(Type<'_>);
