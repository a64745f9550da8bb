//! Choosing among the ops of several inputs.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{Dialect, Model, Op};
use crate::diagnostic::did_you_mean;
use crate::{Diagnostic, Error, Record};

/// What an op must be like to be chosen. An empty list chooses all.
pub(crate) struct Filter<'a> {
    /// It is in any of these.
    pub dialects: &'a [String],
    /// It has all of these.
    pub traits: &'a [String],
    pub can_infer: bool,
}

/// Dialects and ops, each once and sorted by name.
pub(crate) struct Selection<'m, 'r> {
    pub dialects: Vec<Dialect<'r>>,
    pub ops: Vec<&'m Op<'r>>,
}

impl Filter<'_> {
    /// The error names each dialect and trait of the filter that no input defines.
    pub fn select<'m, 'r>(&self, models: &'m [Model<'r>]) -> Result<Selection<'m, 'r>, Error> {
        let all_dialects = models.iter().flat_map(Model::dialects);
        let mut dialects = distinct(all_dialects.map(|it| (it.name(), it.record(), it, ())));
        let all_ops = models.iter().flat_map(ranked);
        let mut ops = distinct(all_ops.map(|(op, rank)| (op.name(), op.record(), op, rank)));

        let unknown_dialects = self.dialects.iter().filter_map(|name| no_dialect(name, &dialects));
        let unknown_traits = self.traits.iter().filter_map(|name| no_trait(name, models, &ops));
        let errors: Vec<_> = unknown_dialects.chain(unknown_traits).collect();
        if !errors.is_empty() {
            return Err(Error::new(errors));
        }

        dialects.retain(|&dialect| self.admits(dialect));
        ops.retain(|op| {
            self.admits(op.dialect())
                && self.traits.iter().all(|name| op.has_trait_named(name))
                && (op.inference().can_infer() || !self.can_infer)
        });
        Ok(Selection { dialects, ops })
    }

    fn admits(&self, dialect: Dialect) -> bool {
        self.dialects.is_empty() || self.dialects.iter().any(|name| name == dialect.name())
    }
}

/// What an input includes can change an op. The input with most of the op's dialect is the one
/// that gets built, so it has the say; among equals, the op's own file.
fn ranked<'m, 'r>(model: &'m Model<'r>) -> impl Iterator<Item = (&'m Op<'r>, (usize, bool))> {
    let mut sizes: FxHashMap<Dialect, usize> = FxHashMap::default();
    model.ops().iter().for_each(|op| *sizes.entry(op.dialect()).or_default() += 1);
    let is_own = |op: &Op| op.record().location().included_at().is_none();
    model.ops().iter().map(move |op| (op, (sizes[&op.dialect()], is_own(op))))
}

/// For each name and place, the first item of the highest rank. They are sorted by name.
fn distinct<'a, T, R: Ord>(items: impl Iterator<Item = (&'a str, Record<'a>, T, R)>) -> Vec<T> {
    let mut kept = BTreeMap::new();
    for (name, record, item, rank) in items {
        let at = record.location();
        let def = (!record.is_anonymous()).then(|| record.name());
        let key = (name, def, at.real_path(), at.line());
        if kept.get(&key).is_none_or(|(_, best)| rank > *best) {
            kept.insert(key, (item, rank));
        }
    }
    kept.into_values().map(|(item, _)| item).collect()
}

pub(crate) fn no_dialect(name: &str, dialects: &[Dialect]) -> Option<Diagnostic> {
    let names: IndexSet<_> = dialects.iter().map(|dialect| dialect.name()).collect();
    let error = (!names.contains(name)).then(|| format!("there is no dialect `{name}`"))?;
    let hint = match Vec::from_iter(names).join("`, `") {
        none if none.is_empty() => "the input defines no dialect".to_owned(),
        names => format!("the input defines `{names}`"),
    };
    Some(Diagnostic::error(error).with_hint(hint))
}

fn no_trait(name: &str, models: &[Model], ops: &[&Op]) -> Option<Diagnostic> {
    let defined = || {
        let records = models.iter().map(Model::records);
        let all = records.flat_map(|records| records.defs().chain(records.classes()));
        all.filter(|record| record.is_a("Trait") && !record.is_anonymous()).map(Record::name)
    };
    let exists = ops.iter().any(|op| op.has_trait_named(name)) || defined().any(|it| it == name);
    (!exists).then(|| {
        Diagnostic::error(format!("there is no trait `{name}`"))
            .with_hints(did_you_mean(name, defined()))
    })
}
