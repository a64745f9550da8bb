//! Record dumps, byte for byte those of `llvm-tblgen`, and streamed.

mod json;
mod text;

use std::io::{self, Write};
use std::slice::Iter;
use std::sync::mpsc;

pub(crate) use json::write_json;
pub(crate) use text::write_text;

use crate::records::store::DefId;
use crate::threads::{cores, spawn_beside};

const DEFS_PER_BATCH: usize = 128;
const MOST_THREADS: usize = 4;
/// A renderer hands over what it has once it holds this many bytes.
const FULL_BUFFER: usize = 4 << 20;

/// Writes defs in order, while several threads render the batches to come. Each thread gets
/// its own renderer from `start`, which takes defs until they or its buffer run out.
fn write_defs<R: FnMut(&mut Iter<DefId>) -> io::Result<Vec<u8>>>(
    defs: &[DefId],
    out: &mut dyn Write,
    start: impl Fn() -> R + Sync,
) -> io::Result<()> {
    let batches = || defs.chunks(DEFS_PER_BATCH);
    let threads = cores().min(MOST_THREADS);
    std::thread::scope(|scope| {
        let mut queues = Vec::new();
        for first in 0..threads {
            let ((sender, queue), start) = (mpsc::sync_channel(2), &start);
            spawn_beside(scope, std::thread::Builder::new(), move || {
                let mut render = start();
                for mut batch in batches().skip(first).step_by(threads).map(<[_]>::iter) {
                    while batch.len() > 0 {
                        sender.send((render(&mut batch), batch.len())).ok()?;
                    }
                }
                Some(())
            })?;
            queues.push(queue);
        }
        for queue in queues.iter().cycle().take(batches().len()) {
            for (text, defs_left) in queue {
                out.write_all(&text?)?;
                if defs_left == 0 {
                    break;
                }
            }
        }
        Ok(())
    })
}
