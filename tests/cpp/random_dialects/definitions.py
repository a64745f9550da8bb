"""Random enums, attribute defs and type defs, as constraints for ops to use."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .attributes import Stored, Syntax
from .dice import Dice
from .value_types import Type, TypeConstraint

CASES = ["red", "green", "blue", "big_one", "Small", "x2", "off"]


class Parameter(NamedTuple):
    td: str
    values: tuple[str, ...]
    is_optional: bool = False


PARAMETERS = [
    Parameter('"int64_t"', ("0", "-7")),
    Parameter('"unsigned"', ("1", "32")),
    Parameter('"bool"', ("1", "0")),
    Parameter("StringRefParameter<>", ('"tea"', '""')),
    Parameter('"::mlir::Type"', ("i32", "tensor<4xf32>")),
    Parameter('"::mlir::ArrayAttr"', ("[]", "[1, 2]")),
    Parameter('"::mlir::Attribute"', ("unit", "[i8]")),
    Parameter('OptionalParameter<"std::optional<int>">', ("0", "5"), is_optional=True),
    Parameter('OptionalParameter<"::mlir::Type">', ("f32", "index"), is_optional=True),
    Parameter('OptionalParameter<"::mlir::StringAttr">', ('"a"',), is_optional=True),
    Parameter('DefaultValuedParameter<"int", "3">', ("3", "4"), is_optional=True),
]
LIST = Parameter('ArrayRefParameter<"int64_t">', ("1", "2, 3"))


@dataclass
class Definitions:
    lines: list[str] = field(default_factory=list)
    stored: list[Stored] = field(default_factory=list)
    types: list[TypeConstraint] = field(default_factory=list)
    parameters: list[Parameter] = field(default_factory=lambda: list(PARAMETERS))


def add_enum(dice: Dice, made: Definitions, name: str, *, has_bits: bool, has_def: bool) -> None:
    width, words = dice.choice([32, 64]), dice.some(CASES, 2, 4)
    numbers = dice.sample(range(12), len(words))
    settings = f'let cppNamespace = "::r"; let genSpecializedAttr = {int(not has_def)};'
    kind = f"I{width}BitEnumAttr" if has_bits else f"I{width}EnumAttr"
    case = f"{kind}CaseBit" if has_bits else f"{kind}Case"
    cases = [f'{case}<"{w.title()}", {n}, "{w}">' for w, n in zip(words, numbers, strict=True)]
    constant = f"::r::{name}::{words[0].title()}"
    if has_bits:
        separator = dice.choice(["|", ", ", " | "])
        settings += f' let separator = "{separator}";'
        numbers = [*(1 << number for number in numbers), 1 << numbers[0] | 1 << numbers[1], 0]
        words = [*words, words[0] + separator + words[1], "none"]
        # Without this case, mlir-tblgen prints several flags in a form that does not parse.
        cases.append(f'{kind}CaseNone<"None", "none">')
    made.lines.append(f'def {name} : {kind}<"{name}", "a {name}", [{", ".join(cases)}]> {{')
    made.lines.append(f"  {settings} }}")
    as_integers = tuple(f"{number} : i{width}" for number in numbers)
    if not has_def:
        made.stored.append(Stored(name, as_integers, constant, Syntax.ENUM))
        return
    format = dice.choice(["`<` $value `>`", "`[` $value `]`"])
    made.lines.append(
        f'def {name}Attr : EnumAttr<R, {name}, "{name.lower()}"> '
        f'{{ let assemblyFormat = "{format}"; }}'
    )
    values = tuple(f"#r<{name.lower()}{format[1]}{word}{format[-2]}>" for word in words)
    made.stored.append(Stored(f"{name}Attr", values, constant, Syntax.ENUM_DEF))
    as_property = Stored(f"EnumProp<{name}>", as_integers, constant, since=21, is_property=True)
    made.stored.append(as_property)
    if not has_bits:
        made.parameters.append(Parameter(f"EnumParameter<{name}>", tuple(words)))


def syntax_of(dice: Dice, parameters: dict[str, Parameter]) -> tuple[str, list[str]]:
    """A format for what stands between the angle brackets, and some texts in that format."""
    samples = [
        {
            name: dice.choice(parameter.values)
            for name, parameter in parameters.items()
            if not parameter.is_optional or dice.chance(0.5)
        }
        for _ in range(4)
    ]
    if LIST not in parameters.values() and dice.chance(0.4):
        entries = (dice.shuffled(list(sample.items())) for sample in samples)
        return "struct(params)", [", ".join(f"{k} = {v}" for k, v in some) for some in entries]
    if not any(parameter.is_optional for parameter in parameters.values()) and dice.chance(0.5):
        return "params", [", ".join(sample.values()) for sample in samples]
    pieces, texts = [], [""] * len(samples)
    for name, parameter in parameters.items():
        opening, closing = dice.choice([("(", ")"), ("[", "]"), ("{", "}")])
        piece = f"`{name}` `{opening}` ${name}{'^' * parameter.is_optional} `{closing}`"
        pieces.append(f"({piece})?" if parameter.is_optional else piece)
        for index, sample in enumerate(samples):
            if name in sample:
                texts[index] += f" {name}{opening}{sample[name]}{closing}"
    return " ".join(pieces), texts


def add_def(dice: Dice, made: Definitions, kind: str, name: str) -> None:
    required = dice.choice([p for p in made.parameters if not p.is_optional])
    chosen = [required, *dice.some(made.parameters, 0, 2), *[LIST] * dice.chance(0.3)]
    parameters = dict(zip(dice.shuffled(["size", "a_b", "tag", "of"]), chosen, strict=False))
    format, texts = syntax_of(dice, parameters)
    listed = ", ".join(f"{parameter.td}:${name}" for name, parameter in parameters.items())
    made.lines.append(
        f'def {name}{kind} : {kind}Def<R, "{name}"> {{ let mnemonic = "{name.lower()}"; '
        f'let parameters = (ins {listed}); let assemblyFormat = "`<` {format} `>`"; }}'
    )
    if kind == "Attr":
        values = tuple(f"#r.{name.lower()}<{text}>" for text in texts)
        made.stored.append(Stored(f"{name}Attr", values, syntax=Syntax.STRIPPED))
    else:
        types = tuple(Type(f"!r.{name.lower()}<{text}>", name) for text in texts)
        made.types.append(TypeConstraint(f"{name}Type", types))


def random_definitions(dice: Dice) -> Definitions:
    made = Definitions()
    add_enum(dice, made, "Colour", has_bits=False, has_def=False)
    add_enum(dice, made, "Flags", has_bits=True, has_def=False)
    add_enum(dice, made, "Mode", has_bits=dice.chance(0.5), has_def=True)
    for kind, name in [("Attr", "Label"), ("Attr", "Price"), ("Type", "Box"), ("Type", "Bag")]:
        add_def(dice, made, kind, name)
    made.lines.append('def CoinType : TypeDef<R, "Coin"> { let mnemonic = "coin"; }')
    made.types.append(TypeConstraint("CoinType", (Type("!r.coin", "Coin"),), is_buildable=True))
    return made
