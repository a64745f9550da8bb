"""The dialect model, with the names that it has in `tdr ops --json`. docs/json.md explains each.

`Records.model` is the way in. Every object is the `dict` of that JSON, and has its keys as
attributes too; `def` is `def_`. A `structure` is a key of `Model.structures`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from ._node import Node

Arity = Literal["single", "optional", "variadic", "variadic_of_variadic"]


class Model(Node):
    """All that an input and its includes define for MLIR."""

    schema_version: int
    dialects: list[Dialect]
    ops: list[Op]
    types: list[AttrOrTypeDef]
    attributes: list[AttrOrTypeDef]
    enums: list[EnumDef]
    interfaces: list[Interface]
    passes: list[Pass]
    patterns: list[Pattern]
    structures: dict[str, Structure]

    def _label(self) -> str:
        lists = [(key, it) for key, it in self.items() if isinstance(it, list) and it]
        return ", ".join(f"{key}: {len(it)}" for key, it in lists) or "of nothing"


class Location(Node):
    """A place in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def _label(self) -> str:
        return str(self)


class Dialect(Node):
    """A dialect."""

    def_: str
    name: str
    cpp_namespace: str
    location: Location
    summary: str
    description: str


class Op(Node):
    """An op. `Records.defs[op.def_]` is its record."""

    def_: str
    name: str
    dialect: str
    cpp_class: str
    location: Location
    summary: str
    description: str
    assembly_format: str | None
    has_custom_assembly_format: bool
    arguments: list[Part]
    operands: list[Operand]
    attributes: list[Attribute]
    properties: list[Property]
    results: list[Result]
    regions: list[RegionOrSuccessor]
    successors: list[RegionOrSuccessor]
    traits: list[Trait]
    cpp_traits: list[CppTrait]
    effects: list[Effect]
    effects_known: bool
    has_folder: bool
    has_verifier: bool
    has_region_verifier: bool
    has_canonicalizer: bool
    has_canonicalize_method: bool
    has_custom_properties_printer: bool
    has_strict_properties: bool
    declared_methods: list[DeclaredMethod]
    builders: list[Builder]
    skip_default_builders: bool
    build_methods: list[BuildMethod]
    result_types_known: bool
    can_infer_type: bool
    inference: Inference

    def _label(self) -> str:
        lists: dict[str, Sequence[_Constrained]] = {
            "operand": self.operands,
            "attribute": self.attributes,
            "property": self.properties,
        }
        inputs = ", ".join(lists[it.kind][it.index]._label() for it in self.arguments)
        return f"{self.name}({inputs}) -> ({', '.join(it._label() for it in self.results)})"


class Part(Node):
    """Refers to the element `index` of an op's list of that `kind`."""

    kind: Literal["operand", "attribute", "property", "result"]
    index: int
    name: str

    def _label(self) -> str:
        return f"{self.kind} {self.name or self.index}"


class _Constrained(Node):
    name: str
    summary: str
    constraint: Constraint

    def _label(self) -> str:
        return f"{self.name}: " * bool(self.name) + self.constraint.name


class Operand(_Constrained):
    """An operand of an op."""

    arity: Arity
    constraint: TypeConstraint


class Result(_Constrained):
    """A result of an op."""

    arity: Arity
    constraint: TypeConstraint
    type_source: TypeSource | None


class Attribute(_Constrained):
    """An attribute of an op."""

    optional: bool
    has_default: bool
    derived: bool
    constraint: AttrConstraint


class Property(_Constrained):
    """A property of an op."""

    has_default: bool
    constraint: PropConstraint


class RegionOrSuccessor(_Constrained):
    """A region or a successor of an op."""

    arity: Arity


class Constraint(Node):
    """What all constraints have. The `name` is as it is written, such as `Variadic<I32>`."""

    name: str
    summary: str
    structure: str


class TypeConstraint(Constraint):
    """The constraint of an operand or a result."""

    cpp_type: str
    builder_call: str | None
    segment_attribute: str | None


class AttrConstraint(Constraint):
    """The constraint of an attribute."""

    base: str
    cpp_type: str
    return_type: str | None
    builder_call: str | None
    default: str | None
    enum: Enum | None


class PropConstraint(Constraint):
    """The constraint of a property."""

    base: str
    cpp_type: str
    return_type: str
    default: str | None
    enum: Enum | None


class TypeSource(Node):
    """Where the type of a result comes from. The `kind` says which keys apply."""

    kind: Literal[
        "buildable", "operand", "attribute", "property", "result", "first_attribute", "method"
    ]
    builder_call: str | None
    index: int | None
    name: str | None
    transform: str | None
    trait: str | None

    def _label(self) -> str:
        return f"{self.kind} {self.name or self.builder_call or ''}".rstrip()


class Inference(Node):
    """Why the result types of an op can or cannot be inferred."""

    rule: (
        Literal[
            "same_operands_and_result_type",
            "first_attr_derived_result_type",
            "implied_interface",
            "listed_interface",
        ]
        | None
    )
    has_interface: bool
    reasons: list[str]

    def _label(self) -> str:
        return self.rule or "by no rule"


class Trait(Node):
    """A trait or an interface of an op, a type or an attribute."""

    def_: str
    name: str
    kind: Literal["native", "interface", "predicate", "internal"]
    cpp_name: str | None
    origin: Literal["listed", "list", "base", "implied"]
    through: str | None
    structure: str


class CppTrait(Node):
    """A trait of an op's C++ class."""

    cpp: str
    reason: str

    def _label(self) -> str:
        return self.cpp


class Effect(Node):
    """A side effect, `on` a part or on the whole op."""

    name: str
    effect: str
    family: str
    resource: str
    parameters: str | None
    stage: int
    range: Literal["full", "partial"]
    on: Part | None


class Parameter(Node):
    """A parameter of a C++ function."""

    name: str
    cpp_type: str
    default: str | None

    def _label(self) -> str:
        return f"{self.cpp_type} {self.name}".rstrip()


class _Function(Node):
    parameters: list[Parameter]

    def _label(self) -> str:
        return f"{self.get('name', 'build')}({', '.join(it._label() for it in self.parameters)})"


class DeclaredMethod(_Function):
    """A method of an interface that an op declares."""

    interface: str
    name: str
    static: bool
    return_type: str


class Builder(_Function):
    """A custom builder of an op."""

    body: str | None
    deprecated: str | None


class BuildMethod(_Function):
    """A `build` of an op's C++ class."""

    custom: bool
    result_types: (
        Literal["one_by_one", "all_at_once", "inferred", "first_operand", "first_attribute"] | None
    )


class AttrOrTypeDef(Node):
    """An `AttrDef` or a `TypeDef`."""

    def_: str
    name: str
    dialect: str
    mnemonic: str | None
    cpp_class: str
    location: Location
    summary: str
    description: str
    assembly_format: str | None
    has_custom_assembly_format: bool
    parameters: list[DefParameter]
    traits: list[Trait]
    builders: list[DefBuilder]
    skip_default_builders: bool
    has_verifier: bool
    enum: str | None


class DefParameter(Node):
    """A parameter of an attribute or a type."""

    name: str
    cpp_type: str
    accessor_type: str
    storage_type: str
    summary: str
    optional: bool
    default: str | None
    is_self_type: bool
    structure: str | None

    def _label(self) -> str:
        return f"{self.cpp_type} {self.name}"


class DefBuilder(Builder):
    """A custom builder of an attribute or a type."""

    return_type: str
    infers_context: bool


class Enum(Node):
    """The enum of a constraint."""

    name: str
    cpp_type: str
    summary: str
    is_bit_enum: bool
    bit_width: int | None
    cases: list[EnumCase]


class EnumDef(Enum):
    """An enum, with where it is defined."""

    def_: str
    location: Location


class EnumCase(Node):
    """A case of an enum."""

    symbol: str
    text: str
    value: int

    def _label(self) -> str:
        return f"{self.symbol} = {self.value}"


class Interface(Node):
    """An interface, with its own methods."""

    def_: str
    name: str
    kind: Literal["op", "attribute", "type", "dialect"]
    cpp_class: str
    location: Location
    description: str
    bases: list[str]
    methods: list[Method]


class Method(_Function):
    """A method of an interface."""

    name: str
    description: str
    static: bool
    pure_virtual: bool
    declaration_only: bool
    return_type: str
    body: str | None
    default_body: str | None


class Pass(Node):
    """A pass. The `name` is that in a pipeline."""

    def_: str
    name: str
    base_class: str
    location: Location
    summary: str
    description: str
    constructor: str | None
    dependent_dialects: list[str]
    options: list[PassOption]
    statistics: list[PassStatistic]


class PassOption(Node):
    """An option of a pass."""

    name: str
    cpp_name: str
    cpp_type: str
    is_list: bool
    default: str | None
    description: str


class PassStatistic(Node):
    """A statistic of a pass."""

    name: str
    cpp_name: str
    description: str


class Pattern(Node):
    """A rewrite rule."""

    def_: str
    cpp_class: str
    location: Location
    root: str
    benefit: int
    bindings: list[PatternBinding]
    source: PatternNode
    constraints: list[PatternCondition]
    results: list[PatternNode]
    supplemental: list[PatternNode]

    def _label(self) -> str:
        return f"{self.def_} on {self.root}"


class PatternBinding(Node):
    """A name that a rule binds. The `kind` says which keys apply."""

    name: str
    kind: Literal["operand", "value", "attribute", "property", "op", "native"]
    arity: Arity | None
    cpp_type: str | None
    op: str | None


class PatternSymbol(Node):
    """A use of a binding, with the `N` of `$name__N` as `result`."""

    name: str
    result: int | None


class PatternCondition(Node):
    """An additional constraint of a rule."""

    constraint: Constraint
    subject: PatternSymbol | None
    arguments: list[PatternSymbol]

    def _label(self) -> str:
        return self.constraint.name


class PatternPlace(Node):
    """A `location` directive."""

    text: str | None
    symbols: list[PatternSymbol]

    def _label(self) -> str:
        return ", ".join(filter(None, [self.text, *(it.name for it in self.symbols)]))


class PatternNode(Node):
    """A node of a rule's source or result. The `kind` says which keys apply."""

    kind: Literal[
        "op", "native", "either", "variadic", "capture", "use", "transform", "constant", "code"
    ]
    op: str | None
    code: str | None
    returns: int | None
    constraint: Constraint | None
    symbol: PatternSymbol | None
    children: list[PatternNode] | None
    place: PatternPlace | None
    return_types: list[PatternNode] | None
    replaces: list[int] | None

    def _label(self) -> str:
        symbol = f"${self.symbol.name}" if self.symbol else None
        return " ".join(filter(None, [self.kind, self.op, symbol]))


class Structure(Node):
    """A constraint or a trait, taken apart."""

    def_: str | None
    kind: Literal[
        "type", "attribute", "property", "region", "successor", "trait", "predicate", "other"
    ]
    summary: str
    cpp_type: str | None
    classes: list[Ancestor]
    base: str | None
    any_of: list[str]
    all_of: list[str]
    enum: str | None
    type_def: str | None
    attribute_def: str | None
    interface: str | None

    def _label(self) -> str:
        return f"{self.kind} {self.def_ or ''.join(f'{it.name}<...>' for it in self.classes[:1])}"


class Ancestor(Node):
    """A class of a structure, with the `arguments` that it was given as they stand in the JSON."""

    name: str
    arguments: dict[str, Any]
