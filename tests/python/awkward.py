#!/usr/bin/env python3
"""Runs the bindings of the dialects in cases/ on jaxlib's build of MLIR.

Needs MLIR N from `tests/reference`, and a Python with the jaxlib that docs/python.md lists for it.
"""

import inspect
import sys
import tempfile
import unittest
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from setting import HERE, command_line, tools
from twins import context_with_dialects, ir, load

TOOL, _ = tools(command_line(__doc__).parse_args())


def text_of(kind: str, case: str, *flags: str) -> str:
    return TOOL.generate(kind, HERE / f"cases/{case}.td", *flags)


def ops(case: str) -> Any:
    return type("Module", (), load(text_of("op", case)))


def parameters(function: Any) -> str:
    return " ".join(inspect.signature(function).parameters)


class Cases(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        self.context = stack.enter_context(context_with_dialects())
        stack.enter_context(ir.Location.unknown())
        self.module = ir.Module.create()
        stack.enter_context(ir.InsertionPoint(self.module.body))
        self.types = [ir.IntegerType.get_signless(width) for width in range(1, 10)]
        self.values = list(ir.Operation.create("test.source", results=self.types).results)

    def install(self, name: str, text: str) -> Any:
        """Imports a module for real, from outside jaxlib."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, f"{name}.py").write_text(text, encoding="utf-8")
            sys.path.append(folder)
            self.addCleanup(sys.path.remove, folder)
            return import_module(name)

    def test_each_argument_has_a_parameter_of_its_own(self) -> None:
        shop, (a, b, c) = ops("awkward-names"), self.values[:3]
        self.assertEqual(parameters(shop._2_for_1_deal), "from_ results_ loc_ loc ip")
        self.assertEqual(shop._2_for_1_deal(a, b, c).operation.name, "shop.2-for-1.deal")
        self.assertEqual(list(shop.post(zip_code=b, zip_code_=a).operands), [a, b])
        post = shop.PostOp(zip_code=b, zipCode=a)
        self.assertEqual([post.zipCode, post.zip_code], [a, b])
        self.assertEqual(list(shop.weigh(self_=a, from__=b, from_=c).operands), [a, b, c])
        weigh = shop.WeighOp(self_=a, from__=b, from_=c)
        self.assertEqual([weigh.self_, weigh.from__, weigh.from_], [a, b, c])

    def test_equal_groups_share_the_operands(self) -> None:
        values = self.values
        op = ops("equal-variadic-groups").PackOp(
            values[:2], values[2], values[3:5], results=self.types[:1]
        )
        self.assertEqual(
            [list(op.food), op.till, list(op.drink)], [values[:2], values[2], values[3:5]]
        )

    def test_an_included_enum_imports_beside_its_dialect(self) -> None:
        arith = import_module("jaxlib.mlir.dialects.arith")
        # Only a name that arith's own module can find taken is registered.
        builders = load(text_of("enum", "included-enum", "-bind-dialect=shop"))["BUILDERS"]
        is_tolerant = "allow_existing" in parameters(ir.register_attribute_builder)
        self.assertEqual("Arith_CmpIPredicateAttr" in builders, is_tolerant)
        self.assertEqual([name for name in builders if "Arith_FastMathAttr" in name], [])
        for name, flags in ("own", ["-bind-dialect=shop"]), ("all", []):
            text = text_of("enum", "included-enum", "--python-package=jaxlib.mlir", *flags)
            enums = self.install(f"{name}_enums", text)
            math = enums.FastMathFlags.nnan | enums.FastMathFlags.ninf
            op = ops("included-enum").CompareOp(arith.CmpIPredicate.slt, math)
            self.assertEqual(f"{op.how}, {op.math}", "2 : i64, #arith.fastmath<nnan,ninf>")

    def test_result_types_may_be_left_out_beside_a_region(self) -> None:
        shop, item = ops("infer-with-region"), self.values[0]
        self.assertEqual(shop.batch(self.types[3], item).type, self.types[3])
        refusal = "type inference was requested|Operation creation failed"
        self.assertRaisesRegex((ir.MLIRError, ValueError), refusal, shop.batch, item)

        import_module("jaxlib.mlir._mlir_libs._stablehlo").register_dialect(self.context)
        host, types = ops("loop"), [ir.Type.parse(f"tensor<{size}xf32>") for size in (2, 3)]
        values = list(ir.Operation.create("test.source", results=types).results)
        calls = [
            host.LoopOp(values).results,
            host.LoopOp(firstValues=values).results,
            host.LoopOp(types, values).results,
            host.while_(values),
            host.while_(None, values),
            host.while_(types, first_values=values),
        ]
        self.assertEqual([[it.type for it in results] for results in calls], [types] * len(calls))

    def test_an_extension_joins_the_dialect_of_its_package(self) -> None:
        flags = ["-dialect-extension=more", "--python-package=jaxlib.mlir"]
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "more.td")
            source.write_text(
                'include "mlir/Dialect/Math/IR/MathBase.td"\n'
                'def Math_GuessOp : Op<Math_Dialect, "guess">;\n'
            )
            more = self.install("more_math", TOOL.generate("op", source, *flags))
        self.assertIs(more._Dialect, import_module("jaxlib.mlir.dialects._math_ops_gen")._Dialect)
        self.assertIsInstance(more.guess().operation.opview, more.GuessOp)

    @unittest.skipUnless(hasattr(ir, "OpAdaptor"), "this MLIR has no adaptors")
    def test_an_adaptor_names_the_operands_that_it_is_given(self) -> None:
        shop, values = ops("equal-variadic-groups"), self.values
        op = shop.PackOp(values[:1], values[1], values[2:3], results=self.types[:1])
        adaptor = shop.PackOpAdaptor(values[4:], op)
        got = [adaptor.food, adaptor.till, adaptor.drink]
        self.assertEqual(got, [values[4:6], values[6], values[7:]])

    def test_text_stays_text(self) -> None:
        shop = ops("text")
        name = 'shop.café "{x}" \\n'
        self.assertEqual(shop.caf_____x____n(*self.values[:2]).operation.name, name)
        lines = [f'`{name}`: """" + str(1 / 0) + """', "", r"C:\new\x {braces} \N{nothing} é 日本"]
        lines.append('  indented """ and a last \\')
        self.assertEqual(str(inspect.getdoc(shop.QuoteOp)).strip(), "\n".join(lines))
        self.assertEqual(shop.QuoteOp.a.__doc__.strip(), 'ends in a quote"')
        self.assertEqual(shop.QuoteOp.b.__doc__, "ends in \\")

    def test_names_hide_nothing_that_the_bindings_use(self) -> None:
        shop, (a, b, c, d, e, f, g, h, i) = ops("text"), self.values
        result = shop.shadow(i.type, a, [c], d, e, f, g, 7, h, builtins_=b, bool=True, property="p")
        self.assertEqual(list(result.owner.operands), [a, b, c, d, e, f, g, h])
        self.assertEqual(result.type, i.type)
        op = shop.ShadowOp(i.type, a, [], d, e, f, g, 7, h, bool=True)
        self.assertEqual([op.super_, op.builtins_, op.x__hidden, op.result], [a, None, d, h])
        self.assertEqual([op.isinstance.value, op.bool, op.property], [7, True, None])
        made = [shop.len(), shop.builtins_(), shop.super_(), shop.isinstance(), shop.lambda__()]
        made += [shop.sale_(a), shop.a_b(), shop.a_b_()]
        names = "len builtins super isinstance lambda sale a_b a.b"
        self.assertEqual([op.operation.name[5:] for op in made], names.split())

    def test_enums_keep_their_values_and_spellings(self) -> None:
        module = load(text_of("enum", "text"))
        size, extras, builders = module["Size"], module["Extras"], module["BUILDERS"]
        self.assertEqual(list(size.__members__), ["None_", "mro_", "_2D", "_x__", "name"])
        self.assertEqual([str(it) for it in size], ['a "b" \\', "mro", "{2d}", "_x_", "name"])
        both = extras.milk | extras.top
        self.assertEqual([str(both), len(both), *both], ["milk|top", 2, extras.milk, extras.top])
        self.assertEqual(str(extras.none), "none")
        self.assertEqual(builders["Shop_Extras"](both, self.context).value, 1 - 2**63)
        [build_cup] = [it for name, it in builders.items() if name.endswith("Shop_CupAttr")]
        cup = build_cup(module["Cup"].big, self.context)
        self.assertEqual(str(cup), r'#shop<cup "a \22big\22 one">')

    def test_groups_and_derived_types(self) -> None:
        shop, (a, b, c) = ops("groups"), self.values[:3]
        split = shop.SplitOp(None, a.type, [b.type, c.type])
        self.assertEqual([split.tip, split.bill.type, len(split.change)], [None, a.type, 2])
        self.assertEqual(shop.mix([b, c]).type, b.type)
        self.assertEqual(shop.mix([], base=shop.MixOp([c])).type, c.type)
        self.assertEqual(shop.pick([a, b], c).type, c.type)
        self.assertEqual(shop.price(value=ir.TypeAttr.get(b.type)).type, b.type)
        self.assertEqual(shop.price(value=ir.IntegerAttr.get(c.type, 1)).type, c.type)
        aisles = shop.AislesOp(2)
        for at, region in enumerate(aisles.regions):
            region.blocks.append(self.types[at])
        self.assertEqual([it.blocks[0].arguments[0].type for it in aisles.others], self.types[1:3])
        self.assertRaisesRegex(ValueError, "shop.mix has no operand", shop.mix, [])
        self.assertRaisesRegex(ValueError, "shop.price has no attribute", shop.price)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
