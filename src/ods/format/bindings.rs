//! Each part of an op stands in its format once.

use rustc_hash::FxHashSet;

use super::{Element, FormatError, Kind, Typed};
use crate::ods::{Named, Op};

/// Something that a format can parse.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Operand(usize),
    Attribute(usize),
    Property(usize),
    Region(usize),
    Successor(usize),
    Operands,
    Regions,
    Successors,
    Type(Typed),
    AttrDict,
    PropDict,
}

impl Part {
    /// The directive that covers this part and all like it.
    fn whole(self) -> Part {
        match self {
            Part::Operand(_) => Part::Operands,
            Part::Region(_) => Part::Regions,
            Part::Successor(_) => Part::Successors,
            Part::Type(of) => Part::Type(of.whole()),
            _ => self,
        }
    }

    fn all_in(element: &Element<'_>) -> impl Iterator<Item = Part> {
        let only = |part| [Some(part), None];
        let parts = match element.kind {
            Kind::Operand(index) => only(Part::Operand(index)),
            Kind::Attribute { index, .. } => only(Part::Attribute(index)),
            Kind::Property(index) => only(Part::Property(index)),
            Kind::Region(index) => only(Part::Region(index)),
            Kind::Successor(index) => only(Part::Successor(index)),
            Kind::Operands => only(Part::Operands),
            Kind::Regions => only(Part::Regions),
            Kind::Successors => only(Part::Successors),
            Kind::AttrDict { .. } => only(Part::AttrDict),
            Kind::PropDict => only(Part::PropDict),
            Kind::Type { of, .. } => only(Part::Type(of)),
            Kind::FunctionalType { inputs, results } => [inputs, results].map(Part::Type).map(Some),
            _ => [None, None],
        };
        parts.into_iter().flatten()
    }
}

/// The parts that the format has named so far.
pub(super) struct Bindings<'o, 'r> {
    op: &'o Op<'r>,
    parts: FxHashSet<Part>,
    /// The directives that would now overlap with one of `parts`.
    overlapping: FxHashSet<Part>,
}

impl<'o, 'r> Bindings<'o, 'r> {
    pub fn new(op: &'o Op<'r>) -> Self {
        Bindings { op, parts: FxHashSet::default(), overlapping: FxHashSet::default() }
    }

    pub fn has(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    pub fn bind(&mut self, element: &Element<'_>) -> Result<(), FormatError> {
        for part in Part::all_in(element) {
            let problem = if self.has(part) {
                "is already in the format".to_owned()
            } else if self.has(part.whole()) {
                format!("is already covered by `{}`", self.spelling(part.whole()))
            } else if self.overlapping.contains(&part) {
                "covers something that is already in the format".to_owned()
            } else {
                self.parts.insert(part);
                self.overlapping.insert(part.whole());
                continue;
            };
            return Err(element.error(format!("`{}` {problem}", self.spelling(part))));
        }
        Ok(())
    }

    pub fn refer_to(&self, element: &Element<'_>) -> Result<(), FormatError> {
        Part::all_in(element).find(|&part| !self.has(part)).map_or(Ok(()), |unbound| {
            let name = self.spelling(unbound);
            Err(element.error(format!("`{name}` must stand in the format before a `ref` to it")))
        })
    }

    /// Checks that nothing is missing, except for types.
    pub fn check_complete(&self) -> Result<(), FormatError> {
        if !self.has(Part::AttrDict) {
            return Err(FormatError::whole("the format has no `attr-dict`")
                .with_hint("add `attr-dict`, so that any attribute can be printed"));
        }
        self.check_all("operand", self.op.operands(), Part::Operand)?;
        self.check_all("region", self.op.regions(), Part::Region)?;
        self.check_all("successor", self.op.successors(), Part::Successor)
    }

    fn check_all<C: Copy>(
        &self,
        what: &str,
        declared: &[Named<'_, C>],
        part: fn(usize) -> Part,
    ) -> Result<(), FormatError> {
        let is_missing = |&index: &usize| !self.has(part(index)) && !self.has(part(index).whole());
        let Some(index) = (0..declared.len()).find(is_missing) else { return Ok(()) };
        let (label, addition) = match declared[index].name() {
            "" => (format!("#{index}"), format!("{what}s")),
            name => (format!("`{name}`"), format!("${name}")),
        };
        Err(FormatError::whole(format!("the format lacks {what} {label}"))
            .with_hint(format!("add `{addition}`")))
    }

    fn spelling(&self, part: Part) -> String {
        let op = self.op;
        match part {
            Part::Operand(index) => format!("${}", op.operands()[index].name()),
            Part::Attribute(index) => format!("${}", op.attributes()[index].name()),
            Part::Property(index) => format!("${}", op.properties()[index].name()),
            Part::Region(index) => format!("${}", op.regions()[index].name()),
            Part::Successor(index) => format!("${}", op.successors()[index].name()),
            Part::Type(of) => format!("type({})", of.spelling(op)),
            Part::Operands => "operands".to_owned(),
            Part::Regions => "regions".to_owned(),
            Part::Successors => "successors".to_owned(),
            Part::AttrDict => "attr-dict".to_owned(),
            Part::PropDict => "prop-dict".to_owned(),
        }
    }
}
