#!/usr/bin/env python3
"""Builds the test dialects with mlir-tblgen and with tdr, and compares what the programs do.

Needs `tests/reference/install N` and the Debian packages cmake, ninja-build, clang-22 and lld-22.

Each folder here is one program, and each .mlir file in it is one test:
- In a file with `invalid` in its name, every part between `// -----` lines must be refused, with
  the same diagnostics.
- Any other file must be accepted and print alike, in custom and generic form. Both programs
  must write the same bytecode, and read each other's.
- Each `// FLAGS: ...` line adds a run with these flags, whose output must be the same.

What only some releases have is marked:
- In .td and C++ files, `SINCE_23` is defined from MLIR 23 on, and so for 20 to 24.
- In .mlir files, a line or a part that has `// SINCE 23` or `// BEFORE 23` in it counts
  only for those releases. For a part, that is all that its first line has.
- A folder whose CMakeLists.txt starts with `# SINCE 23` or `# BEFORE 23` is built only for those.

The folders `beyond*` have what mlir-tblgen gets wrong, so only tdr builds them. Each file's output
and diagnostics must equal the .out file beside it, and the output must parse to the same IR.
NAME.out is for MLIR 22; NAME.23.out stands in from 23 up, and NAME.20.out from 20 down.
`BLESS=1` rewrites them.

`--compiler`, `--standard` and `--sanitize` build in a folder of their own. `--sanitize` needs the
Debian package libclang-rt-22-dev.
"""

import difflib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tools import HERE, TARGET, Release, command_line

TOOLS = ("reference", "tdr")
TDR_ONLY = "beyond"
SEPARATOR = b"// -----"
SANITIZERS = "-O2 -fsanitize=address,undefined -fno-sanitize-recover=all"
# LLVM's headers poison their arenas under the sanitizer, but its libraries never lift that. A
# finding needs a status of its own, because 1 is that of refused IR.
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "allow_user_poisoning=0:exitcode=70",
    "UBSAN_OPTIONS": "exitcode=70",
}


class Failure(Exception):
    """Why a test failed."""


class Toolchain(NamedTuple):
    """How the programs are compiled."""

    # In place of the clang that goes with the release.
    compiler: Path | None = None
    standard: int = 17
    is_sanitized: bool = False
    # Only tdr's side is compiled, and nothing is linked or run.
    is_syntax_only: bool = False
    # In place of Driver.cpp, for a benchmark. The programs are then optimised.
    timing_driver: Path | None = None

    def build_folder(self, release: Release) -> Path:
        words = [
            str(release.number),
            self.compiler and re.sub(r"\W+", "_", str(self.compiler)),
            self.standard != 17 and f"c++{self.standard}",
            self.is_sanitized and "sanitized",
            self.is_syntax_only and "syntax",
            self.timing_driver and self.timing_driver.stem,
        ]
        return TARGET / "cpp-behaviour" / "-".join(word for word in words if isinstance(word, str))

    def settings(self, release: Release) -> dict[str, object]:
        optimisation = "-O2 -DNDEBUG" if self.timing_driver else ""
        return {
            "DRIVER": self.timing_driver or HERE / "Driver.cpp",
            "CMAKE_C_COMPILER": release.cc,
            "CMAKE_CXX_COMPILER": self.compiler or release.cxx,
            "CMAKE_CXX_STANDARD": self.standard,
            "CMAKE_CXX_FLAGS": SANITIZERS if self.is_sanitized else optimisation,
            "CMAKE_EXE_LINKER_FLAGS": "" if self.compiler else "-fuse-ld=lld-22",
            "SYNTAX_ONLY": self.is_syntax_only,
        }


USUAL = Toolchain()


class Twin(NamedTuple):
    """The programs of one folder."""

    release: Release
    folder: str
    toolchain: Toolchain


def tools_for(folder: str) -> tuple[str, ...]:
    return ("tdr",) if folder.startswith(TDR_ONLY) else TOOLS


def admits(release: Release, line: bytes) -> bool:
    marks = re.findall(rb"(?://|#) (SINCE|BEFORE) (\d+)", line)
    return all((release.number >= int(number)) == (word == b"SINCE") for word, number in marks)


def read_for(release: Release, path: Path) -> bytes:
    """The file with empty lines for those of other releases, so that diagnostics keep their places."""

    def of_part(part: bytes) -> bytes:
        lines = part.split(b"\n")
        first = next((line for line in lines if line and line != SEPARATOR), b"")
        is_kept = not first.startswith(b"//") or admits(release, first)
        return b"\n".join(line if is_kept and admits(release, line) else b"" for line in lines)

    return b"".join(map(of_part, re.split(b"(?=%b)" % SEPARATOR, path.read_bytes())))


def build(
    release: Release,
    folders: list[str],
    tblgens: tuple[Path, Path],
    jobs: int,
    toolchain: Toolchain,
) -> None:
    settings = {
        **toolchain.settings(release),
        "LLVM_DIR": release.llvm / "lib/cmake/llvm",
        "MLIR_DIR": release.mlir / "lib/cmake/mlir",
        "FOLDERS": ";".join(folders),
        **{f"TBLGEN_{tool}": path for tool, path in zip(TOOLS, tblgens, strict=True)},
    }
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    targets = [
        f"{folder}-{tool}"
        for folder in folders
        for tool in tools_for(folder)
        if tool == "tdr" or not toolchain.is_syntax_only
    ]
    out = toolchain.build_folder(release)
    for command in (
        ["cmake", "-GNinja", f"-S{HERE}", f"-B{out}", "--log-level=ERROR", *defines],
        ["ninja", "--quiet", "-k0", f"-C{out}", f"-j{jobs}", *targets],
    ):
        if subprocess.run(command, check=False).returncode:
            sys.exit(f"{command[0]} failed")


def run(tool: str, twin: Twin, flags: list[str], given: bytes, status: int) -> tuple[bytes, str]:
    """Requires the exit status. Returns standard output, and that with the diagnostics as text."""
    result = subprocess.run(
        ["./opt", "-allow-unregistered-dialect", "-mlir-disable-threading", *flags],
        cwd=twin.toolchain.build_folder(twin.release) / tool / twin.folder,
        env=os.environ | SANITIZER_OPTIONS,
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


def run_both(twin: Twin, flags: list[str], inputs: list[bytes], *, status: int = 0) -> list[bytes]:
    """Gives each program its input, requires equal results, and returns their standard output."""
    theirs, ours = (
        run(tool, twin, flags, given, status) for tool, given in zip(TOOLS, inputs, strict=True)
    )
    require_equal(flags, theirs[1], ours[1])
    return [theirs[0], ours[0]]


def expected_output(release: Release, test: Path) -> Path:
    """NAME.out, or NAME.N.out for the nearest N between the release and 22."""
    step = 1 if release.number < 22 else -1
    own = (test.with_suffix(f".{number}.out") for number in range(release.number, 22, step))
    return next((path for path in own if path.exists()), test.with_suffix(".out"))


def check_alone(twin: Twin, test: Path, source: bytes, flags: list[str]) -> None:
    expected, is_invalid = expected_output(twin.release, test), "invalid" in test.name
    printed, text = run("tdr", twin, ["-split-input-file", *flags], source, int(is_invalid))
    # Before 22, mlir-opt counts lines within a part.
    in_part = r"within split at <stdin>:(\d+) offset :(\d+)"
    text = re.sub(in_part, lambda at: f"<stdin>:{int(at[1]) + int(at[2]) - 1}", text)
    # Up to MLIR 21, locations have this name for a file of one part.
    text = text.replace('"within split at <stdin>:1 offset "', '"<stdin>"')
    if os.environ.get("BLESS") and not (expected.exists() and expected.read_text() == text):
        if twin.release.number != 22:
            expected = test.with_suffix(f".{twin.release.number}.out")
        expected.write_text(text)
    require_equal(flags, expected.read_text(), text)
    if not is_invalid and not flags:
        generic = ["-mlir-print-op-generic"]
        first, second = (run("tdr", twin, generic, ir, 0)[1] for ir in (source, printed))
        require_equal(generic, first, second)


def check(twin: Twin, test: Path) -> None:
    source = read_for(twin.release, test)
    sources = [source, source]
    extra_runs = [shlex.split(line) for line in re.findall(r"// FLAGS:(.*)", source.decode())]
    if twin.folder.startswith(TDR_ONLY):
        check_alone(twin, test, source, [flag for flags in extra_runs for flag in flags])
        return
    if "invalid" in test.name:
        for flags in extra_runs or [[]]:
            printed = run_both(twin, ["-split-input-file", *flags], sources, status=1)[0]
            if accepted := printed.replace(SEPARATOR, b"").strip():
                raise Failure(f"both programs accept:\n{accepted.decode()}")
        return

    custom = run_both(twin, [], sources)
    generic = run_both(twin, ["-mlir-print-op-generic"], sources)
    bytecode = run_both(twin, ["-emit-bytecode"], sources)
    for written in (custom, generic, bytecode):
        run_both(twin, ["-mlir-print-op-generic"], written[::-1])
    for flags in extra_runs:
        run_both(twin, flags, sources)


def check_all(
    release: Release,
    names: list[str],
    tblgens: tuple[Path, Path],
    jobs: int,
    toolchain: Toolchain = USUAL,
) -> bool:
    """Builds and tests these folders, or all. `tblgens` are mlir-tblgen and tdr's stand-in."""
    folders = [
        path.parent.name
        for path in sorted(HERE.glob("*/CMakeLists.txt"))
        if path.parent.name in (names or [path.parent.name])
        and admits(release, path.read_bytes().partition(b"\n")[0])
    ]
    build(release, folders, tblgens, jobs, toolchain)
    if toolchain.is_syntax_only:
        print(f"MLIR {release.number}: tdr's code for {len(folders)} folders compiles")
        return bool(folders)

    tests = [test for folder in folders for test in sorted((HERE / folder).glob("*.mlir"))]
    failures = 0
    for test in tests:
        try:
            check(Twin(release, test.parent.name, toolchain), test)
        except Failure as failure:
            failures += 1
            print(f"FAIL {test.relative_to(HERE)}: {failure}\n")
    print(f"MLIR {release.number}: {len(tests) - failures} of {len(tests)} files behave as expected")
    return bool(tests) and not failures


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("folders", nargs="*", help="default: all")
    parser.add_argument("--compiler", type=Path, help="another C++ compiler, such as g++")
    parser.add_argument("--standard", type=int, default=17, help="of C++ (default: 17)")
    parser.add_argument("--sanitize", action="store_true", help=f"compile with {SANITIZERS}")
    parser.add_argument("--syntax-only", action="store_true", help="only compile tdr's code")
    args = parser.parse_args()
    toolchain = Toolchain(args.compiler, args.standard, args.sanitize, args.syntax_only)
    tblgens = (args.release.tblgen, args.tblgen)
    return 0 if check_all(args.release, args.folders, tblgens, args.jobs, toolchain) else 1


if __name__ == "__main__":
    sys.exit(main())
