"""Random assembly formats of ops. They need not parse what they print."""

import re

from .attributes import Syntax
from .dice import Dice
from .model import Arity, Attribute, Blocks, Op, Palette, Value

BRACKETS = [("(", ")"), ("[", "]"), ("<", ">")]
SEPARATORS = ["`,`", "`,`", "`to`", "`->`", "`=`", "`*`", "`+`", "`?`", "` `", "`\\n`", "``"]


class Format:
    """Collects a piece for each part of the op, and then puts them in some order."""

    def __init__(self, dice: Dice, palette: Palette, op: Op) -> None:
        self.dice, self.palette, self.op = dice, palette, op
        self.pieces: list[str] = []
        self.clauses: list[str] = []
        # Pieces that can stand in a group or clause that another part anchors.
        self.followers: list[str] = []
        # Pieces that follow the colon.
        self.types: list[str] = []
        self.needs_prop_dict = False
        self.hides_sizes = False

    def enclosed(self, text: str) -> str:
        opening, closing = self.dice.choice(BRACKETS)
        return f"`{opening}` {text} `{closing}`"

    def type_of(self, value: Value) -> str:
        plain = f"type(${value.name})"
        if value.arity != Arity.NESTED and self.dice.chance(0.08):
            return f"custom<Types>({plain})"
        return f"qualified({plain})" if self.dice.chance(0.1) else plain

    def add_optional(self, name: str, body: str, *, as_clause: bool) -> None:
        """`body` marks its anchor."""
        keyword = f"`{name}_is`"
        while self.followers and self.dice.chance(0.7):
            body += f" {self.followers.pop()}"
            # In a clause, mlir-tblgen would print an absent attribute as a placeholder.
            as_clause &= any(operand.name == name for operand in self.op.operands)
        if as_clause and self.dice.chance(0.35):
            self.clauses.append(f"{keyword} {body.replace('^', '')}")
            return
        otherwise = f" : (`no_{name}`)" if self.dice.chance(0.15) else ""
        # mlir-tblgen's test for an anchor with a default does not compile in the second branch.
        has_default = any(one.name == name and one.stored.has_default for one in self.op.attributes)
        if otherwise and "custom" not in body and not has_default and self.dice.chance(0.3):
            self.pieces.append(f"(`no_{name}`) : ({keyword} {body})?")
        else:
            self.pieces.append(f"({keyword} {body}){otherwise}?")

    def can_omit_type(self, value: Value, shown: set[str]) -> bool:
        op = self.op
        if not value.is_single and value in op.results:
            return False
        if source := op.ties.get(value.name):
            optional = [other.name for other in op.values if other.arity == Arity.OPTIONAL]
            return source in shown and source not in optional and value.arity != Arity.NESTED
        # A trait would overrule the constraint, and might read a value that is not there.
        return value.constraint.is_buildable and value.name not in op.ties.values()

    def add_operand(self, operand: Value, *, has_type: bool) -> None:
        dice, variable = self.dice, f"${operand.name}"
        if operand.arity != Arity.NESTED and dice.chance(0.08):
            variable = f"custom<Operands>({variable})"
        is_beside = has_type and dice.chance(0.4)
        type = f" `:` {self.type_of(operand)}" if is_beside else ""
        if has_type and not is_beside:
            self.add_type(operand)
        # A follower is lost with its anchor, which a value that a predicate needs must not be.
        can_follow = operand.arity != Arity.NESTED and "custom" not in variable + type
        can_follow &= operand.name not in self.op.always_present
        if operand.is_single:
            self.pieces.append(variable + type)
        elif can_follow and dice.chance(0.2):
            self.followers.append(self.enclosed(variable + type))
        elif dice.chance(0.35):
            self.pieces.append(self.enclosed(variable + type))
        elif "custom" not in variable and operand.arity != Arity.NESTED and dice.chance(0.2):
            self.pieces.append(self.enclosed(f"({variable}^{type})?"))
        else:
            body = self.enclosed(f"{variable}^{type}")
            self.add_optional(operand.name, body, as_clause="custom" not in body)

    def add_type(self, value: Value) -> None:
        type = self.type_of(value)
        if value.is_single:
            self.types.append(type)
        elif "custom" in type or self.dice.chance(0.5):
            self.types.append(self.enclosed(type))
        else:
            self.types.append(f"(`{value.name}_type` {type}^)?")

    def add_values(self, shown: set[str]) -> None:
        dice, op = self.dice, self.op
        is_nested = any(operand.arity == Arity.NESTED for operand in op.operands)
        is_whole = bool(op.operands) and not is_nested and dice.chance(0.12)
        style = dice.weighted({"each": 6, "function": 2 * (not is_nested), "results": 1})
        if is_whole:
            self.pieces.append(self.enclosed("operands"))
            self.hides_sizes |= "AttrSizedOperandSegments" in op.traits
        if style == "function":
            self.types.append("functional-type(operands, results)")
        elif is_whole:
            self.types.append(self.enclosed("type(operands)"))
        if style == "results":
            self.types.append(self.enclosed("type(results)"))
        self.hides_sizes |= style != "each" and "AttrSizedResultSegments" in op.traits

        own = [] if is_whole or style == "function" else op.operands
        own = own + (op.results if style == "each" else [])
        shown |= {value.name for value in own if value.name not in op.ties}
        typed = [v for v in own if not (self.can_omit_type(v, shown) and dice.chance(0.7))]
        shown -= {value.name for value in own if value not in typed}
        for operand in [] if is_whole else op.operands:
            self.add_operand(operand, has_type=operand in typed)
        for result in op.results:
            if result in typed:
                self.add_type(result)

    def variable_of(self, attribute: Attribute) -> str:
        dice, stored, variable = self.dice, attribute.stored, f"${attribute.name}"
        if stored.is_property or stored.syntax == Syntax.UNIT:
            return variable
        if stored.syntax == Syntax.ENUM_DEF and self.palette.release >= 24 and dice.chance(0.4):
            return f"enum({variable})"
        if stored.syntax in (Syntax.STRIPPED, Syntax.ENUM_DEF) and dice.chance(0.3):
            return f"qualified({variable})"
        is_custom = not stored.has_default and attribute.name not in self.op.ties.values()
        return f"custom<Attribute>({variable})" if is_custom and dice.chance(0.1) else variable

    def add_attribute(self, attribute: Attribute) -> None:
        dice, stored, name = self.dice, attribute.stored, attribute.name
        if name == "group_sizes":
            return
        if name not in self.op.ties.values() and dice.chance(0.25):
            self.needs_prop_dict |= stored.is_property or self.palette.is_strict
            return
        variable = self.variable_of(attribute)
        is_stripped = stored.syntax in (Syntax.STRIPPED, Syntax.ENUM_DEF)
        needs_end = stored.syntax == Syntax.OPEN or variable.startswith(("enum", "qualified"))
        if stored.syntax == Syntax.UNIT and not stored.is_property and dice.chance(0.2):
            self.pieces.append(f"(`{name}_is` {variable}^) : (`{name}_is_not`)?")
        elif stored.syntax == Syntax.UNIT:
            self.add_optional(name, f"{variable}^", as_clause=True)
        elif variable.startswith("custom") and stored.can_be_absent:
            self.add_optional(name, f"{variable}^", as_clause=False)
        elif stored.is_optional or (stored.has_default and dice.chance(0.8)):
            body = f"{variable}^"
            if stored.syntax == Syntax.PLAIN and not stored.is_property and dice.chance(0.15):
                self.pieces.append(self.enclosed(f"({body})?"))
            else:
                body = self.enclosed(body) if needs_end or dice.chance(0.5) else body
                # Before 24, mlir-tblgen's clause looks for the full form of such an attribute.
                as_clause = not is_stripped or self.palette.release >= 24
                self.add_optional(name, body, as_clause=as_clause)
        elif needs_end or dice.chance(0.3):
            self.pieces.append(self.enclosed(variable))
        else:
            self.pieces.append(f"`{name}` {variable}" if dice.chance(0.5) else variable)

    def add_blocks(self, parts: list[Blocks], directive: str) -> None:
        if parts and self.dice.chance(0.2):
            self.pieces.append(f"`{directive}` {directive}")
            return
        for part in parts:
            if directive == "regions" and self.dice.chance(0.1):
                self.pieces.append(self.enclosed(f"(${part.name}^)?"))
            elif directive == "regions" and self.dice.chance(0.35):
                self.add_optional(part.name, f"${part.name}^", as_clause=False)
            else:
                variable = f"${part.name}"
                is_list = part.is_variadic
                self.pieces.append(
                    self.enclosed(variable) if is_list else f"`{part.name}` {variable}"
                )

    def add_dictionaries(self) -> bool:
        """Fails where mlir-tblgen would lose the sizes of groups, or not parse them."""
        dice, palette, op = self.dice, self.palette, self.op
        is_wanted = palette.uses_properties and palette.release > 19 and dice.chance(0.15)
        has_prop_dict = self.needs_prop_dict or (is_wanted and bool(op.attributes))
        if self.hides_sizes and palette.release < 24 and has_prop_dict:
            return False
        if has_prop_dict or (self.hides_sizes and palette.is_strict):
            self.pieces.append("prop-dict")
        self.pieces.append("attr-dict-with-keyword" if dice.chance(0.2) else "attr-dict")
        return True

    def joined(self, pieces: list[str], separators: list[str]) -> str:
        words: list[str] = []
        for piece in pieces:
            if words and self.dice.chance(0.6) and "-dict" not in piece:
                words.append(self.dice.choice(separators))
            words.append(piece)
        return " ".join(words)

    def text(self) -> str | None:
        dice, op = self.dice, self.op
        self.add_values({attribute.name for attribute in op.attributes})
        for attribute in op.attributes:
            self.add_attribute(attribute)
        self.add_blocks(op.regions, "regions")
        self.add_blocks(op.successors, "successors")
        self.pieces += self.followers
        if self.clauses:
            separator = "<`,`>" if self.palette.release >= 24 and dice.chance(0.3) else ""
            clauses = " | ".join(dice.shuffled(self.clauses))
            self.pieces.append(f"oilist{separator}({clauses})" + " `end`" * bool(separator))
        dice.shuffle(self.pieces)
        if not self.add_dictionaries():
            return None
        if dice.chance(0.2):
            dice.shuffle(self.pieces)
        text = self.joined(self.pieces, SEPARATORS)
        if self.types:
            text += " `:` " + self.joined(dice.shuffled(self.types), ["`,`", "`->`", "`into`"])
        # mlir-tblgen's `ref` to a variadic of variadic does not compile.
        named = [v.name for v in op.values if v.arity != Arity.NESTED]
        named += [one.name for one in op.attributes if one.stored.syntax != Syntax.UNIT]
        earlier = re.findall(r"type\(\$\w+\)|\$\w+", text)
        earlier = [part for part in earlier if part.partition("$")[2].rstrip(")") in named]
        if earlier and dice.chance(0.1):
            text += f" custom<Mark>(ref({dice.choice(earlier)}))"
        return text


def add_format(dice: Dice, palette: Palette, op: Op) -> None:
    if dice.chance(0.88):
        op.format = Format(dice, palette, op).text()
