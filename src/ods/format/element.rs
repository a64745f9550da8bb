//! The parts of an op's format.

use std::ops::Range;

use super::{Form, FormatError, Literal, Whitespace};
use crate::ods::{Arity, Named, Op, Part, TypeConstraint};

#[derive(Debug)]
pub(crate) struct Element<'r> {
    pub kind: Kind<'r>,
    /// The bytes of the format that it covers.
    pub range: Range<usize>,
}

/// A variable holds its position among the op's parts of its kind.
#[derive(Debug)]
pub(crate) enum Kind<'r> {
    Literal(Literal<'r>),
    Whitespace(Whitespace),
    Operand(usize),
    Attribute {
        index: usize,
        form: Form,
    },
    Property(usize),
    Region(usize),
    Successor(usize),
    Operands,
    Regions,
    Successors,
    AttrDict {
        with_keyword: bool,
    },
    PropDict,
    Type {
        of: Typed,
        qualified: bool,
    },
    FunctionalType {
        inputs: Typed,
        results: Typed,
    },
    Custom {
        name: &'r str,
        arguments: Vec<Element<'r>>,
    },
    /// An argument of `custom` that was bound earlier.
    Ref(Box<Element<'r>>),
    /// An argument of `custom` in C++.
    Code(String),
    Group(Group<'r>),
    Oilist(Oilist<'r>),
}

/// What `type(...)` can be applied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Typed {
    Operand(usize),
    Result(usize),
    AllOperands,
    AllResults,
}

/// `(then)?` or `(then):(otherwise)?`
#[derive(Debug)]
pub(crate) struct Group<'r> {
    pub then: Vec<Element<'r>>,
    pub otherwise: Vec<Element<'r>>,
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
    /// The anchor's position in its branch.
    pub(super) anchor: usize,
}

/// `oilist(clauses)` or `oilist<separator>(clauses)`
#[derive(Debug)]
pub(crate) struct Oilist<'r> {
    pub separator: Option<Literal<'r>>,
    pub clauses: Vec<Clause<'r>>,
}

/// One alternative of an `oilist`.
#[derive(Debug)]
pub(crate) struct Clause<'r> {
    pub keyword: Literal<'r>,
    pub elements: Vec<Element<'r>>,
    pub(super) keyword_range: Range<usize>,
}

impl<'r> Element<'r> {
    pub fn is_whitespace(&self) -> bool {
        matches!(self.kind, Kind::Whitespace(_))
    }

    /// Whether it is a `UnitAttr` or `UnitProp`, which can only be there or not.
    pub fn is_unit(&self, op: &Op<'_>) -> bool {
        match self.kind {
            Kind::Attribute { index, .. } => op.attributes()[index].constraint().is_unit(),
            Kind::Property(index) => op.properties()[index].constraint().is_unit(),
            _ => false,
        }
    }

    pub(super) fn error(&self, message: impl Into<String>) -> FormatError {
        FormatError::new(self.range.clone(), message)
    }
}

impl Typed {
    pub fn of(part: Part) -> Option<Typed> {
        match part {
            Part::Operand(index) => Some(Typed::Operand(index)),
            Part::Result(index) => Some(Typed::Result(index)),
            _ => None,
        }
    }

    pub fn as_part(self) -> Option<Part> {
        match self {
            Typed::Operand(index) => Some(Part::Operand(index)),
            Typed::Result(index) => Some(Part::Result(index)),
            Typed::AllOperands | Typed::AllResults => None,
        }
    }

    /// The operand or result, unless it stands for all of them.
    pub fn part<'r>(self, op: &Op<'r>) -> Option<Named<'r, TypeConstraint<'r>>> {
        match self {
            Typed::Operand(index) => Some(op.operands()[index]),
            Typed::Result(index) => Some(op.results()[index]),
            Typed::AllOperands | Typed::AllResults => None,
        }
    }

    /// Each of the operands or results that it stands for.
    pub fn members(self, op: &Op<'_>) -> impl Iterator<Item = Typed> + use<> {
        let (positions, each): (_, fn(usize) -> Typed) = match self {
            Typed::Operand(index) => (index..index + 1, Typed::Operand),
            Typed::Result(index) => (index..index + 1, Typed::Result),
            Typed::AllOperands => (0..op.operands().len(), Typed::Operand),
            Typed::AllResults => (0..op.results().len(), Typed::Result),
        };
        positions.map(each)
    }

    pub fn arity(self, op: &Op<'_>) -> Arity {
        self.part(op).map_or(Arity::Variadic, |part| part.arity())
    }

    /// `operands` for an operand, `results` for a result.
    pub fn whole(self) -> Typed {
        match self {
            Typed::Operand(_) | Typed::AllOperands => Typed::AllOperands,
            Typed::Result(_) | Typed::AllResults => Typed::AllResults,
        }
    }

    /// How a format names it.
    pub fn spelling(self, op: &Op<'_>) -> String {
        match self.part(op) {
            Some(part) => format!("${}", part.name()),
            None if self == Typed::AllOperands => "operands".to_owned(),
            None => "results".to_owned(),
        }
    }
}

impl<'r> Group<'r> {
    /// The element whose presence decides which branch is printed.
    pub fn anchor(&self) -> &Element<'r> {
        &self.anchor_branch()[self.anchor]
    }

    /// The anchor, if it is a unit that the rest of its branch stands for.
    pub fn implied_unit(&self, op: &Op<'_>) -> Option<&Element<'r>> {
        let leads = self.anchor_branch()[..self.anchor].iter().all(Element::is_whitespace);
        Some(self.anchor()).filter(|anchor| !leads && anchor.is_unit(op))
    }

    fn anchor_branch(&self) -> &[Element<'r>] {
        if self.inverted { &self.otherwise } else { &self.then }
    }
}

impl<'r> Clause<'r> {
    /// The only element, if it is a unit that the keyword stands for.
    pub fn implied_unit(&self, op: &Op<'_>) -> Option<&Element<'r>> {
        self.elements.first().filter(|only| self.elements.len() == 1 && only.is_unit(op))
    }

    /// Every element at any depth, but not what a `ref` refers to.
    pub fn all_elements(&self) -> Vec<&Element<'r>> {
        flatten(&self.elements)
    }
}

pub(super) fn flatten<'e, 'r>(elements: &'e [Element<'r>]) -> Vec<&'e Element<'r>> {
    let mut all = Vec::with_capacity(elements.len());
    for element in elements {
        all.push(element);
        match &element.kind {
            Kind::Custom { arguments, .. } => all.extend(flatten(arguments)),
            Kind::Group(group) => {
                all.extend([&group.then, &group.otherwise].map(|b| flatten(b)).concat())
            }
            Kind::Oilist(list) => all.extend(list.clauses.iter().flat_map(Clause::all_elements)),
            _ => {}
        }
    }
    all
}
