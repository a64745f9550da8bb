#!/usr/bin/env python3
"""Counts the instructions that ops take at run time, with mlir-tblgen's code and with tdr's.

Needs valgrind. Without arguments it builds the dialect in tests/cpp/workload at -O2, for which it
needs what tests/cpp/behaviour.py does.

For a dialect of your own, build its objects from each tool's files. Link each set with
bench/run_time.cpp and with a definition of `void registerTest(mlir::DialectRegistry &)`:

    bench/run_time.py --programs theirs/program ours/program --inputs model.mlir

The program's own instructions are those outside shared libraries. If MLIR is one, they are the
generated code, the dialect's other code, and what the two inline from MLIR's headers.

It fails if a phase takes more instructions with tdr's code, in the two decimals that it prints.
"""

import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from measure import SCRATCH, print_header, print_row, require, seconds

BENCH = Path(__file__).resolve().parent
sys.path.append(str(BENCH.parent / "tests/cpp"))

import behaviour
import tools

FOLDER = "workload"
# So that the module around the ops counts for little.
COPIES = 50
# Where the heap starts changes a count by up to a percent, so each is the mean of several starts.
PADDINGS, OTHER_PADDINGS = (0, 300, 700), (100, 500, 1100)


class Count(NamedTuple):
    """Instructions in all, and those in the program's own file."""

    total: int = 0
    own: int = 0


def read_dump(path: Path, program: Path) -> tuple[str, Count]:
    """A phase's name and cost, from callgrind's format without its compression."""
    phase, is_own, is_call, total, own = "", False, False, 0, 0
    for line in path.read_text(errors="replace").splitlines():
        if line[:1].isdigit() and not is_call:
            cost = int(line.split()[1])
            total, own = total + cost, own + cost * is_own
        elif line.startswith("ob="):
            is_own = line == f"ob={program}"
        elif trigger := re.match("desc: Trigger: Client Request: (.*)", line):
            phase = trigger[1]
        # The line after this one has the cost of the whole call.
        is_call = line.startswith("calls=")
    return phase, Count(total, own)


def run(program: Path, inputs: Sequence[Path], padding: int) -> list[tuple[str, Count]]:
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        options = ["--instr-atstart=no", "--compress-strings=no", "--compress-pos=no"]
        callgrind = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={folder}/dump"]
        seconds([*callgrind, *options, program, str(padding), *inputs])
        dumps = sorted(Path(folder).glob("dump.*"), key=lambda path: int(path.suffix[1:]))
        return [read_dump(dump, program) for dump in dumps]


def count(program: Path, inputs: Sequence[Path], paddings: Sequence[int]) -> dict[str, Count]:
    """The cost of each phase, over all inputs."""
    phases: dict[str, Count] = {}
    program = program.resolve()
    for padding in paddings:
        for phase, cost in run(program, inputs, padding):
            so_far = phases.get(phase, Count())
            phases[phase] = Count(so_far.total + cost.total, so_far.own + cost.own)
    if not phases:
        sys.exit(f"{program} measured nothing; link it with bench/run_time.cpp")
    return {name: Count(*(n // len(paddings) for n in cost)) for name, cost in phases.items()}


def compare(programs: Sequence[Path], inputs: Sequence[Path]) -> bool:
    """Prints the table, and tells whether tdr's code is no slower."""
    reference, tdr = (count(program, inputs, PADDINGS) for program in programs)
    again = count(programs[0], inputs, OTHER_PADDINGS)
    figures = ["mlir-tblgen", "tdr", "Ratio", "mlir-tblgen again", "Own share", "Own ratio"]
    print_header(["Instructions to"], figures)
    for phase, theirs in reference.items():
        ours = tdr[phase]
        ratios = (f"{cost.total / theirs.total:.2f}" for cost in (ours, again[phase]))
        own = f"{theirs.own / theirs.total:.0%}", f"{ours.own / theirs.own:.2f}"
        print_row(phase, f"{theirs.total:,}", f"{ours.total:,}", *ratios, *own)
    return all(round(tdr[phase].total / cost.total, 2) <= 1 for phase, cost in reference.items())


def main() -> int:
    parser = tools.command_line(__doc__)
    parser.add_argument("--programs", nargs=2, type=Path, metavar=("REFERENCE", "TDR"))
    parser.add_argument("--inputs", nargs="+", type=Path, metavar="FILE", help="valid IR")
    args = parser.parse_args()
    if args.programs and not args.inputs:
        parser.error("--programs needs --inputs")
    require("valgrind")
    if not args.programs:
        toolchain = behaviour.Toolchain(timing_driver=BENCH / "run_time.cpp")
        tblgens = (args.release.tblgen, args.tblgen)
        behaviour.build(args.release, [FOLDER], tblgens, args.jobs, toolchain)
        built = toolchain.build_folder(args.release)
        args.programs = [built / tool / FOLDER / "opt" for tool in behaviour.TOOLS]
    with tempfile.NamedTemporaryFile(suffix=".mlir") as copies:
        if not args.inputs:
            ops = behaviour.read_for(args.release, tools.HERE / FOLDER / "valid.mlir")
            Path(copies.name).write_bytes(b"module {\n%b}\n" % ops * COPIES)
        return 0 if compare(args.programs, args.inputs or [Path(copies.name)]) else 1


if __name__ == "__main__":
    sys.exit(main())
