//! The parents and body of a class or def.

use smallvec::SmallVec;

use super::control::already_defined;
use crate::diagnostic::{Hint, did_you_mean};
use crate::eval::draft::{Draft, Let, LetMode, Parent};
use crate::eval::fault::At;
use crate::eval::listen::SymbolKind;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{ClassId, FieldDecl, HistoryId, Id, Step, TypeId};
use crate::syntax::ast::{self, Declaration, Item, Name, RecordBody};

impl Evaluator {
    /// Fills in a record. Errors in separate items are all reported.
    pub(super) fn record_body(
        &mut self,
        draft: Draft,
        class: Option<ClassId>,
        body: &RecordBody,
    ) -> Fallible<Draft> {
        self.open_record = Some((draft, class));
        self.in_record = true;
        let result = self.scoped(|this| {
            this.scopes.record_depth = this.scopes.depth();
            for reference in body.parents {
                let added = match this.parent(reference) {
                    Ok(parent) => this.add_parent(class, &parent),
                    Err(fault) => (this.go_past_parent(reference, fault)?)
                        .map_or(Ok(()), |parent| this.add_parent(class, &parent)),
                };
                added.or_else(|fault| this.go_on(fault))?;
            }
            this.edit_open(Self::apply_lets).or_else(|fault| this.go_on(fault))?;
            this.items(body.items).or_else(|fault| this.go_on(fault))
        });
        self.in_record = false;
        let draft = self.open_record.take().ok_or_else(Fault::follow_on);
        result.and(draft).map(|(draft, _)| draft)
    }

    #[inline]
    fn add_parent(&mut self, heir: Option<ClassId>, parent: &Parent) -> Fallible<()> {
        if let Some(class) = heir {
            self.add_superclass(class, parent).at(parent.span)?;
        }
        self.edit_open(|this, draft| this.inherit(draft, parent))
    }

    fn edit_open<T>(
        &mut self,
        edit: impl FnOnce(&mut Self, &mut Draft) -> Fallible<T>,
    ) -> Fallible<T> {
        let (mut draft, class) = self.open_record.take().ok_or_else(Fault::follow_on)?;
        let result = edit(self, &mut draft);
        self.open_record = Some((draft, class));
        result
    }

    pub(in crate::eval) fn is_open_field(&self, name: Id) -> bool {
        let layout = self.open_record.as_ref().map(|(draft, _)| draft.layout);
        layout.is_some_and(|layout| self.store.layouts.slot(layout, name).is_some())
    }

    fn items(&mut self, items: &[Item]) -> Fallible<()> {
        let mut result = Ok(());
        for &item in items {
            if let Err(fault) = self.item(item) {
                self.report(fault);
                self.tell(|this| this.overhear_item(item));
                result = Err(Fault::follow_on());
                match item {
                    _ if self.has_stopped() => break,
                    Item::Field(&Declaration { name, .. })
                    | Item::Defvar(&ast::Defvar { name, .. }) => {
                        self.mark_broken(name.text, false);
                    }
                    _ => {}
                }
            }
        }
        result
    }

    fn overhear_item(&mut self, item: Item) {
        match item {
            Item::Field(field) => {
                let name = self.intern(field.name.text);
                if !self.is_open_field(name) {
                    self.hear_attempt(SymbolKind::Field, field.name);
                }
                field.value.into_iter().for_each(|value| self.overhear(value, TypeId::NONE));
            }
            Item::Let(binding) => self.overhear(binding.value, TypeId::NONE),
            Item::Check(check) => self.overhear(check.message, TypeId::NONE),
            Item::Defvar(_) => {}
        }
    }

    fn item(&mut self, item: Item) -> Fallible<()> {
        match item {
            Item::Field(field) => self.field(field).at(field.name.span),
            Item::Defvar(defvar) => self.defvar(defvar),
            Item::Let(binding) => {
                self.tell_editor(|this| this.hear_own_field(binding.name));
                let name = self.intern(binding.name.text);
                let (draft, _) = self.open_record.as_ref().ok_or_else(Fault::follow_on)?;
                let (_, field) = self.slot_to_set(draft, name).map_err(|fault| {
                    if self.is_broken(binding.name.text) {
                        Fault::follow_on()
                    } else {
                        fault.at(binding.name.span)
                    }
                })?;
                let lowered = self.let_binding(binding, Some(field.ty))?;
                self.set_open_field(&lowered).at(binding.value.span)
            }
            Item::Check(check) => {
                let check = self.check(check)?;
                self.open_record.iter_mut().for_each(|(draft, _)| draft.add_check(check));
                Ok(())
            }
        }
    }

    fn field(&mut self, field: &Declaration) -> Fallible<()> {
        let ty = self.ty(field.ty).map_err(|fault| fault.with_hints(self.misspelled_let(field)))?;
        let name = self.declared_name(field.name)?;
        if self.scopes.is_bound_here(name) {
            return Err(already_defined(field.name));
        }
        let span = field.name.span;
        self.edit_open(|this, draft| {
            this.declare(draft, FieldDecl { name, ty, is_marked: field.is_marked });
            // A listener must find the declaration while its value is still being evaluated.
            if field.value.is_none() || this.listens() {
                draft.history = this.store.history.then(draft.history, Step::Set(name, span));
            }
            Ok(())
        })?;
        self.tell_editor(|this| this.hear_declaration(field.name));
        let value = field.value.map(|written| self.value_for_field(field.name, written, ty));
        let value = value.transpose()?;
        self.tell(|this| this.note_declaration(span, value.is_some()));
        let (Some(written), Some(value)) = (field.value, value) else { return Ok(()) };
        let binding = Let { name, mode: LetMode::Replace, bits: SmallVec::new(), value, span };
        self.set_open_field(&binding).at(written.span)
    }

    /// `Let x = 1;` reads as a new field of the class `Let`.
    #[cold]
    fn misspelled_let(&mut self, field: &Declaration) -> Option<Hint> {
        let ast::TypeKind::Named(word) = field.ty.kind else { return None };
        let name = self.intern(field.name.text);
        did_you_mean(word.text, ["let"])
            .filter(|_| field.value.is_some() && self.is_open_field(name))
    }

    pub(super) fn declared_name(&mut self, name: Name) -> Fallible<Id> {
        match name.text {
            "NAME" => Err(Fault::new("`NAME` is reserved for the record's name").at(name.span)),
            text => Ok(self.intern(text)),
        }
    }

    fn set_open_field(&mut self, binding: &Let) -> Fallible<()> {
        self.edit_open(|this, draft| {
            draft.history =
                this.store.history.then(draft.history, Step::Set(binding.name, binding.span));
            this.set_field(draft, binding)
        })
    }

    /// Evaluates a `let`. Outside a record, the field's type is not known.
    pub(super) fn let_binding(
        &mut self,
        binding: &ast::Let,
        field_type: Option<TypeId>,
    ) -> Fallible<Let> {
        let mode = match binding.mode {
            None => LetMode::Replace,
            Some(Name { text: "append", .. }) => LetMode::Append,
            Some(Name { text: "prepend", .. }) => LetMode::Prepend,
            Some(word) => {
                let fault = Fault::new(format!(
                    "expected `append`, `prepend` or one name, found `{}`",
                    word.text
                ));
                return Err(fault
                    .with_hints(did_you_mean(word.text, ["append", "prepend"]))
                    .at(word.span));
            }
        };
        let bits = self.bit_positions(binding.bits)?;
        let count = bits.iter().map(|&(_, count)| u64::from(count)).sum();
        self.check_size(Limit::BitsWidth, count).at(binding.name.span)?;
        let ty = match field_type {
            Some(ty) if count > 0 && self.store.types.width(ty).is_some() => {
                self.store.types.bits(count as u32)
            }
            ty => ty.unwrap_or(TypeId::NONE),
        };
        let name = self.intern(binding.name.text);
        let value = self.value_for_field(binding.name, binding.value, ty)?;
        let lowered = Let { name, mode, bits, value, span: binding.name.span };
        self.tell(|this| this.note_let(&lowered));
        Ok(lowered)
    }

    /// Adds to an error in a `let` or parent which record it was being applied to.
    #[cold]
    pub(super) fn for_record(&self, fault: Fault, history: HistoryId) -> Fault {
        let defms =
            self.store.history.expansions(history).into_iter().filter_map(|step| match step {
                Step::Defm(_, span) => Some(span),
                _ => None,
            });
        let fault = fault.with_note(
            self.store.history.definition(history),
            "while it is applied to this record",
        );
        defms.take(1).fold(fault, |fault, span| fault.with_note(span, "from this `defm`"))
    }
}
