"""Random values for the parameters of Kinds.td, which each language's test passes to its bindings.

A value is plain JSON, as `kindsExpected` in Kinds.cpp reads it:

| Kind | Value |
|---|---|
| a C integer type, `bool`, `float`, `double`, `string` | itself |
| the name of an enum | its number |
| `attribute`, `type`, `map`, `apfloat` | its text in the IR |
| `apint` | the width, and the unsigned number as text |
| `array` | a list |
| `optional`, for `std::optional`; `nullable`, for an attribute | the value, or `None` |
"""

import json
import struct
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple


class Kind(NamedTuple):
    name: str
    draw: Callable[[Random], Any]
    element: "Kind | None" = None


class Case(NamedTuple):
    """A C++ class, and a value for each of its parameters."""

    name: str
    values: list[Any]

    @property
    def arguments(self) -> list[tuple[str, Kind, Any]]:
        pairs = zip(CLASSES[self.name].items(), self.values, strict=True)
        return [(name, kind, value) for (name, kind), value in pairs]

    @property
    def json(self) -> str:
        return json.dumps(self.values)


def one_of(name: str, values: Sequence[object]) -> Kind:
    return Kind(name, lambda random: random.choice(values))


def integer(name: str, least: int, most: int) -> Kind:
    return Kind(
        name, lambda it: it.choice([least, most, 1, *(it.randint(least, most) for _ in "ab")])
    )


def array(element: Kind, least: int = 1) -> Kind:
    return Kind(
        "array", lambda it: [element.draw(it) for _ in range(it.randint(least, 4))], element
    )


def optional(element: Kind, name: str = "optional") -> Kind:
    return Kind(name, lambda it: it.choice([None, element.draw(it)]), element)


def draw_double(random: Random) -> float:
    return random.choice([0.0, 1.0, 0.1, random.uniform(-1, 1) * 10.0 ** random.randint(-30, 30)])


def draw_float(random: Random) -> float:
    return float(struct.unpack("f", struct.pack("f", draw_double(random)))[0])


def draw_string(random: Random) -> str:
    return "".join(random.choices('ab 1"\\\n\t\0$%?/<>,{}é漢😀', k=random.choice([0, 1, 5, 40])))


def draw_apint(random: Random) -> list[object]:
    width = random.choice([1, 7, 64, 65, 128, 200])
    return [width, str(random.getrandbits(width))]


def draw_apfloat(random: Random) -> str:
    name, width = random.choice(
        [("f8E5M2", 8), ("bf16", 16), ("f32", 32), ("f64", 64), ("f128", 128)]
    )
    return f"0x{random.getrandbits(width):X} : {name}"


ENUMS = {
    "Color": {"Red": 0, "Green": 1, "Blue": 7},
    "Distance": {"Near": 1, "Far": 1 << 40},
    "Access": {"None": 0, "Read": 1, "Write": 2, "Run": 1 << 31},
}
COLOR = one_of("Color", list(ENUMS["Color"].values()))
DISTANCE = one_of("Distance", list(ENUMS["Distance"].values()))
ACCESS = Kind(
    "Access", lambda it: sum(flag for flag in ENUMS["Access"].values() if it.random() < 0.5)
)
INT = integer("int", -(2**31), 2**31 - 1)
UNSIGNED = integer("unsigned", 0, 2**32 - 1)
INT64 = integer("int64_t", -(2**63), 2**63 - 1)
STRING = Kind("string", draw_string)
STRING_ATTR = one_of("attribute", ['""', '"a"', r'"a \22b\22, <c>"'])
TYPE = one_of("type", ["i1", "f32", "tensor<2x?xf16>", "!kinds.token", "!kinds.buffer<i8, 2>"])

CLASSES: dict[str, dict[str, Kind]] = {
    "ColorAttr": {"value": COLOR},
    "AccessAttr": {"value": ACCESS},
    "IntegersAttr": {
        "small": integer("int16_t", -(2**15), 2**15 - 1),
        "count": UNSIGNED,
        "offset": INT64,
        "mask": integer("uint64_t", 0, 2**64 - 1),
        "flag": one_of("bool", [False, True]),
    },
    "FloatsAttr": {"single": Kind("float", draw_float), "precise": Kind("double", draw_double)},
    "TextsAttr": {"view": STRING, "owned": STRING},
    "EnumsAttr": {"color": COLOR, "distance": DISTANCE, "access": ACCESS},
    "HandlesAttr": {
        "any": one_of("attribute", ["unit", "3 : i8", "[1, @a]", "#kinds.color<red>"]),
        "label": STRING_ATTR,
        "color": one_of("attribute", ["#kinds.color<green>", "#kinds.color<blue>"]),
        "element": TYPE,
        "integer": one_of("type", ["i32", "si7", "ui64"]),
        "map": one_of("map", ["affine_map<() -> ()>", "affine_map<(a, b)[s] -> (b + s, a)>"]),
    },
    "ArraysAttr": {"sizes": array(INT64), "types": array(TYPE), "colors": array(COLOR)},
    "OptionsAttr": {
        "id": INT,
        "limit": optional(UNSIGNED),
        "note": optional(STRING_ATTR, "nullable"),
        "step": one_of("int64_t", [-3, 0, 9]),
        "color": COLOR,
    },
    "TaggedAttr": {"tag": INT, "type": TYPE},
    "WideAttr": {"integer": Kind("apint", draw_apint), "real": Kind("apfloat", draw_apfloat)},
    "TokenType": {},
    "BufferType": {
        "element": TYPE,
        "length": integer("unsigned", 1, 2**32 - 1),
        "strides": array(INT64, least=0),
    },
}


def draw(seed: int, rounds: int) -> list[Case]:
    """`rounds` cases for each class."""
    random = Random(seed)
    return [
        Case(name, [kind.draw(random) for kind in parameters.values()])
        for _ in range(rounds)
        for name, parameters in CLASSES.items()
    ]
