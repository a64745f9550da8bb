//! Record dumps, byte for byte those of `llvm-tblgen`, and streamed.

mod json;
mod text;

use std::io::{self, Write};
use std::slice::Iter;

pub(crate) use json::write_json;
pub(crate) use text::{write_classes, write_text};

use crate::records::store::DefId;
use crate::records::{Record, Records, Room};
use crate::threads::Plan;

const DEFS_PER_BATCH: usize = 128;
const PLAN: Plan = Plan { helpers: 3, ahead: 8, stack: None };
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
fn write_defs<'d, R: Render>(
    records: &Records,
    defs: &'d [DefId],
    room: &mut Room,
    out: &mut dyn Write,
    start: impl Fn() -> R + Sync,
) -> io::Result<()> {
    let start_worker = || {
        let mut renderer = start();
        move |batch: &'d [DefId]| {
            let mut rest = batch.iter();
            (batch, renderer.render(&mut rest, LARGEST_BUFFER), rest.as_slice())
        }
    };
    records.threads.in_order(PLAN, defs.chunks(DEFS_PER_BATCH), start_worker, |batches| {
        let mut renderer = start();
        for (batch, text, rest) in batches {
            let text = text.filter(|text| room.take(text.len()).is_some());
            out.write_all(text.as_deref().unwrap_or_default())?;
            for &def in if text.is_some() { rest } else { batch } {
                let text = renderer.render(&mut [def].iter(), room.for_next());
                let text = text.filter(|text| room.take(text.len()).is_some());
                out.write_all(&text.ok_or_else(|| no_room(Record::of_def(records, def)))?)?;
            }
        }
        Ok(())
    })?
}
