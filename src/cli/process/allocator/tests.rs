//! The allocator against a model: a map of the blocks in use, each filled with its own byte.

use std::collections::BTreeMap;

use super::*;

const THREADS: u64 = 4;
const STEPS: usize = 3_000;
const MOST_BLOCKS: usize = 200;

struct Block {
    address: usize,
    layout: Layout,
    byte: u8,
}

impl Block {
    fn pointer(&self) -> *mut u8 {
        with_exposed_provenance_mut(self.address)
    }

    fn assert_starts_with(&self, length: usize, byte: u8) {
        let bytes = unsafe { std::slice::from_raw_parts(self.pointer(), length) };
        assert!(bytes == vec![byte; length], "{:?} lost its content", self.layout);
    }
}

#[derive(Default)]
struct Model {
    /// The end of each block in use, by its start.
    in_use: Mutex<BTreeMap<usize, usize>>,
    /// Blocks that any thread may resize or free.
    blocks: Mutex<Vec<Block>>,
}

impl Model {
    fn admit(&self, block: Block) {
        let (start, end) = (block.address, block.address + block.layout.size());
        assert!(start != 0 && start.is_multiple_of(block.layout.align()), "{:?}", block.layout);
        let mut in_use = lock(&self.in_use);
        let before = in_use.range(..end).next_back();
        assert!(before.is_none_or(|(_, &end)| end <= start), "{:?} overlaps", block.layout);
        in_use.insert(start, end);
        drop(in_use);
        unsafe { block.pointer().write_bytes(block.byte, block.layout.size()) };
        lock(&self.blocks).push(block);
    }

    fn withdraw(&self, choice: usize) -> Option<Block> {
        let mut blocks = lock(&self.blocks);
        let index = choice.checked_rem(blocks.len())?;
        let block = blocks.swap_remove(index);
        drop(blocks);
        block.assert_starts_with(block.layout.size(), block.byte);
        lock(&self.in_use).remove(&block.address);
        Some(block)
    }

    fn step(&self, random: &mut Random) {
        let (size, byte) = (random.size(), random.below(256) as u8);
        let is_full = lock(&self.blocks).len() >= MOST_BLOCKS;
        match random.below(5) {
            action @ ..3 if !is_full => {
                let layout = Layout::from_size_align(size, 1 << random.below(9)).unwrap();
                let is_zeroed = action == 0;
                let pointer = match is_zeroed {
                    true => unsafe { Allocator.alloc_zeroed(layout) },
                    false => unsafe { Allocator.alloc(layout) },
                };
                let block = Block { address: pointer.expose_provenance(), layout, byte };
                block.assert_starts_with(if is_zeroed { size } else { 0 }, 0);
                self.admit(block);
            }
            3 => {
                let Some(old) = self.withdraw(random.below(MOST_BLOCKS)) else { return };
                let pointer = unsafe { Allocator.realloc(old.pointer(), old.layout, size) };
                let layout = Layout::from_size_align(size, old.layout.align()).unwrap();
                let block = Block { address: pointer.expose_provenance(), layout, byte };
                block.assert_starts_with(size.min(old.layout.size()), old.byte);
                self.admit(block);
            }
            _ => self.withdraw(random.below(MOST_BLOCKS)).into_iter().for_each(free),
        }
    }
}

fn free(block: Block) {
    unsafe { Allocator.dealloc(block.pointer(), block.layout) };
}

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    /// Mostly small, and often next to a power of two, where the classes and tiers change.
    fn size(&mut self) -> usize {
        let bits = if self.below(8) == 0 { 24 } else { 14 };
        let power: usize = 1 << self.below(bits);
        match self.below(2) {
            0 => (power + self.below(3) - 1).max(1),
            _ => power + self.below(power),
        }
    }
}

#[test]
fn random_sequences_on_several_threads_agree_with_the_model() {
    let model = Model::default();
    let holds_any = |wanted: fn(&Block) -> bool| lock(&model.blocks).iter().any(wanted);
    for round in 0..4 {
        std::thread::scope(|scope| {
            for seed in round * THREADS..(round + 1) * THREADS {
                let (model, mut random) = (&model, Random(seed));
                scope.spawn(move || (0..STEPS).for_each(|_| model.step(&mut random)));
            }
        });
        // The later rounds mix the region's blocks with the system's.
        if round == 1 {
            assert!(holds_any(|block| is_in_region(block.pointer())));
            suit_a_long_run();
        }
    }
    assert!(holds_any(|block| block.layout.align() <= 16 && !is_in_region(block.pointer())));
    std::iter::from_fn(|| model.withdraw(0)).for_each(free);
}

#[test]
fn each_class_has_one_size_that_holds_its_blocks() {
    let mut last = (0, 16);
    for size in 1..=LARGEST_IN_REGION {
        let class = size_class(size);
        assert!(if size <= last.1 { class == last } else { class.0 == last.0 + 1 });
        assert!(
            class.1 >= size && class.1.is_multiple_of(if size < 256 { 16 } else { CACHE_LINE })
        );
        last = class;
    }
    assert_eq!(last, (CLASSES - 1, LARGEST_IN_REGION));
}
