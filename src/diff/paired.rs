//! The parts of an op or a def on both sides, paired up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::details::Both;
use super::identify;
use super::part::{self, Part};
use crate::document::{AttrOrTypeDef, Op};

/// All parts of both sides, each old one with its counterpart.
#[derive(Default)]
pub(super) struct Parts<'a> {
    pub sides: [Vec<Part<'a>>; 2],
    /// For each old part, the position of its counterpart.
    pub partners: Vec<Option<usize>>,
    new_names: FxHashMap<&'a str, &'a str>,
    pub lists: Vec<List>,
}

/// Parts that are declared together.
pub(super) struct List {
    pub order: &'static str,
    pub positions: [Range<usize>; 2],
    /// Whether IR in the generic form gives a size even for a value that is not there.
    pub has_segments: bool,
}

impl<'a> Parts<'a> {
    pub fn of_op(both: Both<'a, Op>) -> Self {
        let has = |name| both[1].traits.iter().any(|it| it.def == name);
        let mut parts = Parts::default();
        parts.add("argument order", both.map(part::arguments), has("AttrSizedOperandSegments"));
        parts.add("result order", both.map(part::results), has("AttrSizedResultSegments"));
        parts.add("region order", both.map(part::regions), false);
        parts.add("successor order", both.map(part::successors), false);
        parts
    }

    pub fn of_def(both: Both<'a, AttrOrTypeDef>) -> Self {
        let mut parts = Parts::default();
        parts.add("parameter order", both.map(part::parameters), false);
        parts
    }

    fn add(&mut self, order: &'static str, [old, new]: [Vec<Part<'a>>; 2], has_segments: bool) {
        let starts = self.sides.each_ref().map(Vec::len);
        for (part, partner) in old.iter().zip(identify::partners(&old, &new)) {
            self.new_names.extend(partner.map(|at| (part.name, new[at].name)));
            self.partners.push(partner.map(|at| starts[1] + at));
        }
        for (side, parts) in [old, new].into_iter().enumerate() {
            let placed =
                parts.into_iter().zip(starts[side]..).map(|(it, position)| Part { position, ..it });
            self.sides[side].extend(placed);
        }
        let positions = [0, 1].map(|side| starts[side]..self.sides[side].len());
        self.lists.push(List { order, positions, has_segments });
    }

    /// The counterpart of an old part.
    pub fn partner(&self, old: &Part) -> Option<&Part<'a>> {
        Some(&self.sides[1][self.partners[old.position]?])
    }

    pub fn kept(&self) -> impl Iterator<Item = (&Part<'a>, &Part<'a>)> {
        self.sides[0].iter().filter_map(|old| Some((old, self.partner(old)?)))
    }

    pub fn new_name<'n>(&'n self, old: &'n str) -> &'n str {
        self.new_names.get(old).copied().unwrap_or(old)
    }
}
