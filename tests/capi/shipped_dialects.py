#!/usr/bin/env python3
"""Generates the C API of every dialect that an MLIR ships, and compiles it with -Wall -Werror.

All headers make one C file, and all implementations one C++ file, on the classes that mlir-tblgen
wrote for the release. It prints how many attributes and types are served whole, and fails below
nine in ten. Needs `tests/reference/install N` and the Debian package clang-22.
"""

import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kinds_library import folder
from tools import Release, command_line

CLASS = re.compile(r' name = "(.*)";\s*static constexpr .* dialectName = "([\w.]+)"')
DIALECT = re.compile(r'getDialectNamespace\(\) {\s*return ::llvm::StringLiteral\("([\w.]+)"\)')
DEFINES = re.compile(r"\bdef \w+\s*:\s*(\w*(Attr|Type|Enum)\w*\s*<|Dialect\b)")


class Project(NamedTuple):
    """Its .td and .h files, its .h.inc files at the same relative paths, and what they include."""

    sources: Path
    generated: Path
    includes: tuple[Path, ...]


@cache
def text_of(file: Path) -> str:
    return file.read_text()


@cache
def closure(file: Path, includes: tuple[Path, ...]) -> frozenset[Path]:
    """The file and all that it includes."""
    found, waiting = {file}, [file]
    while waiting:
        current = waiting.pop()
        for name in re.findall(r'^include "(.*)"', text_of(current), re.MULTILINE):
            paths = [it / name for it in (current.parent, *includes) if (it / name).exists()]
            waiting += set(paths[:1]) - found
            found.update(paths[:1])
    return frozenset(found)


def inputs(project: Project, dialect: str, folders: set[Path]) -> list[Path]:
    """Few files of these folders that together include all that the dialect defines there."""
    files = {file for it in folders for file in (project.sources / it).glob("*.td")}
    reach = {file: closure(file, project.includes) for file in sorted(files)}
    name = re.compile(rf'let name = "{re.escape(dialect)}";')
    roots = [
        file
        for file, included in reach.items()
        if not any(included < others for others in reach.values())
        and any(name.search(text_of(it)) for it in included)
    ]
    chosen, missing = [], {file for file in files if DEFINES.search(text_of(file))}
    for root in sorted(roots, key=lambda it: -len(reach[it] & missing)):
        if reach[root] & missing:
            chosen.append(root)
            missing -= reach[root]
    return chosen


def check(project: Project, release: Release, tdr: Path, out: Path, jobs: int) -> bool:
    folders: dict[str, set[Path]] = defaultdict(set)
    declaring, names = set(), set()
    for file in sorted(project.generated.glob("**/*.h.inc")):
        classes = CLASS.findall(text_of(file))
        # An attribute and a type may share a name, and two files may declare one class.
        names |= {("GET_ATTRDEF_CLASSES" in text_of(file), name) for name, _ in classes}
        for dialect in [it for _, it in classes] + DIALECT.findall(text_of(file)):
            folders[dialect].add(file.parent.relative_to(project.generated))
            declaring.add(file.name)

    def generate(dialect: str) -> str:
        files = inputs(project, dialect, folders[dialect])
        paths = [f"-I{it}" for it in (*project.includes, *{it.parent for it in files})]
        for part, ending in (("header", "h"), ("impl", "cpp.inc")):
            command = [tdr, "gen", f"capi-{part}", f"--dialect={dialect}", *paths, *files]
            result = subprocess.run(
                [*map(str, command), "-o", out / f"{dialect}.{ending}"],
                capture_output=True,
                text=True,
                check=False,
            )
            if result.returncode:
                sys.exit(f"capi-{part} fails for {dialect}:\n{result.stderr}")
        return result.stderr

    with ThreadPoolExecutor(jobs) as pool:
        incomplete = re.findall(r"the C API of .*", "".join(pool.map(generate, folders)))
    served = sum(text_of(out / f"{it}.h").count("GetTypeID(void)") for it in folders)
    whole, total = served - len(incomplete), len(names)
    print(*incomplete, sep="\n")
    print(
        f"{len(folders)} dialects; {whole} of {total} attributes and types are served whole",
        flush=True,
    )

    # Found on the system's path, the project's own headers give no warnings.
    headers = [
        next(header.relative_to(it) for it in project.includes if header.is_relative_to(it))
        for header in sorted(project.sources.glob("**/*.h"))
        if declaring & set(re.findall(r'#include ["<](?:.*/)?(.*\.inc)', text_of(header)))
    ]
    units = {"all.c": [f"{it}.h" for it in folders]}
    units["all.cpp"] = [*map(str, headers), *units["all.c"], *(f"{it}.cpp.inc" for it in folders)]
    system = [*project.includes, release.mlir / "include", release.llvm / "include"]
    flags = ["-fsyntax-only", "-Wall", "-Werror", *(f"-isystem{it}" for it in system)]
    commands = {
        "all.c": [release.cc, "-std=c11", "-pedantic"],
        "all.cpp": [release.cxx, "-std=c++17"],
    }
    compiles = True
    for unit, command in commands.items():
        (out / unit).write_text("".join(f'#include "{it}"\n' for it in units[unit]))
        is_clean = subprocess.run([*command, *flags, out / unit], check=False).returncode == 0
        print(f"{unit} {'compiles' if is_clean else 'does not compile'}")
        compiles &= is_clean
    return compiles and served == total and whole >= 0.9 * total


def main() -> int:
    args = command_line(__doc__).parse_args()
    include = args.release.mlir / "include"
    project = Project(include / "mlir", include / "mlir", (include, args.release.llvm / "include"))
    out = folder(args.release, "shipped")
    return 0 if check(project, args.release, args.tblgen.with_name("tdr"), out, args.jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
