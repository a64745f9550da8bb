#!/usr/bin/env python3
"""Checks on jaxlib's build of MLIR that an op makes its own attributes from plain values.

Needs MLIR N from `tests/reference`, and a Python with the jaxlib that docs/python.md lists for it.
"""

import sys
import unittest
from contextlib import ExitStack
from functools import cache
from itertools import count, product
from typing import Any

from setting import HERE, Tool, command_line, tools
from twins import Module, context_with_dialects, ir, load

OURS, THEIRS = tools(command_line(__doc__).parse_args())
# Each kind of attribute in the case file, and how it prints for the case `large` or the number 1.
PRINTED = {
    "WRAPPED": "#{}.size<large>",
    "NARROW": "1 : i32",
    "WIDE": "1 : i64",
    "NUMBER": "1 : i16",
}
ENUMS = ["WRAPPED", "NARROW", "WIDE"]
NUMBERS = count()


@cache
def text_of(tool: Tool, module: str, dialect: str, kind: str) -> str:
    flags = [f"-bind-dialect={dialect}", f"-D{dialect.upper()}", f"-D{kind}"]
    return tool.generate(module, HERE / "cases/same-attr-name.td", *flags)


class Builders(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        stack.enter_context(context_with_dialects())
        stack.enter_context(ir.Location.unknown())
        self.start_afresh()

    def start_afresh(self) -> None:
        """MLIR cannot forget a builder, so the attribute gets a new name."""
        self.name = f"Size{next(NUMBERS)}Attr"

    def module(self, tool: Tool, module: str, dialect: str, kind: str) -> Module:
        text = text_of(tool, module, dialect, kind).replace("SizeAttr", self.name)
        return load(text, registers_builders=True)

    def size(self, tool: Tool, dialect: str, kind: str, value: Any) -> str:
        return str(self.module(tool, "op", dialect, kind)["OrderOp"](value).size)

    def test_two_dialects_keep_their_attributes_apart(self) -> None:
        for first_tool, *kinds in product((OURS, THEIRS), PRINTED, PRINTED):
            with self.subTest(first=first_tool.path.name, kinds=kinds):
                self.start_afresh()
                sides = list(zip((first_tool, OURS), ("shop", "zoo"), kinds))
                enums = [self.module(tool, "enum", name, kind) for tool, name, kind in sides]
                for module, (tool, dialect, kind) in zip(enums, sides):
                    # Nothing tells a builder of mlir-tblgen's from one written for the number.
                    if kind == "NUMBER" and tool is not first_tool:
                        continue
                    value = module["Size"].large if kind in ENUMS else 1
                    want = PRINTED[kind].format(dialect)
                    self.assertEqual(self.size(OURS, dialect, kind, value), want)

    def test_the_ops_of_mlir_tblgen_find_their_own_builders(self) -> None:
        enums = {it: self.module(OURS, "enum", it, "WRAPPED") for it in ("shop", "zoo")}
        for dialect, module in enums.items():
            got = self.size(THEIRS, dialect, "WRAPPED", module["Size"].large)
            self.assertEqual(got, f"#{dialect}.size<large>")

    def test_a_spelling_stands_for_its_case(self) -> None:
        for dialect in "shop", "zoo":
            self.module(OURS, "enum", dialect, "WRAPPED")
        for dialect in "shop", "zoo":
            self.assertEqual(
                self.size(OURS, dialect, "WRAPPED", "large"), f"#{dialect}.size<large>"
            )

    def test_an_attribute_without_a_builder_takes_no_other(self) -> None:
        for tool, kind in product((OURS, THEIRS), ENUMS):
            self.start_afresh()
            large = self.module(tool, "enum", "zoo", kind)["Size"].large
            with self.assertRaisesRegex(TypeError, f"no builder makes the {self.name} of the dia"):
                self.size(OURS, "shop", "CUSTOM", large)

    def test_a_case_needs_no_registered_builder(self) -> None:
        for kind, printed in PRINTED.items():
            value = load(text_of(OURS, "enum", "shop", kind))["Size"].large if kind in ENUMS else 1
            op = self.module(OURS, "op", "shop", kind)["OrderOp"](value, extra=value)
            self.assertEqual([str(op.size), str(op.extra)], [printed.format("shop")] * 2)

    def test_a_builder_written_by_hand_is_used(self) -> None:
        cases = [
            ("WRAPPED", "", "#shop.size<huge>"),
            ("WRAPPED", "shop.", "#shop.size<huge>"),
            ("CUSTOM", "", "#shop.size<3>"),
            ("NARROW", "", "9 : i32"),
            ("NUMBER", "", "9 : i16"),
        ]
        for kind, prefix, text in cases:
            self.start_afresh()
            self.module(OURS, "enum", "shop", kind)
            # It replaces the generated one, under whichever name that has.
            qualified = f"shop.{self.name}"
            name = qualified if ir.AttrBuilder.contains(qualified) else prefix + self.name
            register = ir.register_attribute_builder(name, replace=True)
            register(lambda x, context: ir.Attribute.parse(x[0], context=context))
            self.assertEqual(self.size(OURS, "shop", kind, [text]), text)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
