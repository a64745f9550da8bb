//! `let`, `foreach`, `if`, `defset`, `defvar`, `deftype`, `assert` and `dump`.

use crate::eval::draft::{Check, Draft, Let, LetMode};
use crate::eval::expand::{Entry, Loop};
use crate::eval::fault::At;
use crate::eval::listen::{SymbolKind, Trust};
use crate::eval::scope::Role;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{DefId, HistoryId, Id, Op, Step, TypeId};
use crate::source::Span;
use crate::syntax::ast::{self, Block, Expr, Iteration, Name, Range};

impl Evaluator {
    pub(super) fn let_in(
        &mut self,
        bindings: &[&ast::Let],
        body: Block,
        has_braces: bool,
    ) -> Fallible<()> {
        let mut lets = Vec::with_capacity(bindings.len());
        for binding in bindings {
            lets.push(self.let_binding(binding, None).or_else(|fault| {
                self.go_on(fault)?;
                let (name, span) = (self.intern(binding.name.text), binding.name.span);
                let (mode, bits) = (LetMode::Replace, Default::default());
                Fallible::Ok(Let { name, mode, bits, value: Id::UNSET, span })
            })?);
        }
        let (count, history) = (self.context.lets.len(), self.context.let_history);
        for binding in lets {
            let step = Step::Set(binding.name, binding.span);
            self.context.let_history = self.store.history.then(self.context.let_history, step);
            self.context.lets.push(binding);
        }
        let result =
            if has_braces { self.scoped(|this| this.block(body)) } else { self.block(body) };
        self.context.lets.truncate(count);
        self.context.let_history = history;
        result
    }

    /// Applies the enclosing `let` statements to a record.
    pub(super) fn apply_lets(&mut self, draft: &mut Draft) -> Fallible<()> {
        let lets = std::mem::take(&mut self.context.lets);
        self.tell_editor(|this| this.hear_outer_lets(&lets, draft));
        let result = self.spend(lets.len()).and_then(|()| {
            lets.iter().try_for_each(|binding| self.set_field(draft, binding).at(binding.span))
        });
        self.context.lets = lets;
        draft.history = self.store.history.then_all(draft.history, self.context.let_history);
        result.map_err(|fault| self.for_record(fault, draft.history))
    }

    pub(super) fn foreach(&mut self, variable: Name, over: Iteration, body: Block) -> Fallible<()> {
        let list = self.list_to_repeat(over);
        list.iter().for_each(|&list| self.tell(|this| this.note_loop(variable, over, list)));
        let list = list.or_else(|fault| {
            self.go_on(fault).map(|()| self.store.values.list(TypeId::INT_LIST, &[]))
        })?;
        let element = self.store.types.element(self.store.type_of(list)).unwrap_or_default();
        let name = self.intern(variable.text);
        let iterator = self.variable(name, element, Role::Iterator);
        self.scoped(|this| {
            this.scopes.bind(name, iterator);
            this.tell(|this| this.hear_local(SymbolKind::Iterator, variable, element, Id::NONE));
            this.repeat(iterator, list, variable.span, body)
        })
    }

    fn list_to_repeat(&mut self, over: Iteration) -> Fallible<Id> {
        Ok(match over {
            Iteration::Ranges(ranges) => self.numbers_in(ranges)?,
            Iteration::Plain(Range { first, last: None }) => match self.value(first)? {
                list if self.store.types.element(self.store.type_of(list)).is_some() => list,
                number if self.store.values.as_int(number).is_some_and(|number| number >= 0) => {
                    self.store.values.list(TypeId::INT_LIST, &[number])
                }
                other => {
                    let message = format!(
                        "`foreach` needs a list or a range, but got {}",
                        self.show_typed(other)
                    );
                    return Err(Fault::new(message).at(first.span));
                }
            },
            Iteration::Plain(range) => self.numbers_in(&[range])?,
        })
    }

    fn numbers_in(&mut self, ranges: &[Range]) -> Fallible<Id> {
        let mut numbers = Vec::new();
        for range in ranges {
            let (first, last) = self.known_range(range)?;
            let count = first.abs_diff(last) + 1;
            self.check_size(Limit::ListLength, numbers.len() as u64 + count)
                .at(range.first.span)?;
            let step = if last < first { -1 } else { 1 };
            numbers
                .extend((0..count as i64).map(|index| self.store.values.int(first + index * step)));
        }
        Ok(self.store.values.list(TypeId::INT_LIST, &numbers))
    }

    pub(super) fn if_then(
        &mut self,
        condition: &Expr,
        then: Block,
        otherwise: Option<Block>,
    ) -> Fallible<()> {
        let value = self.value(condition).or_else(|fault| self.go_on(fault).map(|()| Id::FALSE))?;
        let ty = self.list_type(TypeId::BIT)?;
        let (once, never) =
            (self.store.values.list(ty, &[Id::TRUE]), self.store.values.list(ty, &[]));
        for (body, operands) in
            [(Some(then), [value, once, never]), (otherwise, [value, never, once])]
        {
            if let Some(body) = body {
                let list = self.fold(Op::If, ty, operands)?;
                self.repeat(Id::NONE, list, condition.span, body)?;
            }
        }
        Ok(())
    }

    /// Evaluates a body once, symbolically, and adds the loop that repeats it.
    fn repeat(&mut self, variable: Id, list: Id, span: Span, body: Block) -> Fallible<()> {
        self.context.loop_bodies.push(Vec::new());
        let result = self.scoped(|this| this.block(body));
        let entries = self.context.loop_bodies.pop().unwrap_or_default();
        result?;
        self.add_entry(Entry::Loop(Loop {
            variable,
            list,
            entries,
            span,
            history: HistoryId::default(),
        }))
    }

    pub(super) fn defset(&mut self, written: &ast::Type, name: Name, body: Block) -> Fallible<()> {
        let ty = self.ty(written)?;
        let element = self.store.types.element(ty).ok_or_else(|| {
            Fault::new(format!("a `defset` is a list, not {}", self.show_type(ty))).at(written.span)
        })?;
        let global = self.new_global(name)?;
        self.context.defsets.push((element, Vec::new(), written.span));
        let result = self.block(body);
        let members = self.context.defsets.pop().map(|(_, members, _)| members).unwrap_or_default();
        let members = self.store.values.list(ty, &members);
        self.store.globals.insert(global, members);
        self.tell(|this| this.hear_global(SymbolKind::Defset, name, members));
        result
    }

    pub(in crate::eval) fn add_to_defsets(&mut self, def: DefId) -> Fallible<()> {
        let ty = self.store.def(def).ty;
        if let Some((element, _, span)) =
            self.context.defsets.iter().find(|set| !self.is_a(ty, set.0))
        {
            let (record, element) = (self.show_typed(Id::def(def)), self.show_type(*element));
            let fault = Fault::new(format!("{record} cannot be in a `defset` of {element}"));
            return Err(fault.with_note(*span, "the set is declared here"));
        }
        self.context.defsets.iter_mut().for_each(|(_, members, _)| members.push(Id::def(def)));
        self.spend(2 * self.context.defsets.len())
    }

    fn new_global(&mut self, name: Name) -> Fallible<Id> {
        let id = self.intern(name.text);
        match self.lookup_global(id) {
            Some(_) => Err(already_defined(name)),
            None => Ok(id),
        }
    }

    pub(super) fn defvar(&mut self, defvar: &ast::Defvar) -> Fallible<()> {
        self.bind_variable(defvar)
            .inspect_err(|_| self.tell(|this| this.hear_attempt(SymbolKind::Variable, defvar.name)))
    }

    fn bind_variable(&mut self, defvar: &ast::Defvar) -> Fallible<()> {
        if self.scopes.depth() == 0 {
            let (name, value) = (self.new_global(defvar.name)?, self.value(defvar.value)?);
            if self.trust() == Trust::Guess {
                return Err(Fault::follow_on());
            }
            self.store.globals.insert(name, value);
            self.tell(|this| this.hear_global(SymbolKind::Variable, defvar.name, value));
            return Ok(());
        }
        let name = self.intern(defvar.name.text);
        if self.scopes.is_bound_here(name) || self.is_open_field(name) {
            return Err(already_defined(defvar.name));
        }
        let value = self.value(defvar.value)?;
        self.scopes.bind(name, value);
        self.tell(|this| {
            this.hear_local(SymbolKind::Variable, defvar.name, this.store.type_of(value), value);
        });
        Ok(())
    }

    pub(super) fn deftype(&mut self, name: Name, written: &ast::Type) -> Fallible<()> {
        let id = self.intern(name.text);
        if self.type_aliases.contains_key(&id) || self.store.class_by_name.contains_key(&id) {
            return Err(already_defined(name));
        }
        let ty = self.ty(written)?;
        if self.store.types.is_record(ty) {
            return Err(Fault::new("`deftype` cannot give a class another name").at(written.span));
        }
        self.type_aliases.insert(id, ty);
        self.tell(|this| this.hear_deftype(name, ty));
        Ok(())
    }

    pub(super) fn check(&mut self, check: &ast::Check) -> Fallible<Check> {
        let condition = check.condition.map_or(Ok(Id::NONE), |condition| self.value(condition))?;
        let mut message = self.value(check.message)?;
        if condition == Id::NONE && message.as_def().is_some() {
            message = self.fold(Op::Repr, TypeId::STRING, [message, Id::NONE, Id::NONE])?;
        }
        Ok(Check { span: check.condition.unwrap_or(check.message).span, condition, message })
    }
}

pub(super) fn already_defined(name: Name) -> Fault {
    Fault::new(format!("`{}` is already defined", name.text)).of_redefinition().at(name.span)
}
