//! Ids of values and records.

/// A value. The commonest values live in the id itself and need no table:
///
/// | top bits | rest |
/// |---|---|
/// | `1` | index of a node with something unresolved in it |
/// | `01` | a 30-bit signed integer |
/// | `001` | a def |
/// | `0001` | known `bits`: 7 bits of width, 21 of value |
/// | `0000` | index of a concrete node |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(pub(super) u32);

const SYMBOLIC: u32 = 1 << 31;
const INT: u32 = 1 << 30;
const DEF: u32 = 1 << 29;
const BITS: u32 = 1 << 28;
const BITS_VALUE_WIDTH: u32 = 21;

impl Id {
    /// No value: a missing operand or name.
    pub const NONE: Id = Id(0);
    pub const UNSET: Id = Id(1);
    pub const FALSE: Id = Id(2);
    pub const TRUE: Id = Id(3);
    /// How many nodes ids can tell apart.
    pub const MAX_NODES: usize = BITS as usize;

    pub(super) fn node(index: usize, is_symbolic: bool) -> Id {
        Id(index as u32 | if is_symbolic { SYMBOLIC } else { 0 })
    }

    pub fn bit(value: bool) -> Id {
        if value { Id::TRUE } else { Id::FALSE }
    }

    /// A count or table index as an integer value.
    pub fn number(value: usize) -> Id {
        Id(INT | value as u32)
    }

    pub fn def(def: DefId) -> Id {
        Id(DEF | def.0)
    }

    pub(super) fn small_int(value: i64) -> Option<Id> {
        (-(1 << 29)..1 << 29).contains(&value).then_some(Id(INT | (value as u32 & (INT - 1))))
    }

    pub(super) fn small_bits(width: u32, value: u64) -> Option<Id> {
        (width <= 64 && value >> BITS_VALUE_WIDTH == 0)
            .then_some(Id(BITS | width << BITS_VALUE_WIDTH | value as u32))
    }

    /// Whether anything in the value is unresolved. `?` is not.
    #[inline]
    pub fn is_symbolic(self) -> bool {
        self.0 & SYMBOLIC != 0
    }

    /// Like `==`, without a branch for each item.
    #[inline]
    pub(super) fn all_equal(left: &[Id], right: &[Id]) -> bool {
        left.len() == right.len()
            && left.iter().zip(right).fold(0, |all, (a, b)| all | (a.0 ^ b.0)) == 0
    }

    #[inline]
    pub fn any_symbolic(ids: &[Id]) -> bool {
        Id(ids.iter().fold(0, |all, id| all | id.0)).is_symbolic()
    }

    #[inline]
    pub fn is_node(self) -> bool {
        self.0 & !SYMBOLIC < BITS
    }

    #[inline]
    pub fn node_index(self) -> usize {
        (self.0 & !SYMBOLIC) as usize
    }

    /// Roughly how many nodes there were when the value was made; 0 for an inline number.
    #[inline]
    pub(super) fn recency(self) -> u32 {
        // By the top bits. An input makes some four nodes for each def.
        const WEIGHTS: [u32; 16] = [1, 0, 4, 4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];
        self.0 % BITS * WEIGHTS[(self.0 / BITS) as usize]
    }

    /// The inverse of [`Id::number`].
    pub fn as_number(self) -> usize {
        (self.0 & !INT) as usize
    }

    #[inline]
    pub(super) fn as_small_int(self) -> Option<i64> {
        (self.0 >> 30 == 1).then_some(i64::from((self.0 << 2) as i32 >> 2))
    }

    #[inline]
    pub fn as_def(self) -> Option<DefId> {
        (self.0 >> 29 == 1).then_some(DefId(self.0 & !DEF))
    }

    /// The width and the value.
    #[inline]
    pub(super) fn as_small_bits(self) -> Option<(u32, u64)> {
        let value = u64::from(self.0 & ((1 << BITS_VALUE_WIDTH) - 1));
        (self.0 >> 28 == 1).then_some(((self.0 & !BITS) >> BITS_VALUE_WIDTH, value))
    }

    pub fn present(self) -> Option<Id> {
        (self != Id::NONE).then_some(self)
    }
}

macro_rules! index_id {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub(super) u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                $name(index as u32)
            }

            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(super) use index_id;

index_id!(ClassId);
index_id!(DefId);
