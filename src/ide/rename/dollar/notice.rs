//! What the rename of a `$name` changes outside the `.td` files.

use indexmap::IndexSet;

use crate::ide::spots::is_in_name;
use crate::ods::op::declared::{self, Role};
use crate::ods::op::wording::{Usage, Wording, wordings};
use crate::ods::short_place;
use crate::records::Record;

const MOST_NAMED: usize = 4;

#[derive(Default)]
pub(super) struct Notice<'n> {
    old: &'n str,
    new: &'n str,
    owners: IndexSet<String>,
    /// Each with its old name and its new one.
    accessors: IndexSet<(String, String)>,
    /// The fields whose C++ has an old name.
    callers: IndexSet<String>,
    changes_ir: bool,
}

impl<'n> Notice<'n> {
    pub fn new([old, new]: [&'n str; 2]) -> Self {
        Notice { old, new, ..Notice::default() }
    }

    /// Takes a record that has the new name.
    pub fn add(&mut self, record: Record) {
        if record.is_class() {
            return;
        }
        let mut stale = Vec::new();
        for part in declared::all(record).into_iter().filter(|part| part.name == self.new) {
            let pairs = part.accessors(self.old).into_iter().zip(part.accessors(self.new));
            for (old, new) in pairs.filter(|(old, new)| old != new) {
                stale.push(old.clone());
                self.accessors.insert((old, new));
                self.owners.insert(format!("`{}`", record.name()));
            }
            self.changes_ir |=
                matches!(part.role, Role::Attribute | Role::Property) || part.is_key();
        }
        let quoted = format!("\"{}\"", self.old);
        for Wording { text, usage, field } in wordings(record) {
            // A pattern has no accessors, and its C++ can reach a bound name as a variable.
            let is_stale = |word: &str| match usage {
                Usage::Native if stale.is_empty() => word == self.old,
                _ => stale.iter().any(|it| it == word),
            };
            if text.split(|it| !is_in_name(it)).any(is_stale)
                || self.changes_ir && text.contains(&quoted)
            {
                // A field that a class sets from its arguments is written at the def.
                let own = Some(field.location()).filter(|it| it.path() == record.location().path());
                let place = short_place(&own.unwrap_or_else(|| record.location()));
                self.callers.insert(format!("`{}` at {place}", field.name()));
            }
        }
    }

    pub fn finish(self) -> Option<String> {
        let Notice { old, new, .. } = self;
        let mut sentences = Vec::new();
        if !self.accessors.is_empty() {
            let changes = self.accessors.iter().map(|(old, new)| format!("`{old}` to `{new}`"));
            let (owners, changes) = (some_of(self.owners), Vec::from_iter(changes).join(", "));
            sentences.push(format!("In {owners}, this renames the C++ accessors {changes}."));
            sentences.push("Their callers are not changed.".into());
        }
        if !self.callers.is_empty() {
            sentences.push(format!("The C++ of {} still has an old name.", some_of(self.callers)));
        }
        if self.changes_ir {
            sentences.push(format!("IR that spells out `{old}` must now say `{new}`."));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

fn some_of(all: IndexSet<String>) -> String {
    let rest = all.len().checked_sub(MOST_NAMED).filter(|&rest| rest > 0);
    let named = Vec::from_iter(all.into_iter().take(MOST_NAMED)).join(", ");
    named + &rest.map(|rest| format!(" and {rest} more")).unwrap_or_default()
}
