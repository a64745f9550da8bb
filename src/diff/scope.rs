//! Chooses which items of a side are compared. By default, those that it only includes are not.

use rustc_hash::FxHashSet;

use super::Side;
use super::details::unrooted;
use super::item::{Item, Kind, Thing};
use crate::document::{Enum, Op};

pub(super) struct Scope<'a> {
    pub side: &'a Side,
    pub other: &'a Side,
    /// Those that the user chose.
    pub dialects: &'a [String],
}

impl<'a> Scope<'a> {
    /// All the side's things of this kind, with those marked that it wants.
    pub fn items(&self, kind: Kind) -> Vec<Item<'a>> {
        if kind == Kind::Enum { self.enums() } else { self.listed(kind) }
    }

    fn listed(&self, kind: Kind) -> Vec<Item<'a>> {
        // Saved JSON holds what its input included too, and only the other side can tell what.
        let is_saved = self.side.own.is_none();
        let own = self.side.own.as_ref().or(self.other.own.as_ref());
        let others = |kind: Kind| if is_saved { kind.items(&self.other.document) } else { vec![] };
        let other_defs = FxHashSet::from_iter(others(kind).iter().map(|it| it.def));
        let mut included = FxHashSet::from_iter(others(Kind::Dialect).iter().map(|it| it.dialect));
        for item in Kind::ALL.into_iter().flat_map(others) {
            if own.is_some_and(|own| own.defs.contains(item.def)) {
                included.remove(item.dialect);
            }
        }
        let mut items = kind.items(&self.side.document);
        for Item { def, dialect, is_wanted, .. } in &mut items {
            *is_wanted = if self.dialects.is_empty() {
                own.is_none_or(|own| own.dialects.contains(*dialect) || own.defs.contains(*def))
                    || (is_saved && !other_defs.contains(def) && !included.contains(dialect))
            } else {
                self.dialects.iter().any(|name| name == dialect)
            };
        }
        items
    }

    /// An enum has no dialect. It goes with the ops that use it, and with its namespace's dialect.
    fn enums(&self) -> Vec<Item<'a>> {
        let (mut used, mut namespaces) = (FxHashSet::default(), FxHashSet::default());
        let users = [Kind::Op, Kind::Dialect].into_iter().flat_map(|kind| self.listed(kind));
        for user in users.filter(|it| it.is_wanted) {
            match user.thing {
                Thing::Op(op) => used.extend(enums_of(op).map(|it| unrooted(&it.cpp_type))),
                Thing::Dialect(it) => namespaces.extend([unrooted(&it.cpp_namespace)]),
                _ => {}
            }
        }
        namespaces.remove("mlir");
        let mut items = self.listed(Kind::Enum);
        items.extend(self.side.document.ops.iter().flat_map(enums_of).map(Item::of_enum));
        let mut seen = FxHashSet::default();
        items.retain(|it| seen.insert(it.name.clone()));
        for Item { name, is_wanted, .. } in &mut items {
            *is_wanted |= used.contains(name.as_str())
                || name.rsplit_once("::").is_some_and(|(within, _)| namespaces.contains(within));
        }
        items
    }
}

fn enums_of(op: &Op) -> impl Iterator<Item = &Enum> {
    let of_attributes = op.attributes.iter().flat_map(|it| &it.constraint.r#enum);
    of_attributes.chain(op.properties.iter().flat_map(|it| &it.constraint.r#enum))
}
