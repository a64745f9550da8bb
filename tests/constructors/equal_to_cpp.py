#!/usr/bin/env python3
"""Checks that the constructors in Python and Julia build the very values that C++'s `get` does.

It also checks their errors, and Python's type hints. Needs `tests/reference/install N`, the Debian
packages clang-22 and lld-22, and `julia` and `mypy` on the PATH.
"""

import os
import shutil
import struct
import subprocess
import sys
from argparse import SUPPRESS
from importlib import import_module
from pathlib import Path
from typing import Any

from calls import Call, draw, fixed
from kinds_library import FAMILIES, folder, generate_classes, includes, libraries, run
from tools import Release, command_line

HERE = Path(__file__).resolve().parent
SOURCES = {"kinds": HERE.parent / "capi/Kinds.td", "formats": HERE / "Formats.td"}
READS_AS = {
    "kinds": [],
    "formats": ["--reads-as=Formats_Real=_ Sizes=[_] Formats_KeyedAttr=struct"],
}
WRONG_CALLS = ['tail_attr("1")', "tail_attr(1, d=2)", 'cases_attr("3-d", 0, 1)', "pair_type(1)"]


def flags_of(release: Release) -> list[str]:
    enums = (release.home / "include/mlir/IR/EnumAttr.td").read_text(encoding="utf-8")
    defines = ["-DHAS_ENUM_ATTR_PARAMETER"] * ("EnumAttrParameter" in enums)
    return [f"-I{release.home}/include", *defines, "--write-if-changed"]


def build_library(release: Release, tblgen: Path, out: Path) -> Path:
    generate_classes(release, tblgen, "Kinds", out)
    for name, family in FAMILIES.items():
        for part, ending in (("decls", "h"), ("defs", "cpp")):
            flags = [f"-gen-{family}-{part}", *flags_of(release)]
            run(tblgen, *flags, SOURCES["formats"], "-o", out / f"Formats{name}.{ending}.inc")
    library, source = out / "libFormats.so", HERE / "Formats.cpp"
    inputs = [source, *out.glob("*.inc"), *SOURCES["kinds"].parent.glob("Kinds.*")]
    if not library.exists() or any(it.stat().st_mtime > library.stat().st_mtime for it in inputs):
        flags = ["-std=c++17", "-w", "-shared", "-fPIC", "-fuse-ld=lld-22", *includes(release, out)]
        run(release.cxx, *flags, source, "-o", library, *libraries(release))
    return library


def fault_in_python(call: Call, names: dict[str, Any]) -> str | None:
    ir = names["ir"]
    try:
        made = eval(call.python, names)
    except (TypeError, ValueError) as error:
        is_right = isinstance(error, TypeError) == call.is_type_error
        return None if call.blames and is_right and f"`{call.blames}" in str(error) else repr(error)
    if call.blames:
        return f"gives {made}"
    handle = ir.call(
        "formatsExpected", ir.CURRENT.handle, call.cpp_class.encode(), call.json.encode()
    )
    is_type = isinstance(made, ir.Type)
    expected = ir.Type(ir.call("mlirTypeAttrGetValue", handle)) if is_type else ir.Attribute(handle)
    dialect, function = call.python.split("(")[0].split(".")
    module = names[dialect]
    passed = [it for it in module.__all__ if it.startswith("is_") and getattr(module, it)(made)]
    if passed != [f"is_{function}"]:
        return f"passes the tests {passed}"
    return None if made == expected else f"gives {made}, not {expected}"


def check_python(calls: list[Call], out: Path) -> bool:
    sys.path.append(str(out))
    ir = import_module("host.ir")
    names = {
        **{name: import_module(name) for name in SOURCES},
        "ir": ir,
        "parse_attribute": ir.Attribute.parse,
        "parse_type": ir.Type.parse,
        "parse_map": lambda text: ir.AffineMap(ir.Attribute.parse(text)),
        "real": lambda data: struct.unpack(">d", data)[0],
    }
    faults = [f"{it.python}: {fault}" for it in calls if (fault := fault_in_python(it, names))]
    print(*faults, f"Python: {len(calls)} calls, {len(faults)} wrong", sep="\n")
    return not faults


def check_hints(out: Path) -> bool:
    """mypy finds one error in each wrong call, and none in the modules."""
    lines = ["import formats, kinds", *(f"formats.{it}" for it in WRONG_CALLS)]
    (out / "wrong.py").write_text("\n".join(lines), encoding="utf-8")
    command = ["mypy", "--strict", "--no-error-summary", "wrong.py"]
    environment = {**os.environ, "MYPYPATH": str(HERE)}
    done = subprocess.run(command, cwd=out, env=environment, capture_output=True, check=False)
    report = (done.stdout + done.stderr).decode()
    places = [it.split(": error")[0] for it in report.splitlines() if ": error" in it]
    is_right = places == [f"wrong.py:{at + 2}" for at in range(len(WRONG_CALLS))]
    print("mypy: it refuses just the wrong calls" if is_right else report)
    return is_right


def check_julia(calls: list[Call], release: Release, out: Path) -> bool:
    lines = ("\t".join(map(str, call[1:])) + "\n" for call in calls)
    (out / "calls.txt").write_text("".join(lines), encoding="utf-8")
    julia = [*release.loader, shutil.which("julia") or "julia"]
    command = [*julia, "--startup-file=no", "--compile=min", "-O0", str(HERE / "calls.jl")]
    # Julia's libm asks for an executable stack, which glibc 2.41 grants only on request.
    environment = {**os.environ, "GLIBC_TUNABLES": "glibc.rtld.execstack=2"}
    return subprocess.run([*command, str(out)], env=environment, check=False).returncode == 0


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument(
        "--classes",
        choices=["tdr", "mlir-tblgen"],
        default="mlir-tblgen",
        help="who writes the C++ classes (default: mlir-tblgen)",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--under-loader", action="store_true", help=SUPPRESS)
    args = parser.parse_args()
    if args.release.loader and not args.under_loader:
        command = [*args.release.loader, sys.executable, "-B", *sys.argv, "--under-loader"]
        return subprocess.run(command, check=False).returncode
    release, out = args.release, folder(args.release, f"constructors-{args.classes}")
    classes = args.tblgen if args.classes == "tdr" else release.tblgen
    os.environ["TDR_MLIR_C"] = str(build_library(release, classes, out))
    for name, source in SOURCES.items():
        common = [args.tblgen, source, *flags_of(release), *READS_AS[name]]
        run(*common, "-gen-python-attr-bindings", "--python-package=host", "-o", out / f"{name}.py")
        run(*common, "-gen-julia", "--attributes", "-o", out / f"{name}.jl")

    without = set() if "-DHAS_ENUM_ATTR_PARAMETER" in flags_of(release) else {"BareAttr"}
    # Before MLIR 23, mlir-tblgen's parser cannot read two lists in one `struct`.
    if args.classes != "tdr" and release.number < 23:
        without.add("ListsAttr")
    calls = [*fixed(), *draw(args.seed, 40, without)]
    # MLIR 19 cannot parse the least `int64_t`.
    calls = [it for it in calls if release.number > 19 or str(-(2**63)) not in it.python]
    results = [check_python(calls, out), check_hints(out), check_julia(calls, release, out)]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
