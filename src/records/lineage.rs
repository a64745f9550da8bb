//! The classes that a def derives from, with the template arguments that each was given.
//!
//! The evaluator keeps each argument as it was written, in terms of the variables around it. To
//! evaluate them all would slow every load and change the `anonymous_N` names. So they are filled
//! in here on demand, as far as that takes only look-ups and joining.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::store::{ClassId, Id, Kind, Node, Op, Step, Store, TypeId};
use super::{Record, Value, ValueKind};

/// The values, and words of text, that the arguments of one def may take together.
const MOST_WORK: usize = 1 << 18;
const DEEPEST: usize = 32;

/// A class that a def derives from, directly or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ancestor<'r> {
    /// The class.
    pub class: Record<'r>,
    /// The name and the value of each template argument, defaults included.
    pub arguments: Vec<(&'r str, ArgumentValue<'r>)>,
}

impl<'r> Ancestor<'r> {
    /// The value of the template argument with this name.
    pub fn argument(&self, name: &str) -> Option<&ArgumentValue<'r>> {
        self.arguments.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }
}

/// What an [`Ancestor`] was given for one template argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArgumentValue<'r> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`, or `bits` that are all known.
    Int(i64),
    /// A string or code.
    Text(Cow<'r, str>),
    /// A def, named or made by `Class<args>`.
    Def(Record<'r>),
    /// A list.
    List(Vec<ArgumentValue<'r>>),
    /// A dag, or `bits` with unset parts.
    Other(Value<'r>),
    /// A subclass computes it in a way that [`Record::ancestors`] does not follow.
    Unknown,
}

impl<'r> ArgumentValue<'r> {
    /// The def that it is, or those in it if it is a list.
    pub fn defs(&self) -> Vec<Record<'r>> {
        match self {
            ArgumentValue::Def(def) => vec![*def],
            ArgumentValue::List(items) => items.iter().flat_map(Self::defs).collect(),
            _ => Vec::new(),
        }
    }
}

impl<'r> Record<'r> {
    /// All superclasses with their template arguments, each once and depth first: for
    /// `def I32 : I<32>`, first `I` with a `width` of 32.
    ///
    /// An argument is followed through variables, lists, `Class<args>`, fields, `#`, `!cast`,
    /// `!listconcat`, `!foreach`, `!interleave`, `!if`, `!eq` and `!empty`. One that needs more,
    /// or is very large, is [`ArgumentValue::Unknown`].
    pub fn ancestors(self) -> Vec<Ancestor<'r>> {
        let store = &self.records.store;
        let mut tracer = Tracer { record: self, store, bound: Vec::new(), work: 0 };
        let mut ancestors = Vec::new();
        let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
        match self.def_id().and_then(|def| store.def(def).instance.present()) {
            Some(instance) => pending.push(tracer.instance_parent(instance)),
            None => tracer.parents(self, &mut pending),
        }
        while let Some(Parent { class, bound }) = pending.pop() {
            if !seen.insert(class) {
                continue;
            }
            let class = Record::of_class(self.records, class);
            let values = bound.iter().map(|(_, term)| tracer.argument(term, 0));
            let arguments = class.template_args().map(|it| it.name).zip(values).collect();
            ancestors.push(Ancestor { class, arguments });
            tracer.bound = bound;
            tracer.parents(class, &mut pending);
        }
        ancestors
    }
}

/// A value that the store need not hold.
#[derive(Clone)]
enum Term {
    Stored(Id),
    /// A string or code.
    Text(Kind, Vec<u8>),
    List(TypeId, Vec<Term>),
    Unknown,
}

struct Parent {
    class: ClassId,
    bound: Vec<(Id, Term)>,
}

struct Tracer<'r> {
    record: Record<'r>,
    store: &'r Store,
    /// The names of variables, and their values. A later one hides an earlier one.
    bound: Vec<(Id, Term)>,
    work: usize,
}

impl<'r> Tracer<'r> {
    /// Adds the direct superclasses, last first. A history has the outermost `defm` or loop first.
    fn parents(&mut self, record: Record, parents: &mut Vec<Parent>) {
        for (step, bindings) in self.store.history.steps_with_bindings(record.body().history) {
            let outer = self.bound.len();
            bindings.iter().for_each(|binding| self.bind(binding.variable, binding.value));
            if let Step::Inherited(class, _) = step {
                parents.push(Parent { class, bound: self.bound.split_off(outer) });
            }
        }
    }

    fn instance_parent(&mut self, instance: Id) -> Parent {
        let values = &self.store.values;
        let items = values.items(values.node(instance).seq());
        let class = ClassId::new(items[0].as_number());
        for (position, param) in self.store.class(class).params.iter().enumerate() {
            let keys = [Some(Id::number(position)), values.as_variable(param.variable)];
            let given = items[1..].chunks_exact(2).find(|pair| keys.contains(&Some(pair[0])));
            self.bind(param.variable, given.map_or(param.default, |pair| pair[1]));
        }
        Parent { class, bound: std::mem::take(&mut self.bound) }
    }

    fn bind(&mut self, variable: Id, value: Id) {
        let term = self.term(value, 0);
        self.bound.push((self.store.values.node(variable).words[0], term));
    }

    fn spend(&mut self, work: usize, depth: usize) -> Option<()> {
        self.work = self.work.saturating_add(work);
        (self.work <= MOST_WORK && depth <= DEEPEST).then_some(())
    }

    fn term(&mut self, value: Id, depth: usize) -> Term {
        match value.is_symbolic() {
            true => self.fill_in(value, depth + 1).unwrap_or(Term::Unknown),
            false => Term::Stored(value),
        }
    }

    fn fill_in(&mut self, value: Id, depth: usize) -> Option<Term> {
        self.spend(1, depth)?;
        let values = &self.store.values;
        let node = values.node(value);
        match node.kind {
            Kind::Variable => self.variable(node.words[0], depth),
            Kind::List => Some(Term::List(node.ty, self.terms(values.items(node.seq()), depth)?)),
            Kind::Instance => {
                let items = self.terms(values.items(node.seq()), depth)?;
                let instance = self.find_sequence(Kind::Instance, node.ty, &items)?;
                values.def_of(instance).map(|def| Term::Stored(Id::def(def)))
            }
            Kind::Op => self.operation(node, depth),
            _ => None,
        }
    }

    fn terms(&mut self, values: &[Id], depth: usize) -> Option<Vec<Term>> {
        self.spend(values.len(), depth)?;
        Some(values.iter().map(|&value| self.term(value, depth)).collect())
    }

    fn variable(&mut self, name: Id, depth: usize) -> Option<Term> {
        let Some(index) = self.bound.iter().rposition(|(own, _)| *own == name) else {
            let is_own_name = self.store.values.text_of(name).ends_with(b":NAME");
            let own_name = is_own_name.then(|| Term::Text(Kind::String, self.record.name().into()));
            return own_name.or_else(|| self.field(self.record, name));
        };
        let (size, height) = self.bound[index].1.size_and_height();
        self.spend(size, depth + height)?;
        Some(self.bound[index].1.clone())
    }

    fn field(&self, record: Record, name: Id) -> Option<Term> {
        let body = record.body();
        let value = body.values[self.store.layouts.slot(body.layout, name)?];
        (!value.is_symbolic()).then_some(Term::Stored(value))
    }

    fn operation(&mut self, node: &Node, depth: usize) -> Option<Term> {
        let [first, second, third] = node.words;
        let left = self.term(if node.op == Op::Foreach { second } else { first }, depth);
        Some(match node.op {
            Op::Field => {
                self.field(Record::of_def(self.record.records, left.id()?.as_def()?), second)?
            }
            Op::Cast => self.cast(left, node.ty)?,
            Op::If => self.term(if self.number(&left)? != 0 { second } else { third }, depth),
            Op::Eq => {
                let right = self.term(second, depth);
                Term::Stored(Id::bit(self.text(&left)? == self.text(&right)?))
            }
            Op::Empty => Term::Stored(Id::bit(match self.text(&left) {
                Some(text) => text.is_empty(),
                None => self.items(left)?.is_empty(),
            })),
            Op::StrConcat => {
                let right = self.term(second, depth);
                let kind = if self.is_code(&left) || self.is_code(&right) {
                    Kind::Code
                } else {
                    Kind::String
                };
                Term::Text(kind, [self.text(&left)?, self.text(&right)?].concat())
            }
            Op::Interleave => {
                let (items, separator) = (self.items(left)?, self.term(second, depth));
                let separator = self.text(&separator)?;
                self.spend(items.len().saturating_mul(separator.len() / 8), depth)?;
                let texts: Option<Vec<_>> = items.iter().map(|item| self.text(item)).collect();
                Term::Text(Kind::String, texts?.join(&separator[..]))
            }
            Op::ListConcat => {
                let right = self.term(second, depth);
                let ty = match &left {
                    Term::List(ty, _) => *ty,
                    _ => self.store.type_of(left.id()?),
                };
                Term::List(ty, [self.items(left)?, self.items(right)?].concat())
            }
            Op::Foreach => {
                let name = self.store.values.as_variable(first)?;
                let items = self.items(left)?.into_iter().map(|item| {
                    self.bound.push((name, item));
                    let result = self.term(third, depth);
                    self.bound.pop();
                    result
                });
                Term::List(node.ty, items.collect())
            }
            _ => return None,
        })
    }

    fn cast(&mut self, term: Term, ty: TypeId) -> Option<Term> {
        let values = &self.store.values;
        if ty == TypeId::STRING {
            self.text(&term).map(|text| Term::Text(Kind::String, text))
        } else if ty == TypeId::BIT {
            self.number(&term).map(|number| Term::Stored(Id::bit(number != 0)))
        } else if self.store.types.element(ty).is_some() {
            Some(Term::List(ty, self.items(term)?))
        } else if self.store.types.is_record(ty) {
            let name = values.find_string(&self.text(&term)?)?;
            values.def_of(name).map(|def| Term::Stored(Id::def(def)))
        } else {
            let id = term.id()?;
            let is_bit = values.kind(id) == Kind::Bit;
            Some(if is_bit { Term::Stored(Id::number(usize::from(id == Id::TRUE))) } else { term })
        }
    }

    fn number(&self, term: &Term) -> Option<i64> {
        self.store.values.to_int(term.id()?)
    }

    fn is_code(&self, term: &Term) -> bool {
        let is_stored_code = |id| self.store.values.kind(id) == Kind::Code;
        matches!(term, Term::Text(Kind::Code, _)) || term.id().is_some_and(is_stored_code)
    }

    /// What `#` makes of it.
    fn text(&mut self, term: &Term) -> Option<Vec<u8>> {
        let text = match (term, self.number(term)) {
            (_, Some(number)) => return Some(number.to_string().into()),
            (Term::Text(_, text), _) => text,
            _ => {
                let id = term.id()?;
                self.store.values.as_text(id.as_def().map_or(id, |def| self.store.def(def).name))?
            }
        };
        self.spend(text.len() / 8, 0).map(|()| text.to_vec())
    }

    fn items(&mut self, term: Term) -> Option<Vec<Term>> {
        let values = &self.store.values;
        match term {
            Term::List(_, items) => Some(items),
            _ => self.terms(values.items(values.as_list(term.id()?)?), 0),
        }
    }

    /// Values are hash-consed, so one that the evaluator has made is found by its parts.
    fn find_sequence(&self, kind: Kind, ty: TypeId, items: &[Term]) -> Option<Id> {
        let find = |term: &Term| match term {
            Term::Text(kind, text) => self.store.values.find_text_of_kind(*kind, text),
            Term::List(ty, items) => self.find_sequence(Kind::List, *ty, items),
            _ => term.id(),
        };
        let items: Option<Vec<_>> = items.iter().map(find).collect();
        self.store.values.find_sequence(kind, ty, &items?)
    }

    fn argument(&mut self, term: &Term, depth: usize) -> ArgumentValue<'r> {
        self.known_argument(term, depth).unwrap_or(ArgumentValue::Unknown)
    }

    fn known_argument(&mut self, term: &Term, depth: usize) -> Option<ArgumentValue<'r>> {
        self.spend(1, depth)?;
        if let Term::Text(_, text) = term {
            return Some(ArgumentValue::Text(String::from_utf8_lossy(text).into_owned().into()));
        }
        let value = term.id().map(|id| Value::new(self.record.records, id));
        let Some(value) = value.filter(|value| value.kind() != ValueKind::List) else {
            let items = self.items(term.clone())?;
            let items = items.iter().map(|item| self.argument(item, depth + 1));
            return Some(ArgumentValue::List(items.collect()));
        };
        Some(match value.kind() {
            ValueKind::Unset => ArgumentValue::Unset,
            ValueKind::Bit => ArgumentValue::Bit(value.as_bool()?),
            ValueKind::String | ValueKind::Code => ArgumentValue::Text(value.as_str()?.into()),
            ValueKind::Def => ArgumentValue::Def(value.as_def()?),
            _ => value.as_int().map_or(ArgumentValue::Other(value), ArgumentValue::Int),
        })
    }
}

impl Term {
    fn id(&self) -> Option<Id> {
        if let Term::Stored(id) = self { Some(*id) } else { None }
    }

    fn size_and_height(&self) -> (usize, usize) {
        match self {
            Term::Text(_, text) => (1 + text.len() / 8, 0),
            Term::List(_, items) => items
                .iter()
                .map(Term::size_and_height)
                .fold((1, 1), |(size, height), (own, below)| (size + own, height.max(below + 1))),
            _ => (1, 0),
        }
    }
}
