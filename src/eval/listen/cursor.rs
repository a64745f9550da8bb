//! What may be written at a place. The editor puts [`CURSOR`] there, and the run ends on meeting it.

use rustc_hash::FxHashSet;

use super::{Heard, SymbolKind};
use crate::eval::Evaluator;
use crate::eval::scope::Names;
use crate::records::store::{ClassId, HistoryId, Layout, TypeId};

/// It makes a name of a gap, or of a keyword that is only the start of one.
pub(crate) const CURSOR: &str = "__tdr_cursor__";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Value,
    /// Also the start of an item in a record's body.
    Type,
    Parent,
    /// A parent of a `defm` or a multiclass.
    Multiclass,
    Let,
    /// After a dot.
    Member,
}

#[derive(Clone)]
pub(crate) struct Cursor {
    pub slot: Slot,
    pub expected: TypeId,
    /// The innermost first, each with whether it has the expected type.
    pub candidates: Vec<(Heard, bool)>,
}

impl Evaluator {
    pub(super) fn reach_value(&mut self, expected: TypeId, names: Names) {
        let near = Vec::from_iter(self.scopes.names().chain(self.open_field_names()));
        let mut visible = Vec::new();
        for name in near {
            visible.extend(self.find_local(name).and_then(|found| self.local_meaning(found)));
        }
        if names == Names::Global {
            let globals = self.store.globals.keys();
            visible.extend(globals.filter_map(|&name| self.global_meaning(name)));
            let defs = self.store.named_defs().filter(|&def| !self.store.def(def).is_anonymous);
            visible.extend(defs.map(|def| self.def_meaning(def)));
        }
        let mut seen = FxHashSet::default();
        visible.retain(|heard| seen.insert(heard.name));
        visible.extend(self.all_classes());
        self.reach(Slot::Value, expected, visible);
    }

    pub(super) fn reach_class(&mut self, slot: Slot) {
        let multiclass =
            |&(name, span)| Heard::new(SymbolKind::Multiclass, name, span, TypeId::NONE);
        let mut visible = match slot {
            Slot::Multiclass => self.store.multiclasses.iter().map(multiclass).collect(),
            _ => Vec::from_iter(self.all_classes()),
        };
        visible.extend(self.listener().aliases.values().filter(|_| slot == Slot::Type));
        self.reach(slot, TypeId::NONE, visible);
    }

    pub(super) fn reach_field(&mut self, slot: Slot, bodies: &[(Layout, HistoryId)]) {
        let (mut visible, mut seen) = (Vec::new(), FxHashSet::default());
        for &(layout, history) in bodies {
            let fields = self.store.layouts.fields(layout).iter().filter(|it| seen.insert(it.name));
            visible.extend(fields.filter_map(|&field| self.field_meaning(history, field)));
        }
        self.reach(slot, TypeId::NONE, visible);
    }

    fn all_classes(&self) -> impl Iterator<Item = Heard> {
        (0..self.store.classes.len()).map(|index| self.class_meaning(ClassId::new(index)))
    }

    fn reach(&mut self, slot: Slot, expected: TypeId, visible: Vec<Heard>) {
        let fits =
            |ty| expected == TypeId::NONE || (ty != TypeId::NONE && self.converts(ty, expected));
        let candidates = visible.into_iter().map(|heard| (heard, fits(heard.ty))).collect();
        if !self.has_stopped() {
            self.listener().transcript.cursor = Some(Cursor { slot, expected, candidates });
        }
        self.stop();
    }
}
