//! The listener, which notes for the editor which definition each written name refers to.
//! It also keeps the `notes` that a field's story is told from.
//!
//! Every piece of syntax is evaluated exactly once, be it in a class, an untaken `if` or an empty
//! loop, so each name is heard once too. Without a listener, each hook only tests a pointer.

mod cursor;
mod fields;
mod notes;
mod recover;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use cursor::{CURSOR, Cursor, Slot};
pub(super) use notes::{ExprId, Form, Notes, Owner, Purpose, Setting};
pub(crate) use recover::Trust;

use super::scope::{Found, Names};
use super::{Evaluator, Fault};
use crate::records::store::{ClassId, DefId, Id, Layout, Param, TypeId};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SymbolKind {
    Class,
    Multiclass,
    Def,
    Defm,
    Field,
    /// A template argument.
    Argument,
    /// A `defvar`.
    Variable,
    Defset,
    Deftype,
    /// The variable of a `foreach`, a `!foreach` or the like.
    Iterator,
}

/// A use or the definition of a name.
#[derive(Clone, Copy)]
pub(crate) struct Heard {
    pub kind: SymbolKind,
    pub name: Id,
    pub at: Span,
    pub definition: Span,
    /// Where the name of the enclosing class, def, multiclass or `defm` starts.
    pub owner: u32,
    pub ty: TypeId,
    /// This and `receiver` may be [`Id::NONE`].
    pub value: Id,
    /// What stands before the dot of `x.field`.
    pub receiver: Id,
    /// Whether this is only a piece of the name that a `def` or `defm` gives.
    pub is_piece: bool,
}

impl Heard {
    fn new(kind: SymbolKind, name: Id, definition: Span, ty: TypeId) -> Self {
        let (value, receiver) = (Id::NONE, Id::NONE);
        let (at, owner) = (definition, definition.start);
        Heard { kind, name, at, definition, owner, ty, value, receiver, is_piece: false }
    }
}

/// All that a run has heard. Near an error, a name may be in it twice.
#[derive(Clone, Default)]
pub(crate) struct Transcript {
    pub names: Vec<Heard>,
    pub cursor: Option<Cursor>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Listening {
    /// It takes notes, and hears only the definitions of names.
    #[default]
    ForStories,
    ForEditor,
}

#[derive(Clone, Default)]
pub(super) struct Listener {
    purpose: Listening,
    pub transcript: Transcript,
    pub notes: Notes,
    owner: u32,
    /// The definitions of top-level `defvar`s and `defset`s, and of `deftype`s.
    globals: FxHashMap<Id, Heard>,
    aliases: FxHashMap<Id, Heard>,
    /// The last definition of each name, for the uses of those that failed.
    attempts: FxHashMap<Id, Heard>,
    /// Each `let` around records, with the kinds of record that it was heard for.
    outer_lets: FxHashSet<(Span, TypeId, Layout)>,
    failed: FxHashSet<Span>,
    trust: Trust,
    /// The error of the current statement, which is evaluated to its end all the same.
    postponed: Option<Fault>,
}

impl Evaluator {
    pub(crate) fn listening(self, purpose: Listening) -> Self {
        Evaluator { listener: Some(Box::new(Listener { purpose, ..Listener::default() })), ..self }
    }

    #[inline(always)]
    pub(super) fn listens(&self) -> bool {
        self.listener.is_some()
    }

    /// Runs `hook` if there is a listener, out of the way of the usual path.
    #[inline(always)]
    pub(super) fn tell(&mut self, hook: impl FnOnce(&mut Self)) {
        #[cold]
        #[inline(never)]
        fn call(this: &mut Evaluator, hook: impl FnOnce(&mut Evaluator)) {
            hook(this);
        }
        if self.listens() {
            call(self, hook);
        }
    }

    /// Like [`Self::tell`], for the use of a name, which a story does not need.
    #[inline(always)]
    pub(super) fn tell_editor(&mut self, hook: impl FnOnce(&mut Self)) {
        self.tell(|this| {
            if this.listener().purpose == Listening::ForEditor {
                hook(this);
            }
        });
    }

    fn listener(&mut self) -> &mut Listener {
        self.listener.get_or_insert_default()
    }

    fn hear(&mut self, at: Span, meaning: Heard) {
        let listener = self.listener();
        listener.transcript.names.push(Heard { at, owner: listener.owner, ..meaning });
    }

    fn hear_definition(&mut self, kind: SymbolKind, written: Name, ty: TypeId, value: Id) -> Heard {
        let heard = Heard::new(kind, self.intern(written.text), written.span, ty);
        let heard = Heard { value, ..heard };
        self.hear(written.span, heard);
        heard
    }

    /// The name after `class` or `multiclass`.
    pub(super) fn hear_template(&mut self, kind: SymbolKind, written: Name) {
        self.listener().owner = written.span.start;
        self.note_owner(kind, Some(written.span));
        self.hear_definition(kind, written, TypeId::NONE, Id::NONE);
    }

    /// The name after `def` or `defm`, if there is one. The statement is known by `place`.
    pub(super) fn hear_record(&mut self, kind: SymbolKind, written: Option<&Expr>, place: Span) {
        self.listener().owner = place.start;
        self.note_owner(kind, written.map(|name| name.span));
        let Some(written) = written else { return };
        let first = written.leftmost();
        let ExprKind::Name(text) = first.kind else { return };
        let name = self.intern(text);
        if text.contains(CURSOR) {
            self.stop();
        } else if self.find_local(name).is_none() {
            let is_piece = first.span != written.span || self.context.multiclass.is_some();
            let heard = Heard { is_piece, ..Heard::new(kind, name, place, TypeId::NONE) };
            self.hear(first.span, heard);
            if kind == SymbolKind::Def && !is_piece {
                self.listener().attempts.insert(name, heard);
            }
        }
    }

    /// A name that has just been bound in the current scope.
    pub(super) fn hear_local(&mut self, kind: SymbolKind, written: Name, ty: TypeId, value: Id) {
        let index = self.listener().transcript.names.len();
        let heard = self.hear_definition(kind, written, ty, value);
        self.scopes.set_origin(heard.name, index);
        self.note_variable(kind, written, value);
    }

    pub(super) fn hear_global(&mut self, kind: SymbolKind, written: Name, value: Id) {
        let heard = self.hear_definition(kind, written, self.store.type_of(value), value);
        self.listener().globals.insert(heard.name, heard);
        self.note_variable(kind, written, value);
    }

    pub(super) fn hear_deftype(&mut self, written: Name, ty: TypeId) {
        let heard = self.hear_definition(SymbolKind::Deftype, written, ty, Id::NONE);
        self.listener().aliases.insert(heard.name, heard);
    }

    /// A definition that has failed.
    pub(super) fn hear_attempt(&mut self, kind: SymbolKind, written: Name) {
        let heard = self.hear_definition(kind, written, TypeId::NONE, Id::NONE);
        self.listener().attempts.insert(heard.name, heard);
    }

    /// A name that stands as a value.
    pub(super) fn hear_value(&mut self, written: Name, expected: TypeId, names: Names) {
        if written.text.contains(CURSOR) {
            return self.reach_value(expected, names);
        }
        let name = self.intern(written.text);
        let meaning = match self.find_local(name) {
            Some(found) => self.local_meaning(found),
            None if names == Names::Pasted => None,
            None => self.global_meaning(name).or(self.listener().attempts.get(&name).copied()),
        };
        meaning.into_iter().for_each(|meaning| self.hear(written.span, meaning));
    }

    fn local_meaning(&self, found: Found) -> Option<Heard> {
        match found {
            Found::Local { origin, .. } => {
                self.listener.as_ref()?.transcript.names.get(origin as usize).copied()
            }
            Found::Field(field) => self.field_meaning(self.open_record.as_ref()?.0.history, field),
        }
    }

    fn global_meaning(&self, name: Id) -> Option<Heard> {
        let value = self.lookup_global(name)?;
        match self.store.values.def_of(name) {
            Some(def) => Some(self.def_meaning(def)),
            None => Some(Heard { value, ..*self.listener.as_ref()?.globals.get(&name)? }),
        }
    }

    fn def_meaning(&self, id: DefId) -> Heard {
        let def = self.store.def(id);
        let definition = self.store.history.definition(def.history);
        Heard { value: Id::def(id), ..Heard::new(SymbolKind::Def, def.name, definition, def.ty) }
    }

    fn class_meaning(&self, id: ClassId) -> Heard {
        let class = self.store.class(id);
        let definition = self.store.history.definition(class.history);
        Heard::new(SymbolKind::Class, class.name, definition, self.class_extras[id.index()].ty)
    }

    /// A name that should be a class's. In the slot of a type, it may be a `deftype`'s.
    pub(super) fn hear_class(&mut self, written: Name, slot: Slot) {
        if written.text.contains(CURSOR) {
            return self.reach_class(slot);
        }
        let name = self.intern(written.text);
        let class = self.store.class_by_name.get(&name).map(|&class| self.class_meaning(class));
        let alias = self.listener().aliases.get(&name).copied().filter(|_| slot == Slot::Type);
        class.or(alias).into_iter().for_each(|meaning| self.hear(written.span, meaning));
    }

    pub(super) fn hear_multiclass(&mut self, written: Name) {
        if written.text.contains(CURSOR) {
            return self.reach_class(Slot::Multiclass);
        }
        let name = self.intern(written.text);
        if let Some(definition) = self.multiclasses.get(&name).map(|it| it.span) {
            let meaning = Heard::new(SymbolKind::Multiclass, name, definition, TypeId::NONE);
            self.hear(written.span, meaning);
        }
    }

    /// The name in `Class<name = value>`.
    pub(super) fn hear_key(&mut self, key: &Expr, param: &Param) {
        if matches!(key.kind, ExprKind::Name(_)) {
            self.hear(key.span, Heard::new(SymbolKind::Argument, param.name, param.span, param.ty));
        }
    }
}
