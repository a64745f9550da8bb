#!/usr/bin/env python3
"""Compares what a project's C++ costs to compile with mlir-tblgen's generated files and with tdr's.

Configure the project twice, with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON and once with each tool, and
build the generated files. This then compiles each source of the two build folders, and discards the
objects:

    bench/build.py build-theirs build-ours --flags=-O2

Every fourth file is compiled twice with mlir-tblgen's output, to show the noise.
"""

import json
import os
import re
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import compare_with_itself, new_parser, print_header, print_row, seconds

CHECK_EVERY = 4
# Each takes the name of a file that the compiler would write.
OUTPUT_FLAGS = {"-o", "-MF", "-MT", "-MQ"}


def read_commands(folder: Path, flags: list[str]) -> dict[str, list[str]]:
    """For each source, a command that compiles it and writes nothing."""
    database = folder / "compile_commands.json"
    if not database.exists():
        sys.exit(f"there is no {database}; see --help")
    commands = {}
    for entry in json.loads(database.read_text()):
        words = entry.get("arguments") or shlex.split(entry["command"])
        kept = [
            word
            for before, word in zip(["", *words], words)
            if before not in OUTPUT_FLAGS and word not in {*OUTPUT_FLAGS, "-MD", "-MMD"}
        ]
        source = os.path.normpath(Path(entry["directory"], entry["file"]))
        commands[source] = ["env", "-C", entry["directory"], *kept, *flags, "-o", os.devnull]
    return commands


def spread(sources: list[str], count: int) -> list[str]:
    """The middle one of each of `count` classes of size. A small lot would miss the large files."""
    by_size, count = sorted(sources, key=os.path.getsize), min(count, len(sources))
    return [by_size[(2 * index + 1) * len(by_size) // (2 * count)] for index in range(count)]


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("reference", type=Path, help="the build folder with mlir-tblgen's files")
    parser.add_argument("tdr", type=Path, help="the build folder with tdr's files")
    parser.add_argument("--flags", default="", help="to add to each command")
    parser.add_argument("--only", default="", metavar="REGEX", help="the sources to compile")
    parser.add_argument("--sample", type=int, metavar="N", help="compile N, of all sizes")
    parser.add_argument("--most", type=float, help="fail if the ratio of CPU times is higher")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()

    flags = shlex.split(args.flags)
    theirs, ours = (read_commands(folder, flags) for folder in (args.reference, args.tdr))
    sources = sorted(it for it in theirs.keys() & ours.keys() if re.search(args.only, it))
    if not sources:
        sys.exit("the two folders compile no such source")
    if args.sample:
        sources = spread(sources, args.sample)

    print_header(["Source"], ["mlir-tblgen CPU s", "tdr CPU s", "Ratio", "mlir-tblgen again"])
    with ThreadPoolExecutor(args.jobs) as pool:
        # The sides of a source run next to each other, so that the machine's load falls on all alike.
        started = []
        for index, source in enumerate(sources):
            sides = [theirs, ours] if index % CHECK_EVERY else [theirs, ours, theirs]
            started.append([pool.submit(seconds, side[source]) for side in sides])
        rows = []
        try:
            for source, runs in zip(sources, started):
                rows.append([run.result()[1] for run in runs])
                print_total(Path(source).name, rows[-1:])
        finally:
            pool.shutdown(cancel_futures=True)
    ratio = print_total(f"all {len(rows)}", rows)
    return int(args.most is not None and ratio > args.most)


def print_total(label: str, rows: list[list[float]]) -> float:
    """Prints the sums of rows of CPU times, and returns tdr's ratio."""
    theirs, ours = (sum(row[side] for row in rows) for side in (0, 1))
    twice = [row for row in rows if len(row) > 2]
    first, second = (sum(row[side] for row in twice) for side in (0, 2))
    again = compare_with_itself(second, first) if twice else ""
    print_row(label, f"{theirs:.1f}", f"{ours:.1f}", f"{ours / theirs:.2f}", again)
    return ours / theirs


if __name__ == "__main__":
    sys.exit(main())
