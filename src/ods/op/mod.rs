//! An op and its parts.

pub(crate) mod declared;
pub(crate) mod effect;
pub(super) mod part;
pub(super) mod read;
pub(crate) mod wording;

use rustc_hash::FxHashSet;

use super::reading::accessors::{Fields, qualified};
use super::text::naming::{getter, setter};
use super::{
    Arity, AttrConstraint, Builder, Constraint, Dialect, Features, Inference, Part, PropConstraint,
    Trait, TraitKind, TypeConstraint, traits,
};
use crate::records::Record;

/// One declared part of an op, such as `I32:$lhs`, with a constraint of kind `C`.
#[derive(Clone, Copy, Debug)]
pub struct Named<'r, C> {
    pub(super) name: &'r str,
    pub(super) constraint: C,
    pub(super) arity: Arity,
    /// The `Arg<...>` or `Res<...>` around the constraint.
    pub(super) wrapper: Option<Record<'r>>,
}

/// An operand, or a group of them.
pub type Operand<'r> = Named<'r, TypeConstraint<'r>>;
/// A result, or a group of them.
pub type OpResult<'r> = Named<'r, TypeConstraint<'r>>;
/// An attribute.
pub type Attribute<'r> = Named<'r, AttrConstraint<'r>>;
/// A property that is not an attribute.
pub type Property<'r> = Named<'r, PropConstraint<'r>>;
/// A region, or a group of them.
pub type Region<'r> = Named<'r, Constraint<'r>>;
/// A successor block, or a group of them.
pub type Successor<'r> = Named<'r, Constraint<'r>>;

impl<'r, C: Copy> Named<'r, C> {
    /// The name without its `$`. It is empty if none was given.
    pub fn name(&self) -> &'r str {
        self.name
    }

    /// What it must satisfy.
    pub fn constraint(&self) -> C {
        self.constraint
    }

    /// How many it stands for. Attributes and properties are always single.
    pub fn arity(&self) -> Arity {
        self.arity
    }

    /// The description that `Arg<...>` or `Res<...>` gives it, which may be empty.
    pub fn summary(&self) -> &'r str {
        self.wrapper.map_or("", |wrapper| wrapper.text("summary"))
    }

    /// The decorators that `Arg<...>` or `Res<...>` gives it, such as `MemRead`.
    pub fn decorators(&self) -> Vec<Record<'r>> {
        self.wrapper.map(|wrapper| wrapper.list("decorators")).unwrap_or_default()
    }

    /// The name of its C++ getter, such as `getUpperBound`, unless it has no name itself.
    /// The getter of a stored attribute adds `Attr`, and that of a mutable operand `Mutable`.
    pub fn getter(&self) -> Option<String> {
        (!self.name.is_empty()).then(|| getter(self.name, ""))
    }
}

impl Attribute<'_> {
    /// The name of the C++ setter that takes a plain value, such as `setUpperBound`, unless the
    /// attribute is derived. That setter exists if the attribute can be built from such a value.
    /// The one that takes the attribute adds `Attr`, and always exists.
    pub fn setter(&self) -> Option<String> {
        (!self.constraint.is_derived()).then(|| setter(self.name, ""))
    }
}

impl Property<'_> {
    /// The name of its C++ setter, such as `setUpperBound`.
    pub fn setter(&self) -> String {
        setter(self.name, "")
    }
}

/// One entry of an op's `arguments`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Argument<'r> {
    /// An operand.
    Operand(Operand<'r>),
    /// An attribute.
    Attribute(Attribute<'r>),
    /// A property.
    Property(Property<'r>),
}

impl<'r> Argument<'r> {
    /// `operand`, `attribute` or `property`.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Argument::Operand(_) => "operand",
            Argument::Attribute(_) => "attribute",
            Argument::Property(_) => "property",
        }
    }

    /// The name without its `$`. Only an operand's can be empty.
    pub fn name(&self) -> &'r str {
        match self {
            Argument::Operand(operand) => operand.name,
            Argument::Attribute(attribute) => attribute.name,
            Argument::Property(property) => property.name,
        }
    }

    /// What it must satisfy.
    pub fn constraint(&self) -> Constraint<'r> {
        match self {
            Argument::Operand(operand) => *operand.constraint,
            Argument::Attribute(attribute) => *attribute.constraint,
            Argument::Property(property) => *property.constraint,
        }
    }
}

/// The methods that an op implements by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hooks {
    /// `verify`, by `hasVerifier`. MLIR 14 has the code in the field `verifier`.
    pub verifier: bool,
    /// `verifyRegions`, by `hasRegionVerifier`.
    pub region_verifier: bool,
    /// `fold`, by `hasFolder`.
    pub folder: bool,
    /// `getCanonicalizationPatterns`, by `hasCanonicalizer`.
    pub canonicalizer: bool,
    /// `canonicalize`, by `hasCanonicalizeMethod`.
    pub canonicalize_method: bool,
    /// `readProperties` and `writeProperties`, by `useCustomPropertiesEncoding`.
    pub properties_encoding: bool,
    /// `printProperties`, by `hasCustomPropertiesPrinter`.
    pub properties_printer: bool,
}

/// An operation, with its traits flattened and its result types worked out.
#[derive(Clone, Debug)]
pub struct Op<'r> {
    pub(super) record: Record<'r>,
    pub(super) dialect: Dialect<'r>,
    pub(super) name: String,
    pub(super) arguments: Vec<Argument<'r>>,
    pub(super) operands: Vec<Operand<'r>>,
    pub(super) attributes: Vec<Attribute<'r>>,
    pub(super) properties: Vec<Property<'r>>,
    pub(super) results: Vec<OpResult<'r>>,
    pub(super) regions: Vec<Region<'r>>,
    pub(super) successors: Vec<Successor<'r>>,
    pub(super) traits: Vec<Trait<'r>>,
    pub(super) builders: Vec<Builder<'r>>,
    pub(super) inference: Inference<'r>,
    pub(crate) features: Features,
}

impl<'r> Op<'r> {
    /// The def, for its name, its place and fields that have no method here.
    pub fn record(&self) -> Record<'r> {
        self.record
    }

    /// The dialect.
    pub fn dialect(&self) -> Dialect<'r> {
        self.dialect
    }

    /// The name in IR, such as `gpu.block_dim`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name without the dialect's, such as `block_dim`.
    pub fn mnemonic(&self) -> &'r str {
        self.record.text("opName")
    }

    /// The one-line description, which may be empty.
    pub fn summary(&self) -> &'r str {
        self.record.text("summary")
    }

    /// The long description in Markdown, indented as it was written.
    pub fn description(&self) -> &'r str {
        self.record.text("description")
    }

    /// The C++ class without its namespace: `BlockDimOp` for the def `GPU_BlockDimOp`.
    pub fn cpp_class(&self) -> &'r str {
        match self.record.name().split_once('_') {
            Some(("", _)) | None => self.record.name(),
            Some((only, "") | (_, only)) => only,
        }
    }

    /// The C++ namespace, which may be empty.
    pub fn cpp_namespace(&self) -> &'r str {
        self.record.read("cppNamespace").unwrap_or_else(|| self.dialect.cpp_namespace())
    }

    /// The C++ class with its namespace.
    pub fn cpp_name(&self) -> String {
        qualified(self.cpp_namespace(), self.cpp_class())
    }

    /// Operands, attributes and properties in declared order. Derived attributes are not here.
    pub fn arguments(&self) -> &[Argument<'r>] {
        &self.arguments
    }

    /// The arguments, each with its position among those of its kind.
    pub(crate) fn argument_parts(&self) -> impl Iterator<Item = (Part, &Argument<'r>)> {
        let mut operands = (0..).map(Part::Operand);
        let mut attributes = (0..).map(Part::Attribute);
        let mut properties = (0..).map(Part::Property);
        self.arguments.iter().filter_map(move |argument| match argument {
            Argument::Operand(_) => operands.next().zip(Some(argument)),
            Argument::Attribute(_) => attributes.next().zip(Some(argument)),
            Argument::Property(_) => properties.next().zip(Some(argument)),
        })
    }

    /// Every part that has a name. No two have the same.
    pub(crate) fn named_parts(&self) -> impl Iterator<Item = (&'r str, Part)> {
        let all = |count, part: fn(usize) -> Part| (0..count).map(part);
        (self.argument_parts().map(|(part, _)| part))
            .chain(all(self.attributes.len(), Part::Attribute).skip(self.stored_attributes().len()))
            .chain(all(self.results.len(), Part::Result))
            .chain(all(self.regions.len(), Part::Region))
            .chain(all(self.successors.len(), Part::Successor))
            .map(|part| (self.part_name(part), part))
            .filter(|(name, _)| !name.is_empty())
    }

    /// The name of a part. It is empty if none was given, or if the op has no such part.
    pub fn part_name(&self, part: Part) -> &'r str {
        let name = match part {
            Part::Operand(index) => self.operands.get(index).map(Named::name),
            Part::Attribute(index) => self.attributes.get(index).map(Named::name),
            Part::Property(index) => self.properties.get(index).map(Named::name),
            Part::Result(index) => self.results.get(index).map(Named::name),
            Part::Region(index) => self.regions.get(index).map(Named::name),
            Part::Successor(index) => self.successors.get(index).map(Named::name),
        };
        name.unwrap_or("")
    }

    /// The operands.
    pub fn operands(&self) -> &[Operand<'r>] {
        &self.operands
    }

    /// The attributes among the arguments, then the derived ones.
    pub fn attributes(&self) -> &[Attribute<'r>] {
        &self.attributes
    }

    /// The attributes that are not derived.
    pub(crate) fn stored_attributes(&self) -> &[Attribute<'r>] {
        &self.attributes[..self.arguments.len() - self.operands.len() - self.properties.len()]
    }

    /// The properties that are not attributes.
    pub fn properties(&self) -> &[Property<'r>] {
        &self.properties
    }

    /// The results.
    pub fn results(&self) -> &[OpResult<'r>] {
        &self.results
    }

    /// The regions.
    pub fn regions(&self) -> &[Region<'r>] {
        &self.regions
    }

    /// The successors.
    pub fn successors(&self) -> &[Successor<'r>] {
        &self.successors
    }

    /// The flattened traits. An implied `InferTypeOpInterface` comes last, even if the op
    /// has that interface already.
    pub fn traits(&self) -> &[Trait<'r>] {
        &self.traits
    }

    pub(super) fn predicate_traits(&self) -> impl Iterator<Item = &Trait<'r>> {
        self.traits.iter().filter(|found| found.kind() == TraitKind::Predicate)
    }

    /// Whether a trait has this C++ name, such as `::mlir::OpTrait::IsTerminator`.
    pub(crate) fn has_trait(&self, cpp_name: &str) -> bool {
        self.traits.iter().any(|found| found.cpp_name() == Some(cpp_name))
    }

    /// Whether the op has the trait that a user means by `name`: a def such as `Commutative` or
    /// `Pure`, a class such as `AllTypesMatch`, an interface, or a C++ name. Those that only
    /// [`Op::cpp_traits`] has count too.
    pub fn has_trait_named(&self, name: &str) -> bool {
        let members = self.record.records().def(name).map(traits::members).unwrap_or_default();
        let in_class = |name: &str| self.cpp_traits().iter().any(|found| found.answers_to(name));
        if members.is_empty() {
            return self.traits.iter().any(|found| found.answers_to(name)) || in_class(name);
        }
        members.iter().all(|member| {
            self.traits.iter().any(|found| found.stands_for(member))
                || member.side_effects().is_none() && member.cpp_name().is_some_and(in_class)
        })
    }

    /// The custom builders.
    pub fn builders(&self) -> &[Builder<'r>] {
        &self.builders
    }

    /// Whether the op has only its custom builders.
    pub fn skips_default_builders(&self) -> bool {
        self.record.flag("skipDefaultBuilders")
    }

    /// The declarative assembly format, as it was written.
    pub fn assembly_format(&self) -> Option<&'r str> {
        self.record.read("assemblyFormat")
    }

    /// Whether hand-written C++ parses and prints the op.
    pub fn has_custom_assembly_format(&self) -> bool {
        self.record.flag("hasCustomAssemblyFormat")
    }

    /// Whether and how the result types follow from the arguments.
    pub fn inference(&self) -> &Inference<'r> {
        &self.inference
    }

    /// The folder, verifiers and canonicalizers that hand-written C++ gives it.
    pub fn hooks(&self) -> Hooks {
        Hooks {
            verifier: self.record.flag("hasVerifier") || self.record.code("verifier").is_some(),
            region_verifier: self.record.flag("hasRegionVerifier"),
            folder: self.record.flag("hasFolder"),
            canonicalizer: self.record.flag("hasCanonicalizer"),
            canonicalize_method: self.record.flag("hasCanonicalizeMethod"),
            properties_encoding: self.record.flag("useCustomPropertiesEncoding"),
            properties_printer: self.record.flag("hasCustomPropertiesPrinter"),
        }
    }

    /// Whether its declared attributes are in properties, as they are unless its dialect opts out.
    /// Stored group sizes overrule the dialect.
    pub(crate) fn keeps_attributes_in_properties(&self) -> bool {
        self.dialect_uses_properties() || self.operand_sizes().or(self.result_sizes()).is_some()
    }

    pub(super) fn dialect_uses_properties(&self) -> bool {
        self.features.ops.always_uses_properties
            || self.dialect.record().read("usePropertiesForAttributes").unwrap_or(true)
    }

    /// Whether it has no `Properties` type, and keeps any attributes in its dictionary.
    pub(crate) fn uses_dictionary(&self) -> bool {
        let has_empty_ones = self.features.ops.empty_properties && self.dialect_uses_properties();
        !has_empty_ones && !self.has_properties()
    }

    /// Whether its `Properties` have any member.
    pub(crate) fn has_properties(&self) -> bool {
        !self.stored_attributes().is_empty() && self.dialect_uses_properties()
            || !self.properties.is_empty()
            || self.operand_sizes().or(self.result_sizes()).is_some()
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

    /// The C++ that its traits, and then the op itself, add to the class.
    pub fn extra_declarations(&self) -> impl Iterator<Item = &'r str> {
        traits::extra_code(self.record, &self.traits, traits::DECLARATIONS)
    }

    /// The C++ that its traits, and then the op itself, add to the definitions, in which
    /// `$cppClass` is the class.
    pub fn extra_definitions(&self) -> impl Iterator<Item = &'r str> {
        traits::extra_code(self.record, &self.traits, traits::DEFINITIONS)
    }
}
