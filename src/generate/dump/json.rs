//! `--dump-json`. Keys are sorted, as LLVM's are.

use std::io::{self, Write};
use std::ops::Range;
use std::slice::Iter;

use rustc_hash::FxHashMap;

use super::{FULL_BUFFER, Render, no_room};
use crate::order::Order;
use crate::records::store::{Def, DefId, Id, Kind, Layout, Op, Printer, Run, Store, Style, TypeId};
use crate::records::{Record, Records, Room};
use crate::source::Span;

/// Writes all defs, or only the given ones.
pub(crate) fn write_json(
    records: &Records,
    only: Option<&[DefId]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let store = &records.store;
    let name = |&def: &DefId| store.values.text_of(store.def(def).name);
    let mut rest = only.unwrap_or_else(|| records.def_ids());
    let mut room = Room::new(records);
    let instances = instances_of(records, rest, &mut room)?;
    let own_entries = [("!instanceof", instances), ("!tablegen_json_version", b"1".to_vec())];
    let mut entries = Commas { out, is_first: true };
    let mut write_defs = |defs, entries: &mut Commas| {
        super::write_defs(records, defs, &mut room, entries, || Renderer::new(records))
    };
    for (key, value) in own_entries {
        let (before, after) = rest.split_at(rest.partition_point(|def| name(def) < key.as_bytes()));
        write_defs(before, &mut entries)?;
        entries.write_all(format!(",\"{key}\":").as_bytes())?;
        entries.write_all(&value)?;
        // A def with the name of such an entry gives way to it, as in LLVM.
        rest = &after[after.partition_point(|def| name(def) == key.as_bytes())..];
    }
    write_defs(rest, &mut entries)?;
    entries.write_all(b"}\n")
}

/// Turns the comma before the first entry into the opening brace.
struct Commas<'a> {
    out: &'a mut dyn Write,
    is_first: bool,
}

impl Write for Commas<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(if std::mem::take(&mut self.is_first) { b"{" } else { bytes })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// For each class, the names of the defs that derive from it.
fn instances_of(records: &Records, defs: &[DefId], room: &mut Room) -> io::Result<Vec<u8>> {
    let store = &records.store;
    let mut members = vec![Vec::new(); store.classes.len()];
    let (mut superclasses, mut name) = (FxHashMap::default(), Vec::new());
    for &id in defs {
        let def = store.def(id);
        name.clear();
        quote(store.values.text_of(def.name), &mut name);
        name.push(b',');
        let classes =
            &*superclasses.entry(def.parents).or_insert_with(|| store.superclasses(def.parents));
        let taken = room.take(classes.len().saturating_mul(name.len()));
        taken.ok_or_else(|| no_room(Record::of_def(records, id)))?;
        for class in classes {
            members[class.index()].extend_from_slice(&name);
        }
    }
    let mut out = b"{".to_vec();
    for class in records.class_ids() {
        quote(store.values.text_of(store.class(class).name), &mut out);
        out.extend_from_slice(b":[");
        out.append(&mut std::mem::take(&mut members[class.index()]));
        close(&mut out, b"],");
    }
    close(&mut out, b"}");
    Ok(out)
}

/// Ends an array or object whose every entry was followed by a comma.
fn close(out: &mut Vec<u8>, end: &[u8]) {
    out.pop_if(|last| *last == b',');
    out.extend_from_slice(end);
}

fn quote(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    if text
        .iter()
        .fold(true, |plain, byte| plain & (b' '..0x80).contains(byte) & !b"\"\\".contains(byte))
    {
        out.extend_from_slice(text);
    } else {
        for byte in String::from_utf8_lossy(text).bytes() {
            match byte {
                b'"' | b'\\' | b'\t' | b'\n' | b'\r' => out.extend(byte.escape_ascii()),
                ..b' ' => out.extend(format!("\\u{byte:04x}").bytes()),
                _ => out.push(byte),
            }
        }
    }
    out.push(b'"');
}

/// What is left to write of a value.
enum Piece<'r> {
    /// The remaining elements of a list, and its closing bracket.
    Items(&'r [Id]),
    /// The arguments of a dag, likewise.
    Arguments(&'r [Id]),
    Value(Id),
    Text(&'static str),
    Name(Id),
    /// The `"printable"` entry.
    Printable(Id),
}

/// A field's slot, and its last value and where that was written in the current batch.
type Member = (usize, Id, Range<usize>);

struct Renderer<'r> {
    records: &'r Records,
    store: &'r Store,
    printer: Printer<'r>,
    pending: Vec<Piece<'r>>,
    /// About the least that the pending `"printable"` entries will add. Each dag repeats
    /// those inside it there, so its JSON can grow with the square of its size.
    owed: u64,
    /// The most that `out` may hold.
    most: usize,
    out: Vec<u8>,
    superclasses: FxHashMap<TypeId, Vec<u8>>,
    locations: FxHashMap<Span, Vec<u8>>,
    members: FxHashMap<Layout, Vec<Member>>,
}

impl<'r> Renderer<'r> {
    fn new(records: &'r Records) -> Self {
        let (store, (pending, out, superclasses, locations, members)) =
            (&records.store, Default::default());
        let printer = Printer::new(store, Style::Llvm);
        Renderer {
            records,
            store,
            printer,
            pending,
            owed: 0,
            most: 0,
            out,
            superclasses,
            locations,
            members,
        }
    }
}

impl Render for Renderer<'_> {
    fn render(&mut self, defs: &mut Iter<DefId>, most: usize) -> Option<Vec<u8>> {
        (self.most, self.printer) = (most, Printer::new(self.store, Style::Llvm).with_limit(most));
        if self.add_defs(defs).is_none() {
            *self = Renderer::new(self.records);
            return None;
        }
        let capacity = self.out.len().min(FULL_BUFFER);
        Some(std::mem::replace(&mut self.out, Vec::with_capacity(capacity)))
    }
}

/// Whatever gives `None` does so as soon as the text is sure to grow too long.
impl<'r> Renderer<'r> {
    fn check_room(&self) -> Option<()> {
        (self.out.len() as u64 + self.owed <= self.most as u64).then_some(())
    }

    fn add_defs(&mut self, defs: &mut Iter<DefId>) -> Option<()> {
        let (store, mut members) = (self.store, std::mem::take(&mut self.members));
        let mut seen = rustc_hash::FxHashSet::default();
        for def in defs.map(|&def| store.def(def)) {
            let (fields, values) = (store.layouts.fields(def.layout), store.fields_of(def));
            let members = members.entry(def.layout).or_insert_with(|| {
                let mut members: Vec<_> =
                    (0..fields.len()).map(|slot| (slot, Id::NONE, 0..0)).collect();
                members.order_by_key(|member| store.values.text_of(fields[member.0].name));
                members
            });
            let is_first_in_batch = seen.insert(def.layout);
            self.header(def);
            for (slot, value, text) in members {
                let start = self.out.len();
                if *value == values[*slot] && !is_first_in_batch {
                    self.out.extend_from_within(text.clone());
                } else {
                    self.text(",");
                    self.name(fields[*slot].name);
                    self.text(":");
                    self.value(values[*slot])?;
                }
                (*value, *text) = (values[*slot], start..self.out.len());
            }
            self.text("}");
            self.check_room()?;
            if self.out.len() > FULL_BUFFER {
                break;
            }
        }
        self.members = members;
        Some(())
    }

    fn header(&mut self, def: &Def) {
        let (store, sources) = (self.store, &self.records.sources);
        self.text(",");
        self.name(def.name);
        self.text(if def.is_anonymous {
            ":{\"!anonymous\":true"
        } else {
            ":{\"!anonymous\":false"
        });
        self.text(",\"!fields\":[");
        for field in store.layouts.fields(def.layout).iter().filter(|field| field.is_marked) {
            self.name(field.name);
            self.text(",");
        }
        close(&mut self.out, b"],\"!locs\":[");
        for span in store.history.llvm_locations(def.history) {
            self.out.extend_from_slice(self.locations.entry(span).or_insert_with(|| {
                let (location, mut text) = (sources.locate(span), Vec::new());
                let file = location.path().file_name().unwrap_or_default().to_string_lossy();
                quote(format!("{file}:{}", location.line()).as_bytes(), &mut text);
                text
            }));
            self.text(",");
        }
        close(&mut self.out, b"],\"!name\":");
        self.name(def.name);
        self.out.extend_from_slice(self.superclasses.entry(def.parents).or_insert_with(|| {
            let mut text = b",\"!superclasses\":[".to_vec();
            for class in store.superclasses(def.parents) {
                quote(store.values.text_of(store.class(class).name), &mut text);
                text.push(b',');
                if text.len() > self.most {
                    break;
                }
            }
            close(&mut text, b"]");
            text
        }));
    }

    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn name(&mut self, name: Id) {
        quote(self.store.values.text_of(name), &mut self.out);
    }

    fn value(&mut self, value: Id) -> Option<()> {
        self.open(value);
        while let Some(piece) = self.pending.pop() {
            self.check_room()?;
            match piece {
                Piece::Items([]) | Piece::Arguments([] | [_]) => close(&mut self.out, b"]"),
                Piece::Items([first, rest @ ..]) => {
                    self.pending.extend([Piece::Items(rest), Piece::Text(",")]);
                    self.open(*first);
                }
                Piece::Arguments([value, name, rest @ ..]) => {
                    let end = [Piece::Text("],"), Piece::Name(*name), Piece::Text(",")];
                    self.pending.push(Piece::Arguments(rest));
                    self.pending.extend(end);
                    self.text("[");
                    self.open(*value);
                }
                Piece::Value(value) => self.open(value),
                Piece::Text(text) => self.text(text),
                Piece::Name(Id::NONE) => self.text("null"),
                Piece::Name(name) => self.name(name),
                Piece::Printable(value) => {
                    self.owed -= self.store.values.size(value);
                    self.printable(value, None);
                }
            }
        }
        self.check_room()
    }

    fn printable(&mut self, value: Id, bit: Option<u32>) {
        self.text(",\"printable\":");
        self.printer.out.clear();
        self.printer.value(value);
        if let Some(index) = bit {
            self.printer.text("{");
            self.printer.number(index.into());
            self.printer.text("}");
        }
        quote(&self.printer.out, &mut self.out);
    }

    /// Writes the start of a value and queues the rest.
    fn open(&mut self, value: Id) {
        let (values, queued) = (&self.store.values, self.pending.len());
        match values.kind(value) {
            Kind::Unset => self.text("null"),
            Kind::Bit | Kind::Int => {
                self.text(itoa::Buffer::new().format(values.to_int(value).unwrap_or_default()))
            }
            Kind::String | Kind::Code => self.name(value),
            Kind::Bits => self.bits(value),
            Kind::Def => {
                let name = value.as_def().map_or(Id::NONE, |def| self.store.def(def).name);
                self.text("{\"def\":");
                self.name(name);
                self.text(",\"kind\":\"def\",\"printable\":");
                self.name(name);
                self.text("}");
            }
            Kind::List => {
                self.text("[");
                self.pending.push(Piece::Items(values.items(values.node(value).seq())));
            }
            Kind::Dag => self.dag(value, values.items(values.node(value).seq())),
            _ => match values.as_op(value, Op::BitOf) {
                Some([of, index, _]) => self.unresolved(of, Some(index.as_number() as u32)),
                None => self.unresolved(value, None),
            },
        }
        self.pending[queued..].reverse();
    }

    fn dag(&mut self, dag: Id, pairs: &'r [Id]) {
        use Piece::{Name, Printable, Text, Value};
        self.owed += self.store.values.size(dag);
        self.text("{\"args\":[");
        self.pending.extend([Piece::Arguments(&pairs[2..]), Text(",\"kind\":\"dag\"")]);
        if pairs[1] != Id::NONE {
            self.pending.extend([Text(",\"name\":"), Name(pairs[1])]);
        }
        self.pending.extend([Text(",\"operator\":"), Value(pairs[0]), Printable(dag), Text("}")]);
    }

    fn bits(&mut self, value: Id) {
        self.text("[");
        for run in self.store.values.runs(value) {
            for offset in 0..run.len() {
                if self.out.len() > self.most {
                    return;
                }
                match run.part(offset, 1) {
                    Run::Known { bits, .. } => self.out.push(b'0' + bits as u8),
                    Run::Unset { .. } => self.text("null"),
                    Run::Single(bit) => self.unresolved(bit, None),
                    Run::Slice { of, start, .. } => self.unresolved(of, Some(start)),
                }
                self.text(",");
            }
        }
        close(&mut self.out, b"]");
    }

    /// An unresolved value, or one bit of it.
    fn unresolved(&mut self, value: Id, bit: Option<u32>) {
        let variable = self.store.values.as_variable(value);
        match (variable, bit) {
            (None, _) => self.text("{\"kind\":\"complex\""),
            (Some(_), None) => self.text("{\"kind\":\"var\""),
            (Some(_), Some(index)) => {
                self.text("{\"index\":");
                self.text(itoa::Buffer::new().format(index));
                self.text(",\"kind\":\"varbit\"");
            }
        }
        self.printable(value, bit);
        if let Some(name) = variable {
            self.text(",\"var\":");
            self.name(name);
        }
        self.text("}");
    }
}
