#!/usr/bin/env python3
"""Compares what one compile costs with mlir-tblgen's generated files and with tdr's.

Generate the files into two folders. In the command, `{}` stands for the folder:

    bench/compile.py theirs ours -- clang++ -O2 -I{} -I"$MLIR/include" -c Ops.cpp -o /dev/null

To find what a part of the file adds, such as the op classes, let a macro leave it out, and pass
--without=-DMACRO. The cost of that compile is subtracted.
"""

import re
import sys
import tempfile
from pathlib import Path

from measure import (
    Command,
    alternate,
    compare_with_itself,
    new_parser,
    print_header,
    print_row,
    require,
    seconds,
)


def instructions(command: Command) -> int:
    """Those of a command and of all that it starts."""
    require("valgrind")
    with tempfile.TemporaryDirectory() as folder:
        options = ["--cache-sim=no", "--trace-children=yes", f"--cachegrind-out-file={folder}/%p"]
        seconds(["valgrind", "--tool=cachegrind", *options, *command])
        counts = "".join(path.read_text(errors="replace") for path in Path(folder).iterdir())
    return sum(map(int, re.findall(r"^summary: (\d+)", counts, re.MULTILINE)))


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("reference", help="the folder with mlir-tblgen's files")
    parser.add_argument("tdr", help="the folder with tdr's files")
    parser.add_argument("command", nargs="+", help="the compile command, after --")
    parser.add_argument("--without", metavar="FLAG", help="leaves out the part to measure")
    parser.add_argument("--instructions", action="store_true", help="count them, with valgrind")
    parser.add_argument("--runs", type=int, default=3, help="of each side (default: 3)")
    parser.add_argument("--most", type=float, help="fail if the ratio is higher")
    args = parser.parse_args()
    if not any("{}" in word for word in args.command):
        parser.error("the command needs a {} for the folder, as in -I{}")

    folders = args.reference, args.tdr, args.reference
    commands = [[word.replace("{}", folder) for word in args.command] for folder in folders]
    rests = [[*command, args.without] for command in commands[:2] if args.without]
    if args.instructions:
        unit, memories = "G instructions", []
        costs = [instructions(command) / 1e9 for command in commands + rests]
    else:
        runs = alternate(commands + rests, args.runs)
        unit, memories = "CPU s", [f"{run.memory:,.0f}" for run in runs[:2]]
        costs = [run.cpu for run in runs]
    their_rest, our_rest = costs[3:] or [0, 0]
    theirs, ours, again = costs[0] - their_rest, costs[1] - our_rest, costs[2] - their_rest
    columns = [f"mlir-tblgen {unit}", f"tdr {unit}", "Ratio", "mlir-tblgen again"]
    print_header([], columns + (["mlir-tblgen MiB", "tdr MiB"] if memories else []))
    figures = (f"{it:.2f}" for it in (theirs, ours, ours / theirs))
    print_row(*figures, compare_with_itself(again, theirs), *memories)
    return int(args.most is not None and ours / theirs > args.most)


if __name__ == "__main__":
    sys.exit(main())
