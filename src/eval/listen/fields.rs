//! The listener's hooks for the names of fields. Such a name refers to the first declaration.

use super::{CURSOR, Heard, Slot, SymbolKind};
use crate::eval::Evaluator;
use crate::eval::draft::{Draft, Let};
use crate::records::store::{FieldDecl, HistoryId, Id, Layout, Step};
use crate::syntax::ast::Name;

/// A record's fields, and where they came from.
pub(super) type Body = (Layout, HistoryId);

impl Evaluator {
    pub(super) fn field_meaning(&self, mut history: HistoryId, field: FieldDecl) -> Option<Heard> {
        let brings_it = |&step: &Step| self.store.sets_field(step, field.name);
        for _ in 0..=self.store.classes.len() {
            match self.store.history.steps(history).filter(brings_it).last()? {
                Step::Inherited(class, _) => history = self.store.class(class).history,
                Step::Set(_, span) => {
                    return Some(Heard::new(SymbolKind::Field, field.name, span, field.ty));
                }
                _ => break,
            }
        }
        None
    }

    fn field_among(&self, bodies: &[Body], name: Id) -> Option<Heard> {
        bodies.iter().find_map(|&(layout, history)| {
            self.field_meaning(history, self.store.layouts.find(layout, name)?)
        })
    }

    pub(in crate::eval) fn hear_declaration(&mut self, written: Name) {
        if written.text.contains(CURSOR) { self.stop() } else { self.hear_own_field(written) }
    }

    /// A field that the open record declares or sets.
    pub(in crate::eval) fn hear_own_field(&mut self, written: Name) {
        let Some((draft, _)) = &self.open_record else { return };
        let body = [(draft.layout, draft.history)];
        if written.text.contains(CURSOR) {
            return self.reach_field(Slot::Let, &body);
        }
        let name = self.intern(written.text);
        let attempt = self.listener().attempts.get(&name).copied();
        let meaning = self.field_among(&body, name);
        let meaning = meaning.or(attempt.filter(|it| it.kind == SymbolKind::Field));
        meaning.into_iter().for_each(|meaning| self.hear(written.span, meaning));
    }

    /// What a `let` around records sets is known only once it meets one, and may differ for each.
    pub(in crate::eval) fn hear_outer_lets(&mut self, lets: &[Let], draft: &Draft) {
        let body = [(draft.layout, draft.history)];
        for &Let { name, span, .. } in lets {
            if !self.listener().outer_lets.insert((span, draft.parents, draft.layout)) {
                continue;
            }
            match self.field_among(&body, name) {
                Some(meaning) => self.hear(span, meaning),
                None if self.text(name).contains(CURSOR) => self.reach_field(Slot::Let, &body),
                None => {}
            }
        }
    }

    /// `receiver.field`, which gave `value` if it did not fail.
    pub(in crate::eval) fn hear_member(&mut self, receiver: Id, written: Name, value: Option<Id>) {
        let bodies = self.bodies_of(receiver);
        if written.text.contains(CURSOR) {
            return self.reach_field(Slot::Member, &bodies);
        }
        let (name, at) = (self.intern(written.text), written.span);
        if let Some(meaning) = self.field_among(&bodies, name) {
            self.hear(at, Heard { receiver, value: value.unwrap_or(Id::NONE), ..meaning });
        }
    }
}
