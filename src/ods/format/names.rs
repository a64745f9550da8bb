//! What the names in a format, and in the traits that tie its types, stand for.

use rustc_hash::FxHashMap;

use super::{Kind, Typed};
use crate::ods::{Named, Op};

/// The position of each of an op's parts among those of its kind.
pub(super) struct Names<'r> {
    attributes: Positions<'r>,
    properties: Positions<'r>,
    operands: Positions<'r>,
    results: Positions<'r>,
    regions: Positions<'r>,
    successors: Positions<'r>,
}

type Positions<'r> = FxHashMap<&'r str, usize>;

fn positions<'r, C: Copy>(parts: &[Named<'r, C>]) -> Positions<'r> {
    parts.iter().enumerate().rev().map(|(index, part)| (part.name(), index)).collect()
}

impl<'r> Names<'r> {
    pub fn of(op: &Op<'r>) -> Self {
        Names {
            attributes: positions(op.attributes()),
            properties: positions(op.properties()),
            operands: positions(op.operands()),
            results: positions(op.results()),
            regions: positions(op.regions()),
            successors: positions(op.successors()),
        }
    }

    /// What `$name` prints. A result has only a type.
    pub fn variable(&self, name: &str) -> Option<Kind<'r>> {
        (self.attribute(name).map(|index| Kind::Attribute { index, qualified: false }))
            .or_else(|| self.properties.get(name).copied().map(Kind::Property))
            .or_else(|| self.operands.get(name).copied().map(Kind::Operand))
            .or_else(|| self.regions.get(name).copied().map(Kind::Region))
            .or_else(|| self.successors.get(name).copied().map(Kind::Successor))
    }

    pub fn attribute(&self, name: &str) -> Option<usize> {
        self.attributes.get(name).copied()
    }

    pub fn typed(&self, name: &str) -> Option<Typed> {
        (self.operands.get(name).copied().map(Typed::Operand))
            .or_else(|| self.results.get(name).copied().map(Typed::Result))
    }
}
