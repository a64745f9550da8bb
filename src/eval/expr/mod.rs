//! Evaluates the expressions and types of the syntax tree.

mod literal;
mod suffix;

use super::fault::At;
use super::listen::Slot;
use super::scope::Names;
use super::statement::ClassUse;
use super::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{Id, Kind, Op, TypeId};
use crate::syntax::ast::{self, Expr, ExprKind, TypeKind};

impl Evaluator {
    pub(super) fn value(&mut self, expr: &Expr) -> Fallible<Id> {
        self.expr(expr, TypeId::NONE, Names::Global)
    }

    /// Evaluates for a place that wants `expected`, which gives empty lists their type.
    pub(super) fn value_for(&mut self, expr: &Expr, expected: TypeId) -> Fallible<Id> {
        self.expr(expr, expected, Names::Global)
    }

    pub(super) fn expr(&mut self, expr: &Expr, expected: TypeId, names: Names) -> Fallible<Id> {
        let first_note = self.listener.as_ref().map(|listener| listener.notes.next());
        let result = self.nested(|this| this.expr_here(expr, expected, names));
        if let (Some(first), Ok(value)) = (first_note, &result) {
            self.note_expr(expr, names, *value, first);
        }
        result.map_err(|fault| self.failed(expr, expected, fault))
    }

    fn expr_here(&mut self, expr: &Expr, expected: TypeId, names: Names) -> Fallible<Id> {
        expr.prefetch_ahead();
        match expr.kind {
            ExprKind::Unset => Ok(Id::UNSET),
            ExprKind::Int(number) => Ok(self.store.values.int(number)),
            ExprKind::Binary(digits) => self.binary_literal(digits),
            ExprKind::String(text) => self.new_text(Kind::String, text.as_bytes()),
            ExprKind::Code(text) => self.new_text(Kind::Code, text.as_bytes()),
            ExprKind::Name(text) => {
                let written = ast::Name { text, span: expr.span };
                self.tell_editor(move |this| this.hear_value(written, expected, names));
                if names == Names::Global {
                    return self.lookup(text);
                }
                let name = self.intern(text);
                Ok(self.lookup_local(name).unwrap_or(name))
            }
            ExprKind::Instance(reference) => self.instance(reference),
            ExprKind::Bits(parts) => self.bits_literal(parts),
            ExprKind::List(items, ty) => self.list_literal(items, ty, expected),
            ExprKind::Dag(arguments) => self.dag_literal(arguments),
            ExprKind::Bang(call) => self.call(call, expected),
            ExprKind::BitRange(_, _) if names == Names::Pasted => {
                let fault = Fault::new("a bit range cannot stand to the right of `#`");
                Err(fault.with_hint("wrap it in `!cast<int>(...)`"))
            }
            ExprKind::BitRange(inner, ranges) => {
                let value = self.expr(inner, expected, names)?;
                self.bit_range(value, ranges)
            }
            ExprKind::Slice { list, ranges, has_trailing_comma } => {
                let list = self.expr(list, expected, names)?;
                self.slice(list, ranges, has_trailing_comma)
            }
            ExprKind::Field(record, name) => {
                let record = self.expr(record, expected, names)?;
                let value = self.field_access(record, name);
                self.tell_editor(|this| {
                    this.hear_member(record, name, value.as_ref().ok().copied())
                });
                value
            }
            ExprKind::Paste(left, right) => {
                let left = self.expr(left, expected, names)?;
                self.paste(left, right, expected)
            }
        }
    }

    #[inline(never)]
    fn paste(&mut self, left: Id, right: Option<&Expr>, expected: TypeId) -> Fallible<Id> {
        let ty = self.store.type_of(left);
        if self.store.types.element(ty).is_some() {
            let Some(right) = right else { return Ok(left) };
            let value = self.value_for(right, expected)?;
            // As in LLVM, what is no list is an error only in a def that needs the result.
            return self.fold(Op::ListConcat, ty, [left, value, Id::NONE]);
        }
        let left = self.pasted_text(left)?;
        let right = match right {
            Some(right) => self.expr(right, TypeId::NONE, Names::Pasted)?,
            None => self.intern(""),
        };
        let right = self.pasted_text(right)?;
        self.fold(Op::StrConcat, TypeId::STRING, [left, right, Id::NONE])
    }

    fn pasted_text(&mut self, value: Id) -> Fallible<Id> {
        match self.store.type_of(value) {
            TypeId::STRING => Ok(value),
            TypeId::NONE => Err(Fault::new("`?` cannot be pasted")),
            _ => self.fold(Op::Cast, TypeId::STRING, [value, Id::NONE, Id::NONE]),
        }
    }

    pub(super) fn ty(&mut self, written: &ast::Type) -> Fallible<TypeId> {
        let ty = match written.kind {
            TypeKind::Bit => Ok(TypeId::BIT),
            TypeKind::Int => Ok(TypeId::INT),
            TypeKind::String => Ok(TypeId::STRING),
            TypeKind::Dag => Ok(TypeId::DAG),
            TypeKind::Bits(..0) => Err(Fault::new("the width of `bits` cannot be negative")),
            TypeKind::Bits(width) => self
                .check_size(Limit::BitsWidth, width as u64)
                .map(|()| self.store.types.bits(width as u32)),
            TypeKind::List(element) => {
                self.nested(|this| this.ty(element)).and_then(|element| self.list_type(element))
            }
            TypeKind::Named(name) => {
                self.tell_editor(|this| this.hear_class(name, Slot::Type));
                let id = self.intern(name.text);
                match self.type_aliases.get(&id) {
                    Some(&ty) => Ok(ty),
                    None => self
                        .class_named(name, ClassUse::Type)
                        .map(|class| self.class_extras[class.index()].ty),
                }
            }
        };
        ty.at(written.span)
    }
}
