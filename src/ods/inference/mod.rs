//! Whether an op's result types follow from its arguments, and how.

pub(super) mod deduce;
pub(super) mod explain;

use super::reading::accessors::Fields;
use crate::records::Record;

/// The def whose presence among the records turns inference on.
pub(super) const INTERFACE_DEF: &str = "InferTypeOpInterface";
pub(super) const INTERFACE_FILE: &str = "mlir/Interfaces/InferTypeOpInterface.td";
pub(super) const INTERFACE: &str = "::mlir::InferTypeOpInterface::Trait";
pub(super) const ELEMENTS_MATCH: &str = "ShapedTypeMatchesElementCountAndTypes";

/// Why a caller may leave an op's result types out. The first that applies is the op's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The op has `SameOperandsAndResultType`.
    SameOperandsAndResultType,
    /// The op has `FirstAttrDerivedResultType`.
    FirstAttrDerivedResultType,
    /// ODS knows every result's type, so it adds `InferTypeOpInterface` and implements it.
    ImpliedInterface,
    /// The op lists `InferTypeOpInterface`, and hand-written C++ implements it.
    ListedInterface,
}

/// Where one result's type comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypeSource<'r> {
    /// Only one type fits the constraint, and this C++ builds it from `$_builder`.
    Buildable(&'r str),
    /// A trait ties it to the type of an operand or attribute.
    #[non_exhaustive]
    Argument {
        /// The position in [`Op::arguments`](super::Op::arguments).
        index: usize,
        /// The C++ that makes the type from the argument's, `$_self`, unless the two are equal.
        transform: Option<&'r str>,
        /// The trait.
        by: Record<'r>,
    },
    /// A trait ties it to the type of another result.
    #[non_exhaustive]
    Result {
        /// The position in [`Op::results`](super::Op::results).
        index: usize,
        /// The C++ that makes the type from the other one, `$_self`, unless the two are equal.
        transform: Option<&'r str>,
        /// The trait.
        by: Record<'r>,
    },
    /// The type that the first attribute holds if it is a `TypeAttr`, else the type it has.
    FirstAttribute,
    /// The op's hand-written `inferReturnTypes`.
    Method,
}

/// What ODS concludes about an op's result types.
#[derive(Clone, Debug, Default)]
pub struct Inference<'r> {
    pub(super) rule: Option<Rule>,
    pub(super) result_types_known: bool,
    pub(super) has_interface: bool,
    pub(super) sources: Vec<Option<TypeSource<'r>>>,
    pub(super) order: Vec<usize>,
    /// Whether ODS would know all types if the interface were defined.
    pub(super) lacks_include: bool,
}

impl<'r> Inference<'r> {
    /// Whether a binding can let its caller leave the result types out.
    pub fn can_infer(&self) -> bool {
        self.rule.is_some()
    }

    /// The rule by which it can.
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// Whether ODS knows every result's type, and so generates `inferReturnTypes`.
    pub fn result_types_known(&self) -> bool {
        self.result_types_known
    }

    /// Whether the op has `InferTypeOpInterface`, listed or implied. Only then does MLIR's
    /// C API infer types; under the other rules a binding must work them out itself.
    pub fn has_interface(&self) -> bool {
        self.has_interface
    }

    /// For each result, where its type comes from. An op that cannot infer may still have
    /// sources for some or all results.
    pub fn sources(&self) -> &[Option<TypeSource<'r>>] {
        &self.sources
    }

    /// The results whose types ODS can work out, each after the one that it is made from.
    pub(crate) fn order(&self) -> &[usize] {
        &self.order
    }
}

/// The argument and result names that a type-matching trait refers to.
pub(super) fn tied_names(record: Record<'_>) -> Vec<&str> {
    if record.is_a("TypesMatchWith") {
        vec![record.text("lhs"), record.text("rhs")]
    } else if record.is_a(ELEMENTS_MATCH) {
        vec![record.text("shaped"), record.text("elements")]
    } else if record.is_a("AllMatchSameOperatorTrait") || record.is_a("AllTypesMatch") {
        record.list("values")
    } else {
        Vec::new()
    }
}
