"""A whole random dialect."""

from dataclasses import dataclass

from .attributes import ATTRIBUTES, PROPERTIES, UNIT
from .definitions import random_definitions
from .dice import Dice
from .formats import add_format
from .model import Op, Palette
from .patterns import Rule, RuleMaker, can_match
from .signatures import random_signature
from .traits import add_traits
from .value_types import type_constraints


@dataclass(frozen=True)
class Dialect:
    palette: Palette
    preamble: list[str]
    ops: list[Op]
    rules: list[Rule]

    def without(self, numbers: set[int]) -> "Dialect":
        ops = [op for op in self.ops if op.number not in numbers]
        rules = [rule for rule in self.rules if all(op.number not in numbers for op in rule.ops)]
        return Dialect(self.palette, self.preamble, ops, rules)

    @property
    def td(self) -> str:
        lines = [*self.preamble, *(op.td for op in self.ops), *(rule.td for rule in self.rules)]
        return "\n".join(lines) + "\n"


def random_dialect(release: int, seed: int, size: int) -> Dialect:
    dice = Dice(f"{release} {seed}")
    # Only some releases have these choices, and few dialects make them.
    uses_properties = release > 22 or seed % 8 != 7
    is_strict = release >= 24 and seed % 3 != 2
    settings = "" if uses_properties else "let usePropertiesForAttributes = 0; "
    if release >= 24 and not is_strict:
        settings += "let useStrictPropertiesInAssemblyFormat = 0; "
    made = random_definitions(dice)
    preamble = [
        'include "Base.td"',
        f"def R : RandomDialect {{ {settings}}}",
        'include "FixedOps.td"',
        *made.lines,
    ]
    stored = [*dice.sample(ATTRIBUTES, 22), *dice.sample(PROPERTIES, 6), *made.stored * 2]
    stored = [s for s in stored if s.since <= release and (uses_properties or not s.is_property)]
    types = type_constraints(dice, release, made.types)
    palette = Palette(release, types, [*stored, UNIT, UNIT], uses_properties, is_strict)

    ops: list[Op] = []
    rules: list[Rule] = []

    def finish(op: Op) -> None:
        add_traits(dice, palette, op)
        add_format(dice, palette, op)
        ops.append(op)

    while len(ops) < size:
        op = random_signature(dice, palette, len(ops))
        finish(op)
        if len(ops) + 2 <= size and can_match(palette, op) and dice.chance(0.3):
            earlier = [other for other in ops[-20:-1] if can_match(palette, other)]
            rules.append(RuleMaker(dice, palette, op, earlier).rule(len(ops)))
            for built in rules[-1].built:
                finish(built)
    return Dialect(palette, preamble, ops, rules)
