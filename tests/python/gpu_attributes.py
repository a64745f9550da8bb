#!/usr/bin/env python3
"""Runs the constructors of the GPU dialect's attributes on jaxlib's build of MLIR.

Needs MLIR N from `tests/reference`, and a Python with the jaxlib that docs/python.md lists for it.
"""

import sys
import unittest
from importlib import import_module
from typing import Any, get_args, get_type_hints
from unittest.mock import patch

from setting import command_line, tools
from twins import context_with_dialects, ir, load

TOOL, _ = tools(command_line(__doc__).parse_args())
SOURCE = TOOL.include / "mlir/Dialect/GPU/IR/GPUOps.td"
MODULE = load(TOOL.generate("attr", SOURCE))
gpu: Any = type("Module", (), MODULE)
shipped: Any = import_module("jaxlib.mlir.dialects.gpu")


class Cases(unittest.TestCase):
    def setUp(self) -> None:
        self.context = self.enterContext(context_with_dialects())
        self.context.allow_unregistered_dialects = False
        self.enterContext(ir.Location.unknown())

    def test_each_case_of_each_enum_is_what_its_builder_makes(self) -> None:
        builders = load(TOOL.generate("enum", SOURCE, "-bind-dialect=gpu"))["BUILDERS"]
        functions = [MODULE[it] for it in MODULE["__all__"] if not it.startswith("is_")]
        made = set()
        for function in functions:
            hints = get_type_hints(function)
            if list(hints) == ["value", "context", "return"]:
                spellings, _ = get_args(hints["value"])
                made |= {function(it) for it in get_args(spellings)}
        for name, builder in builders.items():
            for case in get_type_hints(builder)["x"]:
                expected = builder(case, self.context)
                if str(expected).startswith("#gpu"):
                    self.assertIn(expected, made, name)
        self.assertGreater(len(made), 40)

    def test_values_equal_the_parsed_ones(self) -> None:
        signature = ir.Type.parse("(i32) -> ()")
        extras = ir.Attribute.parse("{registers = 5}")
        kernel = gpu.kernel_metadata_attr('a">', signature, metadata=extras)
        text = r'#gpu.kernel_metadata<"a\22>", (i32) -> (), metadata = {registers = 5}>'
        second = ir.Attribute.parse("1")
        for made, expected in [
            (
                gpu.address_space_attr(shipped.AddressSpace.Workgroup),
                "#gpu.address_space<workgroup>",
            ),
            (gpu.gpu_thread_mapping_attr("linear_dim_2"), "#gpu.thread<linear_dim_2>"),
            (gpu.select_object_attr(), "#gpu.select_object"),
            (gpu.select_object_attr(target=second), "#gpu.select_object<1>"),
            (kernel, text),
            (gpu.kernel_table_attr(), "#gpu.kernel_table<>"),
            (gpu.kernel_table_attr(kernel_table=[kernel]), f"#gpu.kernel_table<[{text}]>"),
        ]:
            self.assertEqual(made, ir.Attribute.parse(expected))
        self.assertTrue(gpu.is_kernel_metadata_attr(kernel))
        self.assertFalse(gpu.is_kernel_table_attr(kernel))

    def test_a_value_of_another_context_is_copied(self) -> None:
        other = ir.Context()
        signature, extras = ir.Type.parse("() -> ()", other), ir.Attribute.parse("{a}", other)
        expected = ir.Attribute.parse('#gpu.kernel_metadata<"a", () -> (), metadata = {a}>')
        self.assertEqual(gpu.kernel_metadata_attr("a", signature, metadata=extras), expected)

    def test_plain_arguments_are_parsed_once(self) -> None:
        target = ir.Attribute.parse("1")
        with patch.dict(MODULE["select_object_attr"].__globals__, _ods_check_text=None):
            self.assertEqual(
                str(gpu.select_object_attr(target=target)), "#gpu.select_object<1 : i64>"
            )

    def test_an_op_takes_the_attribute(self) -> None:
        dimension = gpu.dimension_attr(shipped.Dimension.y)
        with ir.InsertionPoint(ir.Module.create().body):
            op = shipped.ThreadIdOp(dimension)
            self.assertTrue(op.verify())
            self.assertEqual(op.dimension, shipped.ThreadIdOp(shipped.Dimension.y).dimension)

    def test_the_ops_point_to_the_constructors(self) -> None:
        function = load(TOOL.generate("op", SOURCE))["thread_id"]
        self.assertIn("from dimension_attr()", function.__annotations__["dimension"])
        self.assertIn("`dimension_attr`", function.__doc__)

    def test_errors_name_the_parameter(self) -> None:
        with self.assertRaisesRegex(TypeError, "`value` must be a case of Dimension"):
            gpu.dimension_attr(shipped.AddressSpace.Global)
        with self.assertRaisesRegex(TypeError, r"`kernel_table\[0\]` .* KernelMetadataAttr"):
            gpu.kernel_table_attr(kernel_table=[ir.UnitAttr.get()])
        with self.assertRaisesRegex(ValueError, "`target` is not the value that its own text"):
            gpu.select_object_attr(target=ir.Attribute.parse("distinct[0]<>"))
        with self.assertRaisesRegex(ValueError, "must be positive"):
            gpu.select_object_attr(target=ir.Attribute.parse("-1"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
