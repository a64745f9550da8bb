//! Where a parser gets the type of each operand and result.

use rustc_hash::FxHashMap;

use super::bindings::{Bindings, Bound};
use super::{FormatError, Names, Typed};
use crate::ods::inference::{ELEMENTS_MATCH, INTERFACE, tied_names};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Op, Part, TraitKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TypeOrigin<'r> {
    /// The format has the type of this very operand or result.
    Written,
    /// Only one type fits, and this C++ builds it from `$_builder`.
    Buildable(&'r str),
    /// A trait ties it to a type that the format has.
    Tied(Source, Option<Transform<'r>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Value(Typed),
    Attribute(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transform<'r> {
    /// C++ that makes a type, or a range of them, from `$_self`.
    Code(&'r str),
    /// The element type of a shaped type, once for each element.
    Elements,
}

#[derive(Debug)]
pub(crate) struct TypeOrigins<'r> {
    /// One for each operand, unless the format has `type(operands)`.
    pub operands: Option<Vec<TypeOrigin<'r>>>,
    /// One for each result, unless the format has `type(results)` or `infers_results` holds.
    pub results: Option<Vec<TypeOrigin<'r>>>,
    /// Whether the parser asks the op's `inferReturnTypes`.
    pub infers_results: bool,
}

impl<'r> TypeOrigins<'r> {
    pub(super) fn of(
        op: &Op<'r>,
        names: &Names<'r>,
        bindings: &Bindings<'_, 'r>,
    ) -> Result<Self, FormatError> {
        let mut solver = Solver { op, names, bindings, ties: FxHashMap::default() };
        solver.follow_traits();
        let results = Typed::AllResults.members(op);
        let infers_results = op.has_trait(INTERFACE)
            && !op.inference().result_types_known()
            && !results.chain([Typed::AllResults]).any(|result| solver.is_written(result));
        let origins_of = |whole: Typed| {
            let each = whole.members(op).map(|typed| solver.origin(typed));
            (!solver.is_written(whole)).then(|| each.collect()).transpose()
        };
        let operands = origins_of(Typed::AllOperands)?;
        let results = if infers_results { None } else { origins_of(Typed::AllResults)? };
        Ok(TypeOrigins { operands, results, infers_results })
    }
}

struct Solver<'o, 'r> {
    op: &'o Op<'r>,
    names: &'o Names<'r>,
    bindings: &'o Bindings<'o, 'r>,
    ties: FxHashMap<Typed, TypeOrigin<'r>>,
}

impl<'r> Solver<'_, 'r> {
    /// A tie reaches one step from a written type, and a later one replaces an earlier one.
    fn follow_traits(&mut self) {
        for found in self.op.traits() {
            let record = found.record();
            if found.kind() != TraitKind::Predicate {
                match record.name() {
                    "SameTypeOperands" => self.tie_to_first_written(&[Typed::AllOperands]),
                    "SameOperandsAndResultType" => {
                        self.tie_to_first_written(&[Typed::AllOperands, Typed::AllResults])
                    }
                    _ => {}
                }
                continue;
            }
            let names = tied_names(record);
            if record.is_a("AllTypesMatch") {
                self.tie_names(&names, &names, None);
            } else if record.is_a("TypesMatchWith") {
                let transform = Transform::Code(record.text("transformer"));
                self.tie_names(&names[..1], &names[1..], Some(transform));
            } else if record.is_a(ELEMENTS_MATCH) {
                self.tie_names(&names[..1], &names[1..], Some(Transform::Elements));
            }
        }
    }

    fn tie_names(&mut self, from: &[&str], to: &[&str], transform: Option<Transform<'r>>) {
        let Some(source) = from.iter().rev().find_map(|name| self.source(name)) else { return };
        let tied = to.iter().filter_map(|name| Typed::of(*self.names.get(*name)?));
        self.ties.extend(tied.map(|to| (to, TypeOrigin::Tied(source, transform))));
    }

    fn tie_to_first_written(&mut self, wholes: &[Typed]) {
        let all = Vec::from_iter(wholes.iter().flat_map(|whole| whole.members(self.op)));
        if let Some(&first) = all.iter().find(|&&typed| self.is_written(typed)) {
            let origin = TypeOrigin::Tied(Source::Value(first), None);
            self.ties.extend(all.into_iter().map(|typed| (typed, origin)));
        }
    }

    fn source(&self, name: &str) -> Option<Source> {
        match *self.names.get(name)? {
            part @ Part::Attribute(at) => {
                self.bindings.has(Bound::Part(part)).then_some(Source::Attribute(at))
            }
            part => Typed::of(part).filter(|&typed| self.is_written(typed)).map(Source::Value),
        }
    }

    fn is_written(&self, typed: Typed) -> bool {
        self.bindings.has(Bound::Type(typed))
    }

    fn origin(&self, typed: Typed) -> Result<TypeOrigin<'r>, FormatError> {
        if self.is_written(typed) {
            return Ok(TypeOrigin::Written);
        }
        // One type can be repeated only for as many operands as were parsed under one name.
        let is_counted = matches!(typed, Typed::Operand(_)) && !self.bindings.has(Bound::Operands);
        let count_is_known = is_counted || !typed.arity(self.op).is_variable();
        let call = typed.part(self.op).and_then(|part| part.constraint().builder_call());
        let buildable = call.filter(|_| count_is_known).map(TypeOrigin::Buildable);
        self.ties.get(&typed).copied().or(buildable).ok_or_else(|| self.unknown_type(typed))
    }

    fn unknown_type(&self, typed: Typed) -> FormatError {
        let label = typed.as_part().map(|part| self.op.label(part)).unwrap_or_default();
        let is_named = typed.part(self.op).is_some_and(|part| !part.name().is_empty());
        let to_add = if is_named { typed } else { typed.whole() };
        FormatError::whole(format!("the format does not give the type of {label}")).with_hint(
            format!(
                "add `type({})`, or tie it to a type in the format with a trait such as \
                 `AllTypesMatch`",
                to_add.spelling(self.op)
            ),
        )
    }
}
