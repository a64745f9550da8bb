#!/usr/bin/env python3
"""Reads one field of every def from Python: with the module tdr, and from llvm-tblgen's JSON.

Run it with a Python that has a release build of the module. Needs GNU time, and for X86.td
about 6 GB of memory.

  bench/python_api.py --llvm llvm-project/llvm
"""

import subprocess
import sys
from pathlib import Path

from measure import Command, alternate, new_parser, print_header, print_row, require

LEAST_SPEED, MOST_MEMORY = 20, 0.1

# Both print how many defs there are, how many have the field, and a checksum of its values.
REPORT = """
import zlib
found = [value for value in values if value is not None]
print(len(values), len(found), zlib.crc32(repr(sorted(found)).encode()))
"""
THROUGH_JSON = """
import json, subprocess, sys
tblgen, field, file, *include = sys.argv[1:]
command = [tblgen, "--dump-json", file, *(f"-I{folder}" for folder in include)]
with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
    defs = json.load(child.stdout)
values = [it.get(field) for name, it in defs.items() if not name.startswith("!")]
"""
THROUGH_TDR = """
import sys, tdr
field, file, *include = sys.argv[1:]
values = [it.get(field) for it in tdr.load(file, include=include).defs.values()]
"""


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("--llvm", type=Path, required=True, metavar="DIR", help="has lib/Target and include")
    add("--llvm-tblgen", default="llvm-tblgen-22", help="default: %(default)s")
    add("--target", default="X86", help="default: %(default)s")
    add("--field", default="AsmString", help="a string or an int (default: %(default)s)")
    add("--runs", type=int, default=3, help="fewest runs of each (default: %(default)s)")
    args = parser.parse_args()
    require("time")
    require(args.llvm_tblgen)

    file = args.llvm / f"lib/Target/{args.target}/{args.target}.td"
    what = [args.field, file, file.parent, args.llvm / "include"]
    commands: list[Command] = [
        [sys.executable, "-c", THROUGH_JSON + REPORT, args.llvm_tblgen, *what],
        [sys.executable, "-c", THROUGH_TDR + REPORT, *what],
    ]
    read = [subprocess.check_output(command, text=True) for command in reversed(commands)]
    if read[0] != read[1]:
        sys.exit(f"the two read different values:\n{''.join(read)}")

    # The memory of the two processes on LLVM's side is that of the larger, not their sum.
    theirs, ours = alternate(commands, args.runs)
    speed, share = theirs.wall / ours.wall, ours.memory / theirs.memory
    print_header(["Input"], ["Defs", "JSON s", "tdr s", "Speed", "JSON MiB", "tdr MiB", "Memory"])
    times = f"{theirs.wall:.2f}", f"{ours.wall:.3f}", f"{speed:.0f}x"
    memories = f"{theirs.memory:,.0f}", f"{ours.memory:,.0f}", f"{share:.1%}"
    print_row(file.name, f"{int(read[0].split()[0]):,}", *times, *memories)
    if speed < LEAST_SPEED or share > MOST_MEMORY:
        sys.exit(f"that misses the floor of {LEAST_SPEED}x in {MOST_MEMORY:.0%} of the memory")


if __name__ == "__main__":
    main()
