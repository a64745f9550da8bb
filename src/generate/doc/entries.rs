//! The entries on a page that other entries link to.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::markdown::{code, link, linked, text};
use crate::ods::attr_type::Def;
use crate::ods::{Constraint, Enum};
use crate::records::Records;
use crate::records::store::DefId;

#[derive(Default)]
pub(super) struct Entries {
    /// By C++ type.
    enums: IndexSet<String>,
    all: Vec<Entry>,
    by_constraint: FxHashMap<String, usize>,
    by_class: FxHashMap<String, usize>,
    /// By the key of the predicate that accepts just that entry.
    by_predicate: FxHashMap<String, usize>,
    /// The answers of [`Self::accepted`]. Most operands share a few constraints.
    accepted: RefCell<FxHashMap<[Identity; 2], String>>,
}

type Identity = (*const Records, Option<DefId>);

struct Entry {
    kind: &'static str,
    /// What its anchor is made from.
    name: String,
    label: String,
}

/// The kind and name of a def's anchor.
pub(super) fn def_anchor(def: &Def) -> (&'static str, String) {
    (def.kind.pick("attribute", "type"), format!("{}.{}", def.dialect.name(), def.cpp_class()))
}

pub(super) fn constraint_anchor(constraint: Constraint) -> (&'static str, String) {
    ("constraint", constraint.as_written())
}

impl Entries {
    pub fn new(enums: &[Enum], defs: [&[Def]; 2], constraints: [&[Constraint]; 2]) -> Self {
        let enums = enums.iter().map(|it| it.cpp_type()).collect();
        let mut entries = Entries { enums, ..Entries::default() };
        for def in defs.into_iter().flatten() {
            let sigil = def.kind.pick('#', '!');
            let spelled = def.mnemonic().map(|it| format!("{sigil}{}.{it}", def.dialect.name()));
            entries.by_class.insert(plain_class(&def.cpp_name()).to_owned(), entries.all.len());
            entries.by_class.insert(def.cpp_class().to_owned(), entries.all.len());
            let label = spelled.unwrap_or_else(|| def.cpp_class().to_owned());
            entries.add(Constraint::new(def.record()), def_anchor(def), label);
        }
        for &constraint in constraints.into_iter().flatten() {
            entries.add(constraint, constraint_anchor(constraint), constraint.as_written());
        }
        entries
    }

    fn add(&mut self, constraint: Constraint, (kind, name): (&'static str, String), label: String) {
        self.by_constraint.insert(constraint.as_written(), self.all.len());
        if let Some(key) = constraint.own_predicate_key() {
            self.by_predicate.entry(key).or_insert(self.all.len());
        }
        self.all.push(Entry { kind, name, label });
    }

    pub fn enum_name(&self, enumeration: Enum) -> String {
        let cpp_type = enumeration.cpp_type();
        match self.enums.contains(&cpp_type) {
            true => link(enumeration.name(), "enum", &cpp_type),
            false => code(enumeration.name()),
        }
    }

    /// The summary of `constraint`, then links to the entries that its `element` is or is made of.
    pub fn accepted(&self, constraint: Constraint, element: Constraint) -> String {
        let key =
            [constraint.record(), element.record()].map(|it| (it.records() as _, it.def_id()));
        let mut known = self.accepted.borrow_mut();
        known.entry(key).or_insert_with(|| self.describe(constraint, element)).clone()
    }

    fn describe(&self, constraint: Constraint, element: Constraint) -> String {
        let own = self.by_constraint.get(&element.as_written());
        let found: IndexSet<_> = match own {
            Some(own) => [own].into(),
            None if self.by_predicate.is_empty() => IndexSet::new(),
            None => element.accepting(|key| self.by_predicate.get(key)).into_iter().collect(),
        };
        let links = found.into_iter().map(|&at| &self.all[at]);
        let links = Vec::from_iter(links.map(|it| link(&it.label, it.kind, &it.name))).join(", ");
        match text(constraint.summary()) {
            summary if links.is_empty() => summary,
            summary if summary.is_empty() => links,
            summary => format!("{summary} ({links})"),
        }
    }

    /// Makes `markdown` lead to the entry of this C++ class, if there is one.
    pub fn of_class(&self, class: &str, markdown: String) -> String {
        match self.by_class.get(plain_class(class)).map(|&at| &self.all[at]) {
            Some(entry) => linked(&markdown, entry.kind, &entry.name),
            None if self.enums.contains(class) => linked(&markdown, "enum", class),
            None => markdown,
        }
    }
}

fn plain_class(class: &str) -> &str {
    class.trim_start_matches("::")
}
