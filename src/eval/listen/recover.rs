//! Going on past an error, so that the names after it are heard too.
//!
//! The rest of a statement that has failed reports nothing and leaves no def. An editor thus shows
//! the errors of a batch run.

use std::sync::Arc;

use crate::eval::draft::{Bindings, Parent};
use crate::eval::expand::Entry;
use crate::eval::scope::Names;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{Id, Op, Param, TypeId};
use crate::syntax::ast::{Block, ClassRef, Expr, ExprKind};

/// How far what is being evaluated is what the author means.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    /// It is mended or has failed: nothing is reported, and no def or global is made.
    Guess,
    /// It is whole, but text is missing before it: nothing is reported.
    Incomplete,
    #[default]
    Full,
}

impl Evaluator {
    #[inline]
    pub(in crate::eval) fn trust(&self) -> Trust {
        self.listener.as_ref().map_or(Trust::Full, |listener| listener.trust)
    }

    /// Evaluates statements that a batch run leaves out.
    pub(crate) fn run_trusting(&mut self, trust: Trust, statements: Block) {
        self.tell(|this| this.trusting(trust, |this| this.run(statements)));
    }

    fn trusting<T>(&mut self, trust: Trust, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.trust();
        self.listener().trust = trust.min(outer);
        let result = body(self);
        self.listener().trust = outer;
        result
    }

    /// Evaluates a statement, and gives the error that [`Self::go_on`] has put off in it.
    #[inline(never)]
    pub(in crate::eval) fn run_to_end(
        &mut self,
        statement: impl FnOnce(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let (postponed, owner) = (self.listener().postponed.take(), self.listener().owner);
        let noted_owner = self.listener().notes.owner;
        let result = self.trusting(Trust::Full, statement);
        self.listener().owner = owner;
        self.listener().notes.owner = noted_owner;
        match (std::mem::replace(&mut self.listener().postponed, postponed), result) {
            (_, Err(fault)) if fault.is_fatal() => Err(fault),
            (first, result) => first.map_or(result, Err),
        }
    }

    /// Fails, unless there is a listener. Then the statement fails at its end.
    #[cold]
    pub(in crate::eval) fn go_on(&mut self, fault: Fault) -> Fallible<()> {
        if !self.can_go_on(&fault) {
            return Err(fault);
        }
        self.listener().trust = Trust::Guess;
        self.listener().postponed.get_or_insert(fault);
        Ok(())
    }

    fn can_go_on(&self, fault: &Fault) -> bool {
        self.listens() && !self.has_stopped() && !fault.is_fatal() && !fault.is_too_deep()
    }

    /// Stores a def that cannot be trusted without giving it its name, so only an editor finds it.
    #[cold]
    pub(in crate::eval) fn keep_guess(&mut self, entry: Entry) {
        if let Entry::Def(mut draft) = entry
            && self.store.values.as_text(draft.name).is_some()
        {
            let name = draft.name;
            let _ = self.store_def(&mut draft, name, Id::NONE);
        }
    }

    /// Evaluates an expression only for the names in it.
    pub(in crate::eval) fn overhear(&mut self, expr: &Expr, expected: TypeId) {
        self.overhear_as(expr, expected, Names::Global);
    }

    fn overhear_as(&mut self, expr: &Expr, expected: TypeId, names: Names) {
        if !self.has_stopped() && !self.listener().failed.contains(&expr.span) {
            let _ = self.trusting(Trust::Guess, |this| this.expr(expr, expected, names));
        }
    }

    /// Places the fault of an expression, and hears the parts that it kept from being evaluated.
    #[cold]
    #[inline(never)]
    pub(in crate::eval) fn failed(&mut self, expr: &Expr, expected: TypeId, fault: Fault) -> Fault {
        if self.can_go_on(&fault) {
            self.listener().failed.insert(expr.span);
            let _ = self.nested(|this| {
                this.overhear_parts(expr, expected);
                Ok(())
            });
        }
        fault.at(expr.span)
    }

    fn overhear_parts(&mut self, expr: &Expr, expected: TypeId) {
        let (mut parts, mut ty, mut wanted) = (Vec::new(), None, TypeId::NONE);
        match expr.kind {
            ExprKind::Instance(reference) => self.overhear_class(reference),
            ExprKind::Bits(bits) => parts.extend(bits),
            ExprKind::List(items, element) => {
                parts.extend(items);
                (ty, wanted) = (element, self.store.types.element(expected).unwrap_or_default());
            }
            ExprKind::Dag(arguments) => parts.extend(arguments.iter().filter_map(|it| it.value)),
            ExprKind::Bang(call) => {
                // The body of an operator that binds variables would lack them.
                let op = Op::from_name(call.name.text);
                let count = match op {
                    Some(Op::Foreach | Op::Filter | Op::Sort) => 1..2,
                    Some(Op::Foldl) => 0..2,
                    _ => 0..call.operands.len(),
                };
                let operands = call.operands.iter().take(count.end).skip(count.start);
                parts.extend(operands.flat_map(|it| it.key.into_iter().chain([it.value])));
                ty = call.ty;
                match op {
                    Some(Op::If) if !parts.is_empty() => {
                        self.overhear(parts.remove(0), TypeId::NONE);
                        wanted = expected;
                    }
                    Some(Op::ListConcat | Op::ListRemove | Op::Con | Op::StrConcat) => {
                        wanted = expected
                    }
                    _ => {}
                }
            }
            ExprKind::BitRange(_, ranges) | ExprKind::Slice { ranges, .. } => {
                parts.extend(ranges.iter().flat_map(|it| [it.first].into_iter().chain(it.last)));
            }
            ExprKind::Paste(_, Some(right)) => {
                let is_list = self.store.types.element(expected).is_some();
                let names = if is_list { Names::Global } else { Names::Pasted };
                self.overhear_as(right, if is_list { expected } else { TypeId::NONE }, names);
            }
            _ => {}
        }
        parts.into_iter().for_each(|part| self.overhear(part, wanted));
        ty.into_iter().for_each(|ty| drop(self.ty(ty)));
    }

    fn overhear_class(&mut self, reference: &ClassRef) {
        let class = self.store.find_class(reference.name.text);
        let params = class.map(|class| self.store.class(class).params.clone());
        self.overhear_arguments(reference, &params.unwrap_or_default());
    }

    fn overhear_arguments(&mut self, reference: &ClassRef, params: &[Param]) {
        for (position, argument) in reference.arguments.iter().enumerate() {
            let index = argument.key.map_or(Some(position), |key| {
                self.trusting(Trust::Guess, |this| this.param_named(reference, params, key).ok())
            });
            let param = index.and_then(|index| params.get(index));
            self.overhear(argument.value, param.map_or(TypeId::NONE, |param| param.ty));
        }
    }

    /// Goes on after a parent class has failed. If it exists, it still brings its fields.
    #[cold]
    pub(in crate::eval) fn go_past_parent(
        &mut self,
        reference: &ClassRef,
        fault: Fault,
    ) -> Fallible<Option<Parent>> {
        self.go_on(fault)?;
        self.overhear_class(reference);
        let class = self.store.find_class(reference.name.text);
        Ok(class.map(|class| Parent { class, bindings: Bindings::new(), span: reference.span }))
    }

    #[cold]
    pub(in crate::eval) fn go_past_multiclass(
        &mut self,
        reference: &ClassRef,
        fault: Fault,
    ) -> Fallible<()> {
        self.go_on(fault)?;
        let name = self.intern(reference.name.text);
        let params = self.multiclasses.get(&name).map(|it| Arc::clone(&it.params));
        self.overhear_arguments(reference, &params.unwrap_or_default());
        Ok(())
    }
}
