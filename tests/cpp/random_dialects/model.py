"""What the generator knows about an op, and the op as TableGen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from .attributes import Stored
from .value_types import Type, TypeConstraint


@dataclass(frozen=True)
class Palette:
    """What the ops of one dialect share."""

    release: int
    types: list[TypeConstraint]
    stored: list[Stored]
    uses_properties: bool
    is_strict: bool


class Arity(Enum):
    SINGLE = "%s"
    OPTIONAL = "Optional<%s>"
    VARIADIC = "Variadic<%s>"
    NESTED = 'VariadicOfVariadic<%s, "group_sizes">'


@dataclass(frozen=True)
class Value:
    """An operand or result."""

    name: str
    constraint: TypeConstraint
    arity: Arity = Arity.SINGLE
    effects: str = ""

    @property
    def is_single(self) -> bool:
        return self.arity == Arity.SINGLE

    @property
    def td(self) -> str:
        td = self.arity.value % self.constraint.td
        return f'Arg<{td}, "", [{self.effects}]>' if self.effects else td


@dataclass(frozen=True)
class Attribute:
    """An attribute or property."""

    name: str
    stored: Stored

    @property
    def td(self) -> str:
        return self.stored.td


@dataclass(frozen=True)
class Blocks:
    """A region or successor."""

    name: str
    td: str
    # The numbers of blocks that a region may have.
    sizes: tuple[int, ...] = ()

    @property
    def is_variadic(self) -> bool:
        return self.td.startswith("Variadic")


# The types of each operand and result, and of an attribute that a trait ties to them.
Typing = dict[str, list[Type]]


@dataclass
class Op:
    number: int
    arguments: list[Value | Attribute]
    results: list[Value]
    regions: list[Blocks] = field(default_factory=list)
    successors: list[Blocks] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    # Samples that satisfy the constraints and the traits.
    typings: list[Typing] = field(default_factory=list)
    # For a name, the one that a trait takes its type from.
    ties: dict[str, str] = field(default_factory=dict)
    # Optional values that a predicate reads. mlir-tblgen's code needs them to be there.
    always_present: set[str] = field(default_factory=set)
    format: str | None = None

    @property
    def cpp_class(self) -> str:
        return f"N{self.number}Op"

    @property
    def name(self) -> str:
        return f"r.n{self.number}"

    @property
    def operands(self) -> list[Value]:
        return [argument for argument in self.arguments if isinstance(argument, Value)]

    @property
    def attributes(self) -> list[Attribute]:
        return [argument for argument in self.arguments if isinstance(argument, Attribute)]

    @property
    def values(self) -> list[Value]:
        return self.operands + self.results

    @property
    def td(self) -> str:
        """The def, on one line."""
        dags: dict[str, Sequence[Value | Attribute | Blocks]] = {
            "arguments = (ins": self.arguments,
            "results = (outs": self.results,
            "regions = (region": self.regions,
            "successors = (successor": self.successors,
        }
        lets = [
            f"let {start} {', '.join(f'{part.td}:${part.name}' for part in parts)});"
            for start, parts in dags.items()
            if parts
        ]
        if self.format:
            lets.append(f"let assemblyFormat = [{{ {self.format} }}];")
        base = f'RandomOp<"n{self.number}", [{", ".join(self.traits)}]>'
        return f"def {self.cpp_class} : {base} {{ {' '.join(lets)} }}"
