"""MLIR's stock traits. An op gets one that relates types only if some of its typings satisfy it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import prod

from .attributes import TYPED
from .dice import Dice
from .model import Arity, Op, Palette, Typing, Value
from .signatures import add_size_traits, random_typing
from .value_types import SCALARS, Type, shaped


@dataclass
class Trait:
    td: str
    holds: Callable[[Typing], bool]
    # The values that its predicate reads without asking whether they are there.
    reads: list[Value] = field(default_factory=list)
    ties: dict[str, str] = field(default_factory=dict)


Key = Callable[[Type], object]
# What each trait compares, and the types on which MLIR can compute that.
ALL_MATCH: dict[str, tuple[Key, Key]] = {
    "AllElementTypesMatch": (lambda type: type.element, lambda _: True),
    "AllShapesMatch": (lambda type: type.shape, lambda type: type.shape is not None),
    "AllRanksMatch": (lambda type: len(type.shape or ()), lambda type: type.shape is not None),
    "AllElementCountsMatch": (lambda type: prod(type.shape or ()), lambda type: type.is_static),
}
# What each trait compares, and whether it covers the results.
NATIVE: dict[str, tuple[Key, bool]] = {
    "SameTypeOperands": (lambda type: type, False),
    "SameOperandsElementType": (lambda type: type.element, False),
    "SameOperandsShape": (lambda type: (type.is_shaped, type.shape), False),
    "SameOperandsAndResultType": (lambda type: type, True),
    "SameOperandsAndResultElementType": (lambda type: type.element, True),
    "SameOperandsAndResultShape": (lambda type: (type.is_shaped, type.shape), True),
    "Elementwise": (lambda type: (type.kind if type.is_shaped else "", type.shape), True),
}
TRANSFORMS: dict[str, Callable[[Type], Type]] = {
    "$_self": lambda type: type,
    "::mlir::getElementTypeOrSelf($_self)": lambda type: type.element,
    "::boolsLike($_self)": lambda type: (
        shaped(type.kind, type.shape, SCALARS["i1"]) if type.is_shaped else SCALARS["i1"]
    ),
}
EFFECTS = [
    *("Pure", "Pure", "NoMemoryEffect", "AlwaysSpeculatable", "RecursiveMemoryEffects"),
    *("MemoryEffects<[MemRead]>", "MemoryEffects<[MemWrite<DefaultResource, 2>, MemAlloc]>"),
]
REGION_TRAITS = ["SingleBlock", "NoRegionArguments", "IsolatedFromAbove", "AffineScope"]
IMPLICIT_TERMINATOR = 'SingleBlockImplicitTerminator<"::r::YieldOp">'
HAS_PARENT = 'HasParent<"::r::ParentOp">'


def agree(typing: Typing, values: Iterable[Value], key: Key) -> bool:
    return len({key(type) for value in values for type in typing[value.name]}) == 1


def quoted(values: Iterable[Value]) -> str:
    return ", ".join(f'"{value.name}"' for value in values)


def is_shifted(op: Op, value: Value) -> bool:
    """Whether mlir-tblgen would infer a result's type from another operand than this one."""
    before = op.operands[: op.operands.index(value) + 1] if value in op.operands else []
    return not all(operand.is_single for operand in before)


def scalars(op: Op) -> list[Value]:
    return [value for value in op.values if value.arity in (Arity.SINGLE, Arity.OPTIONAL)]


def can_tie(op: Op, values: list[Value]) -> bool:
    has_result = any(value in op.results and value.is_single for value in values)
    return len(values) > 1 and not (has_result and any(is_shifted(op, value) for value in values))


def native(dice: Dice, _: Palette, op: Op) -> Trait | None:
    name = dice.choice([*NATIVE, "SameOperandsAndResultType"])
    key, covers_results = NATIVE[name]
    first = next((operand for operand in op.operands if operand.is_single), None)
    if not first or (name == "SameOperandsAndResultType" and is_shifted(op, first)):
        return None
    values = op.values if covers_results else op.operands

    def holds(typing: Typing) -> bool:
        has_result = any(typing[result.name] for result in op.results)
        return agree(typing, values, key) and (has_result or not covers_results)

    is_tie = name in ("SameTypeOperands", "SameOperandsAndResultType") and first == op.operands[0]
    return Trait(name, holds, ties={v.name: first.name for v in values if is_tie and v != first})


def all_types_match(dice: Dice, _: Palette, op: Op) -> Trait | None:
    values = dice.some(scalars(op), 2, 3)
    if not can_tie(op, values):
        return None
    ties = {value.name: values[0].name for value in values[1:]}
    td = f"AllTypesMatch<[{quoted(values)}]>"
    return Trait(td, lambda typing: agree(typing, values, lambda type: type), values, ties)


def all_match(dice: Dice, _: Palette, op: Op) -> Trait | None:
    name, (key, is_defined) = dice.choice(list(ALL_MATCH.items()))
    able = [value for value in scalars(op) if all(map(is_defined, value.constraint.accepted))]
    values = dice.some(able, 2, 3)
    td = f"{name}<[{quoted(values)}]>"
    return Trait(td, lambda typing: agree(typing, values, key), values) if values[1:] else None


def matches_with(dice: Dice, _: Palette, op: Op) -> Trait | None:
    values = dice.some(scalars(op), 2, 2)
    if not can_tie(op, values):
        return None
    (source, target), (code, transform) = values, dice.choice(list(TRANSFORMS.items()))
    is_guarded = not (source.is_single and target.is_single) and dice.chance(0.7)

    def holds(typing: Typing) -> bool:
        pairs = zip(typing[source.name], typing[target.name], strict=False)
        return all(transform(given) == wanted for given, wanted in pairs)

    td = f'{"Optional" * is_guarded}TypesMatchWith<"the types fit", {quoted(values)}, "{code}">'
    return Trait(td, holds, [] if is_guarded else values, {target.name: source.name})


def ranges_match(dice: Dice, _: Palette, op: Op) -> Trait | None:
    values = dice.some([value for value in op.values if value.arity == Arity.VARIADIC], 2, 2)
    if len(values) < 2:
        return None
    source, target = (value.name for value in values)
    td = dice.choice(['RangedTypesMatchWith<"the lists fit", %s, "$_self">', "AllTypesMatch<[%s]>"])
    return Trait(td % quoted(values), lambda t: t[source] == t[target], ties={target: source})


def type_is(dice: Dice, palette: Palette, op: Op) -> Trait | None:
    if not scalars(op):
        return None
    value, constraint = dice.choice(scalars(op)), dice.choice(palette.types)
    arguments = f'"{value.name}", {constraint.td}'
    if dice.chance(0.3):
        return Trait(
            f"ElementTypeIs<{arguments}>",
            lambda typing: all(type.inner in constraint.accepted for type in typing[value.name]),
            [value],
        )
    forms = [f"TypeIs<{arguments}>", f'PredOpTrait<"its type is right", TypeIsPred<{arguments}>>']
    if palette.release >= 22:
        forms.append(f'InputMatchesTypes<["{value.name}"], [{constraint.td}]>')
    return Trait(
        dice.choice(forms),
        lambda typing: all(type in constraint.accepted for type in typing[value.name]),
        [value],
    )


def by_position(dice: Dice, _: Palette, op: Op) -> Trait | None:
    if not (op.operands and op.results and op.operands[0].is_single and op.results[0].is_single):
        return None
    values = [op.operands[0], op.results[0]]
    predicate = dice.choice(["TCresVTEtIsSameAsOpBase", "TCresIsSameAsOpBase"])
    key: Key = (lambda type: type.element) if "Et" in predicate else (lambda type: type)
    td = f'PredOpTrait<"the first ones agree", {predicate}<0, 0>>'
    return Trait(td, lambda typing: agree(typing, values, key))


def elements_match(dice: Dice, palette: Palette, op: Op) -> Trait | None:
    lists = [value for value in op.operands if value.arity == Arity.VARIADIC]
    wholes = [
        v for v in op.values if v.is_single and all(t.is_static for t in v.constraint.accepted)
    ]
    if palette.release < 21 or not (lists and wholes):
        return None
    parts, whole = dice.choice(lists), dice.choice(wholes)

    def holds(typing: Typing) -> bool:
        type = typing[whole.name][0]
        return typing[parts.name] == [type.element] * prod(type.shape or ())

    td = f"ShapedTypeMatchesElementCountAndTypes<{quoted([whole, parts])}>"
    return Trait(td, holds, ties={parts.name: whole.name})


def add_attribute_predicate(dice: Dice, op: Op) -> None:
    names = [one.name for one in op.attributes if not one.stored.is_property]
    if names and dice.chance(0.12):
        tests = [f'CPred<"::isOutlandish(${name})">' for name in dice.some(names, 1, 2)]
        op.traits.append(f'PredOpTrait<"nothing is outlandish", Neg<Or<[{", ".join(tests)}]>>>')


def add_attribute_tie(dice: Dice, op: Op) -> None:
    """With other attributes or operands, mlir-tblgen may take a result's type from one of those."""
    attribute = next((one for one in op.attributes if one.stored == TYPED), None)
    able = op.values if op.arguments == [attribute] else op.operands * (not op.results)
    able = [value for value in able if value.is_single]
    if attribute and able:
        value = dice.choice(able)
        op.traits.append(f'AllTypesMatch<["{attribute.name}", "{value.name}"]>')
        op.ties[value.name] = attribute.name
        for typing in op.typings:
            typing[attribute.name] = typing[value.name]


def add_type_traits(dice: Dice, palette: Palette, op: Op) -> None:
    makers: list[Callable[[Dice, Palette, Op], Trait | None]]
    makers = [native, all_types_match, matches_with] * 2
    makers += [all_match, all_match, ranges_match, type_is, by_position, elements_match]
    for maker in dice.some(makers, 0, 4):
        trait = maker(dice, palette, op)
        if not trait or trait.td in op.traits:
            continue
        left = [t for t in op.typings if all(t[v.name] for v in trait.reads) and trait.holds(t)]
        if len(left) >= 4:
            op.traits.append(trait.td)
            op.typings = left
            op.ties |= trait.ties
            op.always_present |= {value.name for value in trait.reads if not value.is_single}


def add_traits(dice: Dice, palette: Palette, op: Op) -> None:
    add_size_traits(dice, op)
    op.typings = [random_typing(dice, op) for _ in range(32)]
    # An op that a rule builds may come with a tie.
    for typing in op.typings:
        typing |= {target: typing[source] for target, source in op.ties.items()}
    if not op.ties:
        add_type_traits(dice, palette, op)
        add_attribute_tie(dice, op)
    add_attribute_predicate(dice, op)
    if dice.chance(0.25) and not any(value.effects for value in op.values):
        op.traits.append(dice.choice(EFFECTS))
    if op.successors or dice.chance(0.04):
        op.traits.append("Terminator")
    if op.regions:
        is_implicit = dice.chance(0.25)
        op.traits += [IMPLICIT_TERMINATOR] if is_implicit else dice.some(REGION_TRAITS, 0, 2)
    op.traits += [trait for trait in (HAS_PARENT, "Commutative") if dice.chance(0.04)]
    dice.shuffle(op.traits)
