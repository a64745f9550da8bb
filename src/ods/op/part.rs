//! The parts of an op, by position.

use crate::ods::Op;
use crate::ods::text::naming::label;

/// A part of an op, by its position in the op's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// One of [`Op::operands`].
    Operand(usize),
    /// One of [`Op::attributes`].
    Attribute(usize),
    /// One of [`Op::properties`].
    Property(usize),
    /// One of [`Op::results`].
    Result(usize),
    /// One of [`Op::regions`].
    Region(usize),
    /// One of [`Op::successors`].
    Successor(usize),
}

impl Op<'_> {
    /// What to call a part in a message, such as ``operand `lhs` `` or `result #0`.
    pub(crate) fn label(&self, part: Part) -> String {
        let (kind, index) = match part {
            Part::Operand(index) => ("operand", index),
            Part::Attribute(index) => ("attribute", index),
            Part::Property(index) => ("property", index),
            Part::Result(index) => ("result", index),
            Part::Region(index) => ("region", index),
            Part::Successor(index) => ("successor", index),
        };
        format!("{kind} {}", label(index, self.part_name(part)))
    }
}
