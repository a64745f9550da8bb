#!/usr/bin/env python3
"""Times one `tdr build` of the C++ of all of MLIR's dialects, beside mlir-tblgen on every core.

The jobs are those that wrote MLIR 22's own headers of dialects, ops, enums, attributes and types,
and their definitions. Needs `tests/reference/install 22` and GNU time.
"""

import argparse
import json
import os
import shlex
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measure import Command, alternate_and_check, print_header, print_row

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/cpp"))
from shipped import Job, all_jobs, shipped
from tools import TARGET, Release

RELEASE = Release(22)
INCLUDE = shipped(RELEASE)
FAMILIES = ("dialect", "op", "enum", "attrdef", "typedef")
# The ratio in docs/performance.md, less the noise.
FLOOR = 9


def outputs() -> list[tuple[Job, str]]:
    """Each is a job, and `decls` or `defs`."""
    with ProcessPoolExecutor() as pool:
        jobs = [job for job in all_jobs(RELEASE, pool) if job.header.startswith("mlir/Dialect/")]
    return [(job, part) for job in jobs if job.family in FAMILIES for part in job.parts()]


def flags(job: Job, part: str) -> list[str]:
    source = INCLUDE / job.input
    includes = [f"-I{source.parent}", f"-I{INCLUDE}"]
    return [f"-gen-{job.family}-{part}", *job.options, *includes, str(source)]


def commands(wanted: list[tuple[Job, str]], tdr: Path, folder: Path) -> list[Command]:
    """For mlir-tblgen and for tdr."""
    lines, manifest = [], [f"include = {json.dumps([str(INCLUDE)])}"]
    for number, (job, part) in enumerate(wanted):
        source, generator = INCLUDE / job.input, f"{job.family}-{part}"
        lines.append(shlex.join([*flags(job, part), f"-o={folder}/{number}.inc"]))
        keys = {"generator": generator, "input": str(source), "output": f"{number}.inc"}
        if job.options:
            keys["dialect"] = job.options[0].partition("=")[2]
        manifest += ["[[job]]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items())]
    (folder / "flags").write_text("\n".join(lines) + "\n")
    (folder / "tdr.toml").write_text("\n".join(manifest) + "\n")
    return [
        ["xargs", "-a", folder / "flags", "-L1", f"-P{os.cpu_count()}", RELEASE.tblgen],
        [tdr, "build", folder / "tdr.toml"],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tdr", type=Path, default=TARGET / "release/tdr")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    wanted = outputs()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def remove_outputs() -> None:
            for output in folder.glob("*.inc"):
                output.unlink()

        both = commands(wanted, args.tdr, folder)
        (theirs, ours), itself = alternate_and_check(both, args.runs, remove_outputs)
    figures = ["LLVM wall s", "tdr wall s", "Speed", "LLVM CPU s", "tdr CPU s", "LLVM to itself"]
    print_header(["Files"], figures)
    times = [f"{theirs.wall:.3f}", f"{ours.wall:.3f}", f"{theirs.wall / ours.wall:.1f}x"]
    print_row(str(len(wanted)), *times, f"{theirs.cpu:.3f}", f"{ours.cpu:.3f}", itself)
    if theirs.wall < FLOOR * ours.wall:
        sys.exit(f"`tdr build` is below its floor of {FLOOR}x")


if __name__ == "__main__":
    main()
