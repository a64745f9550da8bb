//! What an op's def says about its C++ class, beyond its parts and traits.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::Record;
use crate::ods::fields::{Fields, qualified};
use crate::ods::{Argument, AttrConstraint, Named, Op, PropConstraint, Trait, TraitKind};

/// The methods that an op implements by hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hooks {
    pub verifier: bool,
    pub region_verifier: bool,
    pub folder: bool,
    pub canonicalizer: bool,
    pub canonicalize_method: bool,
    pub properties_encoding: bool,
}

/// The C++ by which a property is set, converted, hashed and encoded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PropertyCode<'r> {
    pub to_storage: &'r str,
    pub to_attribute: &'r str,
    pub hash: Option<&'r str>,
    pub read_bytecode: &'r str,
    pub write_bytecode: &'r str,
    /// The default, as a value of the storage type.
    pub initial_storage: Option<&'r str>,
}

/// A side effect of an op, or on one of its parts.
#[derive(Clone, Debug)]
pub(crate) struct Effect<'r> {
    /// The class of all effects of this kind, such as `::mlir::MemoryEffects::Effect`.
    pub family: &'r str,
    /// The C++ trait of the interface that reports the family.
    pub interface_trait: String,
    pub cpp_class: &'r str,
    pub resource: &'r str,
    pub stage: i64,
    pub is_on_full_region: bool,
}

/// What an effect is on.
#[derive(Clone, Copy)]
pub(crate) enum EffectTarget<'r> {
    Nothing,
    Operands(usize),
    Results(usize),
    /// The symbol that this attribute names.
    Symbol(&'r str),
}

/// The type of the parameter through which `getEffects` reports a family.
pub(crate) fn effect_list_type(family: &str) -> String {
    format!("::llvm::SmallVectorImpl<::mlir::SideEffects::EffectInstance<{family}>> &")
}

fn effects<'r>(records: Vec<Record<'r>>) -> impl Iterator<Item = Effect<'r>> {
    records.into_iter().filter(|record| record.is_a("SideEffect")).map(|record| Effect {
        family: record.text("baseEffectName"),
        interface_trait: qualified(record.text("cppNamespace"), record.text("interfaceTrait")),
        cpp_class: record.text("effect"),
        resource: record.text("resource"),
        stage: record.read("stage").unwrap_or(0),
        is_on_full_region: record.flag("effectOnFullRegion"),
    })
}

impl<'r> Op<'r> {
    pub(crate) fn hooks(&self) -> Hooks {
        Hooks {
            verifier: self.record.flag("hasVerifier"),
            region_verifier: self.record.flag("hasRegionVerifier"),
            folder: self.record.flag("hasFolder"),
            canonicalizer: self.record.flag("hasCanonicalizer"),
            canonicalize_method: self.record.flag("hasCanonicalizeMethod"),
            properties_encoding: self.record.flag("useCustomPropertiesEncoding"),
        }
    }

    /// Whether its declared attributes are in properties, as they are unless its dialect opts out.
    /// Stored group sizes overrule the dialect.
    pub(crate) fn keeps_attributes_in_properties(&self) -> bool {
        self.dialect.record().read("usePropertiesForAttributes").unwrap_or(true)
            || self.operand_sizes().or(self.result_sizes()).is_some()
    }

    /// Whether it has no `Properties` type, and keeps its attributes in its dictionary.
    pub(crate) fn uses_dictionary(&self) -> bool {
        !self.keeps_attributes_in_properties() && self.properties.is_empty()
    }

    /// The member of `Properties` that holds the size of each operand group, if there is one.
    pub(crate) fn operand_sizes(&self) -> Option<&'static str> {
        self.has_trait("::mlir::OpTrait::AttrSizedOperandSegments").then_some("operandSegmentSizes")
    }

    /// The member of `Properties` that holds the size of each result group, if there is one.
    pub(crate) fn result_sizes(&self) -> Option<&'static str> {
        self.has_trait("::mlir::OpTrait::AttrSizedResultSegments").then_some("resultSegmentSizes")
    }

    /// The attributes that hold the group sizes of a `VariadicOfVariadic`.
    pub(crate) fn group_size_attributes(&self) -> FxHashSet<&'r str> {
        self.operands.iter().filter_map(|operand| operand.constraint.segment_attribute()).collect()
    }

    /// The effects that `Arg<...>` and `Res<...>` give.
    pub(crate) fn effects_on_parts(&self) -> Vec<(Effect<'r>, EffectTarget<'r>)> {
        let mut found = Vec::new();
        let mut operand_count = 0;
        for argument in &self.arguments {
            let (decorators, target) = match argument {
                Argument::Operand(operand) => {
                    operand_count += 1;
                    (operand.decorators(), EffectTarget::Operands(operand_count - 1))
                }
                Argument::Attribute(it) if it.wrapper.is_some() && it.constraint.names_symbol() => {
                    (it.decorators(), EffectTarget::Symbol(it.name))
                }
                _ => continue,
            };
            found.extend(effects(decorators).map(|effect| (effect, target)));
        }
        for (index, result) in self.results.iter().enumerate() {
            let target = EffectTarget::Results(index);
            found.extend(result.side_effects().map(|effect| (effect, target)));
        }
        found
    }

    /// The effects of its traits and parts. A family that a trait names may have none.
    pub(crate) fn effects_by_family(
        &self,
    ) -> IndexMap<&'r str, Vec<(Effect<'r>, EffectTarget<'r>)>> {
        let mut families: IndexMap<_, Vec<_>> = IndexMap::new();
        for (family, effects) in self.traits.iter().filter_map(Trait::side_effects) {
            let on_nothing = effects.map(|effect| (effect, EffectTarget::Nothing));
            families.entry(family).or_default().extend(on_nothing);
        }
        for (effect, target) in self.effects_on_parts() {
            families.entry(effect.family).or_default().push((effect, target));
        }
        families
    }

    /// The C++ that its traits, and then the op itself, add to the class.
    pub(crate) fn extra_declarations(&self) -> impl Iterator<Item = &'r str> {
        self.extra_code("extraConcreteClassDeclaration", "extraClassDeclaration")
    }

    /// The C++ that its traits, and then the op itself, add to the definitions.
    pub(crate) fn extra_definitions(&self) -> impl Iterator<Item = &'r str> {
        self.extra_code("extraConcreteClassDefinition", "extraClassDefinition")
    }

    fn extra_code(&self, of_trait: &'static str, own: &str) -> impl Iterator<Item = &'r str> {
        let native = self.traits.iter().filter(|found| found.kind() == TraitKind::Native);
        native.filter_map(move |found| found.record().code(of_trait)).chain(self.record.code(own))
    }
}

impl<'r> Trait<'r> {
    /// Whether it is verified before the op's own constraints.
    pub(crate) fn is_structural(&self) -> bool {
        self.kind() == TraitKind::Native && self.record().is_a("StructuralOpTrait")
    }

    /// The effects that a trait such as `MemoryEffects<[...]>` lists, and their family.
    pub(crate) fn side_effects(&self) -> Option<(&'r str, impl Iterator<Item = Effect<'r>>)> {
        let record = Some(self.record()).filter(|record| record.is_a("SideEffectsTraitBase"))?;
        Some((record.text("baseEffectName"), effects(record.list("effects"))))
    }
}

impl<'r, C: Copy> Named<'r, C> {
    /// The effects that `Arg<...>` or `Res<...>` gives it.
    pub(crate) fn side_effects(&self) -> impl Iterator<Item = Effect<'r>> + use<'r, C> {
        effects(self.decorators())
    }
}

impl<'r> AttrConstraint<'r> {
    /// The C++ that makes the getter's value from the attribute `$_self`. For a derived
    /// attribute it makes the attribute from the value.
    pub(crate) fn storage_conversion(self) -> Option<&'r str> {
        self.record().code("convertFromStorage")
    }

    /// The C++ that computes a derived attribute.
    pub(crate) fn derivation(self) -> &'r str {
        self.record().text("body")
    }

    /// The type of a plain C++ value from which the attribute can be built, and the call.
    pub(crate) fn plain_value(self) -> Option<(&'r str, &'r str)> {
        self.return_type().filter(|&ty| ty != self.storage_type()).zip(self.builder_call())
    }

    /// Whether only its presence counts.
    pub(crate) fn is_flag(self) -> bool {
        self.base().record().name() == "UnitAttr"
    }

    /// Whether it refers to a symbol.
    pub(crate) fn names_symbol(self) -> bool {
        let base = self.base().record();
        let is = |name| base.name() == name || base.is_a(name);
        is("SymbolRefAttr") || is("FlatSymbolRefAttr")
    }
}

impl<'r> PropConstraint<'r> {
    pub(crate) fn storage_code(self) -> PropertyCode<'r> {
        let record = self.record();
        PropertyCode {
            to_storage: record.text("assignToStorage").trim(),
            to_attribute: record.text("convertToAttribute").trim(),
            hash: record.code("hashProperty"),
            read_bytecode: record.text("readFromMlirBytecode").trim(),
            write_bytecode: record.text("writeToMlirBytecode").trim(),
            initial_storage: record.code("storageTypeValueOverride").or(self.default_value()),
        }
    }
}
