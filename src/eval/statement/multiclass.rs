//! `multiclass` and `defm`.

use std::sync::Arc;

use super::control::already_defined;
use crate::diagnostic::{Cause, Namespace};
use crate::eval::expand::{Entry, Multiclass};
use crate::eval::listen::SymbolKind;
use crate::eval::scope::Role;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{Id, Step, TypeId};
use crate::source::Span;
use crate::syntax::ast::{self, ClassRef, Expr, Name, StatementKind};

impl Evaluator {
    pub(super) fn multiclass(&mut self, written: &ast::Multiclass) -> Fallible<()> {
        self.tell(|this| this.hear_template(SymbolKind::Multiclass, written.name));
        let (name, span) = (self.intern(written.name.text), written.name.span);
        if let Some(earlier) = self.multiclasses.get(&name) {
            return Err(already_defined(written.name)
                .with_note(earlier.span, "the first definition is here"));
        } else if written.body.map_or(written.parents.is_empty(), <[_]>::is_empty) {
            self.go_on(
                Fault::new("a multiclass needs a parent or at least one statement").at(span),
            )?;
        }
        let prefix = format!("{}::", written.name.text);
        let (implicit, qualified) = (self.intern("NAME"), self.intern(&format!("{prefix}NAME")));
        let name_variable = self.variable(qualified, TypeId::STRING, Role::Parameter);
        let failures = self.context.failures;
        let result = self.scoped(|this| {
            this.scopes.bind(implicit, name_variable);
            let mut params = Vec::new();
            this.params(&prefix, written.params, |_, param| params.push(param))?;
            let (params, entries) = (Arc::from(params), Arc::default());
            this.multiclasses.insert(
                name,
                Multiclass { params: Arc::clone(&params), name_variable, entries, span },
            );
            this.store.multiclasses.push((name, span));
            this.context.multiclass = Some(name);
            for parent in written.parents {
                this.inherit_multiclass(parent, name_variable)
                    .or_else(|fault| this.go_past_multiclass(parent, fault))?;
            }
            this.scoped(|this| this.multiclass_body(written.body.unwrap_or_default()))?;
            if this.context.failures > failures {
                return Err(Fault::follow_on());
            }
            this.warn_of_unused(&params);
            Ok(())
        });
        self.context.multiclass = None;
        result
    }

    fn multiclass_body(&mut self, body: ast::Block) -> Fallible<()> {
        match body.iter().find(|statement| matches!(statement.kind, StatementKind::Deftype { .. }))
        {
            Some(deftype) => {
                Err(Fault::new("`deftype` is not allowed inside a multiclass").at(deftype.span))
            }
            None => self.block(body),
        }
    }

    fn inherit_multiclass(&mut self, reference: &ClassRef, name: Id) -> Fallible<()> {
        let (id, parent) = self.multiclass_named(reference.name)?;
        let given = self.arguments(reference, &parent.params)?;
        self.doubt_arguments(reference, &parent.params, &given);
        let mut bindings = self.bind_arguments(reference, &parent.params, &given)?;
        bindings.push((parent.name_variable, name));
        let (step, mut entries) = (Step::ParentMulticlass(id, reference.span), Vec::new());
        let expanded = self.expand_multiclass(&parent.entries, &bindings, step, &mut entries);
        expanded.map_err(|fault| self.blame_arguments(fault))?;
        self.open_multiclass_entries().into_iter().for_each(|own| own.append(&mut entries));
        Ok(())
    }

    /// Replaces an error by the ill-typed argument that it passed through, if there is one.
    pub(in crate::eval) fn blame_arguments(&self, fault: Fault) -> Fault {
        match self.context.doubtful_arguments.iter().find(|(span, _)| fault.passes_through(*span)) {
            Some((_, cause)) if !fault.is_fatal() => fault.caused_by(cause.clone()),
            _ => fault,
        }
    }

    pub(super) fn defm(
        &mut self,
        keyword: Span,
        written: Option<&Expr>,
        parents: &[&ClassRef],
    ) -> Fallible<()> {
        let span = written.map_or(keyword, |name| name.span);
        self.tell(|this| this.hear_record(SymbolKind::Defm, written, span));
        let given = self.record_name(written).or_else(|fault| self.go_on(fault).map(|()| None))?;
        let name = match given {
            Some(name) => {
                self.tell(|this| this.note_name(name, parents.iter().map(|parent| parent.span)));
                name
            }
            None => {
                let name = self.anonymous_name();
                self.under_multiclass_name(name)?
            }
        };
        let noted = written.filter(|_| given.is_some() && self.context.multiclass.is_none());
        noted.map_or(Ok(()), |_| self.add_entry(Entry::DefmStart))?;
        self.defm_entries(name, parents).map_err(|fault| self.blame_arguments(fault))?;
        noted.map_or(Ok(()), |written| self.add_entry(Entry::DefmEnd(name, written.span)))
    }

    fn defm_entries(&mut self, name: Id, parents: &[&ClassRef]) -> Fallible<()> {
        let is_class = |&index: &usize| self.store.find_class(parents[index].name.text).is_some();
        let first_class = (1..parents.len()).find(is_class);
        let (multiclasses, classes) = parents.split_at(first_class.unwrap_or(parents.len()));

        let mut entries: Vec<Entry> = Vec::new();
        for reference in multiclasses {
            self.invoke(reference, name, &mut entries)
                .or_else(|fault| self.go_past_multiclass(reference, self.blame_arguments(fault)))?;
        }
        for reference in classes {
            let Some(parent) = self
                .parent(reference)
                .map(Some)
                .or_else(|fault| self.go_past_parent(reference, fault))?
            else {
                continue;
            };
            self.for_each_draft(&mut entries, &|this, draft| this.inherit(draft, &parent))?;
        }
        for mut entry in entries {
            if !self.context.lets.is_empty() {
                self.for_each_draft(std::slice::from_mut(&mut entry), &Self::apply_lets)?;
            }
            self.add_entry(entry)?;
        }
        Ok(())
    }

    fn invoke(&mut self, reference: &ClassRef, name: Id, entries: &mut Vec<Entry>) -> Fallible<()> {
        let (id, multiclass) = self.multiclass_named(reference.name)?;
        let mut bindings = self.checked_bindings(reference, &multiclass.params)?;
        bindings.push((multiclass.name_variable, name));
        let step = Step::Defm(id, reference.span);
        self.expand_multiclass(&multiclass.entries, &bindings, step, entries)
    }

    fn multiclass_named(&mut self, name: Name) -> Fallible<(Id, Multiclass)> {
        self.tell_editor(|this| this.hear_multiclass(name));
        let id = self.intern(name.text);
        match self.multiclasses.get(&id) {
            _ if self.is_broken_exactly(name.text) => Err(Fault::follow_on()),
            Some(multiclass) => Ok((id, multiclass.clone())),
            None => {
                let fault =
                    self.unknown("multiclass ", name.text, self.multiclasses.keys().copied());
                let fault = match self.store.class_by_name.contains_key(&id) {
                    true => fault.with_hint("it is a class, for use with `def`"),
                    false => {
                        fault.with_cause(Cause::Undefined(Namespace::Multiclass, name.text.into()))
                    }
                };
                Err(fault.at(name.span))
            }
        }
    }
}
