//! Record dumps, byte for byte those of `llvm-tblgen`, and streamed.

mod json;
mod text;

use std::io::{self, Write};
use std::sync::mpsc;

pub(crate) use json::write_json;
pub(crate) use text::write_text;

use crate::records::store::DefId;

const DEFS_PER_BATCH: usize = 128;
const MOST_THREADS: usize = 4;

/// Writes defs in order, while several threads render the batches to come. Each thread gets
/// its own renderer from `start`.
fn write_defs<R: FnMut(&[DefId]) -> Vec<u8>>(
    defs: &[DefId],
    out: &mut dyn Write,
    start: impl Fn() -> R + Sync,
) -> io::Result<()> {
    let batches = || defs.chunks(DEFS_PER_BATCH);
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    std::thread::scope(|scope| {
        let mut queues = Vec::new();
        for first in 0..threads {
            let ((sender, queue), start) = (mpsc::sync_channel(2), &start);
            std::thread::Builder::new().spawn_scoped(scope, move || {
                let mut render = start();
                batches()
                    .skip(first)
                    .step_by(threads)
                    .try_for_each(|batch| sender.send(render(batch)))
            })?;
            queues.push(queue);
        }
        let mut in_order = queues.iter().cycle().take(batches().len());
        in_order.try_for_each(|queue| out.write_all(&queue.recv().map_err(io::Error::other)?))
    })
}
