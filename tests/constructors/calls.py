"""Calls of the constructors for Kinds.td and Formats.td, as source text in Python and in Julia."""

import json
import struct
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

sys.path.append(str(Path(__file__).resolve().parents[1] / "capi"))
import cases
from cases import INT, STRING, STRING_ATTR, TYPE, Kind, array, one_of, optional


class Call(NamedTuple):
    """It gives what the `get` of the C++ class gives, or else it blames a parameter."""

    python: str
    julia: str
    cpp_class: str = ""
    json: str = ""
    blames: str = ""
    is_type_error: bool = False


class Plain(NamedTuple):
    """A value of the language that stands for an attribute."""

    kind: Kind
    value: Any


def draw_real(random: Random) -> str:
    edges = [0, 1 << 63, 1, 0x7FF << 52, 0xFFF << 52, 0x7FF8 << 48 | 5, (0x7FF << 52) - 1]
    return f"0x{random.choice([*edges, 0x4341C37937E08000, random.getrandbits(64)]):X} : f64"


B, C = one_of("int", [2, 2, 0, 3, -7]), one_of("int", [3, 3, 0, 2])
FLOAT = one_of("double", [0.5, 0.0, -0.0, 1e22, 5e-324])
MODES = one_of("Modes", [0, 1, 1 << 62, 1 << 62 | 1])
NOTE = optional(STRING_ATTR, "nullable")
ANY = one_of("attribute", ['"a"', '"a" : i8', "1 : i8", "[2]", "#kinds.tagged<1>", "@a::@b"])
PRINTED_AS_BITS = "array<f32: 16777216.0, 0xFF800000>"
PLAIN = {
    '"a"': Plain(STRING, "a"),
    "true": Plain(one_of("bool", []), True),
    '@"a b"': Plain(STRING, "a b"),
    "i7": Plain(TYPE, "i7"),
    "array<i32>": Plain(array(INT), []),
    "array<i32: 1, -2>": Plain(array(INT), [1, -2]),
    "array<f32: 0.1, -0.0>": Plain(array(FLOAT), [0.1, -0.0]),
    "#formats<modes fast|safe>": Plain(MODES, 1 << 62 | 1),
    "32 : i32": Plain(one_of("Level", []), 32),
    "#kinds.color<blue>": Plain(cases.COLOR, 7),
}
MODES_ATTR = one_of("attribute", ["#formats<modes none>", "#formats<modes fast|safe>"])

# A name with `=` after it is passed as a keyword.
FORMATS: dict[str, dict[str, Kind]] = {
    "ModesAttr": {"value": MODES},
    "TailAttr": {"a": INT, "b=": B, "c=": C},
    "LooseAttr": {"b=": B, "c=": C},
    "ChainAttr": {"a": INT, "b=": B, "c=": C},
    "NestedAttr": {"a": INT, "b=": B, "c=": C},
    "ForkAttr": {"b=": B, "c=": C},
    "GapAttr": {"a": INT, "first=": NOTE, "second=": NOTE},
    "GreedyAttr": {"sizes": array(INT, least=0), "b=": B},
    "OpenerAttr": {"limit=": optional(C), "b=": B},
    "MaybeAttr": {"note": optional(ANY), "b=": B, "c=": C},
    "ColonAttr": {"any": ANY, "element=": optional(TYPE, "nullable")},
    "EntriesAttr": {
        "sizes=": array(INT, least=0),
        "b=": B,
        "label=": one_of("string", ["a b", "", "c"]),
        "modes=": MODES,
        "scale=": FLOAT,
    },
    "ListsAttr": {"sizes=": array(INT, least=0), "items=": array(ANY, least=0)},
    "CasesAttr": {
        "shape": one_of("Shape", [0, 1, 5]),
        "modes": MODES,
        "sides": one_of("Sides", [0, 1, 3, 16, 19]),
    },
    "PlainAttr": {
        "sizes": one_of("attribute", ["array<i32>", "array<i32: 1, -2>"]),
        "scales": one_of("attribute", ["array<f32>", "array<f32: 0.1, -0.0>", PRINTED_AS_BITS]),
        "flag": one_of("attribute", ["true", "false"]),
        "symbol": one_of("attribute", ["@a", '@"a b"']),
        "element": one_of("attribute", ["i7", "(i1) -> f32"]),
        "modes": MODES_ATTR,
        "level": one_of("attribute", ["16 : i32", "32 : i32"]),
    },
    "NamesAttr": {"end": INT, "builtins": STRING_ATTR, "isa": MODES_ATTR, "list=": B, "from=": C},
    "DeclaredAttr": {"real": Kind("real", draw_real), "sizes": array(INT, least=0)},
    "KeyedAttr": {"itemCount": INT},
    "PartialAttr": {"a": INT, "b": one_of("omitted", [2])},
    "BareAttr": {"modes": MODES_ATTR, "a": INT},
    "PairType": {"element": TYPE},
}
KEYWORDS_OF_KINDS = {
    "OptionsAttr": ["limit", "note", "step", "color"],
    "TaggedAttr": ["type"],
    "BufferType": ["strides"],
}

# The parameter that is blamed where no text gives these values.
UNWRITABLE: dict[str, Callable[..., object]] = {
    "ForkAttr": lambda b, c: b != 2 and c != 3 and "c",
    "GapAttr": lambda _, first, second: first is None and second is not None and "first",
    "GreedyAttr": lambda sizes, b: (not sizes or b != 2) and "sizes",
    "OpenerAttr": lambda limit, b: limit is None and b != 2 and "b",
    "MaybeAttr": lambda note, b, c: note is None and b == 2 and c != 3 and "note",
    "CasesAttr": lambda _shape, _modes, sides: sides == 0 and "sides",
}


def both(template: str, *parts: tuple[str, str]) -> tuple[str, str]:
    python, julia = (template.format(", ".join(it[at] for it in parts)) for at in (0, 1))
    return python, julia


def source(kind: Kind, value: Any, is_plain: bool) -> tuple[str, str]:
    """The value in Python and in Julia."""
    if value is None:
        return "None", "nothing"
    if kind.element and kind.name == "array":
        return both("[{}]", *(source(kind.element, it, is_plain) for it in value))
    if kind.element:
        return source(kind.element, value, is_plain)
    if is_plain and kind.name == "attribute" and kind is not ANY and value in PLAIN:
        return source(*PLAIN[value], is_plain)
    if kind.name == "real":
        bits = int(value.split()[0], 16)
        return f"real({struct.pack('>Q', bits)!r})", f"reinterpret(Float64, 0x{bits:016x})"
    if kind.name[0].isupper():
        dialect = "kinds" if kind.name in cases.ENUMS else "formats"
        return str(value), f"{dialect}.{kind.name}.T({value})"
    if isinstance(value, str):
        text = (repr(value), json.dumps(value, ensure_ascii=False).replace("$", r"\$"))
        return text if kind.name == "string" else both(f"parse_{kind.name}({{}})", text)
    return repr(value), json.dumps(value)


def call_of(dialect: str, name: str, kinds: dict[str, Kind], random: Random) -> Call:
    values = [kind.draw(random) for kind in kinds.values()]
    is_plain = random.random() < 0.5
    arguments = []
    for (key, kind), value in zip(kinds.items(), values, strict=True):
        python, julia = source(kind, value, is_plain and key != "any")
        key = key if key.endswith("=") else ""
        if kind.name != "omitted":
            arguments.append((key.replace("from", "from_") + python, key + julia))
    function = f"{dialect}.{name[:-4].lower()}_{name[-4:].lower()}"
    blames = (name in UNWRITABLE and UNWRITABLE[name](*values)) or ""
    return Call(*both(function + "({})", *arguments), name, json.dumps(values), str(blames))


def draw(seed: int, rounds: int, without: set[str]) -> Iterator[Call]:
    random = Random(seed)
    for _ in range(rounds):
        for name, kinds in cases.CLASSES.items():
            keywords = KEYWORDS_OF_KINDS.get(name, [])
            marked = {key + "=" * (key in keywords): kind for key, kind in kinds.items()}
            if name != "WideAttr":
                yield call_of("kinds", name, marked, random)
        for name, kinds in FORMATS.items():
            if name not in without:
                yield call_of("formats", name, kinds, random)


def fixed() -> Iterator[Call]:
    """Defaults, spellings as strings, and wrong arguments. Both languages read the same text."""
    for text, name, values in [
        ("kinds.options_attr(1)", "OptionsAttr", [1, None, None, -3, 1]),
        ("kinds.tagged_attr(1)", "TaggedAttr", [1, "none"]),
        ("formats.entries_attr()", "EntriesAttr", [[], 2, "a b", 1 << 62 | 1, 0.5]),
        ("formats.loose_attr()", "LooseAttr", [2, 3]),
        (
            'formats.cases_attr("a > b", "safe|fast", "top, back")',
            "CasesAttr",
            [5, 1 << 62 | 1, 17],
        ),
        ("kinds.floats_attr(1, 2)", "FloatsAttr", [1, 2]),
    ]:
        yield Call(text, text, name, json.dumps(values))
    for text, blames in [
        ("formats.tail_attr(2147483648)", "a"),
        ("formats.tail_attr(1, b=-2147483649)", "b"),
        ("kinds.options_attr(1, limit=-1)", "limit"),
        ("kinds.floats_attr(1e39, 0.0)", "single"),
        ('kinds.color_attr("red> junk")', "value"),
        ('formats.modes_attr("fast|slow")', "value"),
        ('formats.colon_attr(parse_attribute("distinct[0]<unit>"))', "any"),
        ('formats.colon_attr(parse_attribute("dense_resource<a> : tensor<1xi8>"))', "any"),
        ('formats.colon_attr(parse_attribute("affine_set<(a) : (a >= 0)>"))', "any"),
    ]:
        yield Call(text, text, blames=blames)
    for text, blames in [
        ("formats.tail_attr(1.0)", "a"),
        ('formats.tail_attr("1")', "a"),
        ("formats.tail_attr(1 == 1)", "a"),
        ("kinds.integers_attr(1, 1, 1, 1, 1)", "flag"),
        ('kinds.floats_attr(1.0, "1.0")', "precise"),
        ('kinds.texts_attr("a", 1)', "owned"),
        ("kinds.color_attr(1.0)", "value"),
        ('formats.greedy_attr("12")', "sizes"),
        ("formats.greedy_attr([1.5])", "sizes["),
        ('formats.pair_type("i32")', "element"),
        ('formats.pair_type(parse_attribute("i32"))', "element"),
        ('formats.gap_attr(1, first=parse_attribute("1"))', "first"),
        ('formats.names_attr(1, "a", parse_attribute("#kinds.color<red>"))', "isa"),
    ]:
        yield Call(text, text, blames=blames, is_type_error=True)
