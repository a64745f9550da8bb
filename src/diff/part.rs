//! One form for all parts: an op's arguments, results, regions and successors, and parameters.

use rustc_hash::FxHashMap;

use super::details::{plain, text};
use crate::document::{
    Arity, AttrOrTypeDef, Attribute, DefParameter, Enum, Op, PartKind, Property, RegionOrSuccessor,
    TypeConstraint,
};
use crate::order::Order;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Presence {
    #[default]
    Required,
    Optional,
    Derived,
}

#[derive(Default)]
pub(super) struct Part<'a> {
    /// A parameter has none.
    pub kind: Option<PartKind>,
    pub name: &'a str,
    /// Its index among those of its kind.
    pub index: usize,
    /// Its index among all parts of its side.
    pub position: usize,
    /// Attributes, properties and parameters have a presence instead.
    pub arity: Option<Arity>,
    pub presence: Presence,
    /// Whether it can have no value at all, not even a default.
    pub may_be_absent: bool,
    pub default: &'a str,
    /// As written, without what says only whether, or how often, the part is there.
    pub constraint: String,
    /// The summary of the constraint, for one value.
    pub accepts: &'a str,
    pub cpp_type: &'a str,
    pub return_type: &'a str,
    /// The C++ that builds its type, if only one fits.
    pub builder_call: &'a str,
    /// The key of its constraint, or empty.
    pub structure: &'a str,
    /// These two are empty if it has none, and `None` if that is not known.
    pub implied_type: Option<&'a str>,
    pub parser: Option<&'a str>,
    pub parameter: Option<&'a DefParameter>,
    pub enumeration: Option<&'a Enum>,
}

/// In declared order. Derived attributes come last.
pub(super) fn arguments(op: &Op) -> Vec<Part<'_>> {
    let operands = op.operands.iter().map(|it| typed(&it.name, it.arity, &it.constraint));
    let mut all = numbered(Some(PartKind::Operand), operands);
    all.extend(numbered(Some(PartKind::Attribute), op.attributes.iter().map(attribute)));
    all.extend(numbered(Some(PartKind::Property), op.properties.iter().map(property)));
    let positions: FxHashMap<_, _> =
        op.arguments.iter().map(|it| (Some(it.kind), it.index)).zip(0..).collect();
    all.order_by_key(|it| positions.get(&(it.kind, it.index)).unwrap_or(&usize::MAX));
    all
}

pub(super) fn results(op: &Op) -> Vec<Part<'_>> {
    let results = op.results.iter().map(|it| typed(&it.name, it.arity, &it.constraint));
    numbered(Some(PartKind::Result), results)
}

pub(super) fn regions(op: &Op) -> Vec<Part<'_>> {
    numbered(Some(PartKind::Region), op.regions.iter().map(block))
}

pub(super) fn successors(op: &Op) -> Vec<Part<'_>> {
    numbered(Some(PartKind::Successor), op.successors.iter().map(block))
}

pub(super) fn parameters(def: &AttrOrTypeDef) -> Vec<Part<'_>> {
    numbered(None, def.parameters.iter().map(Part::of_parameter))
}

fn numbered<'a>(kind: Option<PartKind>, parts: impl Iterator<Item = Part<'a>>) -> Vec<Part<'a>> {
    parts.enumerate().map(|(index, part)| Part { kind, index, ..part }).collect()
}

fn counted<'a>(name: &'a str, arity: Arity, constraint: &str, summary: &'a str) -> Part<'a> {
    let wrappers = ["Variadic<", "Optional<", "VariadicRegion<", "VariadicSuccessor<"];
    let constraint = unwrapped(&plain(constraint), &wrappers).to_owned();
    let accepts = summary.trim_start_matches("variadic of ");
    Part { name, arity: Some(arity), constraint, accepts, ..Part::default() }
}

fn typed<'a>(name: &'a str, arity: Arity, of: &'a TypeConstraint) -> Part<'a> {
    let part = counted(name, arity, &of.name, &of.summary);
    Part {
        cpp_type: &of.cpp_type,
        builder_call: text(&of.builder_call),
        structure: text(&of.structure),
        ..part
    }
}

fn block(it: &RegionOrSuccessor) -> Part<'_> {
    let of = &it.constraint;
    Part { structure: text(&of.structure), ..counted(&it.name, it.arity, &of.name, &of.summary) }
}

fn attribute(it: &Attribute) -> Part<'_> {
    let of = &it.constraint;
    let (optional, texts) =
        (it.optional || it.has_default, [&*it.name, &of.name, &of.base, &of.summary, &of.cpp_type]);
    Part {
        presence: if it.derived { Presence::Derived } else { presence(optional) },
        may_be_absent: it.optional,
        return_type: text(&of.return_type),
        implied_type: of.implied_type.as_ref().map(text),
        ..keyed(texts, &of.default, &of.r#enum, &of.structure)
    }
}

fn property(it: &Property) -> Part<'_> {
    let of = &it.constraint;
    let texts = [&*it.name, &of.name, &of.base, &of.summary, &of.cpp_type];
    Part {
        presence: presence(it.has_default),
        return_type: &of.return_type,
        parser: of.parser.as_deref(),
        ..keyed(texts, &of.default, &of.r#enum, &of.structure)
    }
}

/// What attributes and properties have alike.
fn keyed<'a>(
    [name, constraint, base, accepts, cpp_type]: [&'a str; 5],
    default: &'a Option<String>,
    enumeration: &'a Option<Enum>,
    structure: &'a Option<String>,
) -> Part<'a> {
    Part {
        name,
        default: text(default),
        constraint: without_presence(constraint, base),
        structure: text(structure),
        accepts,
        cpp_type,
        enumeration: enumeration.as_ref(),
        ..Part::default()
    }
}

fn presence(is_optional: bool) -> Presence {
    if is_optional { Presence::Optional } else { Presence::Required }
}

/// The `base` alone would not do, as it drops a `ConfinedAttr` too.
fn without_presence(constraint: &str, base: &str) -> String {
    let constraint = plain(constraint);
    let inner = unwrapped(&constraint, &["OptionalAttr<", "OptionalProp<"]);
    if inner.starts_with("DefaultValued") { plain(base) } else { inner.to_owned() }
}

fn unwrapped<'a>(name: &'a str, wrappers: &[&str]) -> &'a str {
    let inner = wrappers.iter().find_map(|wrapper| name.strip_prefix(wrapper)?.strip_suffix('>'));
    inner.unwrap_or(name)
}

impl Presence {
    pub fn word(self) -> &'static str {
        match self {
            Presence::Required => "required",
            Presence::Optional => "optional",
            Presence::Derived => "derived",
        }
    }
}

impl<'a> Part<'a> {
    pub fn of_parameter(it: &'a DefParameter) -> Self {
        let default = text(&it.default);
        Part {
            name: &it.name,
            presence: presence(it.optional || !default.is_empty()),
            default,
            constraint: plain(&it.cpp_type),
            cpp_type: &it.cpp_type,
            return_type: &it.accessor_type,
            structure: text(&it.structure),
            parser: it.parser.as_ref().map(text),
            parameter: Some(it),
            ..Part::default()
        }
    }

    pub fn noun(&self) -> &'static str {
        match self.kind {
            Some(PartKind::Operand) => "operand",
            Some(PartKind::Attribute) => "attribute",
            Some(PartKind::Property) => "property",
            Some(PartKind::Result) => "result",
            Some(PartKind::Region) => "region",
            Some(PartKind::Successor) => "successor",
            None => "parameter",
        }
    }

    /// Its name, or `#` and its index.
    pub fn label(&self) -> String {
        if self.name.is_empty() { format!("#{}", self.index) } else { self.name.to_owned() }
    }

    /// Whether IR knows it by its name, and not by its place.
    pub fn is_keyed(&self) -> bool {
        matches!(self.kind, Some(PartKind::Attribute | PartKind::Property))
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.kind, Some(PartKind::Operand | PartKind::Result))
    }

    pub fn is_variadic(&self) -> bool {
        matches!(self.arity, Some(Arity::Variadic | Arity::VariadicOfVariadic))
    }

    pub fn is_unit(&self) -> bool {
        matches!(&*self.constraint, "UnitAttr" | "UnitProp")
    }

    pub fn is_self_type(&self) -> bool {
        self.parameter.is_some_and(|it| it.is_self_type)
    }

    /// A variadic part may be empty, but constructors demand the empty list.
    pub fn is_required(&self) -> bool {
        self.presence == Presence::Required && self.arity != Some(Arity::Optional)
    }

    pub fn written(&self) -> String {
        let how = match self.arity {
            None | Some(Arity::Single) => self.presence.word(),
            Some(arity) => arity.word(),
        };
        format!("{}, {how}", self.constraint)
    }
}
