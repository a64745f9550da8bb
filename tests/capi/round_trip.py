#!/usr/bin/env python3
"""Runs main.c on the generated C APIs of Kinds.td and Awkward.td, under the sanitizers.

It builds random values of every kind, compares them with what C++'s `get` builds, and reads them
back. Needs `tests/reference/install N`, and the Debian packages clang-22, lld-22 and
libclang-rt-22-dev.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cases import Case, Kind, draw
from kinds_library import HERE, folder, generate_classes, includes, libraries, run
from tools import Release, command_line

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize=vptr", "-fno-sanitize-recover=all"]
WARNINGS = ["-Wall", "-Wextra", "-pedantic-errors", "-Werror"]
OPTIONS = {
    "Kinds": [],
    "Awkward": [
        "-prefix=odd",
        "-capi-include=OddSpan.h",
        "-capi-convert=outside::awkward::Span=OddSpan,spanFromC,spanToC",
        "-capi-convert=Side=int",
        "-capi-skip=oddSealedAttrGet,oddSealedAttrGetChecked",
        "-capi-skip=oddSealedAttrGetSecret,oddSealedAttrGetSize",
    ],
}
HANDLES = {"attribute": "attribute", "apfloat": "attribute", "type": "type", "map": "map"}
C_TYPES = {"type": "MlirType", "Color": "MlirKindsColor"}


def quoted(text: str) -> str:
    return (
        '"'
        + "".join(
            chr(it) if chr(it).isalnum() and it < 128 else f"\\{it:03o}" for it in text.encode()
        )
        + '"'
    )


def words(value: Any) -> list[str]:
    width, number = value
    return [f"{int(number) >> low & 2**64 - 1}u" for low in range(0, width, 64)]


def argument(kind: Kind, value: Any) -> str:
    """The C arguments that pass `value`."""
    if kind.element is None:
        return scalar(kind, value)
    if kind.name == "array":
        elements = ", ".join(argument(kind.element, it) for it in value)
        c_type = C_TYPES.get(kind.element.name, kind.element.name)
        return f"{len(value)}, ({c_type}[]){{{elements}}}" if value else "0, NULL"
    if kind.name == "nullable":
        return "(MlirAttribute){NULL}" if value is None else argument(kind.element, value)
    return "false, 0" if value is None else f"true, {argument(kind.element, value)}"


def scalar(kind: Kind, value: Any) -> str:
    if kind.name in HANDLES:
        return f"{HANDLES[kind.name]}({quoted(value)})"
    if kind.name == "string":
        return f"TEXT({quoted(value)})"
    if kind.name == "apint":
        return f"{value[0]}, (uint64_t[]){{{', '.join(words(value))}}}"
    if isinstance(value, float):
        return value.hex()
    # C has no literal for the least integer.
    return f"({value + 1}ll - 1)" if value < 0 else f"{value:d}{'u' * (value >= 2**63)}"


def conditions(kind: Kind, value: Any, stem: str, name: str, of: str = "it") -> list[str]:
    """What holds if the getters of the parameter `name` give `value`."""
    got = f"{stem}Get{name}({of})"
    if kind.element and kind.name == "array":
        each = (
            conditions(kind.element, it, stem, name, f"it, {at}") for at, it in enumerate(value)
        )
        return [f"{stem}GetNum{name}(it) == {len(value)}", *(it for some in each for it in some)]
    if kind.element and kind.name == "optional":
        held = [] if value is None else conditions(kind.element, value, stem, name)
        return [f"{stem}Has{name}(it) == {len(held)}", *held]
    if kind.name == "apint":
        read = f"({stem}Get{name}Words(it, words), true)"
        equal = (f"words[{at}] == {word}" for at, word in enumerate(words(value)))
        return [f"{stem}Get{name}BitWidth(it) == {value[0]}", read, *equal]
    if kind.name == "string":
        return [f"mlirStringRefEqual({got}, {argument(kind, value)})"]
    if kind.name in (*HANDLES, "nullable"):
        return [f"SAME({got}, ({argument(kind, value)}))"]
    return [f"{got} == {argument(kind, value)}"]


def test_of(case: Case) -> str:
    stem, base = f"mlirKinds{case.name}", "Type" if case.name.endswith("Type") else "Attribute"
    passed = "".join(f", {argument(kind, value)}" for _, kind, value in case.arguments)
    expected = f'kindsExpected(ctx, "{case.name}", {quoted(case.json)})'
    checks = [
        f"SAME(it, {f'mlirTypeAttrGetValue({expected})' if base == 'Type' else expected})",
        f"SAME(it, {stem}GetChecked(loc{passed}))",
        f"mlir{base}IsAKinds{case.name}(it)",
        f"SAME(mlir{base}GetTypeID(it), {stem}GetTypeID())",
    ]
    for name, kind, value in case.arguments:
        checks += conditions(kind, value, stem, name.capitalize())
    lines = [f"Mlir{base} it = {stem}Get(ctx{passed});", *(f"CHECK({it});" for it in checks)]
    return "  {\n" + "".join(f"    {line}\n" for line in lines) + "  }\n"


def generate(release: Release, tblgen: Path, classes: Path, out: Path) -> None:
    for stem, options in OPTIONS.items():
        generate_classes(release, classes, stem, out)
        for part, ending in (("header", "h"), ("impl", "cpp.inc")):
            flags = [f"-gen-capi-{part}", *options, f"-I{release.home}/include"]
            run(tblgen, *flags, HERE / f"{stem}.td", "-o", out / f"{stem}Api.{ending}")


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument(
        "--classes",
        choices=["tdr", "mlir-tblgen"],
        default="mlir-tblgen",
        help="who writes the C++ classes (default: mlir-tblgen)",
    )
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    release, out = args.release, folder(args.release, args.classes)
    generate(release, args.tblgen, args.tblgen if args.classes == "tdr" else release.tblgen, out)
    tests = "".join(map(test_of, draw(args.seed, rounds=20)))
    (out / "RandomCases.inc").write_text(
        f"static void random_cases(void) {{\n  uint64_t words[4];\n{tests}}}\n"
    )

    # The classes are not under test, so only the generated API must be free of warnings.
    commands = {
        "Awkward.cpp": [release.cxx, "-std=c++17", "-w", "-fsanitize=address"],
        "Api.cpp": [release.cxx, "-std=c++17", "-Wall", "-Werror", *SANITIZERS],
        "main.c": [release.cc, "-std=c11", *WARNINGS, *SANITIZERS],
    }

    def compile_one(source: str) -> Path:
        run(
            *commands[source],
            *includes(release, out),
            "-c",
            HERE / source,
            "-o",
            out / f"{source}.o",
        )
        return out / f"{source}.o"

    with ThreadPoolExecutor(args.jobs) as pool:
        objects = list(pool.map(compile_one, commands))
    run(
        release.cxx,
        *SANITIZERS,
        "-fuse-ld=lld-22",
        *objects,
        "-o",
        out / "main",
        *libraries(release),
    )
    # LLVM's headers poison their arenas under the sanitizer, but its libraries never lift that.
    environment = {**os.environ, "ASAN_OPTIONS": "allow_user_poisoning=0"}
    return subprocess.run([out / "main"], env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
