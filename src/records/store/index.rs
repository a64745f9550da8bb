//! The hash table that finds a node by its content.
//!
//! Hash and id share one word, so a probe touches one cache line. hashbrown touches two, and
//! on large inputs these misses are the biggest cost of evaluation.

use super::Id;

const FIRST_SIZE: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct Index {
    /// Open addressing with linear probing; 0 is an empty slot. The size is a power of two.
    slots: Vec<u64>,
    /// How far to shift a mixed hash to get its slot.
    shift: u32,
    room: usize,
}

/// Where an entry that was not found belongs. It holds until the next insertion.
pub(super) struct Vacancy {
    slot: usize,
    mixed: u32,
}

impl Default for Index {
    fn default() -> Self {
        Index::with_size(FIRST_SIZE)
    }
}

impl Index {
    fn with_size(size: usize) -> Self {
        Index { slots: vec![0; size], shift: 32 - size.ilog2(), room: size / 8 * 5 }
    }

    #[inline(always)]
    pub fn find(&self, hash: u32, matches: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        self.probe(hash.wrapping_mul(0x9E37_79B1), matches)
    }

    #[inline(always)]
    fn probe(&self, mixed: u32, matches: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut slot = (mixed >> self.shift) as usize;
        loop {
            match self.slots[slot] {
                0 => return Err(Vacancy { slot, mixed }),
                entry if (entry >> 32) as u32 == mixed && matches(Id(entry as u32)) => {
                    return Ok(Id(entry as u32));
                }
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, vacancy: Vacancy, id: Id) {
        self.slots[vacancy.slot] = u64::from(vacancy.mixed) << 32 | u64::from(id.0);
        self.room -= 1;
        if self.room == 0 {
            self.grow();
        }
    }

    /// Slots follow the top bits of the hash, so this reads and writes in order.
    #[cold]
    fn grow(&mut self) {
        // Small tables grow faster, as they cost more to rebuild than to hold.
        let size = self.slots.len() * if self.slots.len() < 1 << 17 { 4 } else { 2 };
        let old = std::mem::replace(self, Index::with_size(size));
        for entry in old.slots.into_iter().filter(|&entry| entry != 0) {
            if let Err(vacancy) = self.probe((entry >> 32) as u32, |_| false) {
                self.slots[vacancy.slot] = entry;
                self.room -= 1;
            }
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.slots.iter().filter(|&&entry| entry != 0).map(|&entry| Id(entry as u32))
    }
}
