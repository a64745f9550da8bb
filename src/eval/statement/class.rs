//! `class`.

use std::sync::Arc;

use super::control::already_defined;
use crate::diagnostic::{Cause, Namespace, did_you_mean};
use crate::eval::draft::{ClassExtras, Draft, Parent};
use crate::eval::listen::SymbolKind;
use crate::eval::scope::Role;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{Class, ClassId, HistoryId, Id, Step, TypeId};
use crate::syntax::ast::{Declaration, Name, RecordBody};

/// What a class is named for. That limits what a misspelled name can have meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum ClassUse {
    Type,
    Parent,
    Instance,
}

impl Evaluator {
    pub(super) fn class(
        &mut self,
        name: Name,
        params: &[&Declaration],
        body: &RecordBody,
    ) -> Fallible<()> {
        self.tell(|this| this.hear_template(SymbolKind::Class, name));
        let history = self.store.history.then(HistoryId::default(), Step::Defined(name.span));
        let class = self.declare_class(name)?;
        self.store.class_mut(class).history = history;
        let name_variable = self.class_extras[class.index()].name_variable;
        self.scoped(|this| {
            let implicit = this.intern("NAME");
            this.scopes.bind(implicit, name_variable);
            this.in_record = true;
            let declared = this.params(&[name.text, ":"].concat(), params, |this, param| {
                Arc::make_mut(&mut this.store.class_mut(class).params).push(param);
            });
            this.in_record = false;
            declared?;
            let draft = this.record_body(Draft::new(name_variable, history), Some(class), body)?;
            this.spend(2 * draft.values.len())?;
            this.publish(class, draft);
            this.warn_of_unused(&this.store.class(class).params.clone());
            Ok(())
        })
    }

    /// A new class, or one that was only declared so far.
    fn declare_class(&mut self, name: Name) -> Fallible<ClassId> {
        let id = self.intern(name.text);
        if self.type_aliases.contains_key(&id) {
            return Err(already_defined(name));
        }
        if let Some(&class) = self.store.class_by_name.get(&id) {
            let earlier = self.store.class(class);
            if earlier.params.is_empty()
                && earlier.fields.is_empty()
                && earlier.ancestors.is_empty()
            {
                self.type_cache.forget_classes();
                self.class_extras[class.index()].was_declared = true;
                return Ok(class);
            }
            let earlier = self.store.history.definition(earlier.history);
            return Err(already_defined(name).with_note(earlier, "the first definition is here"));
        }
        let class = ClassId::new(self.store.classes.len());
        let (params, layout, fields, ancestors, history) = Default::default();
        let parents = TypeId::ANY_RECORD;
        self.store.classes.push(Class {
            name: id,
            params,
            layout,
            fields,
            parents,
            ancestors,
            history,
        });
        self.store.class_by_name.insert(id, class);
        let qualified = self.intern(&[name.text, ":NAME"].concat());
        let extras = ClassExtras {
            name_variable: self.variable(qualified, TypeId::STRING, Role::Parameter),
            checks: Vec::new(),
            ty: self.store.types.record(&[class]),
            superclass_count: 0,
            was_declared: false,
        };
        self.class_extras.push(extras);
        Ok(class)
    }

    /// Records that `class`, which is being defined, derives from `parent`.
    pub(super) fn add_superclass(&mut self, class: ClassId, parent: &Parent) -> Fallible<()> {
        let gained = [&self.store.class(parent.class).ancestors[..], &[parent.class]].concat();
        if gained.contains(&class) {
            let name = self.text(self.store.class(class).name);
            return Err(Fault::new(format!("class `{name}` cannot derive from itself")));
        }
        let parents =
            [self.store.types.classes(self.store.class(class).parents), &[parent.class]].concat();
        self.store.class_mut(class).parents = self.store.types.record(&parents);
        self.recall.forget();
        self.type_cache.forget_members();
        // Classes may already derive from one that was declared ahead.
        let heirs = match self.class_extras[class.index()].was_declared {
            true => 0..self.store.classes.len(),
            false => class.index()..class.index() + 1,
        };
        self.spend(heirs.len())?;
        let added = self.superclass_count(&[parent.class]);
        for heir in heirs.map(ClassId::new) {
            let ancestors = &mut self.store.class_mut(heir).ancestors;
            if heir == class || ancestors.binary_search(&class).is_ok() {
                ancestors.extend(&gained);
                ancestors.sort();
                ancestors.dedup();
                let count = &mut self.class_extras[heir.index()].superclass_count;
                *count = count.saturating_add(added);
                self.spend(2 * gained.len())?;
            }
        }
        Ok(())
    }

    fn publish(&mut self, class: ClassId, draft: Draft) {
        let stored = self.store.class_mut(class);
        (stored.layout, stored.fields, stored.history) =
            (draft.layout, draft.values, draft.history);
        stored.fields.shrink_to_fit();
        self.class_extras[class.index()].checks = draft.checks;
    }

    /// Lets a class that uses itself see the fields that it has so far.
    pub(in crate::eval) fn publish_open_class(&mut self, class: ClassId) {
        if let Some((draft, _)) = self.open_record.as_ref().filter(|open| open.1 == Some(class)) {
            self.publish(class, draft.clone());
        }
    }

    pub(in crate::eval) fn class_named(
        &mut self,
        name: Name,
        usage: ClassUse,
    ) -> Fallible<ClassId> {
        let id = self.intern(name.text);
        match self.store.class_by_name.get(&id) {
            _ if self.is_broken_exactly(name.text) => Err(Fault::follow_on()),
            Some(&class) => Ok(class),
            None => Err(self.unknown_class(id, name, usage)),
        }
    }

    #[cold]
    fn unknown_class(&self, id: Id, name: Name, usage: ClassUse) -> Fault {
        let open = self.open_record.as_ref().and_then(|open| open.1);
        let classes = self.store.class_by_name.iter();
        let classes = classes.filter(|&(_, &it)| usage != ClassUse::Parent || Some(it) != open);
        let aliases = self.type_aliases.keys().filter(|_| usage == ClassUse::Type);
        let known = classes.map(|(name, _)| name).chain(aliases).copied();
        let fault = self.unknown("class ", name.text, known).at(name.span);
        let built_in =
            did_you_mean(name.text, ["bit", "bits", "int", "string", "code", "dag", "list"])
                .filter(|_| usage == ClassUse::Type);
        match () {
            _ if self.multiclasses.contains_key(&id) => {
                fault.with_hint("it is a multiclass, for use with `defm`")
            }
            _ if self.store.values.def_of(id).is_some() => {
                fault.with_hint("it is a def, not a class")
            }
            _ => fault
                .with_hints(built_in)
                .with_cause(Cause::Undefined(Namespace::Type, name.text.into())),
        }
    }
}
