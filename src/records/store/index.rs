//! The hash table that finds a node by its content.
//!
//! On large inputs, its cache misses are the biggest cost of evaluation. So hash and id share one
//! word, and a probe touches one cache line where hashbrown touches two. And the table is cut into
//! shards, of which only a few are in use at a time: values that are made together share one.

use super::Id;
use super::pool::{self, LONG};

const FIRST_SIZE: usize = 1 << 6;
const TEXT_SHARDS: u8 = 1 << 6;
const NODES_PER_SHARD: u32 = 1 << 12;

/// Which part of an index holds a value. It depends on the value's content alone.
#[derive(Clone, Copy)]
pub(super) struct Shard(u8);

impl Shard {
    /// Long texts and lists, which are joined without being read, and short texts.
    pub const COMMON: Shard = Shard(0);

    /// Names that are made together start alike, as those of a `defm` and anonymous ones do.
    #[inline]
    pub fn of_text(bytes: &[u8]) -> Shard {
        let start = bytes.first_chunk::<12>().filter(|_| bytes.len() < LONG);
        start.map_or(Shard::COMMON, |start| Shard(pool::hash(start) as u8 % TEXT_SHARDS))
    }

    /// Other values go by their newest part, which was mostly made a moment ago.
    #[inline]
    pub fn of_parts(parts: &[Id]) -> Shard {
        match parts.len() {
            LONG.. => Shard::COMMON,
            _ => {
                let newest = parts.iter().fold(0, |newest, part| part.recency().max(newest));
                Shard((newest / NODES_PER_SHARD) as u8)
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Index {
    shards: Box<[Table; 1 << u8::BITS]>,
}

#[derive(Clone, Default)]
struct Table {
    /// Open addressing with linear probing; 0 is an empty slot. The size is 0 or a power of two.
    slots: Box<[u64]>,
    /// How far to shift a mixed hash to get its slot.
    shift: u32,
    room: u32,
}

/// Where an entry that was not found belongs. It holds until the next insertion.
pub(super) struct Vacancy {
    shard: Shard,
    slot: usize,
    mixed: u32,
}

impl Default for Index {
    fn default() -> Self {
        Index { shards: Box::new(std::array::from_fn(|_| Table::default())) }
    }
}

impl Index {
    #[inline(always)]
    pub fn find(
        &self,
        shard: Shard,
        hash: u32,
        matches: impl Fn(Id) -> bool,
    ) -> Result<Id, Vacancy> {
        let mixed = hash.wrapping_mul(0x9E37_79B1);
        let found = self.shards[usize::from(shard.0)].probe(mixed, matches);
        found.map_err(|slot| Vacancy { shard, slot, mixed })
    }

    #[inline(always)]
    pub fn insert(&mut self, Vacancy { shard, slot, mixed }: Vacancy, id: Id) {
        let table = &mut self.shards[usize::from(shard.0)];
        let entry = u64::from(mixed) << 32 | u64::from(id.0);
        if table.room == 0 {
            table.grow_with(entry);
        } else {
            table.slots[slot] = entry;
            table.room -= 1;
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        let slots = self.shards.iter().flat_map(|table| &table.slots);
        slots.filter(|&&entry| entry != 0).map(|&entry| Id(entry as u32))
    }
}

impl Table {
    /// The id that matches, or else the first empty slot.
    #[inline(always)]
    fn probe(&self, mixed: u32, matches: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mut slot = (mixed >> self.shift) as usize;
        loop {
            match self.slots.get(slot) {
                None | Some(0) => return Err(slot),
                Some(&entry) if (entry >> 32) as u32 == mixed && matches(Id(entry as u32)) => {
                    return Ok(Id(entry as u32));
                }
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Slots follow the top bits of the hash, so this reads and writes in order.
    #[cold]
    fn grow_with(&mut self, new: u64) {
        // Small tables grow faster, as they cost more to rebuild than to hold.
        let factor = if self.slots.len() < 1 << 10 { 4 } else { 2 };
        let size = FIRST_SIZE.max(self.slots.len() * factor);
        let (slots, room) = (vec![0; size].into(), size as u32 / 8 * 5);
        let mut old =
            std::mem::replace(self, Table { slots, shift: 32 - size.ilog2(), room }).slots;
        // No processor could predict which slots are empty, so they are dropped without a branch.
        let mut count = 0;
        for slot in 0..old.len() {
            old[count] = old[slot];
            count += usize::from(old[slot] != 0);
        }
        for &entry in old[..count].iter().chain([&new]) {
            if let Err(slot) = self.probe((entry >> 32) as u32, |_| false) {
                self.slots[slot] = entry;
                self.room -= 1;
            }
        }
    }
}
