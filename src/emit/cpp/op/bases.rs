//! The base class of an op: `Op` with its traits, in the order in which they are verified.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Side, Subject, effects, values};
use crate::ods::{Arity, Named, Trait, TraitKind};

pub(super) fn op(subject: &Subject) -> String {
    if subject.side == Side::Definitions {
        return String::new();
    }
    let traits = traits(subject);
    traits.iter().fold(format!("::mlir::Op<{}", subject.name), |text, next| text + ", " + next)
        + ">"
}

fn traits(subject: &Subject) -> IndexSet<String, FxBuildHasher> {
    let op = subject.op;
    let mut traits = IndexSet::default();
    // Counts come first, so that every other trait can rely on them.
    traits.extend([count_trait("Region", op.regions()), count_trait("Result", op.results())]);
    if let [only] = op.results()
        && only.arity() == Arity::Single
    {
        let ty = only.constraint().cpp_type();
        traits.insert(format!("::mlir::OpTrait::OneTypedResult<{ty}>::Impl"));
    }
    traits
        .extend([count_trait("Successor", op.successors()), count_trait("Operand", op.operands())]);

    let listed = |test: fn(&Trait) -> bool| {
        op.traits()
            .iter()
            .filter(move |found| test(found))
            .filter_map(Trait::cpp_name)
            .map(str::to_owned)
    };
    traits.extend(listed(|found| found.is_structural()));
    traits.insert("::mlir::OpTrait::OpInvariants".to_owned());
    if subject.has_properties() {
        traits.insert("::mlir::BytecodeOpInterface::Trait".to_owned());
    }
    traits.extend(listed(|found| matches!(found.kind(), TraitKind::Native | TraitKind::Interface)));
    if values::names_results(op) {
        traits.insert(values::ASM_INTERFACE.to_owned());
    }
    if !subject.derived_attributes().is_empty() {
        traits.insert("::mlir::DerivedAttributeOpInterface::Trait".to_owned());
    }
    traits.extend(effects::interface_traits(op));
    traits
}

fn count_trait<C: Copy>(kind: &str, groups: &[Named<C>]) -> String {
    let fixed = groups.iter().filter(|group| group.arity() == Arity::Single).count();
    match (fixed, fixed < groups.len()) {
        (0, true) => format!("::mlir::OpTrait::Variadic{kind}s"),
        (_, true) => format!("::mlir::OpTrait::AtLeastN{kind}s<{fixed}>::Impl"),
        (0, false) => format!("::mlir::OpTrait::Zero{kind}s"),
        (1, false) => format!("::mlir::OpTrait::One{kind}"),
        (_, false) => format!("::mlir::OpTrait::N{kind}s<{fixed}>::Impl"),
    }
}
