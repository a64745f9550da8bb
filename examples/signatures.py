#!/usr/bin/env python3
"""Prints a typed signature for each op, from tdr's JSON alone.

    tdr ops --json -I include ArithOps.td MemRefOps.td GPUOps.td | examples/signatures.py

It never looks inside a written name or a piece of C++: each type comes from the table
`structures`. It ends with how many constraints it could translate, and status 1 unless all.
"""

from __future__ import annotations

import json
import sys
from typing import Any

# MLIR's defs that are nothing but a test in C++, and whose C++ class says too little.
DEFS = {
    "AnyType": "any",
    "AnyInteger": "integer",
    "AnySignlessInteger": "signless",
    "AnySignlessIntegerOrIndex": "signless_or_index",
    "AnyFloat": "float",
    "BF16": "bf16",
    "Index": "index",
    "AnyAttr": "attribute",
    "BoolAttr": "bool",
    "UnitAttr": "flag",
    "StrAttr": "string",
    "SymbolNameAttr": "string",
    "IsNullAttr": "null",
    "IntPositive": "min(1)",
    "IntNonNegative": "min(0)",
    "IntPowerOf2": "power_of_2",
    "HasRankPred": "ranked",
    "HasStaticShapePred": "static",
    "HasStridesPred": "strided",
    "AnyRegion": "region",
    "AnySuccessor": "block",
}

# MLIR's classes, in terms of their template arguments. A subclass gets the first that fits.
CLASSES = {
    "I": "i{width}",
    "SI": "si{width}",
    "UI": "ui{width}",
    "F": "f{width}",
    "Complex": "complex<{elType}>",
    "TensorOf": "tensor<{allowedTypes}>",
    "MemRefOf": "memref<{allowedTypes}>",
    "UnrankedMemRefOf": "unranked_memref<{allowedTypes}>",
    "RankedOrUnrankedMemRefOf": "base_memref<{allowedTypes}>",
    "VectorOfAnyRankOf": "vector<{allowedTypes}>",
    "VectorOfNonZeroRankOf": "nonzero_rank_vector<{allowedTypes}>",
    "FixedVectorOfAnyRank": "fixed_vector<{allowedTypes}>",
    "ValueSemanticsContainerOf": "container<{allowedTypes}>",
    "ContainerType": "{cppType}<{etype}>",
    "VectorOfRank": "rank({allowedRanks})",
    "HasAnyRankOfPred": "rank({ranks})",
    "HasRankGreaterOrEqualPred": "min_rank({rank})",
    "TypedAttrBase": "{attrValType}",
    "TypeAttrOf": "type<{ty}>",
    "TypeAttrBase": "type<{retType}>",
    "TypedArrayAttrBase": "array<{element}>",
    "DenseArrayAttrBase": "dense_array<{cppType}>",
    "IntMinValue": "min({n})",
    "IntMaxValue": "max({n})",
    "ArrayMinCount": "min_count({n})",
    "DenseArrayCount": "count({n})",
    "PromisedAttrInterface": "{interface}",
    "SizedRegion": "region({numBlocks})",
}

ARITIES = {
    "single": "{}",
    "optional": "optional<{}>",
    "variadic": "list<{}>",
    "variadic_of_variadic": "list<list<{}>>",
}
ANY_CLASS = (None, "::mlir::Type", "::mlir::Attribute")


class UntranslatedError(Exception):
    """A structure that no rule fits."""


class Alternatives(str):
    """Text that needs parentheses beside a `&`."""


def join(operator: str, parts: list[str]) -> str:
    parts = list(dict.fromkeys(parts))
    if len(parts) == 1:
        return parts[0]
    if operator == "|":
        return Alternatives(" | ".join(parts))
    return " & ".join(f"({part})" if isinstance(part, Alternatives) else part for part in parts)


class Translator:
    def __init__(self, document: dict[str, Any]) -> None:
        self.structures = document["structures"]
        self.enums = {it["cpp_type"]: it["name"] for it in document["enums"]}
        self.seen: set[str] = set()
        self.failed: set[str] = set()
        # A dialect's own tests in C++, which only their def's name can stand for.
        self.opaque: set[str] = set()

    def constraint(self, part: dict[str, Any]) -> str:
        key = part["constraint"]["structure"]
        self.seen.add(key)
        try:
            return self.structure(key)
        except UntranslatedError as error:
            print(f"no rule for {error}, in {key}", file=sys.stderr)
            self.failed.add(key)
            return "?"

    def structure(self, key: str) -> str:
        it = self.structures[key]
        if it["def"] in DEFS:
            return DEFS[it["def"]]
        if it["enum"]:
            return f"enum {self.enums[it['enum']]}"
        if cpp_class := it["type_def"] or it["attribute_def"] or it["interface"]:
            return str(cpp_class)
        for found in it["classes"]:
            if found["name"] in CLASSES:
                arguments = Arguments(self, found["arguments"])
                limits = map(self.argument, found["arguments"].get("preds", []))
                return join("&", [CLASSES[found["name"]].format_map(arguments), *limits])
        for operator, parts in (("|", it["any_of"]), ("&", it["all_of"])):
            if parts:
                return join(operator, [self.structure(part) for part in parts])
        if it["base"]:
            return self.structure(it["base"])
        if not it["def"]:
            raise UntranslatedError(key)
        if it["cpp_type"] not in ANY_CLASS:
            return str(it["cpp_type"])
        self.opaque.add(it["def"])
        return str(it["def"])

    def argument(self, value: Any) -> str:
        if isinstance(value, list):
            return join("|", [self.argument(item) for item in value])
        if not isinstance(value, dict):
            return str(value)
        if "structure" not in value:
            raise UntranslatedError(value)
        return self.structure(value["structure"])

    def value(self, part: dict[str, Any]) -> str:
        """An operand, a result, a region or a successor."""
        return named(part, ARITIES[part["arity"]].format(self.constraint(part)))

    def data(self, part: dict[str, Any]) -> str:
        """An attribute or a property."""
        spelled = self.constraint(part)
        if part["has_default"]:
            return named(part, f"{spelled} = {part['constraint']['default']}")
        return named(part, f"optional<{spelled}>" if part.get("optional") else spelled)

    def signature(self, op: dict[str, Any]) -> str:
        kinds = {
            "operand": ("operands", self.value),
            "attribute": ("attributes", self.data),
            "property": ("properties", self.data),
        }
        inputs = []
        for argument in op["arguments"]:
            parts, spell = kinds[argument["kind"]]
            inputs.append(spell(op[parts][argument["index"]]))
        inputs += map(self.value, op["regions"] + op["successors"])
        return f"{op['name']}({', '.join(inputs)}) -> ({', '.join(map(self.value, op['results']))})"


class Arguments:
    """Translates only the arguments that a rule asks for."""

    def __init__(self, translator: Translator, values: dict[str, Any]) -> None:
        self.translator, self.values = translator, values

    def __getitem__(self, name: str) -> str:
        return self.translator.argument(self.values.get(name, {"missing": name}))


def named(part: dict[str, Any], spelled: str) -> str:
    return f"{part['name']}: {spelled}" if part["name"] else spelled


def main() -> int:
    document = json.load(sys.stdin.buffer)
    translator = Translator(document)
    for op in document["ops"]:
        print(translator.signature(op))
    total, failed = len(translator.seen), len(translator.failed)
    print(
        f"{len(document['ops'])} ops; translated {total - failed} of {total} distinct constraints;"
        f" known only by name: {', '.join(sorted(translator.opaque)) or 'none'}",
        file=sys.stderr,
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
