//! The binaries' allocator: the system's, with large blocks on huge pages.
//!
//! The evaluator's tables are large and read at random. On small pages, faults and TLB
//! misses take up to a quarter of a run.

#![cfg_attr(not(target_os = "linux"), allow(unused))]

use std::alloc::{GlobalAlloc, Layout, System};

const SMALL_PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// For use as the `#[global_allocator]`.
pub struct Allocator;

/// Asks for huge pages behind a large block. Its start, up to a boundary, stays on small
/// ones, so a small input does not pay for clearing pages that it never fills.
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    #[cfg(target_os = "linux")]
    if size >= HUGE_PAGE && !block.is_null() {
        let offset = block.addr() % SMALL_PAGE;
        // SAFETY: the range covers the pages of the block, and the advice changes no content.
        unsafe {
            libc::madvise(block.wrapping_sub(offset).cast(), size + offset, libc::MADV_HUGEPAGE)
        };
    }
    block
}

// SAFETY: each call goes to `System` with the caller's arguments.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }
}
