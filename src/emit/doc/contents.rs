//! What goes on a page, from any number of inputs.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::Options;
use crate::ods::attr_type::{Kind, Outline, outlines};
use crate::ods::docs::dialect_constraints;
use crate::ods::select::{Filter, Selection};
use crate::ods::{Constraint, Dialect, Enum, Model, Op};
use crate::{Diagnostic, Error, Record};

/// Each list has an item once, however many inputs include it.
pub(super) struct Contents<'m, 'r> {
    models: &'m [Model<'r>],
    options: &'m Options,
    selection: Selection<'m, 'r>,
}

impl<'m, 'r> Contents<'m, 'r> {
    /// What belongs to the dialect with this name, or to any.
    pub fn new(
        models: &'m [Model<'r>],
        options: &'m Options,
        dialect: Option<&str>,
    ) -> Result<Self, Error> {
        let dialects = Vec::from_iter(dialect.map(str::to_owned));
        let filter = Filter { dialects: &dialects, traits: &[], can_infer: false };
        Ok(Contents { models, options, selection: filter.select(models)? })
    }

    /// The only dialect, or else the only one that the inputs themselves add something to.
    pub fn main_dialect(&self) -> Result<Dialect<'r>, Error> {
        let all = &self.selection.dialects;
        let Some(&first) = all.first() else {
            return Err(Diagnostic::error("the input defines no dialect").into());
        };
        let names: BTreeSet<_> = all.iter().map(|dialect| dialect.name()).collect();
        if names.len() == 1 {
            return Ok(first);
        }
        let defs = [self.defs(Kind::Attr)?, self.defs(Kind::Type)?];
        let members = (all.iter().map(|&dialect| (dialect, dialect.record())))
            .chain(self.selection.ops.iter().map(|op| (op.dialect(), op.record())))
            .chain(defs.iter().flatten().map(|def| (def.dialect, def.record)));
        let own = members.filter(|&(_, record)| is_in_input(record));
        match sorted(own.map(|(dialect, _)| (dialect.name(), dialect)))[..] {
            [only] => Ok(only),
            _ => {
                let hint = format!("choose with `--dialect`: {}", Vec::from_iter(names).join(", "));
                Err(first
                    .record()
                    .error("the input has more than one dialect")
                    .with_hint(hint)
                    .into())
            }
        }
    }

    /// The ops that the options ask for, in the order they ask for.
    pub fn ops(&self) -> Vec<&'m Op<'r>> {
        let Options { include_ops, exclude_ops, keep_op_order, .. } = self.options;
        let mut ops = self.selection.ops.clone();
        ops.retain(|op| {
            include_ops.as_ref().is_none_or(|pattern| pattern.is_match(op.name()))
                && !exclude_ops.as_ref().is_some_and(|pattern| pattern.is_match(op.name()))
        });
        if *keep_op_order {
            ops.sort_by_key(|op| {
                let is_own = |model: &Model| std::ptr::eq(model.records(), op.record().records());
                (self.models.iter().position(is_own), op.record().def_id())
            });
        }
        ops
    }

    pub fn defs(&self, kind: Kind) -> Result<Vec<Outline<'r>>, Error> {
        let mut defs = Vec::new();
        for model in self.models {
            defs.extend(outlines(model.records(), kind)?);
        }
        defs.retain(|def| self.has(def.dialect));
        Ok(sorted(defs.into_iter().map(|def| ((def.cpp_class, def.dialect.name()), def))))
    }

    pub fn constraints(&self, kind: Kind) -> Vec<Constraint<'r>> {
        let all = self.models.iter().flat_map(|model| dialect_constraints(model.records(), kind));
        let wanted = all.filter(|&(dialect, _)| self.has(dialect));
        sorted(wanted.map(|(_, constraint)| (constraint.as_written(), constraint)))
    }

    /// An enum belongs to no dialect, so these are all.
    pub fn enums(&self) -> Vec<Enum<'r>> {
        let all = self.models.iter().flat_map(Model::enums);
        sorted(all.map(|it| ((it.name(), it.cpp_namespace(), it.record().as_written()), it)))
    }

    fn has(&self, dialect: Dialect) -> bool {
        self.selection.dialects.iter().any(|chosen| chosen.name() == dialect.name())
    }
}

fn is_in_input(record: Record) -> bool {
    let outermost_defm = record.defm_chain().into_iter().next();
    outermost_defm.map_or_else(|| record.location(), |(_, at)| at).included_at().is_none()
}

/// One item for each key, in the order of the keys.
fn sorted<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> Vec<T> {
    BTreeMap::from_iter(items).into_values().collect()
}
