//! All traits of an op's C++ class: those that its def lists, and those that MLIR adds.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Arity, Named, Op, Trait, TraitKind};

const ASM_INTERFACE: &str = "::mlir::OpAsmOpInterface::Trait";

impl Op<'_> {
    /// The traits of the C++ class, in the order in which they are verified.
    pub(crate) fn cpp_traits(&self) -> IndexSet<String, FxBuildHasher> {
        // Counts come first, so that every other trait can rely on them.
        let mut traits =
            IndexSet::from_iter([count("Region", &self.regions), count("Result", &self.results)]);
        if let [only @ Named { arity: Arity::Single, .. }] = self.results[..] {
            let ty = only.constraint.cpp_type();
            traits.insert(format!("::mlir::OpTrait::OneTypedResult<{ty}>::Impl"));
        }
        traits.extend([count("Successor", &self.successors), count("Operand", &self.operands)]);

        let listed =
            |test: fn(&&Trait) -> bool| self.traits.iter().filter(test).filter_map(Trait::cpp_name);
        let has_derived = self.attributes.iter().any(|it| it.constraint.is_derived());
        let fixed =
            listed(|it| it.kind() == TraitKind::Native && it.record().is_a("StructuralOpTrait"))
                .chain(["::mlir::OpTrait::OpInvariants"])
                .chain(self.has_properties().then_some("::mlir::BytecodeOpInterface::Trait"))
                .chain(listed(|it| it.kind() != TraitKind::Internal))
                .chain(self.names_results().then_some(ASM_INTERFACE))
                .chain(has_derived.then_some("::mlir::DerivedAttributeOpInterface::Trait"));
        traits.extend(fixed.map(str::to_owned));
        traits.extend(self.effects_on_parts().map(|(effect, _)| effect.interface_trait()));
        traits
    }

    /// Whether the printer shows the results under their declared names.
    pub(crate) fn names_results(&self) -> bool {
        self.results.len() > 1
            && self.results.iter().any(|result| !result.name.is_empty())
            && !self.has_trait(ASM_INTERFACE)
    }
}

fn count<C>(kind: &str, groups: &[Named<C>]) -> String {
    let fixed = groups.iter().filter(|group| group.arity == Arity::Single).count();
    match (fixed, fixed < groups.len()) {
        (0, true) => format!("::mlir::OpTrait::Variadic{kind}s"),
        (_, true) => format!("::mlir::OpTrait::AtLeastN{kind}s<{fixed}>::Impl"),
        (0, false) => format!("::mlir::OpTrait::Zero{kind}s"),
        (1, false) => format!("::mlir::OpTrait::One{kind}"),
        (_, false) => format!("::mlir::OpTrait::N{kind}s<{fixed}>::Impl"),
    }
}
