//! Lists the dialects, ops, types, attributes and enums of a document in one form, for pairing.

use super::Impact;
use super::details::{text, unrooted};
use crate::document::{AttrOrTypeDef, Dialect, Document, Enum, EnumDef, Op};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Dialect,
    Op,
    Type,
    Attribute,
    Enum,
}

#[derive(Clone, Copy)]
pub(super) enum Thing<'a> {
    Dialect(&'a Dialect),
    Op(&'a Op),
    AttrOrType(&'a AttrOrTypeDef),
    Enum(&'a Enum),
}

pub(super) struct Item<'a> {
    pub thing: Thing<'a>,
    pub name: String,
    /// Empty for an enum that is known only from an op that uses it, as is `file`.
    pub def: &'a str,
    pub file: &'a str,
    /// Empty for an enum.
    pub dialect: &'a str,
    /// Whether its side asks for it to be compared.
    pub is_wanted: bool,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Dialect, Kind::Op, Kind::Type, Kind::Attribute, Kind::Enum];

    pub fn word(self) -> &'static str {
        match self {
            Kind::Dialect => "dialect",
            Kind::Op => "op",
            Kind::Type => "type",
            Kind::Attribute => "attribute",
            Kind::Enum => "enum",
        }
    }

    /// Older documents list only dialects and ops.
    pub fn is_listed_in(self, document: &Document) -> bool {
        match self {
            Kind::Dialect | Kind::Op => true,
            Kind::Type => document.types.is_some(),
            Kind::Attribute => document.attributes.is_some(),
            Kind::Enum => document.enums.is_some(),
        }
    }

    pub fn items(self, document: &Document) -> Vec<Item<'_>> {
        match self {
            Kind::Dialect => document.dialects.iter().map(Item::of_dialect).collect(),
            Kind::Op => document.ops.iter().map(Item::of_op).collect(),
            Kind::Type => document.types.iter().flatten().map(|it| Item::of_def('!', it)).collect(),
            Kind::Attribute => {
                document.attributes.iter().flatten().map(|it| Item::of_def('#', it)).collect()
            }
            Kind::Enum => document.enums.iter().flatten().map(Item::of_enum_def).collect(),
        }
    }
}

impl<'a> Item<'a> {
    fn new(thing: Thing<'a>, name: String, [def, file, dialect]: [&'a str; 3]) -> Self {
        Item { thing, name, def, file, dialect, is_wanted: false }
    }

    fn of_dialect(it: &'a Dialect) -> Self {
        Item::new(Thing::Dialect(it), it.name.clone(), [&it.def, &it.location.file, &it.name])
    }

    fn of_op(it: &'a Op) -> Self {
        Item::new(Thing::Op(it), it.name.clone(), [&it.def, &it.location.file, &it.dialect])
    }

    fn of_def(sigil: char, it: &'a AttrOrTypeDef) -> Self {
        let name = def_name(sigil, it);
        Item::new(Thing::AttrOrType(it), name, [&it.def, &it.location.file, &it.dialect])
    }

    pub fn of_enum(it: &'a Enum) -> Self {
        Item::new(Thing::Enum(it), unrooted(&it.cpp_type).to_owned(), [""; 3])
    }

    fn of_enum_def(it: &'a EnumDef) -> Self {
        Item { def: &it.def, file: &it.location.file, ..Item::of_enum(&it.r#enum) }
    }

    /// Those that use its name. An enum, or a def without a mnemonic, has only one in C++.
    pub fn of_name(&self) -> Impact {
        Impact::BINDINGS
            | match self.thing {
                Thing::Enum(_) => Impact::CPP,
                Thing::AttrOrType(it) if text(&it.mnemonic).is_empty() => Impact::CPP,
                _ => Impact::ANY_IR,
            }
    }

    /// The name of its def, or nothing if that is only a number, which says nothing on the other side.
    pub fn stable_def(&self) -> &'a str {
        if self.def.starts_with("anonymous_") { "" } else { self.def }
    }
}

/// Its name in IR, or else in C++.
pub(super) fn def_name(sigil: char, def: &AttrOrTypeDef) -> String {
    match def.mnemonic.as_deref() {
        None | Some("") => unrooted(&def.cpp_class).to_owned(),
        Some(mnemonic) => format!("{sigil}{}.{mnemonic}", def.dialect),
    }
}

impl<'a> Thing<'a> {
    /// Empty for a dialect or an enum.
    pub fn cpp_class(self) -> &'a str {
        match self {
            Thing::Op(op) => &op.cpp_class,
            Thing::AttrOrType(def) => &def.cpp_class,
            Thing::Dialect(_) | Thing::Enum(_) => "",
        }
    }
}
