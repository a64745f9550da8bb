//! The binaries' allocator on Linux, which keeps memory on huge pages.
//!
//! A dialect takes milliseconds, and faults on small pages would be a quarter of that. Large
//! inputs read their tables at random, and would lose as much to TLB misses.
//!
//! Blocks over half a huge page are mapped one by one. The others are cut from one region, and
//! when freed they wait in a list for their size. They are never merged or given back, so the
//! region's size bounds the waste; once it is used up, the system's allocator takes over.

#[cfg(test)]
mod tests;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::sync::{Mutex, OnceLock};

use rustix::mm::{self, Advice, MapFlags, MremapFlags, ProtFlags};

use crate::threads::{address_space_limit, lock};

const HUGE_PAGE: usize = 2 << 20;
const REGION_SIZE: usize = 32 * HUGE_PAGE;
/// A table that grows in the region leaves its old copies there, while a mapping is only moved.
const LARGEST_IN_REGION: usize = HUGE_PAGE / 2;
/// A thread takes this much of the region at a time, to cut small blocks from.
const PORTION: usize = 64 << 10;
const SMALL_CLASSES: usize = size_class(4 << 10).0 + 1;
const CLASSES: usize = size_class(LARGEST_IN_REGION).0 + 1;
/// The greatest alignment that blocks of the region have.
const CACHE_LINE: usize = 64;

/// For use as the `#[global_allocator]`.
pub struct Allocator;

/// Freed blocks of one class, by address. The first word of each holds the next, or 0.
struct FreeList(Cell<usize>);

/// What all threads share. Buffers travel between threads, so only small blocks stay with one.
struct Region {
    used: usize,
    freed: [FreeList; CLASSES],
}

/// The address of the region, or 0 if there is no room for it.
static REGION_START: OnceLock<usize> = OnceLock::new();
static REGION: Mutex<Region> = Mutex::new(Region { used: 0, freed: FreeList::all_empty() });

thread_local! {
    static FREED_SMALL: [FreeList; SMALL_CLASSES] = const { FreeList::all_empty() };
    /// The addresses that are left of this thread's portion.
    static UNCUT: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

// SAFETY: a block is in use, or in one list of its own class, or was handed back to its source.
// Its address tells whether it is from the region, and otherwise its layout whether it was mapped.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match FREED_SMALL.with(|lists| lists.get(class_of(layout)?.0)?.pop()) {
            Some(address) => with_exposed_provenance_mut(address),
            None => unsafe { new_block(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match class_of(layout) {
            Some((class @ ..SMALL_CLASSES, _)) if is_in_region(block) => {
                FREED_SMALL.with(|lists| unsafe { lists[class].push(block) });
            }
            _ => unsafe { give_back(block, layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() && !is_mapped(layout) {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        let new = unsafe { Layout::from_size_align_unchecked(size, old.align()) };
        if class_of(old) == class_of(new) && is_in_region(block) {
            return block;
        } else if is_mapped(old) && is_mapped(new) {
            let (from, to) = (whole_pages(old.size()), whole_pages(size));
            let moved = unsafe { mm::mremap(block.cast(), from, to, MremapFlags::MAYMOVE) };
            return moved.unwrap_or(null_mut()).cast();
        }
        let moved = unsafe { self.alloc(new) };
        if !moved.is_null() {
            unsafe {
                moved.copy_from_nonoverlapping(block, old.size().min(size));
                self.dealloc(block, old);
            }
        }
        moved
    }
}

/// Counts the region as used up. A block that is freed on another thread, or by one that then
/// ends, is not used again, so over hours all of the region would fill with waste.
pub(crate) fn suit_a_long_run() {
    lock(&REGION).used = REGION_SIZE;
}

/// # Safety
/// As for [`GlobalAlloc::alloc`].
#[inline(never)]
unsafe fn new_block(layout: Layout) -> *mut u8 {
    let address = match class_of(layout) {
        Some((..SMALL_CLASSES, size)) => cut_small(size),
        Some(class) => take_from_region(class),
        None if is_mapped(layout) => return map(layout.size()),
        None => None,
    };
    address.map_or_else(|| unsafe { System.alloc(layout) }, with_exposed_provenance_mut)
}

/// # Safety
/// As for [`GlobalAlloc::dealloc`].
#[inline(never)]
unsafe fn give_back(block: *mut u8, layout: Layout) {
    match class_of(layout) {
        Some((class, _)) if is_in_region(block) => unsafe {
            lock(&REGION).freed[class].push(block)
        },
        _ if is_mapped(layout) => {
            _ = unsafe { mm::munmap(block.cast(), whole_pages(layout.size())) }
        }
        _ => unsafe { System.dealloc(block, layout) },
    }
}

/// The block is aligned to 16, or to a cache line if `size` is a multiple of one.
fn cut_small(size: usize) -> Option<usize> {
    let (next, mut end) = UNCUT.get();
    let mut start =
        if size.is_multiple_of(CACHE_LINE) { next.next_multiple_of(CACHE_LINE) } else { next };
    if start + size > end {
        start = take_from_region(size_class(PORTION))?;
        end = start + PORTION;
    }
    UNCUT.set((start + size, end));
    Some(start)
}

fn take_from_region((class, size): (usize, usize)) -> Option<usize> {
    let start = *REGION_START.get_or_init(reserve_region);
    let mut region = lock(&REGION);
    region.take_freed((class, size)).or_else(|| {
        let end = Some(region.used + size).filter(|&end| start != 0 && end <= REGION_SIZE)?;
        Some(start + std::mem::replace(&mut region.used, end))
    })
}

/// Runs at the first allocation. Under a limit on address space, what is only reserved counts too.
fn reserve_region() -> usize {
    let limit = address_space_limit();
    #[cfg(target_env = "gnu")]
    if limit.is_some() {
        // glibc would reserve 64 MiB for each thread.
        // SAFETY: glibc checks both arguments.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
    let has_room = limit.is_none_or(|bytes| bytes >= 16 * REGION_SIZE);
    if has_room { map(REGION_SIZE).expose_provenance() } else { 0 }
}

#[inline]
fn is_in_region(block: *mut u8) -> bool {
    let holds = |&start: &usize| start != 0 && block.addr().wrapping_sub(start) < REGION_SIZE;
    REGION_START.get().is_some_and(holds)
}

/// The class of a block that fits the region, and the size of that class.
#[inline]
fn class_of(layout: Layout) -> Option<(usize, usize)> {
    match (layout.size(), layout.align()) {
        // Most blocks are this small, and most short strings then grow in place.
        (..=CACHE_LINE, ..=16) => Some(size_class(CACHE_LINE)),
        // With few classes, a freed buffer soon finds a new user.
        (size @ PORTION..=LARGEST_IN_REGION, ..=CACHE_LINE) => {
            Some(size_class(size.next_power_of_two()))
        }
        (size @ ..=LARGEST_IN_REGION, ..=16) => Some(size_class(size)),
        // From this size on, those of all classes are multiples of a cache line.
        (size @ ..=LARGEST_IN_REGION, ..=CACHE_LINE) => Some(size_class(size.max(4 * CACHE_LINE))),
        _ => None,
    }
}

/// Classes go in steps of 16 bytes up to 128, and then in four steps to each doubling.
#[inline]
const fn size_class(size: usize) -> (usize, usize) {
    let shift = ((size - 1) | 64).ilog2() as usize - 2;
    let steps = (size - 1) >> shift;
    (4 * (shift - 4) + steps, (steps + 1) << shift)
}

fn is_mapped(layout: Layout) -> bool {
    layout.size() > LARGEST_IN_REGION && layout.align() <= CACHE_LINE
}

/// The kernel aligns a mapping to huge pages if its size is a multiple of them.
fn whole_pages(size: usize) -> usize {
    size.next_multiple_of(HUGE_PAGE)
}

fn map(size: usize) -> *mut u8 {
    let (size, access) = (whole_pages(size), ProtFlags::READ | ProtFlags::WRITE);
    // SAFETY: the mapping is new, and the advice changes no content.
    unsafe {
        let block = mm::mmap_anonymous(null_mut(), size, access, MapFlags::PRIVATE);
        let advised = block.inspect(|&block| _ = mm::madvise(block, size, Advice::LinuxHugepage));
        advised.unwrap_or(null_mut()).cast()
    }
}

impl Region {
    /// A table that doubles leaves a large block of each size, so these are halved for reuse.
    /// That stops once the region is used up, as halves are never joined again.
    fn take_freed(&self, (class, size): (usize, usize)) -> Option<usize> {
        self.freed[class].pop().or_else(|| {
            if self.used == REGION_SIZE || !(PORTION..LARGEST_IN_REGION).contains(&size) {
                return None;
            }
            let block = self.take_freed(size_class(2 * size))?;
            // SAFETY: nothing uses the block, and each half has the size of this class.
            unsafe { self.freed[class].push(with_exposed_provenance_mut(block + size)) };
            Some(block)
        })
    }
}

impl FreeList {
    const fn all_empty<const N: usize>() -> [FreeList; N] {
        [const { FreeList(Cell::new(0)) }; N]
    }

    #[inline]
    fn pop(&self) -> Option<usize> {
        let first = Some(self.0.get()).filter(|&address| address != 0)?;
        // SAFETY: `push` wrote this word, and nothing has used the block since.
        self.0.set(unsafe { with_exposed_provenance_mut::<usize>(first).read() });
        Some(first)
    }

    /// # Safety
    /// `block` is from the region, of this list's class, and no longer in use.
    #[inline]
    unsafe fn push(&self, block: *mut u8) {
        unsafe { block.cast::<usize>().write(self.0.replace(block.addr())) };
    }
}
