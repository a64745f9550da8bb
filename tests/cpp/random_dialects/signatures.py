"""Random operands, attributes, results, regions and successors, and types that fit them."""

from .attributes import GROUP_SIZES, TYPED, wrapped
from .dice import Dice
from .model import Arity, Attribute, Blocks, Op, Palette, Typing, Value
from .value_types import Type

NAMES = [
    *("lhs", "rhs", "input", "init_value", "mask", "a", "b2", "zeta", "axis", "keepDims"),
    *("offsets", "low_pad", "kind", "value", "source", "dest", "out", "item", "Upper", "x_y_z"),
]
EFFECTS = ["MemRead", "MemWrite", "MemAlloc", "MemFree", "MemRead, MemWriteAt<1, FullEffect>"]
REGIONS = {
    "AnyRegion": (0, 1, 2),
    "SizedRegion<1>": (1,),
    "MaxSizedRegion<1>": (0, 1),
    "MinSizedRegion<1>": (1, 2),
}


def random_value(dice: Dice, palette: Palette, name: str, theme: Type, arity: Arity) -> Value:
    """Most constraints of an op accept its theme, so that traits can tie the types."""
    fitting = [constraint for constraint in palette.types if theme in constraint.accepted]
    constraint = dice.choice(fitting if dice.chance(0.7) else palette.types)
    return Value(name, constraint, arity, dice.choice(EFFECTS) if dice.chance(0.06) else "")


def random_arities(dice: Dice, palette: Palette, count: int) -> list[Arity]:
    weights = {Arity.SINGLE: 7, Arity.OPTIONAL: 2, Arity.VARIADIC: 2}
    if palette.uses_properties and dice.chance(0.7):
        return [dice.weighted(weights) for _ in range(count)]
    return dice.shuffled([dice.weighted(weights), *[Arity.SINGLE] * count][:count])


def random_signature(dice: Dice, palette: Palette, number: int) -> Op:
    names, theme = dice.shuffled(NAMES), dice.choice(dice.choice(palette.types).accepted)
    operands = random_arities(dice, palette, dice.weighted({0: 2, 1: 4, 2: 5, 3: 3, 4: 1}))
    results = random_arities(dice, palette, dice.weighted({0: 3, 1: 8, 2: 2, 3: 1}))
    attributes = [
        Attribute(names.pop(), wrapped(dice, dice.choice(palette.stored)))
        for _ in range(dice.weighted({0: 4, 1: 4, 2: 3, 3: 2, 4: 1}))
    ]
    if dice.chance(0.05):
        attributes.append(Attribute(names.pop(), TYPED))
    if Arity.VARIADIC in operands and dice.chance(0.2):
        operands[operands.index(Arity.VARIADIC)] = Arity.NESTED
        attributes.append(Attribute("group_sizes", GROUP_SIZES))
    values = [random_value(dice, palette, names.pop(), theme, arity) for arity in operands]
    arguments: list[Value | Attribute] = [*values, *attributes]
    op = Op(
        number,
        dice.shuffled(arguments) if dice.chance(0.4) else arguments,
        [random_value(dice, palette, names.pop(), theme, arity) for arity in results],
    )
    if dice.chance(0.18):
        for name in dice.some(["body", "else_part"], 1, 2):
            op.regions.append(Blocks(name, *dice.choice(list(REGIONS.items()))))
        if dice.chance(0.3):
            last = op.regions.pop()
            op.regions.append(Blocks(last.name, f"VariadicRegion<{last.td}>", last.sizes))
    if dice.chance(0.08):
        op.successors = [Blocks(name, "AnySuccessor") for name in dice.some(["yes", "no"], 0, 2)]
        if not op.successors or dice.chance(0.3):
            op.successors.append(Blocks("targets", "VariadicSuccessor<AnySuccessor>"))
    return op


def add_size_traits(dice: Dice, op: Op) -> None:
    for kind, values in (("Operand", op.operands), ("Result", op.results)):
        if sum(not value.is_single for value in values) > 1:
            is_nested = any(value.arity == Arity.NESTED for value in values)
            is_stored = is_nested or dice.chance(0.75)
            op.traits.append(f"AttrSized{kind}Segments" if is_stored else f"SameVariadic{kind}Size")


def random_typing(dice: Dice, op: Op) -> Typing:
    """Types that the constraints accept. They are mostly equal or alike, as traits want them."""
    if not op.values:
        return {}
    theme = dice.choice(dice.choice(op.values).constraint.accepted)
    loyalty = dice.choice([1.0, 1.0, 0.6])

    def pick(accepted: tuple[Type, ...]) -> Type:
        if theme in accepted and dice.chance(loyalty):
            return theme
        alike = [t for t in accepted if t.shape == theme.shape or t.element is theme.element]
        return dice.choice(alike or accepted)

    typing = {}
    for kind, values in (("Operand", op.operands), ("Result", op.results)):
        has_optional = any(value.arity == Arity.OPTIONAL for value in values)
        shared = dice.randint(0, 1 if has_optional else 2)
        for value in values:
            if value.is_single:
                count = 1
            elif f"SameVariadic{kind}Size" in op.traits:
                count = shared
            else:
                count = dice.choice([0, 1] if value.arity == Arity.OPTIONAL else [0, 1, 2, 4])
            typing[value.name] = [pick(value.constraint.accepted) for _ in range(count)]
    return typing
