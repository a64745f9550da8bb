//! The listener's notes on each expression: its place, its parts, and its value in terms of the
//! variables around it. A field's story is read from them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SymbolKind;
use crate::eval::Evaluator;
use crate::eval::draft::{Let, LetMode};
use crate::eval::scope::{Found, Names};
use crate::order::Order;
use crate::records::Role;
use crate::records::store::{Id, Op};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Iteration, Name};

/// An index into [`Notes::exprs`].
pub(in crate::eval) type ExprId = u32;

#[derive(Clone, Copy)]
pub(in crate::eval) struct Noted {
    pub span: Span,
    pub value: Id,
    pub form: Form,
    /// Its parts, and theirs, stand from here up to the expression itself.
    first: ExprId,
    /// One more than the index of the enclosing statement, or 0.
    owner: u32,
}

/// As much of an expression's kind as a story needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum Form {
    /// The value that a declaration leaves out, or that of a `defset`. Its span is the name's.
    Absent,
    Field(Id),
    Defvar(ExprId),
    Defset(ExprId),
    /// A template argument, and where its declaration starts.
    Argument(u32),
    /// The variable of a loop, and where its declaration starts.
    Iterator(u32),
    RecordName,
    /// `record.field`
    Member(Id),
    /// `Class<args>`, and the number of steps before it.
    Instance(u32),
    If,
    Cond,
    Switch,
    Bits,
    /// `value{range}` with one range.
    BitRange,
    List,
    /// `list[indices]`
    Slice,
    Other,
}

impl Form {
    pub fn is_name(self) -> bool {
        use Form::*;
        matches!(self, Field(_) | Defvar(_) | Defset(_) | Argument(_) | Iterator(_) | RecordName)
    }
}

/// What an expression is to the place that a step of a history names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::eval) enum Purpose {
    /// The target is an index into [`Notes::settings`].
    Setting,
    /// With the index of the parameter.
    Argument(u32),
    Default,
    LoopList,
    RecordName,
}

/// A declaration or `let`.
#[derive(Clone)]
pub(in crate::eval) struct Setting {
    pub role: Role,
    pub name: Span,
    /// As in [`Let::bits`].
    pub bits: SmallVec<[(u32, u32); 2]>,
    pub expr: ExprId,
}

/// A class, multiclass, def or `defm`.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Owner {
    pub kind: SymbolKind,
    pub name: Option<Span>,
    pub multiclass: Option<Id>,
}

#[derive(Clone, Default)]
pub(in crate::eval) struct Notes {
    /// Each stands after its parts.
    exprs: Vec<Noted>,
    pub settings: Vec<Setting>,
    owners: Vec<Owner>,
    pub(super) owner: u32,
    /// The start of a place, a purpose, the number of steps so far, and a target. The number tells
    /// apart the readings of a file that is included twice.
    anchors: Vec<(u32, Purpose, u32, u32)>,
    is_sorted: bool,
    /// The expression of each `defvar` and `defset`, by the start of its name.
    variables: FxHashMap<u32, ExprId>,
}

impl Notes {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.exprs[..]) + size_of_val(&self.anchors[..])
    }

    pub fn expr(&self, id: ExprId) -> Noted {
        self.exprs[id as usize]
    }

    /// The direct parts, in the order they are written.
    pub fn parts(&self, id: ExprId) -> Vec<ExprId> {
        let first = self.expr(id).first;
        let before = |next: ExprId| next.checked_sub(1).filter(|&part| part >= first);
        let parts = std::iter::successors(before(id), |&part| before(self.expr(part).first));
        let mut parts = Vec::from_iter(parts);
        parts.reverse();
        parts
    }

    pub fn owner(&self, id: ExprId) -> Option<Owner> {
        self.expr(id).owner.checked_sub(1).map(|index| self.owners[index as usize])
    }

    /// To call after the run, and before [`Self::find`].
    pub fn sort(&mut self) {
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.anchors.order();
        }
    }

    /// The target that the place had when step number `step` was made.
    pub fn find(&self, place: u32, purpose: Purpose, step: u32) -> Option<u32> {
        // A declaration's step is made just before its value is read.
        let bound = (place, purpose, step.saturating_add(1), u32::MAX);
        let &(at, own, _, target) =
            self.anchors[..self.anchors.partition_point(|anchor| *anchor <= bound)].last()?;
        ((at, own) == (place, purpose)).then_some(target)
    }

    #[inline]
    pub fn next(&self) -> ExprId {
        self.exprs.len() as ExprId
    }

    fn last(&self) -> ExprId {
        self.next().saturating_sub(1)
    }

    fn push(&mut self, span: Span, value: Id, form: Form, first: ExprId) {
        self.exprs.push(Noted { span, value, form, first, owner: self.owner });
    }
}

/// The hooks. Most of them are about the expression that was evaluated last.
impl Evaluator {
    fn notes(&mut self) -> &mut Notes {
        &mut self.listener().notes
    }

    /// The notes from `first` on are those of its parts.
    #[cold]
    #[inline(never)]
    pub(in crate::eval) fn note_expr(
        &mut self,
        expr: &Expr,
        names: Names,
        value: Id,
        first: ExprId,
    ) {
        let form = match expr.kind {
            ExprKind::Name(text) => self.form_of_name(text, names).unwrap_or(Form::Other),
            ExprKind::Field(_, name) => Form::Member(self.intern(name.text)),
            ExprKind::Instance(_) => Form::Instance(self.store.history.step_count()),
            ExprKind::Bang(call) => match Op::from_name(call.name.text) {
                Some(Op::If) => Form::If,
                Some(Op::Cond) => Form::Cond,
                Some(Op::Switch) => Form::Switch,
                _ => Form::Other,
            },
            ExprKind::Bits(_) => Form::Bits,
            ExprKind::BitRange(_, [_]) => Form::BitRange,
            ExprKind::List(..) => Form::List,
            ExprKind::Slice { .. } => Form::Slice,
            _ => Form::Other,
        };
        let notes = self.notes();
        // Most of a large input is made of constants, whose parts no story follows.
        let is_constant = |id| notes.expr(id).first == id && notes.expr(id).form == Form::Other;
        if matches!(form, Form::Other | Form::List) && (first..notes.next()).rev().all(is_constant)
        {
            notes.exprs.truncate(first as usize);
            return notes.push(expr.span, value, Form::Other, first);
        }
        notes.push(expr.span, value, form, first);
    }

    /// A def has no form of its own, nor has a name that is only text.
    fn form_of_name(&mut self, text: &str, names: Names) -> Option<Form> {
        let name = self.intern(text);
        let heard = match self.find_local(name) {
            Some(Found::Field(_)) => return Some(Form::Field(name)),
            Some(Found::Local { origin: u32::MAX, .. }) if text == "NAME" => {
                return Some(Form::RecordName);
            }
            Some(local) => self.local_meaning(local)?,
            None if names == Names::Pasted || self.store.values.def_of(name).is_some() => {
                return None;
            }
            None => *self.listener().globals.get(&name)?,
        };
        let listener = self.listener();
        let start = heard.definition.start;
        let variable = || listener.notes.variables.get(&start).copied();
        match heard.kind {
            SymbolKind::Argument => Some(Form::Argument(start)),
            SymbolKind::Iterator => Some(Form::Iterator(start)),
            SymbolKind::Variable => variable().map(Form::Defvar),
            SymbolKind::Defset => variable().map(Form::Defset),
            _ => None,
        }
    }

    pub(super) fn note_owner(&mut self, kind: SymbolKind, name: Option<Span>) {
        let multiclass = self.context.multiclass;
        let notes = self.notes();
        notes.owners.push(Owner { kind, name, multiclass });
        notes.owner = notes.owners.len() as u32;
    }

    pub(super) fn note_variable(&mut self, kind: SymbolKind, name: Name, value: Id) {
        let notes = self.notes();
        match kind {
            SymbolKind::Variable => {}
            SymbolKind::Defset => notes.push(name.span, value, Form::Absent, notes.next()),
            _ => return,
        }
        notes.variables.insert(name.span.start, notes.last());
    }

    fn anchor(&mut self, place: Span, purpose: Purpose, target: u32) {
        let steps = self.store.history.step_count();
        self.notes().anchors.push((place.start, purpose, steps, target));
    }

    pub(in crate::eval) fn note_purpose(&mut self, place: Span, purpose: Purpose) {
        let expr = self.notes().last();
        self.anchor(place, purpose, expr);
    }

    fn note_setting(&mut self, role: Role, name: Span, bits: &[(u32, u32)]) {
        let notes = self.notes();
        let index = notes.settings.len() as u32;
        notes.settings.push(Setting { role, name, bits: bits.into(), expr: notes.last() });
        self.anchor(name, Purpose::Setting, index);
    }

    pub(in crate::eval) fn note_declaration(&mut self, name: Span, has_value: bool) {
        if !has_value {
            let notes = self.notes();
            notes.push(name, Id::UNSET, Form::Absent, notes.next());
        }
        self.note_setting(Role::Declaration, name, &[]);
    }

    pub(in crate::eval) fn note_let(&mut self, binding: &Let) {
        let role = match binding.mode {
            LetMode::Append => Role::Append,
            LetMode::Prepend => Role::Prepend,
            LetMode::Replace if self.open_record.is_some() => Role::Let,
            LetMode::Replace => Role::LetIn,
        };
        self.note_setting(role, binding.span, &binding.bits);
    }

    /// The ends of a loop's ranges become the parts of one expression.
    pub(in crate::eval) fn note_loop(&mut self, variable: Name, over: Iteration, list: Id) {
        let notes = self.notes();
        let ranges = match &over {
            Iteration::Ranges(ranges) => ranges,
            Iteration::Plain(range) => std::slice::from_ref(range),
        };
        let ends = ranges.iter().flat_map(|range| [Some(range.first), range.last]).flatten();
        if let [start, .., end] = Vec::from_iter(ends)[..] {
            let mut first = notes.next();
            while first > 0 && notes.expr(first - 1).span != start.span {
                first -= 1;
            }
            let first = notes.expr(first.saturating_sub(1)).first;
            notes.push(Span::new(start.span.start, end.span.end), list, Form::Other, first);
        }
        self.note_purpose(variable.span, Purpose::LoopList);
    }

    /// The name of a `def` or `defm`, whose steps will have these places. In a multiclass, `name`
    /// may have gained a `NAME` that is not written.
    pub(in crate::eval) fn note_name(&mut self, name: Id, places: impl IntoIterator<Item = Span>) {
        let notes = self.notes();
        let written = notes.expr(notes.last());
        if written.value != name {
            notes.push(written.span, Id::NONE, Form::RecordName, notes.next());
            notes.push(written.span, name, Form::Other, written.first);
        }
        places.into_iter().for_each(|place| self.note_purpose(place, Purpose::RecordName));
    }
}
