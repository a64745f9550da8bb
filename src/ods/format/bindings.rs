//! Checks that a format names each part of its op, and none of them twice.

use rustc_hash::FxHashSet;

use super::{Element, FormatError, Kind, Typed};
use crate::ods::{Op, Part};

/// Something that a format can parse.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bound {
    Part(Part),
    Operands,
    Regions,
    Successors,
    Type(Typed),
    AttrDict,
    PropDict,
}

impl Bound {
    /// The directive that covers this part and all like it.
    fn whole(self) -> Bound {
        match self {
            Bound::Part(Part::Operand(_)) => Bound::Operands,
            Bound::Part(Part::Region(_)) => Bound::Regions,
            Bound::Part(Part::Successor(_)) => Bound::Successors,
            Bound::Type(of) => Bound::Type(of.whole()),
            _ => self,
        }
    }

    fn all_in(element: &Element<'_>) -> impl Iterator<Item = Bound> {
        let only = |part| [Some(part), None];
        let parts = match element.kind {
            Kind::Operand(index) => only(Bound::Part(Part::Operand(index))),
            Kind::Attribute { index, .. } => only(Bound::Part(Part::Attribute(index))),
            Kind::Property(index) => only(Bound::Part(Part::Property(index))),
            Kind::Region(index) => only(Bound::Part(Part::Region(index))),
            Kind::Successor(index) => only(Bound::Part(Part::Successor(index))),
            Kind::Operands => only(Bound::Operands),
            Kind::Regions => only(Bound::Regions),
            Kind::Successors => only(Bound::Successors),
            Kind::AttrDict { .. } => only(Bound::AttrDict),
            Kind::PropDict => only(Bound::PropDict),
            Kind::Type { of, .. } => only(Bound::Type(of)),
            Kind::FunctionalType { inputs, results } => {
                [inputs, results].map(Bound::Type).map(Some)
            }
            _ => [None, None],
        };
        parts.into_iter().flatten()
    }
}

/// The parts that the format has named so far.
pub(super) struct Bindings<'o, 'r> {
    op: &'o Op<'r>,
    parts: FxHashSet<Bound>,
    /// The directives that would now overlap with one of `parts`.
    overlapping: FxHashSet<Bound>,
}

impl<'o, 'r> Bindings<'o, 'r> {
    pub fn new(op: &'o Op<'r>) -> Self {
        Bindings { op, parts: FxHashSet::default(), overlapping: FxHashSet::default() }
    }

    pub fn has(&self, part: Bound) -> bool {
        self.parts.contains(&part)
    }

    pub fn bind(&mut self, element: &Element<'_>) -> Result<(), FormatError> {
        for part in Bound::all_in(element) {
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
        Bound::all_in(element).find(|&part| !self.has(part)).map_or(Ok(()), |unbound| {
            let name = self.spelling(unbound);
            Err(element.error(format!("`{name}` must stand in the format before a `ref` to it")))
        })
    }

    /// Checks that nothing is missing, except for types.
    pub fn check_complete(&self) -> Result<(), FormatError> {
        if !self.has(Bound::AttrDict) {
            return Err(FormatError::whole("the format has no `attr-dict`")
                .with_hint("add `attr-dict`, so that any attribute can be printed"));
        }
        self.check_all(self.op.operands().len(), Part::Operand)?;
        self.check_all(self.op.regions().len(), Part::Region)?;
        self.check_all(self.op.successors().len(), Part::Successor)
    }

    fn check_all(&self, count: usize, part: fn(usize) -> Part) -> Result<(), FormatError> {
        let is_missing = |it: Bound| !self.has(it) && !self.has(it.whole());
        let Some(part) = (0..count).map(part).find(|&it| is_missing(Bound::Part(it))) else {
            return Ok(());
        };
        let bound = Bound::Part(part);
        let to_add = if self.op.part_name(part).is_empty() { bound.whole() } else { bound };
        Err(FormatError::whole(format!("the format lacks {}", self.op.label(part)))
            .with_hint(format!("add `{}`", self.spelling(to_add))))
    }

    fn spelling(&self, part: Bound) -> String {
        let op = self.op;
        match part {
            Bound::Part(part) => format!("${}", op.part_name(part)),
            Bound::Type(of) => format!("type({})", of.spelling(op)),
            Bound::Operands => "operands".to_owned(),
            Bound::Regions => "regions".to_owned(),
            Bound::Successors => "successors".to_owned(),
            Bound::AttrDict => "attr-dict".to_owned(),
            Bound::PropDict => "prop-dict".to_owned(),
        }
    }
}
