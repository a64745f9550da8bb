#!/usr/bin/env python3
"""A custom backend: writes a Python dataclass for each op of a dialect, and its enums.

op_classes.py -I mlir/include mlir/include/mlir/Dialect/GPU/IR/GPUOps.td > gpu.py
"""

import argparse
import keyword
import re
import sys
from collections.abc import Iterator

import tdr
from tdr.model import EnumDef, Op

HEADER = """from __future__ import annotations
import dataclasses, enum
class Value: ...
class Region: ...
class Block: ...
OPS: dict[str, type] = {}"""
ARITIES = {
    "single": "{}",
    "optional": "{} | None = None",
    "variadic": "tuple[{}, ...] = ()",
    "variadic_of_variadic": "tuple[tuple[{}, ...], ...] = ()",
}


def fresh(wish: str, taken: set[str]) -> str:
    """A Python name that the scope does not have yet."""
    name = re.sub(r"\W|^(?=\d)", "_", wish.lstrip("_"), flags=re.ASCII) or "unnamed"
    while keyword.iskeyword(name) or name in taken:
        name += "_"
    taken.add(name)
    return name


def enum_class(enum: EnumDef, name: str) -> Iterator[str]:
    yield f"\nclass {name}(enum.{'IntFlag' if enum.is_bit_enum else 'IntEnum'}):"
    yield f"    {enum.summary!r}"
    taken = {"mro", "name", "value"}
    yield from (f"    {fresh(case.symbol, taken)} = {case.value}" for case in enum.cases)


def fields(op: Op, enums: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The name and the type of each part of the op."""
    for operand in op.operands:
        yield operand.name or "operand", ARITIES[operand.arity].format("Value")
    for attribute in (it for it in op.attributes if not it.derived):
        enum = attribute.constraint.enum
        arity = "optional" if attribute.optional or attribute.has_default else "single"
        hint = enums.get(enum.cpp_type, "int") if enum else "object"
        yield attribute.name, ARITIES[arity].format(hint)
    for data in op.properties:
        yield data.name, ARITIES["optional" if data.has_default else "single"].format("object")
    for hint, parts in (("Region", op.regions), ("Block", op.successors)):
        yield from ((part.name, ARITIES[part.arity].format(hint)) for part in parts)
    if op.results and not op.can_infer_type:
        yield "result_types", "tuple[object, ...]"


def module(records: tdr.Records) -> Iterator[str]:
    yield HEADER
    taken = {"Value", "Region", "Block", "OPS", "dataclasses", "enum"}
    enums = {enum.cpp_type: fresh(enum.name, taken) for enum in records.model.enums}
    for enum in records.model.enums:
        yield from enum_class(enum, enums[enum.cpp_type])
    for op in records.ops:
        name, own = fresh(op.cpp_class.rpartition("::")[2], taken), set[str]()
        yield f"\n@dataclasses.dataclass(kw_only=True)\nclass {name}:\n    {op.summary!r}"
        yield from (f"    {fresh(part, own)}: {hint}" for part, hint in fields(op, enums))
        yield f"\nOPS[{op.name!r}] = {name}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("-I", dest="include", action="append", default=[], metavar="DIR")
    args = parser.parse_args()
    try:
        text = "\n".join(module(tdr.load(args.file, include=args.include)))
    except tdr.Error as error:
        sys.exit(f"error: {error}")
    sys.stdout.buffer.write(f"{text}\n".encode())
