//! Writes values, types and traces for error messages.

use super::{Evaluator, Fault};
use crate::records::store::{FieldDecl, HistoryId, Id, Kind, Op, Printer, Step, Style, TypeId};

const LONGEST_VALUE: usize = 120;
const MOST_STEPS_TO_SHOW: u64 = 1 << 18;

impl Evaluator {
    fn printer(&self) -> Printer<'_> {
        Printer::new(&self.store, Style::Written).with_limit(LONGEST_VALUE)
    }

    /// A name, without quotes.
    pub(super) fn text(&self, name: Id) -> String {
        self.budget.add(self.steps_to_read(name));
        match self.store.values.as_text(name) {
            Some(text) => String::from_utf8_lossy(text).into_owned(),
            None => self.show(name).trim_matches('`').to_owned(),
        }
    }

    pub(super) fn show(&self, value: Id) -> String {
        let mut printer = self.printer();
        printer.value(value);
        if self.store.values.size(value) > LONGEST_VALUE as u64 {
            // Any `bits` or `!cond` inside is laid out whole before it is cut short.
            self.budget.add(self.store.values.size(value).min(MOST_STEPS_TO_SHOW) as usize);
        }
        format!("`{}`", printer.into_string())
    }

    pub(super) fn show_type(&self, ty: TypeId) -> String {
        if ty == TypeId::ANY_RECORD {
            return "record".to_owned();
        }
        let mut printer = self.printer();
        printer.ty(ty);
        format!("`{}`", printer.into_string())
    }

    pub(super) fn show_typed(&self, value: Id) -> String {
        match self.store.type_of(value) {
            TypeId::NONE => self.show(value),
            TypeId::ANY_RECORD if value.is_symbolic() => {
                format!("{} (a record of unknown class)", self.show(value))
            }
            TypeId::ANY_RECORD => format!("{} (a record of no class)", self.show(value)),
            ty => format!("{} of type {}", self.show(value), self.show_type(ty)),
        }
    }

    #[cold]
    pub(super) fn field_mismatch(&self, field: FieldDecl, value: Id) -> Fault {
        let (name, ty, value) =
            (self.text(field.name), self.show_type(field.ty), self.show_typed(value));
        Fault::new(format!("field `{name}` has type {ty}, but is given {value}"))
    }

    /// Adds the place that set a field, and the chain from there out to the user's line.
    #[cold]
    pub(super) fn in_field(&self, fault: Fault, field: Id, history: HistoryId) -> Fault {
        let (span, through) = self.store.field_origin(history, field);
        let fault = fault.in_site(span, format!("field `{}` is set here", self.text(field)));
        let fault = through.into_iter().rev().fold(fault, |fault, (class, span)| {
            fault.in_site(
                span,
                format!("through class `{}`", self.text(self.store.class(class).name)),
            )
        });
        self.in_expansions(fault, history)
    }

    /// Adds a record's own place, and the chain from there out to the user's line.
    #[cold]
    pub(super) fn in_def(&self, fault: Fault, history: HistoryId) -> Fault {
        let fault = fault.in_site(self.store.history.definition(history), "in this record");
        self.in_expansions(fault, history)
    }

    /// Adds the `defm`s and loops that copied something.
    #[cold]
    pub(super) fn in_expansions(&self, fault: Fault, history: HistoryId) -> Fault {
        let steps = self.store.history.expansions(history).into_iter().rev();
        steps.fold(fault, |fault, step| match step {
            Step::Defm(name, span) | Step::ParentMulticlass(name, span) => {
                fault.in_site(span, format!("through multiclass `{}`", self.text(name)))
            }
            Step::Iteration(Id::NONE, _) => fault,
            Step::Iteration(value, span) => fault
                .with_note(span, format!("in the `foreach` iteration for {}", self.show(value))),
            _ => fault,
        })
    }

    /// Why a value that should be concrete by now is not.
    #[cold]
    pub(super) fn why_unresolved(&self, mut value: Id) -> String {
        let values = &self.store.values;
        // The innermost unresolved part is the cause; the rest only waits for it.
        loop {
            let node = values.node(value);
            let mut parts = values.children(node).into_iter();
            let part = match (node.kind, node.op) {
                (Kind::Op, op) if op.binds_variable() => {
                    parts.nth(1).filter(|list| list.is_symbolic())
                }
                (Kind::Foldl, _) => parts.take(2).find(|part| part.is_symbolic()),
                (Kind::Op, Op::If) => parts.next().filter(|condition| condition.is_symbolic()),
                _ => parts.find(|part| part.is_symbolic()),
            };
            match part {
                Some(part) => value = part,
                None => break,
            }
        }
        let (node, shown) = (values.node(value), self.show(value));
        let [first, second, _] = node.words;
        match (node.kind, node.op) {
            (Kind::Variable, _) => format!("{shown} is unset, or depends on itself"),
            (Kind::Op, _) if node.words.contains(&Id::UNSET) => {
                format!("{shown} has an unset operand")
            }
            (Kind::Op, Op::Cast)
                if node.ty == TypeId::BIT || self.store.types.width(node.ty).is_some() =>
            {
                format!("{} does not fit in {}", self.show(first), self.show_type(node.ty))
            }
            (Kind::Op, Op::Cast) => {
                format!(
                    "{} cannot be converted to {}",
                    self.show_typed(first),
                    self.show_type(node.ty)
                )
            }
            (Kind::Op, Op::Element | Op::Slice) => {
                let length = values.as_list(first).map_or(0, |items| items.len());
                format!("index {} is out of range for a list of length {length}", self.show(second))
            }
            (Kind::Op, op @ (Op::Head | Op::Tail)) => format!("`!{}` of an empty list", op.name()),
            (Kind::Op, Op::ListConcat) => {
                format!("only a list can be pasted to a list, not {}", self.show_typed(second))
            }
            (Kind::Op, Op::Dag) => format!("the arguments and names of {shown} differ in number"),
            (Kind::Op, Op::Subst) => {
                format!("the operands of {shown} are not all strings or all records")
            }
            (Kind::Op, Op::Field) => format!("{shown} is itself unresolved"),
            _ => format!("{shown} cannot be evaluated"),
        }
    }
}
