#!/usr/bin/env python3
"""Compares tdr's Python modules with mlir-tblgen's, for every dialect of one MLIR.

Both must declare the same classes, functions, parameters, properties, cases and registrations.
Then both are run on jaxlib's build of MLIR, where they must make the same ops and attributes.

Needs MLIR N from `tests/reference`, and a Python with the jaxlib that docs/python.md lists for it.
With --declarations, any Python will do.
"""

import ast
import difflib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

from setting import Tool, command_line, tools

OP_NAME = re.compile(r'getOperationName\(\) \{\s*return ::llvm::StringLiteral\("(\w+)\.')


def inputs(include: Path) -> Iterator[tuple[Path, str]]:
    """Each file from which MLIR's build makes op classes, with their dialect."""
    for source in sorted((include / "mlir").resolve().rglob("*.td")):
        header = source.with_suffix(".h.inc")
        if header.exists():
            yield from ((source, it) for it in sorted(set(OP_NAME.findall(header.read_text()))))


def registration(decorator: ast.expr) -> str:
    """A builder's name gains its dialect as the module is imported, so that is left out here."""
    text = ast.unparse(decorator)
    builder = re.match(r"(?:_ods_register|register_attribute_builder)\('(?:\w+\.)?(\w+)'", text)
    return f"builder of {builder[1]}" if builder else text


def declarations(body: list[ast.stmt], owner: str = "") -> dict[str, str]:
    """What a module or class binds, without hints, docstrings, bodies and helpers."""
    found: dict[str, str] = {}
    for node in body:
        if isinstance(node, ast.If):
            found |= declarations(node.body, owner)
        if isinstance(node, ast.Assign) and owner:
            found[f"{owner}{ast.unparse(node.targets[0])}"] = ast.unparse(node.value)
        if not isinstance(node, ast.ClassDef | ast.FunctionDef) or node.name.startswith("_ods_"):
            continue
        marks = map(registration, node.decorator_list)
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
    # The manual lists what follows.
    if "OpAdaptor" not in theirs:
        adaptors = re.findall(r"class (\w+)\(_ods_ir.OpAdaptor", ours)
        got = {name: it for name, it in got.items() if re.split("[. ]", name)[0] not in adaptors}
    # The keyword `results` came in the same release as this call.
    if "register_traceback_file_exclusion" not in theirs:
        got = {name: it.replace(" results=None,", "") for name, it in got.items()}
    for name in [name for name in want if want[name] == "auto()" and name in got]:
        want[name] = got[name]
    for name in set(re.findall(r"^class (\w+)\(_ods_ir.OpView", theirs, re.MULTILINE)) & set(want):
        # The function hides the class of the same name, and so calls itself.
        want[f"{name}_"] = want.pop(name)
    bound = Counter(re.findall(r"^class (\w+)\(Int", theirs, re.MULTILINE))
    renamed = {f"{name}_" for name, count in bound.items() if count > 1}
    got = {name: it for name, it in got.items() if name.split(".")[0] not in renamed}

    left, right = ([f"{name}: {it}" for name, it in sorted(side.items())] for side in (want, got))
    return list(difflib.unified_diff(left, right, "mlir-tblgen", "tdr", n=0, lineterm=""))


def compare(
    ours: Tool, theirs: Tool, runs: bool, job: tuple[Path, str]
) -> tuple[list[str], Counter[str]]:
    (source, dialect), faults, counts = job, [], Counter[str]()
    twins = import_module("twins") if runs else None
    for kind, flags in ("op", [f"-bind-dialect={dialect}"]), ("enum", []):
        got = ours.generate(kind, source, *flags)
        try:
            want = theirs.generate(kind, source, *flags)
            ast.parse(want)
        except (RuntimeError, SyntaxError) as error:
            if isinstance(error, RuntimeError) and "unsupported assembly format" not in str(error):
                raise
            (twins.load if twins else ast.parse)(got)
            counts["modules that only tdr makes"] += 1
            continue
        found = differences(want, got)
        if twins and not found:
            run = twins.compare_ops if kind == "op" else twins.compare_enums
            found = run(twins.load(want), twins.load(got), counts)
        faults += found
        counts["modules"] += 1
    return [f"{source.name}: {fault}" for fault in faults], counts


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--declarations", action="store_true", help="do not run the modules")
    parser.set_defaults(jobs=2)
    args = parser.parse_args()
    ours, theirs = tools(args)
    jobs = list(inputs(ours.include))
    failed, total = False, Counter({"dialects": len({dialect for _, dialect in jobs})})
    with ProcessPoolExecutor(args.jobs) as pool:
        for faults, counts in pool.map(partial(compare, ours, theirs, not args.declarations), jobs):
            print(*faults, sep="\n", end="\n" if faults else "")
            failed |= bool(faults)
            total += counts
    print("compared:", ", ".join(f"{count} {what}" for what, count in total.items()))
    needed = ["modules"] if args.declarations else ["ops", "enum attributes"]
    sys.exit(failed or not all(total[what] for what in needed))


if __name__ == "__main__":
    main()
