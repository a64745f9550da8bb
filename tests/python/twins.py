"""Runs two generated modules on jaxlib's MLIR with the same arguments."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from enum import Enum, Flag
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise, product
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

Module = dict[str, Any]

ir: Any = import_module("jaxlib.mlir.ir")
extension: Any = import_module("jaxlib.mlir.dialects._ods_common")._cext
FAILURES = (
    ValueError,
    TypeError,
    LookupError,
    NameError,
    AttributeError,
    AssertionError,
    ir.MLIRError,
)


def load(text: str, registers_builders: bool = False) -> Module:
    """Registers no classes with MLIR, so that twins do not clash.

    Builders go to `BUILDERS`, unless they are to be registered.
    """
    builders: dict[str, Any] = {}
    module = {"__name__": "twin", "__package__": "jaxlib.mlir.dialects", "__file__": "twin.py"}
    table = SimpleNamespace(
        contains=builders.__contains__,
        get=builders.get,
        insert=lambda kind, builder, **_: builders.setdefault(kind, builder),
    )
    with ExitStack() as stack:
        stack.enter_context(patch.object(extension, "register_dialect", lambda it: it))
        for name in {"register_operation", "register_op_adaptor"} & set(dir(extension)):
            stack.enter_context(patch.object(extension, name, lambda _: lambda it: it))
        for holder in [] if registers_builders else [ir, extension.ir]:
            stack.enter_context(patch.object(holder, "AttrBuilder", table))
        exec(compile(text, "twin.py", "exec", dont_inherit=True), module)  # noqa: S102
    return {**module, "BUILDERS": builders}


def outcome(function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
    try:
        return function(*args, **keywords)
    except FAILURES:
        return "fails"


def describe(it: Any) -> str:
    """Every value has a type of its own, which tells it apart."""
    if isinstance(it, ir.Value):
        return f"a value of {it.type}"
    if isinstance(it, list | ir.OpOperandList | ir.OpResultList | ir.RegionSequence):
        return f"{type(it).__name__} {[describe(item) for item in it]}"
    if isinstance(it, ir.Region):
        return f"region {list(it.owner.operation.regions).index(it)}"
    if isinstance(it, ir.OpView | ir.Operation):
        op, attributes = it.operation, it.operation.attributes
        named = [f"{attributes[at].name}={attributes[at].attr}" for at in range(len(attributes))]
        successors = [str(block.arguments[0].type) for block in op.successors]
        parts = map(describe, (op.operands, op.results, op.regions))
        return str([type(it).__name__, op.name, named, successors, *parts])
    return str(it)


def arguments(constructor: Any, blocks: list[Any], is_full: bool) -> dict[str, Any]:
    """One for each parameter, by tdr's hints. Unless `is_full`, each is as little as it can be."""
    unused = iter(blocks)
    kinds: dict[str, Callable[[], Any]] = {
        "_ods_Operand": lambda: next(unused).arguments[0],
        "_ods_ir.Type": lambda: next(unused).arguments[0].type,
        "_ods_ir.Block": lambda: next(unused),
    }
    found: dict[str, Any] = {}
    for name, parameter in inspect.signature(constructor).parameters.items():
        if name in ("self", "results", "loc", "ip"):
            continue
        hint = parameter.annotation.split(" | ")[0]
        element = hint.replace("_ods_Sequence[", "").removesuffix("]").removesuffix("s")
        if parameter.annotation.endswith("| None") and not is_full:
            found[name] = None
        elif hint in kinds:
            found[name] = kinds[hint]()
        elif element in kinds:
            found[name] = [kinds[element]() for _ in range(2 * is_full)]
        else:
            found[name] = (
                2 if hint.startswith("builtins") else ir.TypeAttr.get(kinds["_ods_ir.Type"]())
            )
    return found


def observe(module: Module, name: str, function: str, given: dict[str, Any]) -> Iterator[str]:
    """The op, its properties and those of its adaptor, and what its function returns."""
    op = outcome(module[name], **given)
    yield describe(op)
    if isinstance(op, str):
        return
    if adaptor := module.get(f"{name}Adaptor"):
        view = adaptor(list(op.operation.operands)[::-1], op)
        for key in sorted(key for key, it in vars(adaptor).items() if isinstance(it, property)):
            yield f"adaptor's {key} = {describe(outcome(getattr, view, key))}"
    for key, member in sorted(vars(module[name]).items()):
        if isinstance(member, property):
            yield f"{key} = {describe(outcome(getattr, op, key))}"
            if member.fset:
                yield f"{key} unset: {outcome(setattr, op, key, None)}, {describe(op)}"
    respelled = dict(zip(inspect.signature(module[function]).parameters, given.values()))
    yield f"{function} gives {describe(outcome(module[function], **respelled))}"


def compare_ops(theirs: Module, ours: Module, counts: Counter[str]) -> list[str]:
    faults = []
    # Each class is followed by its function.
    pairs = [it for it in pairwise(ours) if hasattr(ours[it[0]], "_ODS_REGIONS")]
    # A class that mlir-tblgen's function hides cannot be called.
    pairs = [it for it in pairs if inspect.isclass(theirs[it[0]])]
    with ir.Context() as context, ir.Location.unknown():
        context.allow_unregistered_dialects = True
        context.attach_diagnostic_handler(lambda _: True)
        holder = ir.Operation.create("test.holder", regions=1)
        blocks = [
            holder.regions[0].blocks.append(ir.IntegerType.get_signless(it)) for it in range(1, 99)
        ]
        for (name, function), is_full in product(pairs, (True, False)):
            constructor = ours[name].__init__
            given = arguments(constructor, blocks, is_full)
            calls = [given]
            if "results" in inspect.signature(theirs[name].__init__).parameters:
                count = 1 if ours[function].__annotations__["return"].endswith("Result") else 3
                calls.append({**given, "results": [it.arguments[0].type for it in blocks[-count:]]})
            for call in calls:
                with ir.InsertionPoint(blocks[0]):
                    want, got = (list(observe(it, name, function, call)) for it in (theirs, ours))
                counts["ops made"] += want != ["fails"]
                # Where mlir-tblgen's code fails, tdr's is free to work.
                wrong = [(a, b) for a, b in zip(want, got) if a != b and not a.endswith("fails")]
                faults += [f"{name}: {a}, but tdr: {b}" for a, b in wrong[:1]]
    counts["ops"] += len(pairs)
    return faults


def context_with_dialects() -> Any:
    registry = ir.DialectRegistry()
    names = (f"jaxlib.mlir._mlir_libs.{it}" for it in ("_jax_mlir_ext", "register_jax_dialects"))
    import_module(next(filter(find_spec, names))).register_dialects(registry)
    context = ir.Context()
    context.append_dialect_registry(registry)
    context.load_all_available_dialects()
    context.allow_unregistered_dialects = True
    return context


def compare_enums(theirs: Module, ours: Module, counts: Counter[str]) -> list[str]:
    """An attribute of a dialect that jaxlib lacks is compared as it is spelled."""
    context = context_with_dialects()
    names = theirs["BUILDERS"].keys() ^ ours["BUILDERS"].keys()
    if names:
        return [f"only one tool registers {name}" for name in sorted(names)]
    faults = []
    for kind, builder in ours["BUILDERS"].items():
        name = builder.__annotations__["x"]
        cases: list[Enum] = list(ours[name].__members__.values())
        for case in cases if name in theirs else []:
            twin = theirs[name][case.name]
            want = outcome(theirs["BUILDERS"][kind], twin, context=context)
            got = outcome(builder, case, context=context)
            # Flags are spelled otherwise, and so are the words that need quotes.
            is_respelled = isinstance(want, ir.OpaqueAttr) and (
                isinstance(case, Flag) or '"' in str(got)
            )
            if twin.value == case.value and not isinstance(want, str) and not is_respelled:
                counts["enum attributes"] += 1
                faults += [f"{kind}: {want}, but tdr: {got}"] if str(want) != str(got) else []
    return faults
