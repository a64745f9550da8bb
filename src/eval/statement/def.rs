//! `def`, and the names of `def` and `defm`.

use crate::eval::draft::Draft;
use crate::eval::expand::Entry;
use crate::eval::listen::SymbolKind;
use crate::eval::scope::Names;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::records::store::{HistoryId, Id, Op, Step, TypeId};
use crate::source::Span;
use crate::syntax::ast::{Expr, RecordBody};

impl Evaluator {
    pub(super) fn def(
        &mut self,
        keyword: Span,
        written: Option<&Expr>,
        body: &RecordBody,
    ) -> Fallible<()> {
        let span =
            written.filter(|name| name.leading_name().is_some()).map_or(keyword, |name| name.span);
        self.tell(|this| this.hear_record(SymbolKind::Def, written, span));
        let given = self.record_name(written).or_else(|fault| self.go_on(fault).map(|()| None))?;
        self.tell(|this| given.into_iter().for_each(|name| this.note_name(name, [span])));
        let name = given.unwrap_or_else(|| self.anonymous_name());
        let history = self.store.history.then(HistoryId::default(), Step::Defined(span));
        let draft = Draft { is_anonymous: given.is_none(), ..Draft::new(name, history) };
        let draft = self.record_body(draft, None, body)?;
        self.add_entry(Entry::Def(draft))
    }

    pub(super) fn anonymous_name(&mut self) -> Id {
        let number = self.next_anonymous_number();
        self.store.values.anonymous_name(number)
    }

    /// The name of a `def` or `defm`, unless it has none.
    pub(super) fn record_name(&mut self, written: Option<&Expr>) -> Fallible<Option<Id>> {
        let Some(written) = written else { return Ok(None) };
        let name = self.expr(written, TypeId::STRING, Names::Pasted)?;
        match self.store.type_of(name) {
            TypeId::STRING => self.under_multiclass_name(name).map(Some),
            TypeId::NONE => Ok(None),
            _ => {
                let message = format!("a record's name is a string, not {}", self.show_typed(name));
                Err(Fault::new(message).at(written.span))
            }
        }
    }

    /// In a multiclass, puts `NAME` before a name that does not use it.
    pub(super) fn under_multiclass_name(&mut self, name: Id) -> Fallible<Id> {
        let Some(multiclass) = self.context.multiclass else { return Ok(name) };
        let (prefix, values) = (self.multiclasses[&multiclass].name_variable, &self.store.values);
        match values.has_variable(name, |used| Some(used) == values.as_variable(prefix)) {
            true => Ok(name),
            false => self.fold(Op::StrConcat, TypeId::STRING, [prefix, name, Id::NONE]),
        }
    }
}
