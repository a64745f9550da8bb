"""IR in generic form for a random op: instances that are meant to be valid, and faulty ones."""

from dataclasses import dataclass, field

from .attributes import ANY_VALUES
from .dice import Dice
from .model import Arity, Blocks, Op, Typing
from .patterns import Rule
from .traits import HAS_PARENT, IMPLICIT_TERMINATOR
from .value_types import BUILTIN, Type

END = '"t.end"() : () -> ()'


@dataclass
class Instance:
    op: Op
    typing: Typing
    inherent: dict[str, str] = field(default_factory=dict)
    discardable: dict[str, str] = field(default_factory=dict)
    regions: list[str] = field(default_factory=list)
    successors: int = 0
    parent: str = "t.wrap"
    producers: dict[str, "Instance"] = field(default_factory=dict)
    # Whether operands of one type are one value.
    shares_values: bool = False


def dense(sizes: list[int]) -> str:
    return f"array<i32: {', '.join(map(str, sizes))}>" if sizes else "array<i32>"


def region_text(dice: Dice, op: Op, blocks: int) -> str:
    end = END
    if IMPLICIT_TERMINATOR in op.traits:
        end = '"r.yield"() ' + "{kept} " * dice.chance(0.2) + ": () -> ()"
    has_argument = "NoRegionArguments" not in op.traits and dice.chance(0.3)
    labels = ["^entry(%inside: i32):" if has_argument else "^entry:", "^second:"]
    return "{" + " ".join(f"{label} {end}" for label in labels[:blocks]) + "}"


def count_of(dice: Dice, part: Blocks) -> int:
    return dice.randint(0, 2) if part.is_variadic else 1


def valid_instance(dice: Dice, op: Op, typing: Typing) -> Instance:
    made = Instance(op, {name: list(types) for name, types in typing.items()})
    for attribute in op.attributes:
        stored = attribute.stored
        if attribute.name in typing:
            made.inherent[attribute.name] = f'"typed" : {typing[attribute.name][0].text}'
        elif not stored.can_be_absent or dice.chance(0.6):
            made.inherent[attribute.name] = dice.choice(stored.values)
    for operand in op.operands:
        if operand.arity == Arity.NESTED:
            count = len(typing[operand.name])
            first = dice.randint(0, count)
            sizes = dice.choice([[count], [first, count - first]]) if count else []
            made.inherent["group_sizes"] = dense(sizes)
    for kind, values in (("Operand", op.operands), ("Result", op.results)):
        if f"AttrSized{kind}Segments" in op.traits:
            sizes = [len(typing[value.name]) for value in values]
            made.inherent[f"{kind.lower()}SegmentSizes"] = dense(sizes)
    is_single = "SingleBlock" in op.traits or IMPLICIT_TERMINATOR in op.traits
    for region in op.regions:
        sizes = [size for size in region.sizes if size < 2 or not is_single]
        for _ in range(count_of(dice, region)):
            made.regions.append(region_text(dice, op, dice.choice(sizes)))
    made.successors = sum(count_of(dice, successor) for successor in op.successors)
    if HAS_PARENT in op.traits:
        made.parent = "r.parent"
    if dice.chance(0.2):
        made.discardable["t.note"] = dice.choice(ANY_VALUES)
    made.shares_values = dice.chance(0.3)
    return made


def matching_instance(dice: Dice, rule: Rule) -> Instance:
    """An instance of the rule's root whose operands come from the ops that the rule names."""
    for name, producer in rule.producers.items():
        result = producer.results[0].name
        pairs = [
            (a, b) for a in rule.root.typings for b in producer.typings if a[name] == b[result]
        ]
        outer, inner = dice.choice(pairs)
        made = valid_instance(dice, rule.root, outer)
        made.producers[name] = valid_instance(dice, producer, inner)
        return made
    return valid_instance(dice, rule.root, dice.choice(rule.root.typings))


def add_fault(dice: Dice, made: Instance) -> None:
    """Changes one thing. The instance may still be valid."""
    op = made.op
    present = [value.name for value in op.values if made.typing[value.name]]
    # Other counts or sizes could empty the group of a value that mlir-tblgen's code needs.
    can_regroup = not op.always_present
    given = [name for name in made.inherent if can_regroup or not name.endswith("SegmentSizes")]
    names = sorted({*given, *(attribute.name for attribute in op.attributes)})
    fault = dice.weighted(
        {
            "any type": 3 * bool(present),
            "allowed type": 4 * bool(present),
            "count": 2 * (bool(op.values) and can_regroup),
            "value": 4 * bool(names),
            "near value": 3 * bool(given),
            "missing": 2 * bool(given),
            "discardable": 2 * bool(given),
            "unknown key": 1,
            "regions": 1 + 4 * bool(op.regions),
            "successors": 3 * bool(op.successors),
            "parent": 3 * (HAS_PARENT in op.traits),
        }
    )
    if fault in ("any type", "allowed type"):
        name = dice.choice(present)
        allowed = next(value for value in op.values if value.name == name).constraint.accepted
        types = made.typing[name]
        types[dice.randrange(len(types))] = dice.choice(BUILTIN if fault == "any type" else allowed)
    elif fault == "count":
        value = dice.choice(op.values)
        types = made.typing[value.name]
        longer = [*types, dice.choice(value.constraint.accepted)]
        made.typing[value.name] = types[1:] if types and dice.chance(0.5) else longer
    elif fault == "value":
        made.inherent[dice.choice(names)] = dice.choice(ANY_VALUES)
    elif fault == "near value":
        name = dice.choice(given)
        number, colon, rest = made.inherent[name].partition(" : ")
        if colon and number.lstrip("-").isdigit():
            made.inherent[name] = f"{dice.choice([-1, 0, 1, 3, 10, 100])} : {rest}"
        else:
            made.inherent[name] = dense([dice.randint(0, 2) for _ in range(dice.randint(0, 3))])
    elif fault in ("missing", "discardable"):
        name = dice.choice(given)
        removed = made.inherent.pop(name)
        if fault == "discardable":
            # Another class would clear a default, which mlir-tblgen's printer does not expect.
            has_default = any(one.name == name and one.stored.has_default for one in op.attributes)
            is_same = has_default or dice.chance(0.6)
            made.discardable[name] = removed if is_same else dice.choice(ANY_VALUES)
    elif fault == "unknown key":
        made.inherent["stranger"] = "1"
    elif fault == "regions":
        kept = made.regions[: dice.randint(0, len(made.regions))]
        made.regions = [*kept, region_text(dice, op, dice.randint(0, 2))]
    elif fault == "successors":
        made.successors = dice.randint(0, 3)
    else:
        made.parent = "t.wrap"


class Writer:
    """Writes an instance inside an op whose block has the operands as arguments."""

    def __init__(self, *, uses_properties: bool) -> None:
        self.uses_properties = uses_properties
        self.arguments: list[Type] = []
        self.lines: list[str] = []

    def argument(self, type: Type, *, is_shared: bool) -> str:
        if is_shared and type in self.arguments:
            return f"%a{self.arguments.index(type)}"
        self.arguments.append(type)
        return f"%a{len(self.arguments) - 1}"

    def add(self, made: Instance, label: str) -> None:
        op, operands = made.op, []
        for operand in op.operands:
            if producer := made.producers.get(operand.name):
                self.add(producer, "%inner")
                operands.append("%inner")
            else:
                types = made.typing[operand.name]
                operands += [self.argument(type, is_shared=made.shares_values) for type in types]
        inputs, outputs = (
            [type.text for value in values for type in made.typing[value.name]]
            for values in (op.operands, op.results)
        )
        inherent = made.inherent if self.uses_properties else {}
        discardable = made.discardable if self.uses_properties else made.inherent | made.discardable
        entries = [", ".join(f"{k} = {v}" for k, v in d.items()) for d in (inherent, discardable)]
        parts = [
            f"{label}:{len(outputs)} =" * bool(outputs),
            f'"{op.name}"({", ".join(operands)})',
            f"[{', '.join(['^next'] * made.successors)}]" * bool(made.successors),
            f"<{{{entries[0]}}}>" * bool(inherent),
            f"({', '.join(made.regions)})" * bool(made.regions),
            f"{{{entries[1]}}}" * bool(discardable),
            f": ({', '.join(inputs)}) -> ({', '.join(outputs)})",
        ]
        self.lines.append(" ".join(filter(None, parts)))
        if outputs and label == "%r" and "Terminator" not in op.traits:
            self.lines.append(f'"t.use"(%r#0) : ({outputs[0]}) -> ()')

    def text(self, made: Instance) -> str:
        self.add(made, "%r")
        if "Terminator" not in made.op.traits:
            self.lines.append(END)
        if made.successors:
            self.lines.append(f"^next: {END}")
        arguments = ", ".join(f"%a{i}: {type.text}" for i, type in enumerate(self.arguments))
        lines = [f'"{made.parent}"() ({{', f"^start({arguments}):", *self.lines, "}) : () -> ()"]
        return "\n".join(lines)


def generic_texts(dice: Dice, op: Op, rules: list[Rule], *, uses_properties: bool) -> list[str]:
    """`rules` are those whose root is the op."""
    instances = [valid_instance(dice, op, dice.choice(op.typings)) for _ in range(14)]
    for faulty in instances[6:]:
        for _ in range(dice.weighted({1: 3, 2: 1})):
            add_fault(dice, faulty)
    instances += [matching_instance(dice, rule) for rule in rules for _ in range(5)]
    texts = (Writer(uses_properties=uses_properties).text(made) for made in instances)
    return list(dict.fromkeys(texts))
