"""Types for IR, and MLIR's type constraints with the types that each accepts."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .dice import Dice


@dataclass(frozen=True)
class Type:
    text: str
    kind: str = field(compare=False)
    inner: "Type | None" = field(default=None, compare=False)
    # None if the type is unranked or not shaped. -1 is a dynamic size.
    shape: tuple[int, ...] | None = field(default=None, compare=False)

    @property
    def is_shaped(self) -> bool:
        return self.inner is not None

    @property
    def is_static(self) -> bool:
        return self.shape is not None and -1 not in self.shape

    @property
    def element(self) -> "Type":
        return self.inner or self


def shaped(kind: str, shape: tuple[int, ...] | None, element: Type) -> Type:
    sizes = "*x" if shape is None else "".join(f"{size}x".replace("-1", "?") for size in shape)
    return Type(f"{kind}<{sizes}{element.text}>", kind, element, shape)


SCALARS = {
    text: Type(text, kind)
    for kind, texts in {
        "signless": ["i1", "i8", "i32", "i64"],
        "signed": ["si32"],
        "unsigned": ["ui8"],
        "index": ["index"],
        "float": ["bf16", "f32", "f64"],
        "none": ["none"],
        "complex": ["complex<f32>"],
        "tuple": ["tuple<i32, f32>", "tuple<>"],
        "function": ["(i32) -> i32"],
    }.items()
    for text in texts
}
SHAPES: dict[str, list[tuple[int, ...] | None]] = {
    "tensor": [(), (4,), (2, 2), (-1, 4), None],
    "vector": [(4,), (2, 2)],
    "memref": [(4,), (-1, 4)],
}
ELEMENTS = {"I1": "i1", "I32": "i32", "F32": "f32", "Index": "index"}
BUILTIN = [*SCALARS.values()] + [
    shaped(kind, shape, SCALARS[element])
    for kind, shapes in SHAPES.items()
    for shape in shapes
    for element in ELEMENTS.values()
]


@dataclass(frozen=True)
class TypeConstraint:
    td: str
    accepted: tuple[Type, ...]
    is_buildable: bool = False


def where(td: str, test: Callable[[Type], object]) -> TypeConstraint:
    return TypeConstraint(td, tuple(filter(test, BUILTIN)))


def of_kind(td: str, *kinds: str) -> TypeConstraint:
    return where(td, lambda type: type.kind in kinds)


def like(td: str, test: Callable[[Type], bool]) -> TypeConstraint:
    return where(td, lambda type: type.kind != "memref" and test(type.element))


BUILDABLE = [
    TypeConstraint(td, (SCALARS[td.removesuffix("Type").lower()],), is_buildable=True)
    for td in ["I1", "I8", "I32", "I64", "SI32", "UI8", "Index", "BF16", "F32", "F64", "NoneType"]
]
PLAIN = [
    of_kind("AnyInteger", "signless", "signed", "unsigned"),
    of_kind("AnySignlessInteger", "signless"),
    of_kind("AnySignlessIntegerOrIndex", "signless", "index"),
    of_kind("AnyFloat", "float"),
    of_kind("AnyComplex", "complex"),
    of_kind("Complex<F32>", "complex"),
    of_kind("AnyTuple", "tuple"),
    of_kind("TupleOf<[I32, F32]>", "tuple"),
    of_kind("NestedTupleOf<[AnyInteger, AnyFloat]>", "tuple"),
    of_kind("FunctionType", "function"),
    of_kind("AnyTensor", "tensor"),
    of_kind("AnyMemRef", "memref"),
    of_kind("AnyVectorOfAnyRank", "vector"),
    of_kind("AnyShaped", *SHAPES),
    where("AnyI32", lambda type: type.text in ("i32", "si32")),
    where("SignlessIntOfWidths<[8, 64]>", lambda type: type.text in ("i8", "i64")),
    where("AnyRankedTensor", lambda type: type.kind == "tensor" and type.shape is not None),
    where("AnyStaticShapeTensor", lambda type: type.kind == "tensor" and type.is_static),
]
# Before 21 these are no `Type`s, so nothing can wrap them.
LIKE = [
    like("BoolLike", lambda element: element.text == "i1"),
    like("FloatLike", lambda element: element.kind == "float"),
    like("SignlessIntegerLike", lambda element: element.kind == "signless"),
]
CONTAINERS: dict[str, Callable[[Type], object]] = {
    "TensorOf<[%s]>": lambda type: type.kind == "tensor",
    "RankedTensorOf<[%s]>": lambda type: type.kind == "tensor" and type.shape is not None,
    "UnrankedTensorOf<[%s]>": lambda type: type.kind == "tensor" and type.shape is None,
    "StaticShapeTensorOf<[%s]>": lambda type: type.kind == "tensor" and type.is_static,
    "TensorRankOf<[%s], [1, 2]>": lambda type: type.kind == "tensor" and type.shape,
    "MemRefOf<[%s]>": lambda type: type.kind == "memref",
    "MemRefRankOf<[%s], [1]>": lambda type: type.kind == "memref" and type.shape == (4,),
    "VectorOfAnyRankOf<[%s]>": lambda type: type.kind == "vector",
    "VectorOfLengthAndType<[4], [%s]>": lambda type: type.kind == "vector",
}


def container(dice: Dice) -> TypeConstraint:
    template, test = dice.choice(list(CONTAINERS.items()))
    names = dice.some(list(ELEMENTS), 1, 3)
    elements = [ELEMENTS[name] for name in names]
    return where(template % ", ".join(names), lambda t: test(t) and t.element.text in elements)


def combination(dice: Dice, parts: list[TypeConstraint]) -> TypeConstraint:
    first, second = dice.sample(parts, 2)
    summary = dice.choice(["", ', "one of ours"'])
    both = tuple(type for type in first.accepted if type in second.accepted)
    rest = tuple(type for type in first.accepted if type not in second.accepted)
    if both and dice.chance(0.6):
        return TypeConstraint(f"AllOfType<[{first.td}, {second.td}]{summary}>", both)
    if rest and dice.chance(0.3):
        td = f'ConfinedType<{first.td}, [Neg<{second.td}.predicate>], "a confined type">'
        return TypeConstraint(td, rest)
    return TypeConstraint(f"AnyTypeOf<[{first.td}, {second.td}]{summary}>", rest + second.accepted)


def type_constraints(dice: Dice, release: int, own: list[TypeConstraint]) -> list[TypeConstraint]:
    """What one dialect chooses from. Each costs compile time, so its ops share them."""
    plain = PLAIN + LIKE * (release >= 21)
    simple = [*dice.sample(BUILDABLE, 7), *dice.sample(plain, 12), *own]
    simple += [container(dice) for _ in range(8)]
    anything = TypeConstraint("AnyType", (*BUILTIN, *(t for c in own for t in c.accepted)))
    return [*simple, *(combination(dice, simple) for _ in range(8)), *[anything] * 3]
