//! `--print-records`.

use std::io::{self, Write};
use std::ops::Range;
use std::slice::Iter;

use rustc_hash::FxHashMap;

use super::{FULL_BUFFER, Render, no_room};
use crate::records::store::{ClassId, DefId, Id, Layout, Printer, Store, Style, TypeId};
use crate::records::{Record, Records, Room};
use crate::threads::Plan;

const CLASS_BUFFER: usize = 64 << 10;

/// Writes all classes and defs, or only the given defs.
pub(crate) fn write_text(
    records: &Records,
    only: Option<&[DefId]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut room = Room::new(records);
    if only.is_none() {
        // The defs are sorted meanwhile.
        let (plan, sort) = (Plan { helpers: 1, ahead: 1, stack: None }, |()| records.def_ids());
        records.threads.in_order(
            plan,
            [()],
            || sort,
            |_| write_classes(records, &records.class_ids(), &mut room, out),
        )??;
    }
    let defs = only.unwrap_or_else(|| records.def_ids());
    super::write_defs(records, defs, &mut room, out, || Renderer::new(&records.store))
}

/// Writes these classes, between the two headings.
pub(crate) fn write_classes(
    records: &Records,
    classes: &[ClassId],
    room: &mut Room,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut printer = Printer::new(&records.store, Style::Llvm);
    printer.text("------------- Classes -----------------\n");
    for &class in classes {
        let start = printer.out.len();
        printer = printer.with_limit(room.for_next().saturating_add(start));
        printer.class(class);
        let taken = room.take(printer.out.len() - start);
        taken.ok_or_else(|| no_room(Record::of_class(records, class)))?;
        if printer.out.len() > CLASS_BUFFER {
            out.write_all(&printer.out)?;
            printer.out.clear();
        }
    }
    printer.text("------------- Defs -----------------\n");
    out.write_all(&printer.out)
}

/// Defs that are neighbours by name mostly have the same lines, so each line is copied from
/// the last def with that layout unless its value differs.
struct Renderer<'s> {
    store: &'s Store,
    headers: FxHashMap<TypeId, Vec<u8>>,
    last_lines: FxHashMap<Layout, Vec<Line>>,
    last_size: usize,
}

struct Line {
    slot: usize,
    value: Id,
    /// Where the line stands in the current batch.
    text: Range<usize>,
}

impl<'s> Renderer<'s> {
    fn new(store: &'s Store) -> Self {
        Renderer {
            store,
            headers: FxHashMap::default(),
            last_lines: FxHashMap::default(),
            last_size: 0,
        }
    }
}

impl Render for Renderer<'_> {
    fn render(&mut self, defs: &mut Iter<DefId>, most: usize) -> Option<Vec<u8>> {
        let store = self.store;
        let mut printer = Printer::new(store, Style::Llvm).with_limit(most);
        printer.out.reserve(self.last_size);
        self.last_lines.clear();
        for def in defs.map(|&def| store.def(def)) {
            printer.text("def ");
            printer.name(def.name);
            printer.out.extend_from_slice(self.headers.entry(def.parents).or_insert_with(|| {
                let mut header = Printer::new(store, Style::Llvm).with_limit(most);
                header.record_header(def.parents);
                header.out
            }));
            let (fields, values) = (store.layouts.fields(def.layout), store.fields_of(def));
            let lines = self.last_lines.entry(def.layout).or_insert_with(|| {
                let line = |slot| Line { slot, value: Id::NONE, text: 0..0 };
                store.layouts.print_order(def.layout).map(line).collect()
            });
            // Unchanged lines that follow one another are copied in one go.
            let mut unchanged = 0..0;
            for line in lines {
                if line.value == values[line.slot] {
                    let start = printer.out.len() + unchanged.len();
                    unchanged = if unchanged.is_empty() { line.text.start } else { unchanged.start }
                        ..line.text.end;
                    line.text = start..start + line.text.len();
                } else {
                    printer.out.extend_from_within(std::mem::take(&mut unchanged));
                    let start = printer.out.len();
                    printer.field_line(fields[line.slot], values[line.slot]);
                    if printer.is_full() {
                        return None;
                    }
                    (line.value, line.text) = (values[line.slot], start..printer.out.len());
                }
            }
            printer.out.extend_from_within(unchanged);
            printer.text("}\n");
            if printer.is_full() {
                return None;
            } else if printer.out.len() > FULL_BUFFER {
                break;
            }
        }
        self.last_size = printer.out.len().min(FULL_BUFFER);
        Some(printer.out)
    }
}
