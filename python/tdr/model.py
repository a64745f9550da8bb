# Generated from src/document by `BLESS=1 cargo test --lib document`.
"""The dialect model, with the names that it has in `tdr ops --json`.

`Records.model` is the way in. Every object is the `dict` of that JSON, and has its keys as
attributes too; `def` is `def_`, and `values` is `values_`. A `structure` is a key of
`Model.structures`. What a def defines has that def as `record`.
"""

from __future__ import annotations

from typing import Any, Literal

from ._links import Conditional, Defined, OpBase, ParameterBase
from ._node import Node, Place

PartKind = Literal[
    "operand",
    "attribute",
    "property",
    "result",
    "region",
    "successor",
]
"""The kinds of an op's parts. Only the first three are arguments."""

Arity = Literal[
    "single",
    "optional",
    "variadic",
    "variadic_of_variadic",
]
"""How many there are: one, at most one, any number, or any number of groups of any size."""

TypeSourceKind = Literal[
    "buildable",
    "operand",
    "attribute",
    "property",
    "result",
    "first_attribute",
    "method",
]
"""A `buildable` type is the only one that fits. The next four name a part whose type it is.
`first_attribute` is the type that this attribute holds if it is a `TypeAttr`, and else the
type that it has. `method` is what the hand-written `inferReturnTypes` gives.
"""

TraitKind = Literal[
    "native",
    "interface",
    "predicate",
    "internal",
]
"""A trait is a C++ class, an interface, a predicate to verify, or a mark for the generators."""

TraitOrigin = Literal[
    "listed",
    "list",
    "base",
    "implied",
]
"""A trait is listed itself, is in a listed trait list, is the base of a listed interface, or
is implied by ODS.
"""

EffectRange = Literal[
    "full",
    "partial",
]
"""An effect is on all of its resource, or on some of it."""

ResultTypes = Literal[
    "one_by_one",
    "all_at_once",
    "inferred",
    "first_operand",
    "first_attribute",
]
"""A `build` takes a parameter for each result or one for all, infers the types, or takes
them from the first operand or attribute.
"""

InferenceRule = Literal[
    "same_operands_and_result_type",
    "first_attr_derived_result_type",
    "implied_interface",
    "listed_interface",
]
"""Result types are inferred by one of two traits, or by `InferTypeOpInterface`, which ODS
implies or the op lists.
"""

InterfaceKind = Literal[
    "op",
    "attribute",
    "type",
    "dialect",
]
"""What an interface is for."""

BindingKind = Literal[
    "operand",
    "value",
    "attribute",
    "property",
    "op",
    "native",
]
"""What a name is bound to. A `value` comes from C++ in the source, and a `native` from C++ in
a result.
"""

NodeKind = Literal[
    "op",
    "native",
    "either",
    "variadic",
    "capture",
    "use",
    "transform",
    "constant",
    "code",
]
"""An `op` is matched or built, and a `native` is a dag of a `NativeCodeCall`. `either` and
`variadic` are those directives. A `capture` is a leaf of the source. A `use` is `$x` or
`(replaceWithValue $x)`, and a `transform` is `NativeCodeCall<"...">:$x`. A `constant` is a
`ConstantAttr`, a `ConstantProp` or a case of an enum. A `code` is a string in `returnType`.
"""

StructureKind = Literal[
    "type",
    "attribute",
    "property",
    "region",
    "successor",
    "trait",
    "predicate",
    "other",
]
"""What a structure describes. `other` is any other def that is an argument."""


class Model(Node):
    """All that the inputs and their includes define for MLIR. Each item is listed once, however
    many inputs include it.
    """

    schema_version: int
    """Goes up when a key is removed or changes its meaning."""
    dialects: list[Dialect]
    """The dialects, sorted by `name`."""
    ops: list[Op]
    """The ops, sorted by `name`."""
    types: list[AttrOrTypeDef]
    """Each `TypeDef`, sorted by `cpp_class`."""
    attributes: list[AttrOrTypeDef]
    """Each `AttrDef`, sorted by `cpp_class`."""
    enums: list[EnumDef]
    """The enums, sorted by `cpp_type`."""
    interfaces: list[Interface]
    """The interfaces, sorted by `cpp_class`."""
    passes: list[Pass]
    """The passes, sorted by `name`."""
    patterns: list[Pattern]
    """The rewrite rules, in the order in which they are added to a pattern set."""
    structures: dict[str, Structure]
    """The constraints and traits that the lists use, sorted by their keys."""


class Dialect(Defined):
    """A dialect."""

    def_: str
    """The name of its record."""
    name: str
    """Its name in IR."""
    cpp_namespace: str
    """Its C++ namespace."""
    location: Location
    """Where it is defined."""
    summary: str
    """Its summary, as written."""
    description: str
    """Its description, as written."""
    has_default_attribute_syntax: bool
    """Whether its class declares the parser and printer of attributes that ODS generates."""
    has_default_type_syntax: bool
    """The same for types."""
    cpp_class: str
    """Its C++ class, such as `::shop::ShopDialect`."""
    class_name: str
    """That class without its namespace."""
    dependent_dialects: list[str]
    """The C++ classes of the dialects that loading it loads."""
    extra_declarations: str
    """The C++ that it adds to its class."""


class Location(Place):
    """A place in a file."""

    file: str
    """The file, spelled as it was given or found."""
    line: int
    """The line, counted from 1."""
    column: int
    """The column in characters, counted from 1."""


class Op(OpBase):
    """An op."""

    def_: str
    """The name of its record, such as `Shop_CountOp`."""
    name: str
    """Its name in IR, such as `shop.count`."""
    dialect: str
    """The name of its dialect, such as `shop`."""
    mnemonic: str
    """Its name without the dialect's, such as `count`."""
    cpp_class: str
    """Its C++ class, such as `::shop::CountOp`."""
    class_name: str
    """That class without its namespace."""
    cpp_namespace: str
    """The namespace of that class."""
    location: Location
    """Where it is defined."""
    summary: str
    """Its summary, as written."""
    description: str
    """Its description, as written."""
    assembly_format: str | None
    """Its declarative format."""
    has_custom_assembly_format: bool
    """Whether hand-written C++ parses and prints it."""
    arguments: list[Part]
    """Its operands, attributes and properties, in the order in which they are declared."""
    operands: list[Operand]
    """Its operands."""
    attributes: list[Attribute]
    """Its attributes, derived ones too."""
    properties: list[Property]
    """Its properties."""
    results: list[Result]
    """Its results."""
    regions: list[RegionOrSuccessor]
    """Its regions."""
    successors: list[RegionOrSuccessor]
    """Its successors."""
    traits: list[Trait]
    """Its traits and interfaces in ODS."""
    cpp_traits: list[CppTrait]
    """All traits of its C++ class, in that class's order."""
    effects: list[Effect]
    """Its side effects."""
    effects_known: bool
    """Whether ODS generates `getEffects`. If not, `effects` is empty and says nothing."""
    has_folder: bool
    """Whether hand-written C++ folds it."""
    has_verifier: bool
    """Whether hand-written C++ verifies it."""
    has_region_verifier: bool
    """Whether hand-written C++ verifies its regions."""
    has_canonicalizer: bool
    """Whether hand-written C++ gives its canonicalization patterns."""
    has_canonicalize_method: bool
    """Whether it has a hand-written `canonicalize`."""
    has_custom_properties_printer: bool
    """Whether hand-written C++ prints its properties."""
    has_strict_properties: bool
    """Whether `attr-dict` in its format holds only discardable attributes, as it does by
    default from MLIR 24 on.
    """
    has_keyed_prop_dict: bool
    """Whether `prop-dict` is printed as `<key = value>`, as it is from MLIR 24 on."""
    declared_methods: list[DeclaredMethod]
    """The methods of interfaces that its class declares."""
    extra_methods: list[ExtraMethod]
    """The functions in its `extraClassDeclaration`, and in those of its traits."""
    extra_declarations: str
    """The C++ that its traits, and then the def itself, add to its class."""
    extra_definitions: str
    """The same for the source file. `$cppClass` stands for the class."""
    builders: list[Builder]
    """Its custom builders."""
    skip_default_builders: bool
    """Whether the custom builders are the only ones."""
    build_methods: list[BuildMethod]
    """Every `build` of its class, as the input's MLIR makes them."""
    result_types_known: bool
    """Whether ODS generates `inferReturnTypes`."""
    can_infer_type: bool
    """Whether a rule infers its result types."""
    inference: Inference
    """Which rule does, or why none does."""


class Part(Node):
    """A reference to a part of an op."""

    kind: PartKind
    """Which of the op's lists has the part."""
    index: int
    """Its index in that list."""
    name: str
    """Its name."""


class Operand(Node):
    """An operand of an op."""

    name: str
    """Its name."""
    arity: Arity
    """How many values it stands for."""
    summary: str
    """The summary that an `Arg` gives it."""
    constraint: TypeConstraint
    """The types that it takes."""
    getter: str | None
    """The name of its C++ getter, unless it has no name. The mutable one adds `Mutable`."""
    decorators: list[Decorator]
    """The decorators that an `Arg` gives it."""


class Decorator(Defined):
    """A mark on an argument or a result, such as `MemRead`."""

    name: str
    """The decorator as written."""
    structure: str
    """Its key in `structures`."""


class Attribute(Node):
    """An attribute of an op."""

    name: str
    """Its name."""
    optional: bool
    """Whether it may be absent."""
    has_default: bool
    """Whether its constraint has a `default`."""
    derived: bool
    """Whether it is computed from the op, and not stored."""
    summary: str
    """The summary that an `Arg` gives it."""
    constraint: AttrConstraint
    """The attributes that it takes."""
    getter: str
    """The name of the C++ getter of its value, such as `getUpperBound`. That of the stored
    attribute adds `Attr`.
    """
    setter: str | None
    """Likewise for the setters, unless it is derived. Only an attribute that can be built from
    a plain value has the one without `Attr`.
    """
    decorators: list[Decorator]
    """The decorators that an `Arg` gives it."""


class Enum(Defined):
    """An enum."""

    name: str
    """Its C++ name, without the namespace."""
    cpp_type: str
    """Its full C++ name."""
    summary: str
    """Its summary, as written."""
    is_bit_enum: bool
    """Whether its cases are flags that combine."""
    bit_width: int | None
    """The width of its integer. The string enums of MLIR 14 have none."""
    cases: list[EnumCase]
    """Its cases."""
    flag_syntax: FlagSyntax | None
    """How the flags of a bit enum are written."""
    attribute_class: str | None
    """The name of its own subclass of `IntegerAttr`, if it has one."""
    functions: list[str]
    """The names of the C++ functions that make it from text, make it from a number, and
    turn it into text.
    """


class EnumCase(Node):
    """A case of an enum."""

    symbol: str
    """Its name in C++."""
    text: str
    """Its spelling in IR."""
    value: int
    """Its value."""


class FlagSyntax(Node):
    """How a value of a bit enum is written."""

    separator: str
    """A `|` or a `,`, perhaps with spaces."""
    is_quoted: bool
    """Whether several flags make one quoted string, rather than a list of keywords."""
    prefers_groups: bool
    """Whether a group is printed in place of its members, rather than beside them."""


class Property(Node):
    """A property of an op."""

    name: str
    """Its name."""
    has_default: bool
    """Whether its constraint has a `default`."""
    summary: str
    """The summary that an `Arg` gives it."""
    constraint: PropConstraint
    """The values that it takes."""
    getter: str
    """The name of its C++ getter."""
    setter: str
    """The name of its C++ setter."""
    decorators: list[Decorator]
    """The decorators that an `Arg` gives it."""


class Result(Node):
    """A result of an op."""

    name: str
    """Its name."""
    arity: Arity
    """How many values it stands for."""
    summary: str
    """The summary that a `Res` gives it."""
    constraint: TypeConstraint
    """The types that it can have."""
    type_source: TypeSource | None
    """Where its type comes from, if that is known. It can be known although the op cannot
    infer its result types.
    """
    getter: str | None
    """The name of its C++ getter, unless it has no name."""
    decorators: list[Decorator]
    """The decorators that a `Res` gives it."""


class TypeSource(Node):
    """Where the type of a result comes from."""

    kind: TypeSourceKind
    """The kind of source, which says which other keys apply."""
    builder_call: str | None
    """For `buildable`, the C++ that builds the type."""
    index: int | None
    """For a part, its index in the op's list of that kind."""
    name: str | None
    """The name of the part, or of the first attribute if there is one."""
    transform: str | None
    """For a part, the C++ that its type is passed through, if any."""
    trait: str | None
    """For a part, the trait that ties the two types, as written."""


class RegionOrSuccessor(Node):
    """A region or a successor of an op."""

    name: str
    """Its name."""
    arity: Arity
    """How many regions or blocks it stands for."""
    summary: str
    """Its own summary."""
    constraint: Constraint
    """What it must be like."""
    getter: str | None
    """The name of its C++ getter, unless it has no name."""


class Constraint(Conditional):
    """The constraint of a region, a successor or a rewrite rule. All constraints have these keys."""

    name: str
    """The constraint as written, such as `SizedRegion<1>`."""
    summary: str
    """What it accepts, in words."""
    structure: str
    """Its key in `structures`."""


class Trait(Conditional):
    """A trait or an interface of an op, a type or an attribute."""

    def_: str
    """The name of its record."""
    name: str
    """The trait as written."""
    kind: TraitKind
    """What sort of trait it is."""
    cpp_name: str | None
    """Its C++ class, if it has one."""
    origin: TraitOrigin
    """How its owner came to have it."""
    through: str | None
    """The trait list or the interface that brings it."""
    has_verifier: bool
    """Whether it is an interface that verifies those that have it."""
    structure: str
    """Its key in `structures`."""


class CppTrait(Node):
    """A trait of an op's C++ class."""

    cpp: str
    """Its C++ name."""
    reason: str
    """Why the class has it, in words."""


class Effect(Node):
    """A side effect of an op."""

    name: str
    """The effect as written."""
    effect: str
    """Its C++ class."""
    family: str
    """The C++ class of its family of effects."""
    resource: str
    """The C++ class of its resource."""
    parameters: str | None
    """The C++ of the resource's parameters."""
    stage: int
    """The stage at which it happens."""
    range: EffectRange
    """How much of the resource it affects."""
    on: Part | None
    """The part that it is on, unless it is on the whole op."""


class DeclaredMethod(Node):
    """A method of an interface that an op, a type or an attribute declares."""

    interface: str
    """The C++ class of the interface."""
    name: str
    """Its name."""
    static: bool
    """Whether it is static."""
    return_type: str
    """The C++ type that it returns."""
    parameters: list[Parameter]
    """Its parameters."""
    is_defined: bool
    """Whether ODS or an `extraClassDefinition` defines it. If not, hand-written C++ must."""


class Parameter(Node):
    """A parameter of a C++ function."""

    name: str
    """Its name."""
    cpp_type: str
    """Its C++ type."""
    default: str | None
    """The C++ of its default."""


class ExtraMethod(Node):
    """A public function in the C++ that a def adds to its class. Constructors, operators and what
    a macro declares are left out.
    """

    name: str
    """Its name."""
    static: bool
    """Whether it is static."""
    return_type: str
    """The C++ type that it returns."""
    parameters: list[Parameter]
    """Its parameters."""


class Builder(Node):
    """A custom builder of an op."""

    parameters: list[Parameter]
    """Its parameters."""
    body: str | None
    """Its C++, unless it is only declared."""
    deprecated: str | None
    """The message, if it is deprecated."""


class BuildMethod(Node):
    """A `build` of an op's C++ class."""

    custom: bool
    """Whether it comes from a custom builder."""
    result_types: ResultTypes | None
    """For a generated one, where it gets the result types."""
    parameters: list[Parameter]
    """Its parameters after the builder and the state."""


class Inference(Node):
    """Why the result types of an op can or cannot be inferred."""

    rule: InferenceRule | None
    """The rule that infers them."""
    has_interface: bool
    """Whether the op has `InferTypeOpInterface`."""
    reasons: list[str]
    """The lines of explanation that `tdr eval --op` prints."""


class AttrOrTypeDef(Defined):
    """An `AttrDef` or a `TypeDef`. A faulty one is given as far as it can be read, and one without
    a dialect is left out. `tdr check` reports both.
    """

    def_: str
    """The name of its record."""
    name: str
    """Its full name, such as `gpu.dim`. It is empty in older releases of MLIR."""
    dialect: str
    """The name of its dialect."""
    mnemonic: str | None
    """Its keyword in IR, such as `dim`."""
    cpp_class: str
    """Its C++ class."""
    class_name: str
    """That class without its namespace."""
    cpp_namespace: str
    """The namespace of that class."""
    location: Location
    """Where it is defined."""
    summary: str
    """Its summary, as written."""
    description: str
    """Its description, as written."""
    assembly_format: str | None
    """Its declarative format."""
    has_custom_assembly_format: bool
    """Whether hand-written C++ parses and prints it."""
    parameters: list[DefParameter]
    """Its parameters."""
    traits: list[Trait]
    """Its traits and interfaces."""
    declared_methods: list[DeclaredMethod]
    """The methods of interfaces that its class declares."""
    extra_methods: list[ExtraMethod]
    """The functions in its `extraClassDeclaration`, and in those of its traits."""
    extra_declarations: str
    """The C++ that its traits, and then the def itself, add to its class."""
    extra_definitions: str
    """The same for the source file. `$cppClass` stands for the class."""
    builders: list[DefBuilder]
    """Its custom builders."""
    skip_default_builders: bool
    """Whether the custom builders are the only ones."""
    has_verifier: bool
    """Whether hand-written C++ verifies it."""
    enum: str | None
    """The `cpp_type` of the enum that an `EnumAttr` wraps."""
    has_accessors: bool
    """Whether ODS generates an accessor for each parameter."""


class DefParameter(ParameterBase):
    """A parameter of an attribute or a type."""

    name: str
    """Its name."""
    cpp_type: str
    """The C++ type that builders take."""
    accessor_type: str
    """The C++ type that its accessor returns."""
    storage_type: str
    """The C++ type that owns a parsed value, such as `std::string` for `StringRef`."""
    summary: str
    """Its summary, as written."""
    optional: bool
    """Whether IR may leave it out."""
    default: str | None
    """The C++ of its default."""
    is_self_type: bool
    """Whether it is the type of the attribute itself."""
    structure: str | None
    """Its key in `structures`, unless it is written as a string."""
    parser: str | None
    """The C++ that reads it, unless `FieldParser` does."""
    has_brackets: bool
    """Whether it has brackets where a `struct` lists another entry after it."""
    getter: str
    """The name of its accessor."""


class Interface(Defined):
    """An interface."""

    def_: str
    """The name of its record."""
    name: str
    """Its C++ name, without the namespace."""
    kind: InterfaceKind
    """What can have it."""
    cpp_class: str
    """Its full C++ name."""
    location: Location
    """Where it is defined."""
    description: str
    """Its description, as written."""
    bases: list[str]
    """The `cpp_class` of each interface that it extends."""
    methods: list[Method]
    """Its own methods, without those of its bases."""
    extra_methods: list[ExtraMethod]
    """The functions that its extra declarations give to its own class or to implementers."""
    extra_declarations: str
    """The C++ that it adds to its own class."""
    extra_trait_declarations: str
    """The C++ that it adds to its trait, and so to each implementer."""
    extra_shared_declarations: str
    """The C++ that it adds to both."""


class Method(Node):
    """A method of an interface."""

    name: str
    """Its name."""
    description: str
    """Its description, as written."""
    static: bool
    """Whether it is static."""
    pure_virtual: bool
    """Whether it is a `PureVirtualInterfaceMethod`."""
    declaration_only: bool
    """Whether it is an `InterfaceMethodDeclaration`."""
    return_type: str
    """The C++ type that it returns."""
    parameters: list[Parameter]
    """Its parameters."""
    body: str | None
    """The C++ that serves every implementer."""
    default_body: str | None
    """The C++ that serves an implementer that has none of its own."""


class Pass(Defined):
    """A pass."""

    def_: str
    """The name of its record."""
    name: str
    """Its name in a pipeline."""
    base_class: str
    """The C++ class that it derives from."""
    anchor: str | None
    """The C++ class of the ops that it runs on, or of their interface, unless it runs on any."""
    location: Location
    """Where it is defined."""
    summary: str
    """Its summary, as written."""
    description: str
    """Its description, as written."""
    constructor: str | None
    """The hand-written C++ call that makes it."""
    dependent_dialects: list[str]
    """The C++ classes of the dialects that it needs."""
    options: list[PassOption]
    """Its options."""
    statistics: list[PassStatistic]
    """Its statistics."""


class PassOption(Node):
    """An option of a pass."""

    name: str
    """Its name in a pipeline."""
    cpp_name: str
    """The name of its C++ variable."""
    cpp_type: str
    """Its C++ type, or that of an element if it is a list."""
    is_list: bool
    """Whether it takes a list."""
    default: str | None
    """The C++ of its default."""
    values_: list[OptionValue] | None
    """The values that it takes, if they are all written out in a `cl::values`."""
    description: str
    """Its description, as written."""


class OptionValue(Node):
    """One of the values that an option of a pass takes."""

    name: str
    """Its word in a pipeline."""
    cpp: str
    """Its C++."""


class PassStatistic(Node):
    """A statistic of a pass."""

    name: str
    """Its name in a report."""
    cpp_name: str
    """The name of its C++ variable."""
    description: str
    """Its description, as written."""


class Pattern(Defined):
    """A rewrite rule."""

    def_: str
    """The name of its record."""
    cpp_class: str
    """The name of its C++ class."""
    location: Location
    """Where it is defined."""
    root: str
    """The name of the op that it replaces."""
    benefit: int
    """Rules with a higher benefit are tried first."""
    bindings: list[PatternBinding]
    """The names that it binds."""
    source: PatternNode
    """The tree that it matches."""
    constraints: list[PatternCondition]
    """What must hold besides."""
    results: list[PatternNode]
    """The trees that it builds."""
    supplemental: list[PatternNode]
    """What runs after the results are built, and before the root is replaced."""


class PatternBinding(Node):
    """A name that a rule binds."""

    name: str
    """The name, without the `$`."""
    kind: BindingKind
    """What it is bound to."""
    arity: Arity | None
    """The arity of an `operand`."""
    cpp_type: str | None
    """The C++ type of an `attribute` or a `property`."""
    op: str | None
    """The name of an `op`."""


class PatternNode(Node):
    """A node of a tree that a rule matches or builds."""

    kind: NodeKind
    """The kind of node, which says which other keys apply."""
    op: str | None
    """The name of an `op`."""
    code: str | None
    """The C++ of a `native`, a `transform` or a `code`."""
    returns: int | None
    """How many values a `native` gives."""
    constraint: Constraint | None
    """The constraint of a `capture`, or the value of a `constant`."""
    symbol: PatternSymbol | None
    """The symbol that it binds or uses."""
    children: list[PatternNode] | None
    """Its arguments."""
    place: PatternPlace | None
    """Its `location` directive."""
    return_types: list[PatternNode] | None
    """The arguments of an op's `returnType` directive."""
    replaces: list[int] | None
    """The positions of the root's results that it replaces, unless it is auxiliary."""


class PatternSymbol(Node):
    """A use of a binding."""

    name: str
    """The name of the binding."""
    result: int | None
    """The `N` of `$name__N`."""


class PatternPlace(Node):
    """A `location` directive."""

    text: str | None
    """Its string."""
    symbols: list[PatternSymbol]
    """The symbols whose locations it takes."""


class PatternCondition(Node):
    """An additional constraint of a rule."""

    constraint: Constraint
    """The constraint."""
    subject: PatternSymbol | None
    """The symbol that is its `$_self`."""
    arguments: list[PatternSymbol]
    """The symbols that are its arguments."""


class Structure(Defined):
    """A constraint or a trait, taken apart."""

    def_: str | None
    """The name of its record, unless it is a `Class<args>`."""
    record_name: str
    """The name that its record has in a dump of its input, such as `I32` or `anonymous_7`."""
    kind: StructureKind
    """What it is."""
    summary: str
    """What it accepts, in words."""
    cpp_type: str | None
    """Its C++ type, as in a constraint."""
    classes: list[Ancestor]
    """Every superclass, depth first. Take the first that you know. ODS's roots, such as
    `Type`, `Attr` and `Trait`, are left out unless the def names them. An enum has none.
    """
    base: str | None
    """The key of the constraint directly inside `Variadic`, `Optional`, `OptionalAttr`,
    `DefaultValuedAttr`, `ConfinedAttr`, `TypeAlias` or a similar wrapper.
    """
    any_of: list[str]
    """The keys of its alternatives, from `AnyTypeOf<[A, B]>` or from
    `Type<Or<[A.predicate, B.predicate]>>`. One that is of no constraint is a `predicate`.
    """
    all_of: list[str]
    """The keys of the parts that must all hold, found in the same way."""
    enum: str | None
    """The `cpp_type` of the enum that it is or holds. For a wrapper, see its `base`."""
    type_def: str | None
    """The `cpp_class` of its entry in `types`."""
    attribute_def: str | None
    """The `cpp_class` of its entry in `attributes`."""
    interface: str | None
    """The `cpp_class` of its entry in `interfaces`."""
    condition: str | None
    """The C++ test of a constraint or a trait, unless it has none, or one that is faulty or
    has thousands of parts.
    """


class Ancestor(Node):
    """A superclass of a structure."""

    name: str
    """The name of the class."""
    arguments: dict[str, Any]
    """Its arguments by name, defaults included."""


class TypeConstraint(Constraint):
    """The constraint of an operand or a result."""

    name: str
    """The constraint as written, such as `Variadic<I32>`."""
    summary: str
    """What it accepts, in words."""
    cpp_type: str
    """The C++ class of the types that it accepts."""
    builder_call: str | None
    """The C++ that builds the type, if only one fits."""
    segment_attribute: str | None
    """The attribute that has the group sizes of a `VariadicOfVariadic`."""
    structure: str
    """Its key in `structures`."""


class AttrConstraint(Constraint):
    """The constraint of an attribute."""

    name: str
    """The constraint as written, such as `OptionalAttr<I64Attr>`."""
    summary: str
    """What it accepts, in words."""
    base: str
    """The constraint inside `OptionalAttr` and similar wrappers, as written."""
    cpp_type: str
    """The C++ class that is stored."""
    return_type: str | None
    """The C++ type that the accessor returns."""
    builder_call: str | None
    """The C++ that builds the attribute from a plain value."""
    default: str | None
    """The C++ of its default."""
    enum: Enum | None
    """The enum that it holds."""
    structure: str
    """Its key in `structures`."""
    implied_type: str | None
    """The C++ that builds the type of its value, if a format leaves that type out."""


class PropConstraint(Constraint):
    """The constraint of a property."""

    name: str
    """The constraint as written, such as `OptionalProp<I64Prop>`."""
    summary: str
    """What it accepts, in words."""
    base: str
    """The constraint inside its wrappers, as written."""
    cpp_type: str
    """The C++ type that is stored."""
    return_type: str
    """The C++ type that the accessor returns."""
    default: str | None
    """The C++ of its default."""
    enum: Enum | None
    """The enum that it holds."""
    structure: str
    """Its key in `structures`."""
    parser: str
    """The C++ that reads it in a format."""


class DefBuilder(Builder):
    """A custom builder of an attribute or a type."""

    parameters: list[Parameter]
    """Its parameters."""
    body: str | None
    """Its C++, unless it is only declared."""
    deprecated: str | None
    """The message, if it is deprecated."""
    return_type: str
    """The C++ type that it returns."""
    infers_context: bool
    """Whether it takes the context from its parameters."""


class EnumDef(Enum):
    """An enum, with where it is defined."""

    name: str
    """Its C++ name, without the namespace."""
    cpp_type: str
    """Its full C++ name."""
    summary: str
    """Its summary, as written."""
    is_bit_enum: bool
    """Whether its cases are flags that combine."""
    bit_width: int | None
    """The width of its integer. The string enums of MLIR 14 have none."""
    cases: list[EnumCase]
    """Its cases."""
    flag_syntax: FlagSyntax | None
    """How the flags of a bit enum are written."""
    attribute_class: str | None
    """The name of its own subclass of `IntegerAttr`, if it has one."""
    functions: list[str]
    """The names of the C++ functions that make it from text, make it from a number, and
    turn it into text.
    """
    def_: str
    """The name of its record."""
    location: Location
    """Where it is defined."""
