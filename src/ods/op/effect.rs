//! Side effects: those of an op as a whole, and those on its parts.

use indexmap::IndexMap;

use crate::ods::reading::accessors::{Fields, qualified, record_view};
use crate::ods::{Argument, Named, Op, Part, Trait, one_line};
use crate::records::Record;

record_view! {
    /// A side effect, such as `MemRead`.
    Effect
}

impl<'r> Effect<'r> {
    /// The effect as it was written, such as `MemRead` or `MemWriteAt<1, FullEffect>`.
    pub fn name(self) -> String {
        one_line(&self.0.as_written())
    }

    /// The C++ class, such as `::mlir::MemoryEffects::Read`.
    pub fn cpp_class(self) -> &'r str {
        self.0.text("effect")
    }

    /// The C++ class of all effects of this kind, such as `::mlir::MemoryEffects::Effect`.
    pub fn family(self) -> &'r str {
        self.0.text("baseEffectName")
    }

    /// The C++ class of the resource that it acts on.
    pub fn resource(self) -> &'r str {
        self.0.text("resource")
    }

    /// The C++ for the attribute that its resource gives it as parameters, if there is one.
    pub fn parameters(self) -> Option<&'r str> {
        self.0.code("parameters")
    }

    /// Effects of a lower stage happen first.
    pub fn stage(self) -> i64 {
        self.0.read("stage").unwrap_or(0)
    }

    /// Whether it acts on all of the value, as `FullEffect` says.
    pub fn is_on_full_region(self) -> bool {
        self.0.flag("effectOnFullRegion")
    }

    /// The def of the interface that reports the family.
    pub(crate) fn interface(self) -> Option<Record<'r>> {
        let mut all = self.0.records().defs_of("EffectOpInterfaceBase");
        all.find(|it| it.text("baseEffectName") == self.family())
    }

    /// The C++ trait of the interface that reports the family.
    pub(crate) fn interface_trait(self) -> String {
        qualified(self.0.text("cppNamespace"), self.0.text("interfaceTrait"))
    }
}

/// The type of the parameter through which `getEffects` reports a family.
pub(crate) fn effect_list_type(family: &str) -> String {
    format!("::llvm::SmallVectorImpl<::mlir::SideEffects::EffectInstance<{family}>> &")
}

fn effects<'r>(records: Vec<Record<'r>>) -> impl Iterator<Item = Effect<'r>> {
    records.into_iter().filter(|record| record.is_a("SideEffect")).map(Effect::new)
}

impl<'r> Op<'r> {
    /// The side effects that the def states, each with the part that it is on. Those that traits
    /// list are on the op as a whole.
    pub fn effects(&self) -> Vec<(Effect<'r>, Option<Part>)> {
        self.effects_by_family().into_values().flatten().collect()
    }

    /// Whether ODS generates `getEffects`. If it does not, [`Op::effects`] is empty, and the op's
    /// effects are hand-written, those of its regions, or unknown.
    pub fn effects_known(&self) -> bool {
        !self.effects_by_family().is_empty()
    }

    /// The effects that `Arg<...>` and `Res<...>` give. Those of an attribute are on the symbol
    /// that it names, and count for nothing if it names none.
    pub(crate) fn effects_on_parts(&self) -> impl Iterator<Item = (Effect<'r>, Part)> {
        let arguments = self.argument_parts().filter_map(|(part, argument)| match argument {
            Argument::Operand(it) => Some((it.effects(), part)),
            Argument::Attribute(it) if it.wrapper.is_some() && it.constraint.names_symbol() => {
                Some((it.effects(), part))
            }
            _ => None,
        });
        let results = self.results.iter().map(Named::effects).zip((0..).map(Part::Result));
        (arguments.chain(results))
            .flat_map(|(effects, part)| effects.into_iter().map(move |effect| (effect, part)))
    }

    /// The effects of its traits and parts. A family that a trait names may have none.
    pub(crate) fn effects_by_family(&self) -> IndexMap<&'r str, Vec<(Effect<'r>, Option<Part>)>> {
        let mut families: IndexMap<_, Vec<_>> = IndexMap::new();
        for (family, effects) in self.traits.iter().filter_map(Trait::side_effects) {
            families.entry(family).or_default().extend(effects.map(|effect| (effect, None)));
        }
        for (effect, part) in self.effects_on_parts() {
            families.entry(effect.family()).or_default().push((effect, Some(part)));
        }
        families
    }
}

impl<'r> Trait<'r> {
    /// The effects that a trait such as `MemoryEffects<[...]>` lists, and their family.
    pub(crate) fn side_effects(&self) -> Option<(&'r str, impl Iterator<Item = Effect<'r>>)> {
        let record = Some(self.record()).filter(|record| record.is_a("SideEffectsTraitBase"))?;
        Some((record.text("baseEffectName"), effects(record.list("effects"))))
    }

    /// Whether it stands for `wanted`, as `DeclareOpInterfaceMethods<I>` does for `I`. All lists of
    /// effects share one C++ trait, so only the same list stands for `NoMemoryEffect`.
    pub(super) fn stands_for(&self, wanted: &Trait) -> bool {
        let effects =
            |it: &Trait| it.side_effects().map(|(_, all)| Vec::from_iter(all.map(Effect::name)));
        self.record() == wanted.record()
            || self.cpp_name().is_some()
                && self.cpp_name() == wanted.cpp_name()
                && effects(wanted).is_none_or(|wanted| effects(self) == Some(wanted))
    }
}

impl<'r, C: Copy> Named<'r, C> {
    /// The effects that `Arg<...>` or `Res<...>` gives it.
    pub fn effects(&self) -> Vec<Effect<'r>> {
        effects(self.decorators()).collect()
    }
}
