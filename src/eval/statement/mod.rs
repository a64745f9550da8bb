//! Evaluates statements. Each kind of statement has a file here.

mod arguments;
mod body;
mod class;
mod control;
mod def;
mod multiclass;

use super::draft::Let;
use super::expand::Entry;
use super::fault::At;
use super::listen::Trust;
use super::{Evaluator, Fallible, Fault};
use crate::records::store::{HistoryId, Id, TypeId};
use crate::source::Span;
use crate::syntax::ast::{Block, ExprKind, Statement, StatementKind};
pub(super) use class::ClassUse;

/// What encloses the current statement.
#[derive(Clone, Default)]
pub(super) struct Context {
    /// The name of the multiclass being defined.
    pub multiclass: Option<Id>,
    /// The entries so far of each open `foreach` and `if`.
    pub loop_bodies: Vec<Vec<Entry>>,
    /// The index of the first def since the last [`Entry::DefmStart`].
    pub first_def_of_defm: usize,
    lets: Vec<Let>,
    /// The steps that `lets` add to a record's history.
    let_history: HistoryId,
    /// The element type and the members so far of each open `defset`.
    defsets: Vec<(TypeId, Vec<Id>, Span)>,
    /// Arguments of a parent multiclass that have the wrong type. LLVM 22 lets them pass, so
    /// they are errors only once something fails through the reference at that place.
    doubtful_arguments: Vec<(Span, Fault)>,
    /// How many statements have failed.
    failures: usize,
}

impl Evaluator {
    /// Evaluates statements, going on after those that fail.
    pub(super) fn block(&mut self, statements: Block) -> Fallible<()> {
        for statement in statements {
            statement.prefetch_ahead();
            let outcome = self.nested(|this| match this.listens() {
                true => this.run_to_end(|this| this.statement(statement)),
                false => this.statement(statement),
            });
            if let Err(fault) = outcome.and_then(|()| self.check_value_sizes()).at(statement.span) {
                self.context.failures += 1;
                if !statement.declared_name().is_some_and(|name| fault.redefines(name.span)) {
                    self.mark_all_broken(statement);
                }
                self.report(fault);
            }
            if self.has_stopped() {
                return Err(Fault::follow_on());
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Fallible<()> {
        match statement.kind {
            StatementKind::Class { name, params, body } => {
                self.forbid_nesting("class", true)?;
                self.class(name, params, body)
            }
            StatementKind::Multiclass(ref multiclass) => {
                self.forbid_nesting("multiclass", true)?;
                self.multiclass(multiclass)
            }
            StatementKind::Defset { ty, name, body } => {
                self.forbid_nesting("defset", false)?;
                let failures = self.context.failures;
                self.defset(ty, name, body)?;
                if self.context.failures > failures || self.trust() == Trust::Guess {
                    // What is made of a set that lacks members would be wrong in its turn.
                    let global = self.intern(name.text);
                    self.store.globals.remove(&global);
                    self.mark_broken(name.text, false);
                }
                Ok(())
            }
            StatementKind::Def { name, body } => self.def(statement.span, name, body),
            StatementKind::Defm { name, parents } => self.defm(statement.span, name, parents),
            StatementKind::Let { bindings, body, has_braces } => {
                self.let_in(bindings, body, has_braces)
            }
            StatementKind::Foreach { variable, over, body } => self.foreach(variable, over, body),
            StatementKind::If { condition, then, otherwise } => {
                self.if_then(condition, then, otherwise)
            }
            StatementKind::Deftype { name, ty } => self.deftype(name, ty),
            StatementKind::Defvar(defvar) => self.defvar(defvar),
            StatementKind::Check(check) => {
                let check = self.check(check)?;
                self.add_entry(Entry::Check(check, HistoryId::default()))
            }
        }
    }

    fn forbid_nesting(&self, keyword: &str, also_in_loops: bool) -> Fallible<()> {
        let place = match () {
            _ if self.context.multiclass.is_some() => "a multiclass",
            _ if also_in_loops && !self.context.loop_bodies.is_empty() => "`foreach` or `if`",
            _ => return Ok(()),
        };
        Err(Fault::new(format!("`{keyword}` is not allowed inside {place}")))
    }

    /// Silences later errors about whatever a failed statement was to define.
    fn mark_all_broken(&mut self, statement: &Statement) {
        let mut pending = vec![statement];
        while let Some(statement) = pending.pop() {
            if let Some(name) = statement.declared_name() {
                self.mark_broken(name.text, false);
            }
            match statement.kind {
                StatementKind::Def { name: Some(name), .. }
                | StatementKind::Defm { name: Some(name), .. } => {
                    let is_whole = matches!(statement.kind, StatementKind::Def { .. })
                        && matches!(name.kind, ExprKind::Name(_));
                    if let Some(start) =
                        name.leading_name().filter(|_| self.context.multiclass.is_none())
                    {
                        self.mark_broken(start, !is_whole);
                    }
                }
                StatementKind::Defset { body, .. }
                | StatementKind::Let { body, .. }
                | StatementKind::Foreach { body, .. } => pending.extend(body),
                StatementKind::If { then, otherwise, .. } => {
                    pending.extend(then.iter().chain(otherwise.unwrap_or_default()));
                }
                _ => {}
            }
        }
    }
}
