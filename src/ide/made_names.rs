//! The names that only an evaluation tells: those in IR, and those that a `defm` or a paste makes.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::buffers::Reading;
use super::{Analysis, Place};
use crate::ods::op::declared::ir_name;

/// What is kept of a root's evaluation for the search of symbols.
pub(super) struct MadeNames {
    pub readings: Vec<Reading>,
    /// Each with its `def`, or its outermost `defm`.
    pub names: Vec<(String, Rc<Place>)>,
}

impl MadeNames {
    /// Takes only those that these files make.
    pub fn of(analysis: &Analysis, own: &BTreeSet<PathBuf>) -> Self {
        let (mut names, mut places) = (Vec::new(), FxHashMap::default());
        for def in analysis.records().defs_in_order() {
            let defm = def.defm_chain().into_iter().next();
            let at = defm.map_or_else(|| def.location(), |(_, at)| at);
            let is_made = !def.is_anonymous() && at.text() != def.name();
            for name in is_made.then(|| def.name().to_owned()).into_iter().chain(ir_name(def)) {
                let place = places.entry((at.path().to_owned(), at.range())).or_insert_with(|| {
                    Some(Rc::new(analysis.place(&at))).filter(|it| own.contains(&it.path))
                });
                names.extend(place.clone().map(|place| (name, place)));
            }
        }
        MadeNames { readings: analysis.readings.clone(), names }
    }
}
