//! Record dumps, byte for byte those of `llvm-tblgen`, and streamed.

mod json;
mod text;

use std::io::{self, Write};
use std::slice::Iter;
use std::sync::mpsc;

pub(crate) use json::write_json;
pub(crate) use text::write_text;

use crate::records::Room;
use crate::records::store::DefId;
use crate::threads::{cores, spawn_beside};
use crate::{Record, Records};

const DEFS_PER_BATCH: usize = 128;
const MOST_THREADS: usize = 4;
/// A renderer hands over what it has once it holds this many bytes.
const FULL_BUFFER: usize = 4 << 20;
/// A larger def is left to the writing thread, so that only one is in memory at a time.
const LARGEST_BUFFER: usize = 2 * FULL_BUFFER;

/// Turns defs into text.
trait Render {
    /// Takes defs until they or the buffer run out. Gives up once the text is longer than `most`.
    fn render(&mut self, defs: &mut Iter<DefId>, most: usize) -> Option<Vec<u8>>;
}

/// An error that holds the [`Diagnostic`](crate::Diagnostic) for a record that has no room.
fn no_room(record: Record) -> io::Error {
    io::Error::other(record.past_output_limit())
}

/// Writes defs in order, while several threads render the batches to come. Each thread gets
/// its own renderer from `start`.
fn write_defs<R: Render>(
    records: &Records,
    defs: &[DefId],
    room: &mut Room,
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
                let mut renderer = start();
                for mut batch in batches().skip(first).step_by(threads).map(<[_]>::iter) {
                    while let all @ [_, ..] = batch.as_slice() {
                        let text = renderer.render(&mut batch, LARGEST_BUFFER);
                        sender.send((text, all.split_at(all.len() - batch.len()))).ok()?;
                    }
                }
                Some(())
            })?;
            queues.push(queue);
        }
        for queue in queues.iter().cycle().take(batches().len()) {
            for (text, (taken, rest)) in queue {
                if let Some(text) = text.filter(|text| room.take(text.len()).is_some()) {
                    out.write_all(&text)?;
                } else {
                    let mut renderer = start();
                    for &def in taken {
                        let text = renderer.render(&mut [def].iter(), room.for_next());
                        let text = text.filter(|text| room.take(text.len()).is_some());
                        out.write_all(&text.ok_or_else(|| no_room(Record::of_def(records, def)))?)?;
                    }
                }
                if rest.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    })
}
