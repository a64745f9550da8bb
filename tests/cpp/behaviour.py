#!/usr/bin/env python3
"""Builds the test dialects with mlir-tblgen and with tdr, and compares what the programs do.

Needs `tests/reference/install 22` and the Debian packages cmake, ninja-build, clang-22 and lld-22.

Each folder here is one program, and each .mlir file in it is one test:
- In a file with `invalid` in its name, every part between `// -----` lines must be refused, with
  the same diagnostics.
- Any other file must be accepted and print alike, in custom and generic form. Both programs
  must write the same bytecode, and read each other's.
- Each `// FLAGS: ...` line adds a run with these flags, whose output must be the same.

The folders `beyond*` have what mlir-tblgen gets wrong, so only tdr builds them. Each file's output
and diagnostics must equal the .out file beside it, and the output must parse to the same IR.
`BLESS=1` rewrites the .out files.
"""

import difflib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tools import CLANG, HERE, LLVM, MLIR, MLIR_TBLGEN, TARGET, command_line

BUILD = TARGET / "cpp-behaviour"
TOOLS = ("reference", "tdr")
TDR_ONLY = "beyond"
SEPARATOR = b"// -----"


class Failure(Exception):
    """Why a test failed."""


def tools_for(folder: str) -> tuple[str, ...]:
    return ("tdr",) if folder.startswith(TDR_ONLY) else TOOLS


def build(folders: list[str], tblgen: Path, jobs: int) -> None:
    settings = {
        "CMAKE_C_COMPILER": CLANG.replace("++", ""),
        "CMAKE_CXX_COMPILER": CLANG,
        "CMAKE_EXE_LINKER_FLAGS": "-fuse-ld=lld",
        "LLVM_DIR": LLVM / "lib/cmake/llvm",
        "MLIR_DIR": MLIR / "lib/cmake/mlir",
        "TBLGEN_reference": MLIR_TBLGEN,
        "TBLGEN_tdr": tblgen,
    }
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    targets = [f"{folder}-{tool}" for folder in folders for tool in tools_for(folder)]
    for command in (
        ["cmake", "-GNinja", f"-S{HERE}", f"-B{BUILD}", "--log-level=ERROR", *defines],
        ["ninja", "--quiet", f"-C{BUILD}", f"-j{jobs}", *targets],
    ):
        if subprocess.run(command, check=False).returncode:
            sys.exit(f"{command[0]} failed")


def run(tool: str, folder: str, flags: list[str], given: bytes, status: int) -> tuple[bytes, str]:
    """Requires the exit status. Returns standard output, and that with the diagnostics as text."""
    result = subprocess.run(
        ["./opt", "-allow-unregistered-dialect", "-mlir-disable-threading", *flags],
        cwd=BUILD / tool / folder,
        input=given,
        capture_output=True,
        check=False,
    )
    text = (result.stdout + result.stderr).decode(errors="backslashreplace")
    if result.returncode != status:
        raise Failure(f"with {flags}, {tool} exits with {result.returncode}:\n{text}")
    return result.stdout, text


def require_equal(flags: list[str], expected: str, actual: str) -> None:
    if expected != actual:
        diff = difflib.unified_diff(
            expected.splitlines(), actual.splitlines(), "expected", "tdr", n=1, lineterm=""
        )
        raise Failure(f"with {flags}, the output differs:\n" + "\n".join(diff))


def run_both(folder: str, flags: list[str], inputs: list[bytes], *, status: int = 0) -> list[bytes]:
    """Gives each program its input, requires equal results, and returns their standard output."""
    theirs, ours = (
        run(tool, folder, flags, given, status) for tool, given in zip(TOOLS, inputs, strict=True)
    )
    require_equal(flags, theirs[1], ours[1])
    return [theirs[0], ours[0]]


def check_alone(test: Path, flags: list[str]) -> None:
    source, expected = test.read_bytes(), test.with_suffix(".out")
    folder, is_invalid = test.parent.name, "invalid" in test.name
    printed, text = run("tdr", folder, ["-split-input-file", *flags], source, int(is_invalid))
    if os.environ.get("BLESS"):
        expected.write_text(text)
    require_equal(flags, expected.read_text(), text)
    if not is_invalid and not flags:
        generic = ["-mlir-print-op-generic"]
        first, second = (run("tdr", folder, generic, ir, 0)[1] for ir in (source, printed))
        require_equal(generic, first, second)


def check(test: Path) -> None:
    folder, source = test.parent.name, test.read_bytes()
    sources = [source, source]
    extra_runs = [shlex.split(line) for line in re.findall(r"// FLAGS:(.*)", source.decode())]
    if folder.startswith(TDR_ONLY):
        check_alone(test, [flag for flags in extra_runs for flag in flags])
        return
    if "invalid" in test.name:
        for flags in extra_runs or [[]]:
            printed = run_both(folder, ["-split-input-file", *flags], sources, status=1)[0]
            if accepted := printed.replace(SEPARATOR, b"").strip():
                raise Failure(f"both programs accept:\n{accepted.decode()}")
        return

    custom = run_both(folder, [], sources)
    generic = run_both(folder, ["-mlir-print-op-generic"], sources)
    bytecode = run_both(folder, ["-emit-bytecode"], sources)
    for written in (custom, generic, bytecode):
        run_both(folder, ["-mlir-print-op-generic"], written[::-1])
    for flags in extra_runs:
        run_both(folder, flags, sources)


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("folders", nargs="*", help="default: all")
    args = parser.parse_args()
    folders = args.folders or sorted(path.parent.name for path in HERE.glob("*/CMakeLists.txt"))
    build(folders, args.tblgen, args.jobs)

    tests = [test for folder in folders for test in sorted((HERE / folder).glob("*.mlir"))]
    failures = 0
    for test in tests:
        try:
            check(test)
        except Failure as failure:
            failures += 1
            print(f"FAIL {test.relative_to(HERE)}: {failure}\n")
    print(f"{len(tests) - failures} of {len(tests)} files behave as expected")
    return 1 if failures or not tests else 0


if __name__ == "__main__":
    sys.exit(main())
