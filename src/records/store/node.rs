//! What the table of values holds for one value.

use super::{HistoryId, Id, Op, Seq, TypeId};

/// A summary of what can still change in a value, as bits of a `u32`. A substitution skips
/// every value that shares no bit with it.
pub(crate) mod needs {
    /// Each variable has one of these bits; several may share it.
    pub const VARIABLES: u32 = (1 << 28) - 1;
    /// Set on every value that is not concrete.
    pub const UNRESOLVED: u32 = 1 << 28;
    /// The value has a variable that no `!foreach` or the like inside it binds.
    pub const FREE_VARIABLE: u32 = 1 << 29;
    /// The value looks up records, which is settled when its own record is finished.
    pub const FINAL_PASS: u32 = 1 << 30;
    /// The value simplifies on the next pass, whatever that substitutes.
    pub const ANY_PASS: u32 = 1 << 31;
}

/// What a node is, and what its words hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Unset,
    Bit,
    /// The low and the high half.
    Int,
    /// Bytes.
    String,
    /// Bytes that were written as `[{ }]`.
    Code,
    /// Items that encode [`Run`](super::Run)s.
    Bits,
    /// Items.
    List,
    /// Items in pairs of value and name, the operator first.
    Dag,
    /// Only ever inline in an id.
    Def,
    /// The name.
    Variable,
    /// The number of a `def` without a name, which it loses if that is taken.
    AnonymousName,
    /// Items: the class, then pairs of position or name, and value.
    Instance,
    /// Items in pairs of condition and value.
    Cond,
    /// Items: start, list, accumulator, element, body.
    Foldl,
    /// Up to three operands.
    Op,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Node {
    pub kind: Kind,
    /// Meaningful for [`Kind::Op`] only.
    pub op: Op,
    /// See [`Values::size`](super::Values::size); saturated sizes stand in a side table.
    pub(super) size: u16,
    pub ty: TypeId,
    /// See [`needs`].
    pub needs: u32,
    pub words: [Id; 3],
    /// Room for a stamped result, which spares the node's user a hash table.
    pub memo: (u32, Id),
}

impl Node {
    pub(super) fn new(kind: Kind, ty: TypeId, words: [Id; 3]) -> Node {
        Node { kind, op: Op::Add, size: 1, ty, needs: 0, words, memo: (0, Id::NONE) }
    }

    pub(super) fn of_seq(kind: Kind, ty: TypeId, seq: Seq, extra: u32) -> Node {
        Node::new(kind, ty, [Id(seq.start), Id(seq.len), Id(extra)])
    }

    #[inline]
    pub fn seq(&self) -> Seq {
        Seq { start: self.words[0].0, len: self.words[1].0 }
    }

    pub(super) fn seq_and_hash(&self) -> (Seq, u32) {
        (self.seq(), self.words[2].0)
    }

    /// For an instance, the history of the place that first wrote it.
    pub fn site(&self) -> HistoryId {
        HistoryId(self.words[2].0)
    }
}
