"""Random rewrite rules, each with a new op for it to build."""

from dataclasses import dataclass, replace

from .dice import Dice
from .model import Arity, Attribute, Op, Palette, Value


@dataclass(frozen=True)
class Rule:
    root: Op
    # The op that must define an operand of the root, by that operand's name.
    producers: dict[str, Op]
    built: list[Op]
    body: str

    @property
    def ops(self) -> list[Op]:
        return [self.root, *self.producers.values(), *self.built]

    @property
    def td(self) -> str:
        return f"def Rule{self.root.cpp_class} : Pattern<{self.body}>;"


def can_match(palette: Palette, op: Op) -> bool:
    has_property = any(attribute.stored.is_property for attribute in op.attributes)
    return (
        bool(op.arguments)
        and not (op.regions or op.successors or "Terminator" in op.traits)
        and not (has_property and palette.release < 22)
        and all(result.is_single for result in op.results)
        and all(operand.arity != Arity.NESTED for operand in op.operands)
    )


def can_produce(producer: Op, root: Op, operand: Value) -> bool:
    if len(producer.results) != 1 or any("HasParent" in trait for trait in producer.traits):
        return False
    made = [typing[producer.results[0].name] for typing in producer.typings]
    return operand.is_single and any(typing[operand.name] in made for typing in root.typings)


class RuleMaker:
    def __init__(self, dice: Dice, palette: Palette, root: Op, earlier: list[Op]) -> None:
        self.dice, self.palette, self.root, self.earlier = dice, palette, root, earlier
        self.bound: list[Value | Attribute] = []
        self.producers: dict[str, Op] = {}
        self.built: list[Op] = []

    def leaf(self, argument: Value | Attribute, prefix: str) -> str:
        dice, name = self.dice, prefix + argument.name
        if dice.chance(0.1):
            return "$_"
        if isinstance(argument, Attribute):
            stored = argument.stored
            is_plain = not (stored.is_property or stored.can_be_absent)
            if is_plain and stored.constant and dice.chance(0.2):
                return f'ConstantAttr<{stored.td}, "{stored.constant}">'
        self.bound.append(replace(argument, name=name))
        if isinstance(argument, Value) and argument.is_single and dice.chance(0.2):
            type = dice.choice(argument.constraint.accepted)
            fitting = [one for one in self.palette.types if type in one.accepted]
            return f"{dice.choice(fitting).td}:${name}"
        if isinstance(argument, Attribute) and not argument.stored.is_property and dice.chance(0.2):
            return f"{argument.td}:${name}"
        return f"${name}"

    def source_argument(self, argument: Value | Attribute) -> str:
        if isinstance(argument, Value) and not self.producers and self.dice.chance(0.4):
            able = [op for op in self.earlier if can_produce(op, self.root, argument)]
            if able:
                producer = self.producers[argument.name] = self.dice.choice(able)
                leaves = (self.leaf(inner, "inner_") for inner in producer.arguments)
                return f"({producer.cpp_class} {', '.join(leaves)})"
        is_list = isinstance(argument, Value) and argument.arity == Arity.VARIADIC
        if isinstance(argument, Value) and is_list and self.dice.chance(0.3):
            names = [f"{argument.name}_{index}" for index in range(self.dice.randint(1, 2))]
            self.bound += [Value(name, argument.constraint) for name in names]
            return f"(variadic {', '.join(f'${name}' for name in names)})"
        return self.leaf(argument, "")

    def source(self) -> str:
        dice, root = self.dice, self.root
        parts = [self.source_argument(argument) for argument in root.arguments]
        is_pair = len(root.operands) > 1 and all(one.is_single for one in root.operands)
        # With attributes, or constraints that a swap can break, mlir-tblgen's `either` is wrong.
        is_pair = is_pair and not root.attributes
        if is_pair and root.operands[0].constraint == root.operands[1].constraint:
            parts[:2] = [f"(either {parts[0]}, {parts[1]})"]
        elif is_pair and parts[-1] == "$_" and ":" not in parts[0] and parts[0][0] == "$":
            parts[-1] = parts[0] if dice.chance(0.8) else "$_"
        return f"({root.cpp_class}:$root {', '.join(parts)})"

    def passed_through(self, value: Value, number: int) -> str:
        """A new op that gives the value's type again. The rule calls its builder without lists."""
        dice = self.dice
        attributes = [one for one in self.bound if isinstance(one, Attribute)]
        chosen = dice.some([one for one in attributes if not one.stored.is_property], 0, 2)
        result = Value("passed", value.constraint)
        op = Op(number, [value, *chosen], [result])
        given = [f"${one.name}" for one in op.arguments]
        tie = f'AllTypesMatch<["{value.name}", "passed"]>'
        if trait := dice.choice([None, "SameOperandsAndResultType", tie]):
            op.traits.append(trait)
            op.ties["passed"] = value.name
        else:
            given.append(f"(returnType ${value.name})")
        self.built.append(op)
        return f"({op.cpp_class} {', '.join(given)})"

    def target(self, number: int) -> tuple[Op, list[str]]:
        """An op for some of the bound names, and its arguments in the rule."""
        dice = self.dice
        arguments: list[Value | Attribute] = []
        given, has_list = [], False
        for one in dice.some(self.bound, len(self.bound) // 2, len(self.bound)):
            # mlir-tblgen's rule passes no sizes, and a null for an operand that is absent.
            if isinstance(one, Value) and not one.is_single:
                if has_list or one.arity == Arity.OPTIONAL:
                    continue
                has_list = True
            arguments.append(one)
            if isinstance(one, Value) and one.is_single and not self.built and dice.chance(0.3):
                given.append(self.passed_through(one, number))
            elif isinstance(one, Attribute) and not one.stored.is_property and dice.chance(0.1):
                given.append(f'(NativeCodeCall<"$0"> ${one.name})')
            else:
                given.append(f"${one.name}")
        constants = [one for one in self.palette.stored if one.constant and not one.is_property]
        if dice.chance(0.3):
            stored = dice.choice(constants)
            arguments.append(Attribute("fixed", stored))
            given.append(f'ConstantAttr<{stored.td}, "{stored.constant}">')
        if dice.chance(0.15):
            anything = next(one for one in self.palette.types if one.td == "AnyType")
            arguments.append(Value("made", anything))
            given.append('(MakeOp (returnType "$_builder.getI32Type()"))')
        if dice.chance(0.15):
            given.append('(location "here")')
        return Op(number + len(self.built), arguments, list(self.root.results)), given

    def rule(self, number: int) -> Rule:
        dice, root, source = self.dice, self.root, self.source()
        singles = [one.name for one in self.bound if isinstance(one, Value) and one.is_single]
        tests = [f"(HasOneUse ${name})" for name in singles if dice.chance(0.1)]
        if len(singles) > 1 and dice.chance(0.2):
            tests.append(f"(SameType ${singles[0]}, ${singles[-1]})")
        if len(root.results) == 1 and singles and dice.chance(0.2):
            result = f"(replaceWithValue ${dice.choice(singles)})"
        else:
            built, given = self.target(number)
            self.built.append(built)
            result = f"({built.cpp_class} {', '.join(given)})"
        benefit = f"(addBenefit {dice.randint(0, 3)})"
        body = f"{source}, [{result}], [{', '.join(tests)}], [], {benefit}"
        return Rule(root, self.producers, self.built, body)
