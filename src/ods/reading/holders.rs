//! Finds the defs that refer to a def in their fields, also inside lists and dags.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::records::{Record, Records};

/// For each def, the defs whose fields hold it, with no other def between them.
pub(crate) struct Holders<'r>(FxHashMap<Record<'r>, Vec<Record<'r>>>);

impl<'r> Holders<'r> {
    /// It reads every field of every def.
    pub fn new(records: &'r Records) -> Self {
        let mut holders: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for holder in records.defs() {
            let mut values: Vec<_> = holder.fields().map(|field| field.value()).collect();
            while let Some(value) = values.pop() {
                if let Some(held) = value.as_def() {
                    let known = holders.entry(held).or_default();
                    if known.last() != Some(&holder) {
                        known.push(holder);
                    }
                } else if let Some(dag) = value.as_dag() {
                    values.extend(dag.args().map(|arg| arg.value).chain([dag.operator()]));
                } else {
                    values.extend(value.as_list().into_iter().flatten());
                }
            }
        }
        Holders(holders)
    }

    /// The holders of a def, each once, and in turn those of the ones that `goes_on` admits.
    pub fn above(
        &self,
        held: Record<'r>,
        goes_on: fn(Record) -> bool,
    ) -> impl Iterator<Item = Record<'r>> {
        let direct = |def| self.0.get(&def).into_iter().flatten().rev().copied();
        let (mut pending, mut seen) = (Vec::from_iter(direct(held)), FxHashSet::default());
        std::iter::from_fn(move || {
            let holder = std::iter::from_fn(|| pending.pop()).find(|&it| seen.insert(it))?;
            pending.extend(direct(holder).filter(|_| goes_on(holder)));
            Some(holder)
        })
    }
}
