#!/usr/bin/env python3
"""Runs one process for each output of a project, as CMake does, and sums their CPU time.

A project is a file with its build's commands, of which those of mlir-tblgen count. With none,
MLIR 22's own dialects are the project. Outputs go to a temporary folder. The small outputs are
the half that mlir-tblgen makes soonest. Needs `tests/reference/install 22`.

  ninja -C build -t commands > circt.txt
  bench/one_by_one.py circt.txt
"""

import os
import shlex
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path

import many_outputs
from measure import (
    RELEASE_BUILD,
    compare_with_itself,
    new_parser,
    print_header,
    print_row,
    require,
    seconds,
)

FLOOR = 2.5


def flags_in(commands: Path) -> Iterator[list[str]]:
    """The flags of each run of mlir-tblgen, without those that say where it writes."""
    for line in commands.read_text().splitlines():
        words = shlex.split(line) if "mlir-tblgen" in line else []
        for _, (program, *flags) in groupby(words, "&&".__eq__):
            if Path(program).name.startswith("mlir-tblgen"):
                pairs = zip(["", *flags], flags)
                kept = [flag for before, flag in pairs if not {before, flag} & {"-o", "-d"}]
                yield [flag for flag in kept if flag != "--write-if-changed"]


def cpu_seconds(tools: Sequence[Path], runs: int, flags: list[str]) -> list[float]:
    """The median of each tool for one output. They take turns, and each finds no old output."""

    def timed(tool: Path) -> float:
        with tempfile.TemporaryDirectory() as folder:
            output = ["--write-if-changed", "-o", f"{folder}/out", "-d", f"{folder}/out.d"]
            return seconds([tool, *flags, *output])[1]

    rounds = [[timed(tool) for tool in tools] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("projects", nargs="*", type=Path, metavar="FILE", help="a project's commands, one a line")
    add("--tblgen", type=Path, default=RELEASE_BUILD.with_name("tdr-tblgen"), help="tdr-tblgen")
    add("--mlir-tblgen", type=Path, default=many_outputs.RELEASE.tblgen, help="default: MLIR 22's")
    add("--runs", type=int, default=3, help="runs for each output (default: %(default)s)")
    add("--jobs", type=int, default=os.cpu_count(), help="processes at once (default: the cores)")
    args = parser.parse_args()
    if min(args.runs, args.jobs) < 1:
        parser.error("--runs and --jobs must be at least 1")
    tools = [args.mlir_tblgen, args.tblgen, args.mlir_tblgen]
    for tool in tools:
        require(str(tool))
    projects = {file.stem: list(flags_in(file)) for file in args.projects}
    projects = projects or {"MLIR 22": [many_outputs.flags(*it) for it in many_outputs.outputs()]}

    print_header(["Project", "Outputs"], ["LLVM ms each", "tdr ms each", "Speed", "LLVM to itself"])
    too_slow = []
    for name, outputs in projects.items():
        if not outputs:
            sys.exit(f"{name} has no command that runs mlir-tblgen")
        with ThreadPoolExecutor(args.jobs) as pool:
            times = sorted(pool.map(partial(cpu_seconds, tools, args.runs), outputs))
        for label, part in (("all", times), ("small", times[: (len(times) + 1) // 2])):
            theirs, ours, again = (1000 * statistics.mean(column) for column in zip(*part))
            cells = [f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.2f}x"]
            print_row(name, f"{len(part)}, {label}", *cells, compare_with_itself(theirs, again))
            if theirs < FLOOR * ours:
                too_slow.append(f"{name} is below the floor of {FLOOR}x on {label} outputs")
    if too_slow:
        sys.exit("\n".join(too_slow))


if __name__ == "__main__":
    main()
