//! What an op's constructor takes, and where its result types and group sizes come from.

use crate::diagnostic::Diagnostic;
use crate::ods::{Argument, Arity, AttrConstraint, Named, Op, Rule, TypeSource};

/// The parameters of one op's constructor, for any language. Each list is in declared order.
pub(crate) struct Plan<'m, 'r> {
    pub op: &'m Op<'r>,
    pub operands: Vec<Slot<'r>>,
    pub results: Vec<Slot<'r>>,
    /// The attributes that a caller gives, which are all but the derived ones.
    pub attributes: Vec<Slot<'r>>,
    /// The constraint of each of `attributes`.
    pub constraints: Vec<AttrConstraint<'r>>,
    pub regions: Vec<Slot<'r>>,
    pub successors: Vec<Slot<'r>>,
    pub operand_sizes: Sizes,
    pub result_sizes: Sizes,
    pub result_types: ResultTypes,
    /// How a binding can work the result types out without MLIR.
    pub derivation: Option<Derivation>,
}

/// An operand, result type, attribute, region or successor that a caller passes.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'r> {
    /// It is empty if the op gives none.
    pub name: &'r str,
    /// Nested groups are one flat list.
    pub is_list: bool,
    /// Whether an op can be made without it.
    pub is_optional: bool,
    /// What it is for, or else what it must satisfy.
    pub summary: &'r str,
}

/// How the operands, or the results, divide into their groups.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sizes {
    /// What the fixed ones leave is shared evenly by the others, of which most ops have at most one.
    Even,
    /// The attribute of this name has each group's size.
    Stored(&'static str),
    /// Several groups vary, and no trait says how.
    Unknown,
}

/// Who provides the result types.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ResultTypes {
    Caller,
    /// MLIR can be asked, but the regions are empty then, and many ops need them to answer.
    CallerOrMlir,
    /// If the caller does not.
    Mlir,
    /// If the caller does not. MLIR cannot be asked, so it takes the [`Derivation`].
    Binding,
}

pub(crate) enum Derivation {
    /// All have the type that the operands share.
    AnyOperand,
    /// All have the type that the first attribute holds, or else the type that it has.
    FirstAttribute,
    /// Each has the type of the fixed operand at this position.
    Operands(Vec<usize>),
}

impl<'m, 'r> Plan<'m, 'r> {
    pub fn new(op: &'m Op<'r>) -> Self {
        let stored = op.attributes().iter().filter(|it| !it.constraint().is_derived());
        let attributes = stored.clone().map(|attribute| {
            let constraint = attribute.constraint();
            let is_optional = constraint.is_optional() || constraint.default_value().is_some();
            Slot { is_optional, ..Slot::new(attribute, constraint.summary()) }
        });
        let operands = slots(op.operands(), |it| it.summary());
        let results = slots(op.results(), |it| it.summary());
        let (result_types, derivation) = result_types(op, &operands);
        Plan {
            op,
            attributes: attributes.collect(),
            constraints: stored.map(Named::constraint).collect(),
            regions: slots(op.regions(), |it| it.summary()),
            successors: slots(op.successors(), |it| it.summary()),
            operand_sizes: sizes(op, &operands, op.operand_sizes(), "SameVariadicOperandSize"),
            result_sizes: sizes(op, &results, op.result_sizes(), "SameVariadicResultSize"),
            operands,
            results,
            result_types,
            derivation,
        }
    }

    /// Whether the constructor treats the result types as optional.
    pub fn infers(&self) -> bool {
        matches!(self.result_types, ResultTypes::Mlir | ResultTypes::Binding)
    }

    /// A warning for each property, since none can be passed from `language`.
    pub fn property_warnings(&self, language: &str) -> impl Iterator<Item = Diagnostic> {
        self.op.properties().iter().map(move |property| {
            let (name, op) = (property.name(), self.op.name());
            let message =
                format!("the property `{name}` of `{op}` cannot be passed from {language}");
            let outcome = match property.constraint().default_value() {
                Some(_) => "keeps its default",
                None => "is left unset",
            };
            Diagnostic::warning(message)
                .at(self.op.record().location())
                .with_hint(format!("MLIR's C API takes only attributes, so the property {outcome}"))
        })
    }
}

impl<'r> Slot<'r> {
    fn new<C: Copy>(part: &Named<'r, C>, constraint: &'r str) -> Self {
        Slot {
            name: part.name(),
            is_list: part.arity().is_variadic(),
            is_optional: part.arity() == Arity::Optional,
            summary: if part.summary().is_empty() { constraint } else { part.summary() },
        }
    }

    /// Whether it is always exactly one thing.
    pub fn is_fixed(&self) -> bool {
        !self.is_list && !self.is_optional
    }
}

fn slots<'r, C: Copy>(parts: &[Named<'r, C>], summary: impl Fn(C) -> &'r str) -> Vec<Slot<'r>> {
    parts.iter().map(|part| Slot::new(part, summary(part.constraint()))).collect()
}

fn sizes(op: &Op, groups: &[Slot], stored: Option<&'static str>, even_trait: &str) -> Sizes {
    let is_even = || {
        groups.iter().filter(|group| !group.is_fixed()).count() < 2
            || op.has_trait(&format!("::mlir::OpTrait::{even_trait}"))
    };
    stored.map_or_else(|| if is_even() { Sizes::Even } else { Sizes::Unknown }, Sizes::Stored)
}

fn result_types(op: &Op, operands: &[Slot]) -> (ResultTypes, Option<Derivation>) {
    let has_interface = op.inference().has_interface();
    let derivation = match op.inference().rule() {
        None if has_interface => return (ResultTypes::CallerOrMlir, None),
        None => return (ResultTypes::Caller, None),
        Some(Rule::SameOperandsAndResultType) => Some(Derivation::AnyOperand),
        Some(Rule::FirstAttrDerivedResultType) => Some(Derivation::FirstAttribute),
        Some(_) => None,
    };
    if !has_interface {
        return (ResultTypes::Binding, derivation);
    }
    match shifting_operands(op, operands) {
        Some(copied) => (ResultTypes::Binding, Some(Derivation::Operands(copied))),
        None => (ResultTypes::Mlir, derivation),
    }
}

/// mlir-tblgen's `inferReturnTypes` reads the wrong operand if one of variable length comes
/// before it. If that happens and all results are plain copies, this is what they copy.
fn shifting_operands(op: &Op, operands: &[Slot]) -> Option<Vec<usize>> {
    let first_variable = operands.iter().position(|operand| !operand.is_fixed())?;
    let arguments = op.arguments().iter().enumerate();
    let indices: Vec<_> = (arguments.filter(|(_, it)| matches!(it, Argument::Operand(_))))
        .map(|(index, _)| index)
        .collect();
    let copied_operand = |source: &Option<TypeSource>| {
        let TypeSource::Argument { index, transform: None, .. } = (*source)? else { return None };
        indices.binary_search(&index).ok().filter(|&position| operands[position].is_fixed())
    };
    let copied: Vec<_> =
        op.inference().sources().iter().map(copied_operand).collect::<Option<_>>()?;
    copied.iter().any(|&position| position > first_variable).then_some(copied)
}
