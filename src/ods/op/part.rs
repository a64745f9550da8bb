//! The parts of an op, by position.

/// A part of an op, by its position in the op's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// One of [`Op::operands`](crate::ods::Op::operands).
    Operand(usize),
    /// One of [`Op::attributes`](crate::ods::Op::attributes).
    Attribute(usize),
    /// One of [`Op::properties`](crate::ods::Op::properties).
    Property(usize),
    /// One of [`Op::results`](crate::ods::Op::results).
    Result(usize),
    /// One of [`Op::regions`](crate::ods::Op::regions).
    Region(usize),
    /// One of [`Op::successors`](crate::ods::Op::successors).
    Successor(usize),
}

impl Part {
    /// Such as `operand`, and its position.
    pub(crate) fn kind_and_index(self) -> (&'static str, usize) {
        match self {
            Part::Operand(index) => ("operand", index),
            Part::Attribute(index) => ("attribute", index),
            Part::Property(index) => ("property", index),
            Part::Result(index) => ("result", index),
            Part::Region(index) => ("region", index),
            Part::Successor(index) => ("successor", index),
        }
    }
}
