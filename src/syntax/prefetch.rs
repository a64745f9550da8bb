//! Prefetches the syntax tree into the cache before the evaluator reads it.
//!
//! Another core has written the tree, so each node would be a cache miss. The arena grows
//! downwards, and the source upwards. A prefetch of any address is harmless.

use branches::prefetch_read_data;

use super::ast::{Expr, ExprKind, Statement};

const CACHE_LINE: usize = 64;
/// The bytes of tree, and of source, that some forty tokens take.
const TREE_AHEAD: usize = 2048;
const SOURCE_AHEAD: usize = 256;

#[inline(always)]
fn prefetch<T>(address: *const T) {
    prefetch_read_data::<T, 0>(address);
}

impl Statement<'_> {
    /// Asks for the nodes of the next statements.
    #[inline]
    pub fn prefetch_ahead(&self) {
        for distance in (CACHE_LINE..=TREE_AHEAD).step_by(CACHE_LINE) {
            prefetch(std::ptr::from_ref(self).wrapping_byte_sub(distance));
        }
    }
}

impl Expr<'_> {
    /// Asks for a little more of what follows, which keeps up with a long statement.
    #[inline(always)]
    pub fn prefetch_ahead(&self) {
        let ahead = std::ptr::from_ref(self).wrapping_byte_sub(TREE_AHEAD);
        prefetch(ahead);
        prefetch(ahead.wrapping_byte_sub(CACHE_LINE));
        if let ExprKind::Name(text) | ExprKind::String(text) | ExprKind::Code(text) = self.kind {
            let ahead = text.as_ptr().wrapping_add(text.len() + SOURCE_AHEAD);
            prefetch(ahead);
            prefetch(ahead.wrapping_sub(CACHE_LINE));
        }
    }
}
