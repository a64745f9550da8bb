//! An op and its parts.

use super::{AttrConstraint, Constraint, ExtraMethod, Location, PropConstraint, TypeConstraint};

objects! {
    /// An op.
    pub struct Op {
        /// The name of its record, such as `Shop_CountOp`.
        pub def: String,
        /// Its name in IR, such as `shop.count`.
        pub name: String,
        /// The name of its dialect, such as `shop`.
        pub dialect: String,
        /// Its name without the dialect's, such as `count`.
        pub mnemonic: Newer<String>,
        /// Its C++ class, such as `::shop::CountOp`.
        pub cpp_class: String,
        /// That class without its namespace.
        pub class_name: Newer<String>,
        /// The namespace of that class.
        pub cpp_namespace: Newer<String>,
        /// Where it is defined.
        pub location: Location,
        /// Its summary, as written.
        pub summary: String,
        /// Its description, as written.
        pub description: String,
        /// Its declarative format.
        pub assembly_format: Option<String>,
        /// Whether hand-written C++ parses and prints it.
        pub has_custom_assembly_format: bool,
        /// Its operands, attributes and properties, in the order in which they are declared.
        pub arguments: Vec<Part>,
        /// Its operands.
        pub operands: Vec<Operand>,
        /// Its attributes, derived ones too.
        pub attributes: Vec<Attribute>,
        /// Its properties.
        pub properties: Vec<Property>,
        /// Its results.
        pub results: Vec<OpResult>,
        /// Its regions.
        pub regions: Vec<RegionOrSuccessor>,
        /// Its successors.
        pub successors: Vec<RegionOrSuccessor>,
        /// Its traits and interfaces in ODS.
        pub traits: Vec<Trait>,
        /// All traits of its C++ class, in that class's order.
        pub cpp_traits: Newer<Vec<CppTrait>>,
        /// Its side effects.
        pub effects: Newer<Vec<Effect>>,
        /// Whether ODS generates `getEffects`. If not, `effects` is empty and says nothing.
        pub effects_known: Newer<bool>,
        /// Whether hand-written C++ folds it.
        pub has_folder: Newer<bool>,
        /// Whether hand-written C++ verifies it.
        pub has_verifier: Newer<bool>,
        /// Whether hand-written C++ verifies its regions.
        pub has_region_verifier: Newer<bool>,
        /// Whether hand-written C++ gives its canonicalization patterns.
        pub has_canonicalizer: Newer<bool>,
        /// Whether it has a hand-written `canonicalize`.
        pub has_canonicalize_method: Newer<bool>,
        /// Whether hand-written C++ prints its properties.
        pub has_custom_properties_printer: Newer<bool>,
        /// Whether `attr-dict` in its format holds only discardable attributes, as it does by
        /// default from MLIR 24 on.
        pub has_strict_properties: Newer<bool>,
        /// Whether `prop-dict` is printed as `<key = value>`, as it is from MLIR 24 on.
        pub has_keyed_prop_dict: Newer<bool>,
        /// The methods of interfaces that its class declares.
        pub declared_methods: Vec<DeclaredMethod>,
        /// The functions in its `extraClassDeclaration`, and in those of its traits.
        pub extra_methods: Newer<Vec<ExtraMethod>>,
        /// The C++ that its traits, and then the def itself, add to its class.
        pub extra_declarations: Newer<String>,
        /// The same for the source file. `$cppClass` stands for the class.
        pub extra_definitions: Newer<String>,
        /// Its custom builders.
        pub builders: Vec<Builder>,
        /// Whether the custom builders are the only ones.
        pub skip_default_builders: bool,
        /// Every `build` of its class, as the input's MLIR makes them.
        pub build_methods: Newer<Vec<BuildMethod>>,
        /// Whether ODS generates `inferReturnTypes`.
        pub result_types_known: bool,
        /// Whether a rule infers its result types.
        pub can_infer_type: bool,
        /// Which rule does, or why none does.
        pub inference: Inference,
    }

    /// A reference to a part of an op.
    pub struct Part {
        /// Which of the op's lists has the part.
        pub kind: PartKind,
        /// Its index in that list.
        pub index: usize,
        /// Its name.
        pub name: String,
    }

    /// An operand of an op.
    pub struct Operand {
        /// Its name.
        pub name: String,
        /// How many values it stands for.
        pub arity: Arity,
        /// The summary that an `Arg` gives it.
        pub summary: String,
        /// The types that it takes.
        pub constraint: TypeConstraint,
        /// The name of its C++ getter, unless it has no name. The mutable one adds `Mutable`.
        pub getter: Newer<Option<String>>,
        /// The decorators that an `Arg` gives it.
        pub decorators: Newer<Vec<Decorator>>,
    }

    /// An attribute of an op.
    pub struct Attribute {
        /// Its name.
        pub name: String,
        /// Whether it may be absent.
        pub optional: bool,
        /// Whether its constraint has a `default`.
        pub has_default: bool,
        /// Whether it is computed from the op, and not stored.
        pub derived: bool,
        /// The summary that an `Arg` gives it.
        pub summary: String,
        /// The attributes that it takes.
        pub constraint: AttrConstraint,
        /// The name of the C++ getter of its value, such as `getUpperBound`. That of the stored
        /// attribute adds `Attr`.
        pub getter: Newer<String>,
        /// Likewise for the setters, unless it is derived. Only an attribute that can be built from
        /// a plain value has the one without `Attr`.
        pub setter: Newer<Option<String>>,
        /// The decorators that an `Arg` gives it.
        pub decorators: Newer<Vec<Decorator>>,
    }

    /// A property of an op.
    pub struct Property {
        /// Its name.
        pub name: String,
        /// Whether its constraint has a `default`.
        pub has_default: bool,
        /// The summary that an `Arg` gives it.
        pub summary: String,
        /// The values that it takes.
        pub constraint: PropConstraint,
        /// The name of its C++ getter.
        pub getter: Newer<String>,
        /// The name of its C++ setter.
        pub setter: Newer<String>,
        /// The decorators that an `Arg` gives it.
        pub decorators: Newer<Vec<Decorator>>,
    }

    /// A result of an op.
    #[serde(rename = "Result")]
    pub struct OpResult {
        /// Its name.
        pub name: String,
        /// How many values it stands for.
        pub arity: Arity,
        /// The summary that a `Res` gives it.
        pub summary: String,
        /// The types that it can have.
        pub constraint: TypeConstraint,
        /// Where its type comes from, if that is known. It can be known although the op cannot
        /// infer its result types.
        pub type_source: Option<TypeSource>,
        /// The name of its C++ getter, unless it has no name.
        pub getter: Newer<Option<String>>,
        /// The decorators that a `Res` gives it.
        pub decorators: Newer<Vec<Decorator>>,
    }

    /// A region or a successor of an op.
    pub struct RegionOrSuccessor {
        /// Its name.
        pub name: String,
        /// How many regions or blocks it stands for.
        pub arity: Arity,
        /// Its own summary.
        pub summary: String,
        /// What it must be like.
        pub constraint: Constraint,
        /// The name of its C++ getter, unless it has no name.
        pub getter: Newer<Option<String>>,
    }

    /// A mark on an argument or a result, such as `MemRead`.
    pub struct Decorator {
        /// The decorator as written.
        pub name: String,
        /// Its key in `structures`.
        pub structure: String,
    }

    /// Where the type of a result comes from.
    pub struct TypeSource {
        /// The kind of source, which says which other keys apply.
        pub kind: TypeSourceKind,
        /// For `buildable`, the C++ that builds the type.
        pub builder_call: IfApplies<String>,
        /// For a part, its index in the op's list of that kind.
        pub index: IfApplies<usize>,
        /// The name of the part, or of the first attribute if there is one.
        pub name: IfApplies<Option<String>>,
        /// For a part, the C++ that its type is passed through, if any.
        pub transform: IfApplies<Option<String>>,
        /// For a part, the trait that ties the two types, as written.
        pub r#trait: IfApplies<String>,
    }

    /// Why the result types of an op can or cannot be inferred.
    pub struct Inference {
        /// The rule that infers them.
        pub rule: Option<InferenceRule>,
        /// Whether the op has `InferTypeOpInterface`.
        pub has_interface: bool,
        /// The lines of explanation that `tdr eval --op` prints.
        pub reasons: Vec<String>,
    }

    /// A trait or an interface of an op, a type or an attribute.
    pub struct Trait {
        /// The name of its record.
        pub def: String,
        /// The trait as written.
        pub name: String,
        /// What sort of trait it is.
        pub kind: TraitKind,
        /// Its C++ class, if it has one.
        pub cpp_name: Option<String>,
        /// How its owner came to have it.
        pub origin: TraitOrigin,
        /// The trait list or the interface that brings it.
        pub through: Option<String>,
        /// Whether it is an interface that verifies those that have it.
        pub has_verifier: Newer<bool>,
        /// Its key in `structures`.
        pub structure: Newer<String>,
    }

    /// A trait of an op's C++ class.
    pub struct CppTrait {
        /// Its C++ name.
        pub cpp: String,
        /// Why the class has it, in words.
        pub reason: String,
    }

    /// A side effect of an op.
    pub struct Effect {
        /// The effect as written.
        pub name: String,
        /// Its C++ class.
        pub effect: String,
        /// The C++ class of its family of effects.
        pub family: String,
        /// The C++ class of its resource.
        pub resource: String,
        /// The C++ of the resource's parameters.
        pub parameters: Newer<Option<String>>,
        /// The stage at which it happens.
        pub stage: i64,
        /// How much of the resource it affects.
        pub range: EffectRange,
        /// The part that it is on, unless it is on the whole op.
        pub on: Option<Part>,
    }

    /// A method of an interface that an op, a type or an attribute declares.
    pub struct DeclaredMethod {
        /// The C++ class of the interface.
        pub interface: String,
        /// Its name.
        pub name: String,
        /// Whether it is static.
        pub r#static: bool,
        /// The C++ type that it returns.
        pub return_type: String,
        /// Its parameters.
        pub parameters: Vec<Parameter>,
        /// Whether ODS or an `extraClassDefinition` defines it. If not, hand-written C++ must.
        pub is_defined: Newer<bool>,
    }

    /// A custom builder of an op.
    pub struct Builder {
        /// Its parameters.
        pub parameters: Vec<Parameter>,
        /// Its C++, unless it is only declared.
        pub body: Option<String>,
        /// The message, if it is deprecated.
        pub deprecated: Option<String>,
    }

    /// A `build` of an op's C++ class.
    pub struct BuildMethod {
        /// Whether it comes from a custom builder.
        pub custom: bool,
        /// For a generated one, where it gets the result types.
        pub result_types: Option<ResultTypes>,
        /// Its parameters after the builder and the state.
        pub parameters: Vec<Parameter>,
    }

    /// A parameter of a C++ function.
    pub struct Parameter {
        /// Its name.
        pub name: String,
        /// Its C++ type.
        pub cpp_type: String,
        /// The C++ of its default.
        pub default: Option<String>,
    }
}

words! {
    /// The kinds of an op's parts. Only the first three are arguments.
    pub enum PartKind { Operand, Attribute, Property, Result, Region, Successor }

    /// How many there are: one, at most one, any number, or any number of groups of any size.
    pub enum Arity { Single, Optional, Variadic, VariadicOfVariadic }

    /// A `buildable` type is the only one that fits. The next four name a part whose type it is.
    /// `first_attribute` is the type that this attribute holds if it is a `TypeAttr`, and else the
    /// type that it has. `method` is what the hand-written `inferReturnTypes` gives.
    pub enum TypeSourceKind {
        Buildable, Operand, Attribute, Property, Result, FirstAttribute, Method,
    }

    /// Result types are inferred by one of two traits, or by `InferTypeOpInterface`, which ODS
    /// implies or the op lists.
    pub enum InferenceRule {
        SameOperandsAndResultType, FirstAttrDerivedResultType, ImpliedInterface, ListedInterface,
    }

    /// A trait is a C++ class, an interface, a predicate to verify, or a mark for the generators.
    pub enum TraitKind { Native, Interface, Predicate, Internal }

    /// A trait is listed itself, is in a listed trait list, is the base of a listed interface, or
    /// is implied by ODS.
    pub enum TraitOrigin { Listed, List, Base, Implied }

    /// An effect is on all of its resource, or on some of it.
    pub enum EffectRange { Full, Partial }

    /// A `build` takes a parameter for each result or one for all, infers the types, or takes
    /// them from the first operand or attribute.
    pub enum ResultTypes { OneByOne, AllAtOnce, Inferred, FirstOperand, FirstAttribute }
}

impl Arity {
    /// Its word in the JSON.
    pub fn word(self) -> &'static str {
        match self {
            Arity::Single => "single",
            Arity::Optional => "optional",
            Arity::Variadic => "variadic",
            Arity::VariadicOfVariadic => "variadic_of_variadic",
        }
    }
}
