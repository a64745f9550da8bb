//! What goes on a page, from any number of inputs.

use std::collections::BTreeMap;

use crate::diagnostic::Error;
use crate::ods::attr_type::{Def, Kind};
use crate::ods::model::select::{Selected, Selection};
use crate::ods::text::docs::dialect_constraints;
use crate::ods::{Constraint, Dialect, Enum, Model, Op};
use crate::order::Order;
use crate::records::natural_order;

/// Each list has an item once, however many inputs include it.
pub(super) struct Contents<'m, 'r> {
    models: &'m [Model<'r>],
    selected: Selected<'m, 'r>,
}

impl<'m, 'r> Contents<'m, 'r> {
    pub fn new(models: &'m [Model<'r>], selection: &Selection) -> Result<Self, Error> {
        Ok(Contents { models, selected: selection.select(models)? })
    }

    /// In source order, or else by name.
    pub fn ops(&self, as_written: bool) -> Vec<&'m Op<'r>> {
        let mut ops = self.selected.ops.clone();
        ops.order_by_key(|op| op.name());
        if as_written {
            ops.order_by_key(|op| {
                let is_own = |model: &Model| std::ptr::eq(model.records(), op.record().records());
                (self.models.iter().position(is_own), op.record().def_id())
            });
        }
        ops
    }

    pub fn defs(&self, kind: Kind) -> Result<Vec<Def<'r>>, Error> {
        let all = self.models.iter().flat_map(|model| Def::all(model.records(), kind));
        let mut defs = all.collect::<Result<Vec<_>, _>>()?;
        defs.retain(|def| self.has(def.dialect));
        Ok(sorted(defs.into_iter().map(|def| ((def.cpp_class(), def.dialect.name()), def))))
    }

    pub fn constraints(&self, kind: Kind) -> Vec<Constraint<'r>> {
        let all = self.models.iter().flat_map(|model| dialect_constraints(model.records(), kind));
        let wanted = all.filter(|&(dialect, _)| self.has(dialect));
        sorted(wanted.map(|(_, constraint)| ((constraint.as_written(), ()), constraint)))
    }

    /// An enum belongs to no dialect, so these are all.
    pub fn enums(&self) -> Vec<Enum<'r>> {
        let all = self.models.iter().flat_map(Model::enums);
        sorted(all.map(|it| ((it.name(), (it.cpp_namespace(), it.record().as_written())), it)))
    }

    fn has(&self, dialect: Dialect) -> bool {
        self.selected.dialects.iter().any(|chosen| chosen.name() == dialect.name())
    }
}

/// One item for each key, in the order of the keys. In their names, `Int8` precedes `Int16`.
fn sorted<N: AsRef<str> + Ord, K: Ord, T>(items: impl Iterator<Item = ((N, K), T)>) -> Vec<T> {
    let mut items = Vec::from_iter(BTreeMap::from_iter(items));
    items.order_by(|((a, _), _), ((b, _), _)| {
        natural_order(a.as_ref().as_bytes(), b.as_ref().as_bytes())
    });
    items.into_iter().map(|(_, item)| item).collect()
}
