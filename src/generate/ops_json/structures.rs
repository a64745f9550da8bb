//! The table `structures`. Constraints share their parts, so each is written once, under a key.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::PathBuf;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::owned;
use crate::diagnostic::Diagnostic;
use crate::document as json;
use crate::document::Argument;
use crate::ods::{Enum, Interface, Structure, StructureKind, Structures};
use crate::order::Order;
use crate::records::{Ancestor, ArgumentValue, Record, Records, Room};

/// A longer written form gives way to the class and a hash.
const LONGEST_KEY: usize = 100;
/// Roughly what one JSON value takes in memory and in the output, beside its text.
const BYTES_PER_VALUE: usize = 128;

#[derive(Default)]
pub(super) struct Table<'r> {
    keys: FxHashMap<Record<'r>, String>,
    /// The first def that got each key.
    holders: FxHashMap<String, Record<'r>>,
    unwritten: Vec<(String, Record<'r>)>,
    rooms: FxHashMap<*const Records, Room>,
    error: Option<Diagnostic>,
}

impl<'r> Table<'r> {
    /// Where the table describes this def.
    pub fn key(&mut self, record: Record<'r>) -> String {
        let key = self.keys.get(&record).cloned().unwrap_or_else(|| self.add(record));
        self.take(record, key.len());
        key
    }

    fn add(&mut self, record: Record<'r>) -> String {
        if self.error.is_some() {
            return String::new();
        }
        let written = record.as_written();
        self.take(record, written.len());
        let name = match written.split_once('<').filter(|_| written.len() > LONGEST_KEY) {
            Some((class, _)) => format!("{class}#{:08x}", FxBuildHasher.hash_one(&written) as u32),
            None => written,
        };
        // Two inputs can give one name different meanings.
        let (mut key, mut count) = (name.clone(), 1);
        while self.holders.get(&key).is_some_and(|&holder| !is_same(holder, record)) {
            count += 1;
            key = format!("{name}#{count}");
        }
        if !self.holders.contains_key(&key) {
            self.holders.insert(key.clone(), record);
            self.unwritten.push((key.clone(), record));
        }
        self.keys.insert(record, key.clone());
        key
    }

    /// Charges a value with this much text to the output limit, and tells whether it fits.
    pub fn take(&mut self, record: Record, bytes: usize) -> bool {
        let records = record.records();
        let room = self.rooms.entry(records).or_insert_with(|| Room::new(records));
        if self.error.is_none() && room.take(bytes + BYTES_PER_VALUE).is_none() {
            self.error = Some(record.past_output_limit());
        }
        self.error.is_none()
    }

    /// Describes each def that has a key, and those that they refer to.
    pub fn finish(mut self) -> Result<BTreeMap<String, json::Structure>, Diagnostic> {
        let (mut entries, mut inputs) = (BTreeMap::new(), FxHashMap::default());
        // The inputs are done one after another, so that only one at a time is held twice.
        let input_of = |(_, record): &(String, Record)| std::ptr::from_ref(record.records());
        let order: IndexSet<_> = self.unwritten.iter().map(input_of).collect();
        self.unwritten.order_by_key(|it| order.get_index_of(&input_of(it)));
        while let Some((key, record)) = self.unwritten.pop().filter(|_| self.error.is_none()) {
            let records = record.records();
            let structures = inputs
                .entry(std::ptr::from_ref(records))
                .or_insert_with(|| Structures::new(records));
            entries.insert(key, self.entry(&structures.of(record)));
            if self.unwritten.last().map(input_of) != Some(records) {
                records.release_copy();
            }
        }
        self.error.map_or(Ok(entries), Err)
    }

    fn entry(&mut self, structure: &Structure<'r>) -> json::Structure {
        let (record, kind) = (structure.record(), structure.kind());
        self.take(record, structure.summary().len());
        let defined = |wanted| structure.defined_class().filter(|_| kind == wanted);
        // An enum's arguments are its cases, which `enums` has.
        let is_enum = structure.enumeration().is_some_and(|it| it.record() == record);
        let classes = if is_enum { &[] } else { structure.classes() };
        let condition = structure.short_condition();
        self.take(record, condition.as_ref().map_or(0, String::len));
        json::Structure {
            def: (!record.is_anonymous()).then(|| record.name().into()),
            record_name: record.name().to_owned().into(),
            kind: kind_of(kind),
            summary: structure.summary().into(),
            cpp_type: owned(structure.cpp_type()),
            classes: classes.iter().map(|class| self.class(record, class)).collect(),
            base: structure.base().map(|base| self.key(base)),
            any_of: structure.any_of().iter().map(|&part| self.key(part)).collect(),
            all_of: structure.all_of().iter().map(|&part| self.key(part)).collect(),
            r#enum: structure.enumeration().map(Enum::cpp_type),
            type_def: defined(StructureKind::Type),
            attribute_def: defined(StructureKind::Attribute),
            interface: structure.interface().map(Interface::cpp_name),
            condition: condition.into(),
        }
    }

    fn class(&mut self, owner: Record, class: &Ancestor<'r>) -> json::Ancestor {
        let names = class.arguments.iter().map(|(name, _)| name.len());
        self.take(owner, class.class.name().len() + names.sum::<usize>());
        let arguments =
            class.arguments.iter().map(|(name, it)| (name.to_string(), self.argument(owner, it)));
        json::Ancestor { name: class.class.name().into(), arguments: arguments.collect() }
    }

    fn argument(&mut self, owner: Record, argument: &ArgumentValue<'r>) -> Argument {
        let length = if let ArgumentValue::Text(text) = argument { text.len() } else { 0 };
        if !self.take(owner, length) {
            return Argument::Unset;
        }
        match argument {
            ArgumentValue::Unset => Argument::Unset,
            ArgumentValue::Bit(bit) => Argument::Bit(*bit),
            ArgumentValue::Int(number) => Argument::Int(*number),
            ArgumentValue::Text(text) => Argument::Text(text.to_string()),
            ArgumentValue::Def(def) => Argument::Def { structure: self.key(*def) },
            ArgumentValue::List(items) => {
                Argument::List(items.iter().map(|it| self.argument(owner, it)).collect())
            }
            ArgumentValue::Other(value) => {
                let written = value.as_written();
                self.take(owner, written.len());
                Argument::Other { written }
            }
            ArgumentValue::Written(written) => {
                self.take(owner, written.len());
                Argument::Other { written: written.clone() }
            }
            ArgumentValue::Unknown => Argument::Unknown { unknown: true },
        }
    }
}

fn kind_of(kind: StructureKind) -> json::StructureKind {
    match kind {
        StructureKind::Type => json::StructureKind::Type,
        StructureKind::Attribute => json::StructureKind::Attribute,
        StructureKind::Property => json::StructureKind::Property,
        StructureKind::Region => json::StructureKind::Region,
        StructureKind::Successor => json::StructureKind::Successor,
        StructureKind::Trait => json::StructureKind::Trait,
        StructureKind::Predicate => json::StructureKind::Predicate,
        StructureKind::Other => json::StructureKind::Other,
    }
}

fn is_same(a: Record, b: Record) -> bool {
    a.as_written() == b.as_written() && places(a) == places(b)
}

/// Where the classes and the defs that its written form names are defined.
fn places(record: Record) -> Vec<(PathBuf, usize)> {
    let (mut met, mut places) = (IndexSet::from([record]), Vec::new());
    while let Some(&next) = met.get_index(places.len()) {
        let (class, defs) = next.instance_parts().unwrap_or((next, Vec::new()));
        let at = class.location();
        places.push((at.real_path(), at.line()));
        met.extend(defs);
    }
    places
}
