"""MLIR's attribute constraints and properties, with values that each accepts."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from .dice import Dice


class Syntax(Enum):
    """What a format must know about the text of a value."""

    PLAIN = auto()
    # It may end in `: type`, so no colon can follow.
    OPEN = auto()
    # It is printed without its prefix.
    STRIPPED = auto()
    ENUM = auto()
    ENUM_DEF = auto()
    UNIT = auto()


@dataclass(frozen=True)
class Stored:
    """The constraint of an attribute or property."""

    td: str
    # In generic form.
    values: tuple[str, ...]
    # The first value in C++, if it can be a default or a constant.
    constant: str | None = None
    syntax: Syntax = Syntax.PLAIN
    since: int = 19
    is_property: bool = False
    is_optional: bool = False
    has_default: bool = False

    @property
    def can_be_absent(self) -> bool:
        return self.is_optional or self.has_default


def integers(td: str, type: str, *numbers: int, since: int = 19) -> Stored:
    values = tuple(f"{number} : {type}" for number in numbers)
    return Stored(td, values, str(numbers[0]), since=since)


def open_ended(td: str, *values: str) -> Stored:
    return Stored(td, values, syntax=Syntax.OPEN)


def dense_array(td: str, constant: str | None, *values: str) -> Stored:
    return Stored(td, tuple(f"array<{value}>" for value in values), constant, Syntax.STRIPPED)


UNIT = Stored("UnitAttr", ("unit",), syntax=Syntax.UNIT, is_optional=True)
GROUP_SIZES = dense_array("DenseI32ArrayAttr", None, "i32")
TYPED = open_ended("TypedAttrInterface", "1 : i32", "2.5 : f32", "dense<1> : tensor<4xi32>")
ATTRIBUTES = [
    integers("I8Attr", "i8", 3, -1),
    integers("I32Attr", "i32", 7, 0, -5),
    integers("I64Attr", "i64", 1, 0, 1 << 40),
    integers("SI32Attr", "si32", -2, 9),
    integers("UI16Attr", "ui16", 4, 65535),
    integers("IndexAttr", "index", 2, 0),
    integers("ConfinedAttr<I32Attr, [IntPositive]>", "i32", 1, 8),
    integers("ConfinedAttr<I64Attr, [IntMinValue<2>, IntMaxValue<9>]>", "i64", 2, 9),
    integers("ConfinedAttr<I64Attr, [IntNEQValue<1>, IntNonNegative]>", "i64", 0, 5),
    integers("ConfinedAttr<I32Attr, [IntIsOneOf<[1, 4]>]>", "i32", 4, 1, since=22),
    integers("IntValidAlignment<I64Attr>", "i64", 8, 64, since=22),
    Stored("BoolAttr", ("true", "false"), "true"),
    Stored("F32Attr", ("1.5 : f32", "-0.0 : f32"), "1.5"),
    Stored("F64Attr", ("0.25 : f64", "1.0e10 : f64"), "0.25"),
    Stored("StrAttr", ('"tea"', '""', '"a\\22b\\0A"'), '\\"tea\\"'),
    Stored("SymbolNameAttr", ('"shop"', '"two words"')),
    Stored("FlatSymbolRefAttr", ("@shop", '@"a b"'), '\\"shop\\"'),
    Stored("SymbolRefAttr", ("@shop", "@shop::@till")),
    Stored("TypeAttr", ("i32", "tensor<4xf32>")),
    Stored("TypeAttrOf<AnyFloat>", ("f32", "bf16")),
    Stored("ArrayAttr", ("[]", '[1, "a", [unit]]'), "{}"),
    Stored("I64ArrayAttr", ("[1, 2]", "[]"), "{1, 2}"),
    Stored("StrArrayAttr", ("[]", '["a", "b"]'), "{}"),
    Stored("TypeArrayAttr", ("[i32, f32]", "[]")),
    Stored("ConfinedAttr<I32ArrayAttr, [ArrayMinCount<1>]>", ("[1 : i32]", "[2 : i32, 3 : i32]")),
    Stored("ConfinedAttr<I64ArrayAttr, [IntArrayNthElemEq<0, 1>]>", ("[1]", "[1, 5]")),
    open_ended("DictionaryAttr", "{}", "{a = 1, b}"),
    open_ended("AffineMapAttr", "affine_map<(d0) -> (d0 + 1)>", "affine_map<() -> ()>"),
    open_ended("AnyAttr", "1 : i8", '"x"', "[1]", "i32", "unit"),
    open_ended("APIntAttr", "1 : i8", "5 : i64"),
    open_ended("AnyI32Attr", "1 : i32", "2 : si32"),
    open_ended("AnyAttrOf<[I32Attr, StrAttr]>", "1 : i32", '"x"'),
    open_ended("ElementsAttr", "dense<1> : tensor<4xi32>", "dense<[1.0, 2.0]> : vector<2xf32>"),
    open_ended("I32ElementsAttr", "dense<1> : tensor<4xi32>", "dense<[1, 2]> : tensor<2xi32>"),
    dense_array("DenseI64ArrayAttr", "{1, 2}", "i64: 1, 2", "i64"),
    dense_array("DenseBoolArrayAttr", "{}", "i1", "i1: true, false"),
    dense_array("DenseF32ArrayAttr", None, "f32: 1.5"),
    dense_array("ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<2>]>", None, "i32: 1, 2"),
    dense_array(
        "ConfinedAttr<DenseI64ArrayAttr, [DenseArraySorted<DenseI64ArrayAttr>]>", None, "i64: 1, 3"
    ),
]
ANY_VALUES = sorted({value for attribute in ATTRIBUTES for value in attribute.values})

PROPERTIES = [
    replace(stored, is_property=True, since=max(stored.since, 21))
    for stored in [
        integers("I32Prop", "i32", 3, -4),
        integers("I64Prop", "i64", 0, 1 << 40),
        integers('IntProp<"int64_t", "a count">', "i64", 5, 6),
        integers('ConfinedProp<I64Prop, CPred<"$_self >= 0">, "not negative">', "i64", 2, 0),
        Stored("BoolProp", ("false", "true"), "false"),
        Stored("StringProp", ('"tea"', '""', '"a b"'), '\\"tea\\"'),
        Stored("UnitProp", ("unit", "false"), syntax=Syntax.UNIT, has_default=True),
        Stored("IntArrayProp<I32Prop>", ("array<i32: 1, 2>", "array<i32>")),
        Stored("ArrayProp<StringProp>", ('["a", "b"]', "[]")),
        # In 21, mlir-tblgen's bytecode ends at one that is absent.
        Stored("OptionalProp<I64Prop>", ("[]", "[4]"), since=22, has_default=True),
        Stored("OptionalProp<StringProp>", ("[]", '["a"]'), since=22, has_default=True),
    ]
]


def wrapped(dice: Dice, stored: Stored) -> Stored:
    """The constraint as it is, or made optional, or with a default."""
    if stored.can_be_absent or dice.chance(0.45):
        return stored
    if stored.constant and dice.chance(0.6):
        # mlir-tblgen's printer for an optional enum with a default does not compile.
        wrappers = ["DefaultValuedAttr"]
        wrappers += ["DefaultValuedOptionalAttr"] * (stored.syntax != Syntax.ENUM)
        wrapper = "DefaultValuedProp" if stored.is_property else dice.choice(wrappers)
        td = f'{wrapper}<{stored.td}, "{stored.constant}">'
        return replace(stored, td=td, has_default=True, is_optional="Optional" in wrapper)
    if stored.is_property:
        return stored
    return replace(stored, td=f"OptionalAttr<{stored.td}>", is_optional=True)
