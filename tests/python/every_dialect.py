#!/usr/bin/env python3
"""Compares tdr's Python modules with mlir-tblgen's, for every dialect of MLIR 22.

Both must declare the same classes, functions, parameters, properties, cases and registrations.
Then both are run on jaxlib's build of MLIR, where they must make the same ops and attributes.

Needs `tests/reference/install 22`, and a Python with jaxlib 0.9.0.
"""

import ast
import difflib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import twins
from setting import INCLUDE, MLIR_TBLGEN, command_line, generate

OP_NAME = re.compile(r'getOperationName\(\) \{\s*return ::llvm::StringLiteral\("(\w+)\.')


def inputs() -> Iterator[tuple[Path, str]]:
    """Each file from which MLIR's build makes op classes, with their dialect."""
    for source in sorted((INCLUDE / "mlir").resolve().rglob("*.td")):
        header = source.with_suffix(".h.inc")
        if header.exists():
            yield from ((source, it) for it in sorted(set(OP_NAME.findall(header.read_text()))))


def declarations(body: list[ast.stmt], owner: str = "") -> dict[str, str]:
    """What a module or class binds, without hints, docstrings, bodies and helpers."""
    found = {}
    for node in body:
        if isinstance(node, ast.Assign) and owner:
            found[f"{owner}{ast.unparse(node.targets[0])}"] = ast.unparse(node.value)
        if not isinstance(node, ast.ClassDef | ast.FunctionDef) or node.name.startswith("_ods_"):
            continue
        marks = [ast.unparse(it).replace(", replace=True", "") for it in node.decorator_list]
        name = " @".join([owner + node.name, *(it for it in marks if "_ods_may_omit" not in it)])
        if isinstance(node, ast.ClassDef):
            found = {key: it for key, it in found.items() if not key.startswith(f"{node.name}.")}
            found[name] = ", ".join(map(ast.unparse, node.bases))
            found |= declarations(node.body, f"{node.name}.")
        else:
            for parameter in [*node.args.args, *node.args.kwonlyargs]:
                parameter.annotation = None
            found[name] = ast.unparse(node.args)
    return found


def differences(theirs: str, ours: str) -> list[str]:
    want, got = (declarations(ast.parse(text).body) for text in (theirs, ours))
    # The manual lists these two.
    for name in [name for name in want if want[name] == "auto()" and name in got]:
        want[name] = got[name]
    bound = Counter(re.findall(r"^class (\w+)\(Int", theirs, re.MULTILINE))
    renamed = {f"{name}_" for name, count in bound.items() if count > 1}
    got = {name: it for name, it in got.items() if name.split(".")[0] not in renamed}

    left, right = ([f"{name}: {it}" for name, it in sorted(side.items())] for side in (want, got))
    return list(difflib.unified_diff(left, right, "mlir-tblgen", "tdr", n=0, lineterm=""))


def compare(tool: Path, job: tuple[Path, str]) -> tuple[list[str], Counter[str]]:
    (source, dialect), faults, counts = job, [], Counter[str]()
    for kind, flags in ("op", [f"-bind-dialect={dialect}"]), ("enum", []):
        ours = generate(tool, kind, source, *flags)
        try:
            theirs = generate(MLIR_TBLGEN, kind, source, *flags)
        except RuntimeError as error:
            if "unsupported assembly format" not in str(error):
                raise
            twins.load(ours)
            counts["modules that only tdr makes"] += 1
            continue
        run = twins.compare_ops if kind == "op" else twins.compare_enums
        faults += differences(theirs, ours) or run(twins.load(theirs), twins.load(ours), counts)
        counts["modules"] += 1
    return [f"{source.name}: {fault}" for fault in faults], counts


def main() -> None:
    tool, jobs = command_line(__doc__).parse_args().tblgen, list(inputs())
    failed, total = False, Counter({"dialects": len({dialect for _, dialect in jobs})})
    with ProcessPoolExecutor(2) as pool:
        for faults, counts in pool.map(partial(compare, tool), jobs):
            print(*faults, sep="\n", end="\n" if faults else "")
            failed |= bool(faults)
            total += counts
    print("compared:", ", ".join(f"{count} {what}" for what, count in total.items()))
    sys.exit(failed or not (total["ops"] and total["enum attributes"]))


if __name__ == "__main__":
    main()
