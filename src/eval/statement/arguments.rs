//! Template parameters, and the arguments that are passed for them.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::ClassUse;
use super::control::already_defined;
use crate::diagnostic::Diagnostic;
use crate::eval::draft::{Bindings, Parent};
use crate::eval::listen::{Purpose, Slot, SymbolKind};
use crate::eval::scope::Role;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{ClassId, HistoryId, Id, Kind, Param, Step, TypeId};
use crate::syntax::ast::{ClassRef, Declaration, Expr, ExprKind};

/// For each argument as written, the index of its parameter, and its value.
type Arguments = SmallVec<[(u32, Id); 12]>;

impl Evaluator {
    /// Declares template parameters in the current scope. Their variables start with `prefix`.
    pub(super) fn params(
        &mut self,
        prefix: &str,
        declarations: &[&Declaration],
        mut add: impl FnMut(&mut Self, Param),
    ) -> Fallible<()> {
        for declaration in declarations {
            match self.param(prefix, declaration) {
                Ok(param) => {
                    let default = declaration.value.map_or(Id::NONE, |_| param.default);
                    self.tell(|this| {
                        if declaration.value.is_some() {
                            this.note_purpose(param.span, Purpose::Default);
                        }
                        this.hear_local(SymbolKind::Argument, declaration.name, param.ty, default);
                    });
                    add(self, param);
                }
                Err(fault) => {
                    self.go_on(fault)?;
                    let name = self.intern(declaration.name.text);
                    self.scopes.bind(name, Id::UNSET);
                    self.hear_local(SymbolKind::Argument, declaration.name, TypeId::NONE, Id::NONE);
                }
            }
        }
        Ok(())
    }

    fn param(&mut self, prefix: &str, declaration: &Declaration) -> Fallible<Param> {
        let (ty, name) = (self.ty(declaration.ty)?, self.declared_name(declaration.name)?);
        if self.scopes.is_bound_here(name) {
            return Err(already_defined(declaration.name));
        }
        let qualified = self.intern(&[prefix, declaration.name.text].concat());
        let variable = self.variable(qualified, ty, Role::Parameter);
        let span = declaration.name.span;
        let value = declaration.value.map_or(Ok(Id::UNSET), |value| self.value_for(value, ty))?;
        let mut param = Param { name, variable, ty, default: value, span, is_required: true };
        let place = declaration.value.map_or(span, |value| value.span);
        // Its own default does not see it, so `Node store = store` names a def.
        self.scopes.bind(name, variable);
        param.default = self
            .cast_for_field(value, ty)
            .ok_or_else(|| self.argument_mismatch(&param, value).at(place))?;
        param.is_required = !self.is_complete(param.default);
        Ok(param)
    }

    /// Whether a default is whole enough to stand in for a missing template argument.
    fn is_complete(&self, default: Id) -> bool {
        let (values, mut seen) = (&self.store.values, FxHashSet::default());
        let mut pending = SmallVec::<[Id; 8]>::from_slice(&[default]);
        while let Some(value) = pending.pop() {
            match values.kind(value) {
                Kind::Unset => return false,
                Kind::Bits if values.has_unset_bits(value) => return false,
                Kind::List | Kind::Cond if seen.insert(value) => {
                    self.budget.add(values.node(value).seq().len());
                    pending.extend_from_slice(values.items(values.node(value).seq()))
                }
                _ => {}
            }
        }
        true
    }

    pub(super) fn warn_of_unused(&mut self, params: &[Param]) {
        for param in params {
            if !self.scopes.is_used(param.name) {
                let name = self.text(self.store.values.node(param.variable).words[0]);
                let warning = Diagnostic::warning(format!("unused template argument: {name}"));
                self.report(
                    Fault::from(warning.with_lint("unused-template-argument")).at(param.span),
                );
            }
        }
    }

    fn class_params(
        &mut self,
        reference: &ClassRef,
        usage: ClassUse,
    ) -> Fallible<(ClassId, Arc<Vec<Param>>)> {
        self.tell_editor(|this| this.hear_class(reference.name, Slot::Parent));
        let class = self.class_named(reference.name, usage)?;
        Ok((class, self.store.class(class).params.clone()))
    }

    /// A class in a list of parents.
    pub(super) fn parent(&mut self, reference: &ClassRef) -> Fallible<Parent> {
        let (class, params) = self.class_params(reference, ClassUse::Parent)?;
        Ok(Parent {
            class,
            bindings: self.checked_bindings(reference, &params)?,
            span: reference.span,
        })
    }

    /// `Class<args>` as a value.
    pub(in crate::eval) fn instance(&mut self, reference: &ClassRef) -> Fallible<Id> {
        let (class, params) = self.class_params(reference, ClassUse::Instance)?;
        let given = self.cast_arguments(reference, &params)?;
        self.check_all_given(reference, &params, &given)?;
        let mut items = SmallVec::<[Id; 24]>::from_slice(&[Id::number(class.index())]);
        for (&(index, value), written) in given.iter().zip(reference.arguments) {
            let index = index as usize;
            let qualified = self.store.values.node(params[index].variable).words[0];
            items.push(if written.key.is_some() { qualified } else { Id::number(index) });
            items.push(value);
        }
        let site = self.store.history.then(HistoryId::default(), Step::Defined(reference.span));
        let site = self.store.history.then(site, Step::Inherited(class, reference.span));
        let made = self.fold_instance(self.class_extras[class.index()].ty, &items, site);
        // The fault may name the place that first wrote these arguments, which is not this one.
        made.map_err(|fault| fault.in_site(reference.span, "in this record"))
    }

    pub(super) fn checked_bindings(
        &mut self,
        reference: &ClassRef,
        params: &[Param],
    ) -> Fallible<Bindings> {
        let given = self.cast_arguments(reference, params)?;
        self.bind_arguments(reference, params, &given)
    }

    pub(super) fn arguments(
        &mut self,
        reference: &ClassRef,
        params: &[Param],
    ) -> Fallible<Arguments> {
        let (mut given, mut has_named) = (Arguments::new(), false);
        for (position, argument) in reference.arguments.iter().enumerate() {
            let fail = |message: String| {
                Fault::new(message).at(argument.key.unwrap_or(argument.value).span)
            };
            let index = match argument.key {
                Some(key) => self.param_named(reference, params, key)?,
                None if has_named => {
                    return Err(fail("a positional argument cannot follow a named one".into()));
                }
                None => position,
            };
            has_named |= argument.key.is_some();
            let param = params.get(index).ok_or_else(|| {
                let (name, most, count) =
                    (reference.name.text, params.len(), reference.arguments.len());
                let plural = if most == 1 { "" } else { "s" };
                fail(format!(
                    "`{name}` takes {most} template argument{plural}, but is given {count}"
                ))
            })?;
            if has_named && given.iter().any(|&(earlier, _)| earlier as usize == index) {
                return Err(fail(format!(
                    "template argument `{}` is given twice",
                    self.text(param.name)
                )));
            }
            let value = self.value_for(argument.value, param.ty)?;
            if has_named && value == Id::UNSET {
                return Err(fail("a named argument cannot be `?`".into()));
            }
            self.tell(move |this| {
                this.note_purpose(reference.span, Purpose::Argument(index as u32))
            });
            given.push((index as u32, value));
        }
        Ok(given)
    }

    pub(in crate::eval) fn param_named(
        &mut self,
        reference: &ClassRef,
        params: &[Param],
        key: &Expr,
    ) -> Fallible<usize> {
        let name = match key.kind {
            ExprKind::Name(text) => self.intern(text),
            _ => self.value(key)?,
        };
        let index = params.iter().position(|param| param.name == name);
        self.tell_editor(|this| {
            index.into_iter().for_each(|index| this.hear_key(key, &params[index]))
        });
        index.ok_or_else(|| {
            let name = self.text(name);
            let fault =
                Fault::new(format!("`{}` has no template argument `{name}`", reference.name.text));
            fault
                .with_hints(self.suggest(&name, params.iter().map(|param| param.name)))
                .at(key.span)
        })
    }

    fn cast_arguments(&mut self, reference: &ClassRef, params: &[Param]) -> Fallible<Arguments> {
        let mut given = self.arguments(reference, params)?;
        for ((index, value), written) in given.iter_mut().zip(reference.arguments) {
            let index = *index as usize;
            *value = self
                .cast(*value, params[index].ty)
                .ok_or_else(|| self.misfit(reference, params, index, *value, written.value))?;
        }
        Ok(given)
    }

    /// Warns of each argument of a parent multiclass that does not convert to its type. LLVM 22
    /// passes it on as it is, and its output shows that, so nothing is converted here.
    pub(super) fn doubt_arguments(
        &mut self,
        reference: &ClassRef,
        params: &[Param],
        given: &Arguments,
    ) {
        for (&(index, value), written) in given.iter().zip(reference.arguments) {
            let (index, written) = (index as usize, written.value);
            let (fault, hint) = match self.cast(value, params[index].ty) {
                None => {
                    let fault = self.misfit(reference, params, index, value, written);
                    self.context.doubtful_arguments.push((reference.span, fault.clone()));
                    (fault, "LLVM 23 and later refuse this")
                }
                Some(cast) if cast.is_symbolic() && !value.is_symbolic() => {
                    let fault = Fault::new(self.why_unresolved(cast))
                        .at(written.span)
                        .with_note(params[index].span, "the argument is declared here");
                    (fault, "LLVM 23 and later refuse a record that uses this")
                }
                Some(_) => continue,
            };
            self.report(fault.into_warning("parent-argument-type").with_hint(hint));
        }
    }

    /// The fault of an argument whose type is not that of the parameter at `index`.
    #[cold]
    fn misfit(
        &mut self,
        reference: &ClassRef,
        params: &[Param],
        index: usize,
        value: Id,
        written: &Expr,
    ) -> Fault {
        let fault = self.argument_mismatch(&params[index], value).at(written.span);
        let hints = self.relatives_that_fit(reference, params, index, value);
        fault.with_note(params[index].span, "the argument is declared here").with_hints(hints)
    }

    #[cold]
    fn argument_mismatch(&self, param: &Param, value: Id) -> Fault {
        let (name, ty, value) =
            (self.text(param.name), self.show_type(param.ty), self.show_typed(value));
        Fault::new(format!("template argument `{name}` has type {ty}, but is given {value}"))
    }

    /// Pairs each parameter's variable with its argument or its default.
    pub(super) fn bind_arguments(
        &self,
        reference: &ClassRef,
        params: &[Param],
        given: &Arguments,
    ) -> Fallible<Bindings> {
        self.check_all_given(reference, params, given)?;
        let mut bindings: Bindings =
            params.iter().map(|param| (param.variable, param.default)).collect();
        given.iter().for_each(|&(index, value)| bindings[index as usize].1 = value);
        Ok(bindings)
    }

    fn check_all_given(
        &self,
        reference: &ClassRef,
        params: &[Param],
        given: &Arguments,
    ) -> Fallible<()> {
        let positional = reference.arguments.iter().take_while(|argument| argument.key.is_none());
        let positional = positional.count();
        let is_named = |index| given[positional..].iter().any(|named| named.0 as usize == index);
        let is_missing = |&index: &usize| params[index].is_required && !is_named(index);
        let Some(missing) = (positional..params.len()).find(is_missing) else { return Ok(()) };
        let (owner, name) = (reference.name.text, self.text(params[missing].name));
        let fault =
            Fault::new(format!("`{owner}` needs a value for its template argument `{name}`"));
        Err(fault
            .at(reference.span)
            .with_note(params[missing].span, "the argument is declared here"))
    }
}
