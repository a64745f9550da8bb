//! Finds what a part refers to in its side's document.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cpp::within_mlir;
use super::item::def_name;
use super::part::Part;
use crate::document::{AttrOrTypeDef, Document, Enum, Structure};

/// More wrappers than this around one constraint can only be a cycle in saved JSON.
const MOST_WRAPPERS: usize = 64;

pub(super) struct Catalog<'a> {
    pub document: &'a Document,
    defs: FxHashMap<String, &'a AttrOrTypeDef>,
    enums: FxHashMap<String, &'a Enum>,
    /// The enums that have a subclass of `IntegerAttr`, by that class.
    integer_enums: FxHashMap<String, &'a Enum>,
    /// The classes of the defs that are types.
    types: FxHashSet<&'a str>,
}

/// The form in which C++ classes are looked up.
pub(super) fn class_key(cpp_class: &str) -> String {
    within_mlir(cpp_class).concat()
}

impl<'a> Catalog<'a> {
    pub fn new(document: &'a Document) -> Self {
        let enums = document.enums.iter().flatten().map(|it| &it.r#enum);
        let integer_enums = enums.clone().filter_map(|it| {
            let namespace = it.cpp_type.rsplit_once("::").map_or("", |it| it.0);
            Some((
                class_key(&format!("{namespace}::{}", it.attribute_class.as_ref()?.as_ref()?)),
                it,
            ))
        });
        let integer_enums = integer_enums.collect();
        let enums = enums.map(|it| (class_key(&it.cpp_type), it)).collect();
        let defs = document.types.iter().chain(document.attributes.iter()).flatten();
        let types = document.types.iter().flatten().map(|it| &*it.cpp_class).collect();
        Catalog {
            document,
            defs: defs.map(|it| (class_key(&it.cpp_class), it)).collect(),
            enums,
            integer_enums,
            types,
        }
    }

    pub fn defs(&self) -> impl Iterator<Item = &'a AttrOrTypeDef> {
        self.defs.values().copied()
    }

    /// The name in IR of one of this side's defs.
    pub fn name(&self, def: &AttrOrTypeDef) -> String {
        def_name(if self.types.contains(&*def.cpp_class) { '!' } else { '#' }, def)
    }

    pub fn def(&self, cpp_class: &str) -> Option<&'a AttrOrTypeDef> {
        self.defs.get(&class_key(cpp_class)).copied()
    }

    pub fn integer_enum(&self, attribute_class: &str) -> Option<&'a Enum> {
        self.integer_enums.get(attribute_class).copied()
    }

    pub fn structure(&self, key: &str) -> Option<&'a Structure> {
        self.document.structures.as_ref()?.get(key)
    }

    /// The part's constraint, and each one that it wraps.
    pub fn wrappers(&self, part: &Part) -> impl Iterator<Item = &'a Structure> {
        let outermost = self.structure(part.structure);
        std::iter::successors(outermost, |it| self.structure(it.base.as_ref()?)).take(MOST_WRAPPERS)
    }

    pub fn is_confined(&self, part: &Part) -> bool {
        self.wrappers(part).flat_map(|it| &it.classes).any(|it| it.name == "ConfinedAttr")
    }

    /// The `AttrDef` or `TypeDef` whose class the part has. `within` is the class that has the part.
    pub fn def_of(&self, part: &Part, within: &str) -> Option<&'a AttrOrTypeDef> {
        let wrapped = || self.def(self.wrappers(part).find_map(|it| it.attribute_def.as_ref())?);
        find(&self.defs, part.cpp_type, within).or_else(wrapped)
    }

    /// The enum that the part is or holds.
    pub fn enum_of(&self, part: &Part<'a>, within: &str) -> Option<&'a Enum> {
        let ty = part.cpp_type.trim().strip_suffix('>').and_then(|it| it.split_once("optional<"));
        let ty = ty.map_or(part.cpp_type, |(_, inner)| inner);
        part.enumeration.or_else(|| find(&self.enums, ty, within))
    }
}

/// A class that is named in full, or relative to the namespace of `within`.
fn find<T: Copy>(all: &FxHashMap<String, T>, class: &str, within: &str) -> Option<T> {
    let beside = || all.get(&class_key(&format!("{}::{class}", within.rsplit_once("::")?.0)));
    all.get(&class_key(class)).or_else(beside).copied()
}
