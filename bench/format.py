#!/usr/bin/env python3
"""Times `tdr fmt` beside clang-format on the .td files of each folder.

Each run formats a fresh copy in place. Fails if tdr takes over a tenth of clang-format's CPU time.

  bench/format.py --clang-format clang-format-22 llvm-project/mlir circt heir
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import RELEASE_BUILD, SCRATCH, Command, new_parser, print_header, print_row, seconds

LEAST_SPEED = 10


def format_copies(command: Command, files: list[Path]) -> tuple[float, float, list[bytes]]:
    """Wall and CPU time, and the results. The copies are out of reach of any .clang-format."""
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        copies = [Path(scratch, f"{number}.td") for number in range(len(files))]
        for file, copy in zip(files, copies):
            shutil.copyfile(file, copy)
        wall, cpu = seconds([*command, *copies])
        return wall, cpu, [copy.read_bytes() for copy in copies]


def share_changed(files: list[Path], results: list[bytes]) -> float:
    changed = 0
    for file, result in zip(files, results):
        diff = subprocess.run(
            ["diff", "-a", file, "-"], input=result, capture_output=True, check=False
        )
        changed += diff.stdout.count(b"\n<")
    return changed / sum(file.read_bytes().count(b"\n") for file in files)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--tdr", type=Path, default=RELEASE_BUILD)
    parser.add_argument("--clang-format", default="clang-format")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    commands: list[Command] = [[args.tdr, "fmt"], [args.clang_format, "--style=LLVM", "-i"]]

    figures = ["Files", "tdr", "clang-format", "Wall ratio", "CPU ratio"]
    print_header(["Folder"], [*figures, "Lines changed", "By clang-format"])
    slow = []
    for folder in args.folders:
        files = sorted(folder.rglob("*.td")) or sys.exit(f"{folder} has no .td file")
        rounds = [[format_copies(command, files) for command in commands] for _ in range(args.runs)]
        walls = [statistics.median(run[0] for run in runs) for runs in zip(*rounds)]
        cpus = [statistics.median(run[1] for run in runs) for runs in zip(*rounds)]
        print_row(
            folder.resolve().name,
            str(len(files)),
            *(f"{wall * 1000:,.0f} ms" for wall in walls),
            *(f"{theirs / ours:.1f}x" for ours, theirs in (walls, cpus)),
            *(f"{share_changed(files, run[2]):.1%}" for run in rounds[0]),
        )
        if cpus[1] < LEAST_SPEED * cpus[0]:
            slow.append(str(folder))
    if slow:
        sys.exit(f"under {LEAST_SPEED} times as fast on {', '.join(slow)}")


if __name__ == "__main__":
    main()
