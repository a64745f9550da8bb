//! What several loads share, so that a common include is read and parsed only once or twice.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::Batch;
use super::stream::Stretch;
use crate::source::Texts;
use crate::threads::{Allowance, lock};

/// Their trees take about 32 MiB.
const MOST_TOKENS_KEPT: usize = 500_000;

/// For loads that find the same content under the same path.
#[derive(Default)]
pub(crate) struct Shared {
    pub(super) texts: Texts,
    /// By the span offset where the batch starts.
    batches: Mutex<FxHashMap<u32, (Arc<Batch>, Stretch)>>,
    room: Allowance<MOST_TOKENS_KEPT>,
}

impl Shared {
    pub(super) fn batch_at(&self, start: u32) -> Option<(Arc<Batch>, Stretch)> {
        lock(&self.batches).get(&start).cloned()
    }

    pub(super) fn keep(&self, start: u32, batch: Arc<Batch>, stretch: Stretch) {
        if self.room.take(stretch.tokens) {
            lock(&self.batches).insert(start, (batch, stretch));
        }
    }
}
