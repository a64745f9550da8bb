#!/usr/bin/env python3
"""Generates the C++ of all that an MLIR ships, with tdr, and compares it with mlir-tblgen's.

For each shipped .h.inc file, this finds the mlir-tblgen command that writes it, and runs tdr with
the same flags, for declarations and for definitions. The two tools must make the same public
declarations, and leave the same functions for the user to define.

Needs `tests/reference/install N`, and the Debian package clang-22 for --compile.
"""

import difflib
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import declarations
import definitions
from tools import TARGET, Release, command_line

# What marks a generator's output; then the option that it takes and where its value shows.
FAMILIES = {
    "op": (r"\* Op Declarations.*\bclass ", "", ""),
    "dialect": (r"\* Dialect Declarations", "-dialect", r'StringLiteral\("([\w.]+)"\)'),
    "enum": (r"\* Enum Utility Declarations", "", ""),
    "attrdef": (r"\* AttrDef Decl.* : public ", "-attrdefs-dialect", r'dialectName = "(\w+)"'),
    "typedef": (r"\* TypeDef Decl.* : public ", "-typedefs-dialect", r'dialectName = "(\w+)"'),
    "op-interface": (r"\* Interface Decl.*public ::mlir::OpInterface<", "", ""),
    "attr-interface": (r"\* Interface Decl.*public ::mlir::AttributeInterface<", "", ""),
    "type-interface": (r"\* Interface Decl.*public ::mlir::TypeInterface<", "", ""),
    "pass": (r"#ifdef GEN_PASS_REGISTRATION", "-name", r"void register(\w*)Passes\(\) {\n  reg"),
    "pass-capi": (r"MLIR_CAPI_EXPORTED", "-prefix", r"mlirRegister(\w*)Passes\("),
    "dialect-interface": (r"\* Dialect Interface Decl", "", ""),
    "type-constraint": (r"\Abool \w+\(::mlir::Type ", "", ""),
    "attr-constraint": (r"\Abool \w+\(::mlir::Attribute ", "", ""),
}
# The families whose generators are not the pair -decls and -defs.
PARTS = {"pass": ["decls"], "dialect-interface": ["decls"], "pass-capi": ["header", "impl"]}
# These repeat declarations of other shipped headers, whichever tool generates them.
CLASHING = {"RelayoutOpInterface.h", "UseDefaultVisibilityPass.h"}

# What the preprocessor decides in passes, whose .td files do not show the release.
BY_RELEASE = re.compile(r"#if LLVM_VERSION_MAJOR < (\d+).*\n((?:(?! *#).*\n)*)#else\n((?:.*\n)*?)#endif\n")
# The keys that an older DenseMap needs. tdr's are templates, which count only where it does.
SENTINEL_KEY = re.compile(r"(template <[^<>]*>\s*)?static [^(\n]* get(Empty|Tombstone)Key\(\) {[^}]*}")
ENUM_PARSER = r"template <typename ParserT> \1ParserT &parser) {}"
# Where tdr spells a declaration so that it compiles faster: its spelling, and the plain one.
RESPELLED = {
    r"(?:  template <typename OdsBase = Op>\n.*\n){3}": "using Op::Op;",
    r"Properties = Adaptor::": "Properties = FoldAdaptor::",
    r"(?:::)?\w+::noRegions\(\)": "{}",
    r"(?:::)?\w+::IfSame<(.*?)>": r"std::enable_if_t<std::is_same_v<\1>>",
    r", typename OdsParsed = (.*), typename OdsWord = .*\n(.*)<OdsParsed>": r">\n\2<\1>",
}


def shipped(release: Release) -> Path:
    return release.mlir / "include"


def generated(release: Release) -> Path:
    """Where tdr's files go, at the paths that the shipped ones have."""
    return TARGET / "cpp-shipped" / str(release.number) / "include"


class Job(NamedTuple):
    """How a shipped file is made. Paths are relative to the include folder."""

    release: Release
    header: str
    family: str
    input: str
    options: list[str]

    def parts(self) -> list[str]:
        return PARTS.get(self.family, ["decls", "defs"])

    def run(self, tool: Path, part: str) -> subprocess.CompletedProcess[str]:
        include = shipped(self.release)
        source = include / self.input
        flags = [f"-gen-{self.family}-{part}", *self.options, f"-I{include}", f"-I{source.parent}"]
        return subprocess.run([tool, *flags, source], capture_output=True, text=True, check=False)


def candidates(release: Release, header: Path, text: str) -> Iterator[Job]:
    """The commands that may have written `header`, the likeliest first."""

    def likeness(source: Path) -> tuple[bool, float]:
        ratio = difflib.SequenceMatcher(None, source.stem, header.name.split(".")[0]).ratio()
        return f"From: {source.name}" in text, ratio

    for family, (mark, option, value) in FAMILIES.items():
        if re.search(mark, text, re.DOTALL):
            found = re.search(value, text) if option else None
            options = [f"{option}={found[1]}"] if found else []
            if shards := re.findall(r"void register\w+Operations\d+\(", text):
                options.append(f"-op-shard-count={len(shards)}")
            for source in sorted(header.parent.glob("*.td"), key=likeness, reverse=True):
                paths = [str(path.relative_to(shipped(release))) for path in (header, source)]
                yield Job(release, paths[0], family, paths[1], options)


def find_job(release: Release, header: Path) -> Job | None:
    text = header.read_text()
    jobs = list(candidates(release, header, text))
    for job in jobs:
        if job.run(release.tblgen, job.parts()[0]).stdout == text:
            return job
    if jobs:
        print(f"note: no .td file beside {header.relative_to(shipped(release))} reproduces it")
    return None


def all_jobs(release: Release, pool: ProcessPoolExecutor) -> list[Job]:
    cache = generated(release).with_name("jobs.json")
    if not cache.exists():
        jobs = pool.map(partial(find_job, release), sorted(shipped(release).glob("mlir/**/*.h.inc")))
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_text(json.dumps([job[1:] for job in jobs if job]))
    return [Job(release, *fields) for fields in json.loads(cache.read_text())]


def interface(header: str, source: str) -> set[str]:
    """One line for each public declaration in `header`, and each list of classes in `source`."""
    declared, in_source = declarations.read(header), declarations.read(source)
    defined = {item.function for item in declared + in_source if item.has_body}
    declared += [item for item in in_source if re.search(r"GET_\w+_LIST$", "".join(item.scope))]
    return {
        f"{'::'.join(item.scope)}: {item.text}"
        + ("  [left to the user]" if item.function and item.function not in defined else "")
        for item in declared
        if item.is_public and not item.is_repeat()
    }


def comparable(release: Release, ours: str, theirs: str) -> tuple[str, str]:
    """The two files without what makes tdr's compile faster, or serve commits between releases."""

    def branch(found: re.Match[str]) -> str:
        return found[2] if release.number < int(found[1]) else found[3]

    for spelling, plain in RESPELLED.items():
        ours = re.sub(spelling, plain, ours)
    while BY_RELEASE.search(ours):
        ours = BY_RELEASE.sub(branch, ours)
    if "GEN_PASS_REGISTRATION_" not in theirs:
        ours = re.sub(r"#(define|undef) GEN_PASS_REGISTRATION_\w+", "", ours)
        ours = re.sub(r"(GEN_PASS_REGISTRATION)_\w+", r"\1", ours)
    ours, theirs = (SENTINEL_KEY.sub("", text) for text in (ours, theirs))
    # tdr's parser of an enum is a template in the header, whatever the release.
    theirs = re.sub(r"(static FailureOr<.*> parse\()AsmParser &parser\);", ENUM_PARSER, theirs)
    return ours, theirs


def compare(tblgen: Path, job: Job) -> tuple[int, list[str]]:
    """The number of mlir-tblgen's declarations, and the differences."""
    ours, theirs = ["", ""], ["", ""]
    names = [job.header, job.header.replace(".h.inc", ".cpp.inc")]
    for index, (part, name) in enumerate(zip(job.parts(), names, strict=False)):
        result = job.run(tblgen, part)
        if result.returncode:
            return 0, [f"-gen-{job.family}-{part} fails:", *result.stderr.splitlines()]
        out = generated(job.release) / name
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(result.stdout)
        reference = job.run(job.release.tblgen, part).stdout
        ours[index], theirs[index] = comparable(job.release, result.stdout, reference)
    expected, actual = interface(*theirs), interface(*ours)
    lines = [f"{'-' if line in expected else '+'} {line}" for line in sorted(expected ^ actual)]
    return len(expected), lines


def compiler(release: Release) -> list[str]:
    folders = (generated(release), shipped(release), release.llvm / "include")
    flags = ["-xc++", "-std=c++17", "-fsyntax-only", "-w", *(f"-I{it}" for it in folders)]
    return [release.cxx, *flags, "-"]


def compile_headers(release: Release, jobs: list[Job]) -> bool:
    """Compiles the headers that include the jobs' files, together so that each is read once."""
    names = {job.header for job in jobs}
    headers = [
        header.relative_to(shipped(release))
        for header in sorted(shipped(release).glob("mlir/**/*.h"))
        if names.intersection(re.findall(r'#include ["<](.*\.inc)', header.read_text()))
    ]
    command = compiler(release)
    compiles = True
    for apart in (False, True):
        unit = "".join(f'#include "{it}"\n' for it in headers if (it.name in CLASHING) == apart)
        compiles &= subprocess.run(command, input=unit.encode(), check=False).returncode == 0
    print(f"{len(headers)} shipped headers {'compile' if compiles else 'do not compile'}")
    return compiles


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("paths", nargs="*", help="parts of a header's path, such as GPU or IR/")
    parser.add_argument("-g", "--generator", action="append", choices=FAMILIES)
    parser.add_argument(
        "--compile",
        action="store_true",
        help="also compile the shipped headers, and some dialects' definitions with their ops registered",
    )
    parser.add_argument("--show", type=int, default=10, help="differences to show for each file")
    args = parser.parse_args()

    shutil.rmtree(generated(args.release), ignore_errors=True)
    total = failures = 0
    with ProcessPoolExecutor(args.jobs) as pool:
        jobs = [
            job
            for job in all_jobs(args.release, pool)
            if job.family in (args.generator or FAMILIES)
            and any(part in job.header for part in args.paths or [""])
        ]
        results = pool.map(partial(compare, args.tblgen), jobs)
        for job, (count, lines) in zip(jobs, results, strict=True):
            total += count
            if lines:
                failures += 1
                print(f"FAIL {job.header}: {len(lines)} differences (- mlir-tblgen, + tdr)")
                print(*lines[: args.show], sep="\n")
    print(f"{len(jobs) - failures} of {len(jobs)} files agree; {total} declarations compared")
    release, compiles = args.release, True
    if args.compile:
        compiles = compile_headers(release, jobs)
        compiles &= definitions.compile_all(compiler(release), shipped(release), generated(release))
    return 0 if jobs and compiles and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
