#!/usr/bin/env python3
"""Runs twin builds on MLIRs that are no release: between two, and newer than tdr.

Each is a release with some of its .td files edited, or read by the rules of a neighbour.
Needs `tests/reference/install 20 22 23 24`, and what behaviour.py does.
"""

import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

import behaviour
from tools import TARGET, Release, command_line


class Variant(NamedTuple):
    name: str
    release: int
    folders: list[str]
    # A file in mlir/IR, a pattern, and what replaces its one match.
    edits: tuple[tuple[str, str, str], ...] = ()
    # mlir-tblgen cannot do without a field that it reads.
    reference_reads_edits: bool = True
    tdr_flags: tuple[str, ...] = ()


VARIANTS = [
    Variant(
        "lax-by-default",
        24,
        ["ops", "formats", "shards"],
        (("DialectBase.td", r"(bit useStrictPropertiesInAssemblyFormat) = 1", r"\1 = 0"),),
    ),
    Variant(
        "always-properties",
        22,
        ["ops", "attributes", "interfaces"],
        (("DialectBase.td", r"bit usePropertiesForAttributes = 1;", ""),),
        reference_reads_edits=False,
    ),
    Variant(
        "unknown-fields",
        24,
        ["ops"],
        (
            ("DialectBase.td", r"bit isExtensible = 0;", r"\g<0> bit isSealed = 0;"),
            ("OpBase.td", r"bit hasFolder = 0;", r'\g<0> string shinyHook = "";'),
        ),
    ),
    Variant(
        "one-marker-of-21",
        20,
        ["ops"],
        (("CommonTypeConstraints.td", r"def F8E8M0FNU\b", r"class TensorOrMemRef;\n\g<0>"),),
    ),
    # No marker tells whether MLIR lists an op's attributes or walks them.
    Variant("walks-early", 24, ["shards"], tdr_flags=("--ods-version=23",)),
    Variant(
        "lists-late",
        23,
        ["shards"],
        (
            ("DialectBase.td", "bit isExt", r"bit useStrictPropertiesInAssemblyFormat = 0; \g<0>"),
            ("CommonTypeConstraints.td", r"def F8E8M0FNU\b", r"def F8E5M3FNU;\n\g<0>"),
        ),
    ),
]


def wrap(tool: Path, flags: list[str], script: Path) -> Path:
    script.write_text(f'#!/bin/sh\nexec {shlex.join([str(tool), *flags])} "$@"\n')
    script.chmod(0o755)
    return script


def holds(variant: Variant, tblgen: Path, jobs: int) -> bool:
    print(f"{variant.name}:", flush=True)
    release, home = Release(variant.release), TARGET / "cpp-between" / variant.name
    (home / "mlir/IR").mkdir(parents=True, exist_ok=True)
    for name, pattern, replacement in variant.edits:
        original = (release.home / "include/mlir/IR" / name).read_text()
        edited, count = re.subn(pattern, replacement, original)
        if count != 1:
            sys.exit(f"{name} of MLIR {release.number} has {count} matches of {pattern}")
        (home / "mlir/IR" / name).write_text(edited)
    edits = [f"-I{home}"]
    tblgens = (
        wrap(release.tblgen, edits if variant.reference_reads_edits else [], home / "reference"),
        wrap(tblgen, [*edits, *variant.tdr_flags], home / "tdr"),
    )
    return behaviour.check_all(release, variant.folders, tblgens, jobs)


def main() -> int:
    args = command_line(__doc__).parse_args()
    verdicts = [holds(variant, args.tblgen, args.jobs) for variant in VARIANTS]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
