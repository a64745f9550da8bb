//! Storage for the bytes of strings and the items of lists.

use std::cell::Cell;
use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

/// A run of items in a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seq {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Seq {
    pub fn len(self) -> usize {
        self.len as usize
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end() as usize
    }

    fn end(self) -> u32 {
        self.start + self.len
    }
}

/// From this length on, concatenation takes time in proportion to the shorter operand, which
/// keeps a `!foldl` that grows a list or string linear.
pub(super) const LONG: usize = 256;
const PRIME: u64 = 0x9E37_79B1;

pub(super) trait Item: Copy + Default + Eq {
    const BITS: u32 = 8 * size_of::<Self>() as u32;

    fn digit(self) -> u64;

    fn hash_short(items: &[Self]) -> u32;
}

impl Item for u8 {
    fn digit(self) -> u64 {
        self.into()
    }

    #[inline]
    fn hash_short(items: &[u8]) -> u32 {
        let mut hasher = FxHasher::default();
        hasher.write(items);
        hasher.finish() as u32
    }
}

impl Item for super::Id {
    fn digit(self) -> u64 {
        self.0.into()
    }

    #[inline]
    fn hash_short(items: &[Self]) -> u32 {
        let mix = |hash: u64, item: &Self| {
            (hash.rotate_left(23) ^ u64::from(item.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        (items.iter().fold(0, mix) >> 32) as u32
    }
}

#[inline]
pub(super) fn hash<T: Item>(items: &[T]) -> u32 {
    if items.len() < LONG { T::hash_short(items) } else { remainder(items) }
}

/// Most names are so short that a call of `memcmp` would cost more than the comparison.
#[inline(always)]
pub(super) fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<N>() == right.first_chunk()
            && left.last_chunk::<N>() == right.last_chunk()
    }
    left.len() == right.len()
        && match left.len() {
            4..8 => same_ends::<4>(left, right),
            8..16 => same_ends::<8>(left, right),
            16..=32 => same_ends::<16>(left, right),
            _ => left == right,
        }
}

/// A hash that can be combined across a concatenation: the items are the digits of one number,
/// which is divided by [`PRIME`].
fn remainder<T: Item>(items: &[T]) -> u32 {
    let number =
        |digits: &[T]| digits.iter().fold(0, |it: u64, digit| it << T::BITS | digit.digit());
    let per_word = (u64::BITS / T::BITS) as usize;
    let (first, rest) = items.split_at(items.len() % (2 * per_word));
    let start = first.iter().fold(0, |it: u128, digit| it << T::BITS | u128::from(digit.digit()));
    // Each step takes two words, and keeps only a number that has the same remainder.
    let sum = rest.chunks_exact(2 * per_word).fold(start, |sum, digits| {
        let (high, low) = digits.split_at(per_word);
        (sum >> 64) * const { power_of_two(192) as u128 }
            + u128::from(sum as u64) * const { power_of_two(128) as u128 }
            + u128::from(number(high)) * const { power_of_two(64) as u128 }
            + u128::from(number(low))
    });
    (sum % u128::from(PRIME)) as u32
}

/// The remainder of `1 << exponent`.
const fn power_of_two(mut exponent: u64) -> u64 {
    let (mut power, mut square) = (1, 2);
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * square % PRIME;
        }
        (square, exponent) = (square * square % PRIME, exponent / 2);
    }
    power
}

#[derive(Clone)]
pub(super) struct Pool<T> {
    items: Vec<T>,
    /// For a position where a long run ends, how many unused items follow.
    room_after: FxHashMap<u32, u32>,
    /// For a position where a long run starts, how many unused items precede.
    room_before: FxHashMap<u32, u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        let (room_after, room_before) = Default::default();
        Pool { items: super::reserved(), room_after, room_before }
    }
}

impl<T: Item> Pool<T> {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn get(&self, seq: Seq) -> &[T] {
        &self.items[seq.start as usize..][..seq.len()]
    }

    #[inline]
    pub fn item(&self, seq: Seq, index: usize) -> T {
        self.items[seq.start as usize + index]
    }

    #[inline]
    pub fn push(&mut self, items: &[T]) -> Seq {
        let start = self.items.len() as u32;
        self.items.extend_from_slice(items);
        Seq { start, len: items.len() as u32 }
    }

    #[inline]
    pub fn push_joined(&mut self, left: Seq, right: Seq) -> Seq {
        let start = self.items.len() as u32;
        self.items.extend_from_within(left.range());
        self.items.extend_from_within(right.range());
        Seq { start, len: left.len + right.len }
    }

    /// Takes back the run that was pushed last.
    pub fn pop(&mut self, seq: Seq) {
        self.items.truncate(seq.start as usize);
    }

    /// The hash of a long concatenation, from the operands and their hashes.
    pub fn joined_hash(&self, left: (Seq, u32), right: (Seq, u32)) -> u32 {
        let part = |(seq, hash): (Seq, u32)| match seq.len() {
            LONG.. => hash,
            _ => remainder(self.get(seq)),
        };
        let weight = power_of_two(u64::from(right.0.len) * u64::from(T::BITS));
        ((u64::from(part(left)) * weight + u64::from(part(right))) % PRIME) as u32
    }

    /// Adds the bytes that it compares to `read`.
    pub fn is_joined(&self, whole: Seq, left: Seq, right: Seq, read: &Cell<usize>) -> bool {
        let same = |start, part: Seq| {
            if start == part.start {
                return true;
            }
            read.set(read.get() + size_of_val(self.get(part)));
            self.get(Seq { start, len: part.len }) == self.get(part)
        };
        whole.len == left.len + right.len
            && same(whole.start, left)
            && same(whole.start + left.len, right)
    }

    /// Concatenates in place where an operand has room beside it, and otherwise copies
    /// both to a place with room on each side, and adds their bytes to `read`.
    pub fn join(&mut self, left: Seq, right: Seq, read: &mut usize) -> Seq {
        let len = left.len + right.len;
        if let Some(room) = take_room(&mut self.room_after, left.end(), right.len) {
            self.items.copy_within(right.range(), left.end() as usize);
            self.room_after.insert(left.start + len, room);
            return Seq { start: left.start, len };
        }
        if let Some(room) = take_room(&mut self.room_before, right.start, left.len) {
            let start = right.start - left.len;
            self.items.copy_within(left.range(), start as usize);
            self.room_before.insert(start, room);
            return Seq { start, len };
        }
        *read += len as usize * size_of::<T>();
        let room = len / 4;
        let joined = Seq { start: self.items.len() as u32 + room, len };
        self.items.resize(joined.start as usize, T::default());
        self.push_joined(left, right);
        self.items.resize((joined.end() + room) as usize, T::default());
        self.room_before.insert(joined.start, room);
        self.room_after.insert(joined.end(), room);
        joined
    }
}

/// Claims `needed` items of the room at a position, and gives what is left of it.
fn take_room(rooms: &mut FxHashMap<u32, u32>, position: u32, needed: u32) -> Option<u32> {
    let left_over = rooms.get(&position)?.checked_sub(needed)?;
    rooms.remove(&position);
    Some(left_over)
}

#[cfg(test)]
mod tests {
    use super::super::Id;
    use super::*;

    fn check_joined_hashes<T: Item>(items: &[T]) {
        let mut pool = Pool::default();
        for cut in 0..=items.len() {
            let (left, right) = items.split_at(cut);
            let [left, right] = [left, right].map(|part| (pool.push(part), hash(part)));
            assert_eq!(pool.joined_hash(left, right), hash(items), "cut at {cut}");
        }
    }

    #[test]
    fn texts_of_any_length_differ_by_any_byte() {
        for length in 0..40 {
            let text = vec![b'a'; length];
            assert!(same_bytes(&text, &text) && !same_bytes(&text, &vec![b'a'; length + 1]));
            for at in 0..length {
                let mut other = text.clone();
                other[at] = b'b';
                assert!(!same_bytes(&text, &other), "byte {at} of {length}");
            }
        }
    }

    #[test]
    fn a_concatenation_has_the_hash_of_its_items() {
        let mixed = (0..3 * LONG as u32 + 5).map(|it| it.wrapping_mul(0x9E37_79B1));
        for words in [Vec::from_iter(mixed), vec![u32::MAX; 2 * LONG + 15]] {
            check_joined_hashes(&Vec::from_iter(words.iter().map(|&word| word as u8)));
            check_joined_hashes(&Vec::from_iter(words.into_iter().map(Id)));
        }
    }
}
