#!/usr/bin/env python3
"""Compares tdr with mlir-tblgen on what serves the translation of MLIR's own dialects to LLVM IR.

- Each op that has an `llvmBuilder` must get the same statements, and each enum the same mapping.
- OmpCommon.td and AccCommon.td must have the records of the shipped ones.
- tdr must take every flag of mlir-tblgen, and know of every generator.

Needs `tests/reference/install N`.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from tools import Release, command_line

Verdicts = Iterator[tuple[str, bool]]


def output(release: Release, tool: Path, *words: str | Path) -> str:
    command = [tool, *words, f"-I{release.home / 'include'}"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def statements(text: str) -> dict[str, str]:
    """The code for each op, without what the two tools only spell differently."""
    text = re.sub(r"[()]*(opInst.getNumResults\(\) == 1)[()]*", r"\1", text)
    text = text.replace("::mlir::success()", "success()")
    parts = re.split(r"^if \(auto op = (?:::llvm::)?dyn_cast<(.*)>\(opInst\)\) {$", text, flags=re.MULTILINE)
    return {op: "".join(code.split()) for op, code in zip(parts[1::2], parts[2::2], strict=True)}


def mappings(text: str) -> dict[str, str]:
    """The result for each label of each function, whose signature is part of the key."""
    text = re.sub(r"\[\[maybe_unused\]\] |LLVM_ATTRIBUTE_UNUSED ", "", text)
    text = text.replace("static_cast<int64_t>", "int64_t")
    return {
        f"{head} {label}": result
        for head, body in re.findall(r"^((?:static|inline) .*) {$((?:\n .*)*)", text, re.MULTILINE)
        for label, result in re.findall(r"case (\S+):\s+(?:return (.*);|break|llvm_unreachable)", body)
    }


def conversions(release: Release, tdr: Path) -> Verdicts:
    dialects = release.home / "include/mlir/Dialect"
    jobs: list[tuple[str, Path, Callable[[str], dict[str, str]]]] = [
        (f"-gen-enum-{way}-llvmir-conversions", dialects / "LLVMIR/LLVMEnums.td", mappings)
        for way in ("to", "from")
    ]
    for shipped in sorted(dialects.glob("**/*Conversions.inc")):
        if "moduleTranslation" in (text := shipped.read_text()):
            for source in sorted(shipped.parent.glob("*.td")):
                command = [str(release.tblgen), "-gen-llvmir-conversions", str(source), f"-I{dialects.parents[1]}"]
                if subprocess.run(command, capture_output=True, text=True, check=False).stdout == text:
                    jobs.append(("-gen-llvmir-conversions", source, statements))
                    break
    for flag, source, read in jobs:
        theirs, ours = (read(output(release, tool, flag, source)) for tool in (release.tblgen, tdr))
        yield f"{flag} {source.name}: {len(theirs)} entries", bool(theirs) and theirs == ours


def clauses(release: Release, tdr: Path) -> Verdicts:
    include = release.home / "include"
    for dialect, source, name in (("OpenMP", "OMP", "Omp"), ("OpenACC", "ACC", "Acc")):
        flags = ["-gen-directive-decl", f"-directives-dialect={dialect}", f"--ods-version={release.number}"]
        made = output(release, tdr, *flags, include / f"llvm/Frontend/{dialect}/{source}.td")
        shipped = (include / f"mlir/Dialect/{dialect}/{name}Common.td").read_text()
        start = f'include "mlir/IR/EnumAttr.td"\ndef {dialect}_Dialect : Dialect {{ let name = "d"; }}\n'
        dumps = []
        with tempfile.TemporaryDirectory() as folder:
            for text in (shipped, made):
                (path := Path(folder, "Use.td")).write_text('include "mlir/IR/OpBase.td"\n' + start + text)
                dumps.append(output(release, release.tblgen, "-print-records", path))
        yield f"{name}Common.td", dumps[0] == dumps[1]


def flags(release: Release, tdr: Path) -> Verdicts:
    theirs, ours = (output(release, tool, "--help-hidden") for tool in (release.tblgen, tdr))
    words = [
        flag + ("=warn" if flag == "--on-deprecated" else "=1" if value else "")
        for flag, value in re.findall(r"^  (--[\w-]+)(=<)?", theirs, re.MULTILINE)
        if not flag.startswith(("--help", "--version"))
    ]

    def run(*more: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([tdr, *more], input="", capture_output=True, text=True, check=False)

    yield f"{len(words)} flags", bool(words) and run(*words, "-gen-pass-doc").returncode == 0
    actions = re.findall(r"^      (--[\w-]+)", theirs, re.MULTILINE)
    unknown = [it for it in actions if f"{it} " not in ours and "serves MLIR's own" not in run(it).stderr]
    yield f"{len(actions)} generators {' '.join(unknown)}", bool(actions) and not unknown


def main() -> int:
    args = command_line(__doc__).parse_args()
    failures = 0
    for check in (conversions, clauses, flags):
        for name, agrees in check(args.release, args.tblgen):
            print(f"{'ok' if agrees else 'FAIL'}: {name}")
            failures += not agrees
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
