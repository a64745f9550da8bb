#!/usr/bin/env python3
"""Benchmarks tdr, and prints a Markdown table of medians. Needs GNU time.

  compare  tdr beside llvm-tblgen and mlir-tblgen, in alternating runs with the output discarded;
           fails if a row is below its floor
  stories  `eval --field` beside a plain evaluation; fails above twice the time
  growth   tdr alone, on generated inputs at 1x and 10x in each direction
  scaling  `check` and `diff` on generated folders at 1x and 10x; fails above 15 times the time

Rows whose files are not given are left out. llvm-tblgen needs 6 GB for `X86.td dump-json`.

  bench/run.py --llvm llvm-project/llvm --mlir "$(scripts/get-mlir-td)" --svg chart.svg
  bench/run.py stories --llvm llvm-project/llvm
  bench/run.py growth --rows foldl
  bench/run.py scaling --rows ^diff --tdr target/debug/tdr --scale 0.2 --runs 1
"""

import argparse
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chart
import growth
import scaling
from measure import (
    RELEASE_BUILD,
    alternate,
    alternate_and_check,
    new_parser,
    print_header,
    print_row,
    require,
)

TARGETS = ("AArch64", "X86", "RISCV", "AMDGPU")
DIALECTS = ("GPU/IR/GPUOps.td", "SPIRV/IR/SPIRVOps.td", "LLVMIR/NVVMOps.td")
STORIES_OF_TARGETS = (
    ("RISCV", "ADDI.Inst"),
    ("RISCV", "PseudoVADD_VV_M1_MASK.SchedRW"),
    ("AArch64", "ADDv8i16.Inst"),
)
# The lowest speed of three runs of this script on two machines, less the noise: a fifth for LLVM's
# files, and a tenth for the others.
FLOORS = {
    "AArch64.td null-backend": 3.5,
    "X86.td null-backend": 4.0,
    "RISCV.td null-backend": 3.6,
    "AMDGPU.td null-backend": 10.6,
    "AArch64.td print-records": 3.4,
    "X86.td print-records": 4.4,
    "RISCV.td print-records": 4.8,
    "AMDGPU.td print-records": 7.0,
    "X86.td dump-json": 26.2,
    "Intrinsics.td null-backend": 3.3,
    "GPUOps.td null-backend": 2.1,
    "SPIRVOps.td null-backend": 3.5,
    "NVVMOps.td null-backend": 4.5,
    "GPUOps.td gen-op-defs": 2.8,
    "SPIRVOps.td gen-op-defs": 4.4,
    "FIRRTLCanonicalization.td gen-rewriters": 2.2,
    "SPIRVOps.td gen-python-op-bindings": 2.3,
    "SPIRVOps.td gen-python-enum-bindings": 3.1,
    "BuiltinDialectBytecode.td gen-bytecode": 1.0,
}


class Row(NamedTuple):
    file: Path
    action: str
    include: Path
    reference: str
    options: tuple[str, ...] = ()

    def label(self) -> str:
        return f"{self.file.name} {self.action}"


def all_rows(args: argparse.Namespace) -> Iterator[Row]:
    if args.llvm:
        include = args.llvm / "include"
        targets = {name: args.llvm / f"lib/Target/{name}/{name}.td" for name in TARGETS}
        for action in ("null-backend", "print-records"):
            yield from (Row(file, action, include, args.llvm_tblgen) for file in targets.values())
        yield Row(targets["X86"], "dump-json", include, args.llvm_tblgen)
        yield Row(include / "llvm/IR/Intrinsics.td", "null-backend", include, args.llvm_tblgen)
    if args.mlir:
        dialects = [args.mlir / "mlir/Dialect" / name for name in DIALECTS]
        yield from (Row(file, "null-backend", args.mlir, args.llvm_tblgen) for file in dialects)
        yield from (Row(file, "gen-op-defs", args.mlir, args.mlir_tblgen) for file in dialects[:2])
    yield from generator_rows(args)


def generator_rows(args: argparse.Namespace) -> Iterator[Row]:
    """Each generator on the real input for which it writes most."""

    def row(file: Path, action: str, *options: str) -> Row:
        return Row(file, action, args.mlir, args.mlir_tblgen, options)

    if args.mlir and args.circt:
        patterns = args.circt / "include/circt/Dialect/FIRRTL/FIRRTLCanonicalization.td"
        yield row(patterns, "gen-rewriters", f"-I{args.circt / 'include'}")
    if args.mlir:
        spirv = args.mlir / "mlir/Dialect/SPIRV/IR/SPIRVOps.td"
        yield row(spirv, "gen-python-op-bindings", "-bind-dialect=spirv")
        yield row(spirv, "gen-python-enum-bindings")
        yield row(args.mlir / "mlir/IR/BuiltinDialectBytecode.td", "gen-bytecode")


def compare(args: argparse.Namespace) -> None:
    rows = [row for row in all_rows(args) if args.rows.search(row.label())]
    if not rows:
        sys.exit("there is no row to run: see --llvm, --mlir and --rows")
    for row in rows:
        require(row.reference)
        if not row.file.is_file():
            sys.exit(f"{row.file} does not exist")

    times = ["LLVM wall s", "tdr wall s", "Speed", "LLVM CPU s", "tdr CPU s", "CPU speed"]
    memories = ["LLVM MiB", "tdr MiB", "Memory"]
    print_header(["Input", "Action"], [*times, *memories, "Floor", "LLVM to itself"])
    results, too_slow = [], []
    for row in rows:
        flags = [f"--{row.action}", f"-I{row.file.parent}", f"-I{row.include}", str(row.file)]
        flags += row.options
        commands = [[row.reference, *flags], [args.tdr, "tblgen", *flags]]
        (theirs, ours), itself = alternate_and_check(commands, args.runs)
        cells = [row.file.name, f"`{row.action}`"]
        for slow, fast in ((theirs.wall, ours.wall), (theirs.cpu, ours.cpu)):
            cells += [f"{slow:.3f}", f"{fast:.3f}", f"{slow / fast:.1f}x"]
        share, floor = ours.memory / theirs.memory, FLOORS[row.label()]
        cells += [f"{theirs.memory:,.0f}", f"{ours.memory:,.0f}", f"{share:.0%}"]
        print_row(*cells, f"{floor}x", itself)
        results.append(chart.Result(row.label(), theirs, ours))
        if theirs.wall < floor * ours.wall:
            too_slow.append(f"{row.label()} is below its floor of {floor}x")
    if args.svg:
        args.svg.write_text(chart.draw(results))
    if too_slow:
        sys.exit("\n".join(too_slow))


def stories(args: argparse.Namespace) -> None:
    rows = []
    if args.llvm:
        for target, field in STORIES_OF_TARGETS:
            file = args.llvm / f"lib/Target/{target}/{target}.td"
            rows.append((file, args.llvm / "include", field))
    if args.mlir:
        rows.append((args.mlir / "mlir/Dialect" / DIALECTS[0], args.mlir, "GPU_LaunchOp.traits"))
    rows = [row for row in rows if args.rows.search(f"{row[0].name} {row[2]}")]
    if not rows:
        sys.exit("there is no row to run: see --llvm, --mlir and --rows")

    print_header(["Input", "Field"], ["Evaluation s", "Story s", "Time", "CPU time", "Memory"])
    too_slow = []
    for file, include, field in rows:
        flags = [str(file), f"-I{file.parent}", f"-I{include}"]
        evaluate = [args.tdr, "tblgen", "--null-backend", *flags]
        plain, told = alternate([evaluate, [args.tdr, "eval", "--field", field, *flags]], args.runs)
        ratios = [f"{more / less:.2f}x" for more, less in zip(told, plain)]
        print_row(file.name, f"`{field}`", f"{plain.wall:.3f}", f"{told.wall:.3f}", *ratios)
        if told.wall > 2 * plain.wall:
            too_slow.append(f"{field} takes over twice as long as evaluating {file.name}")
    if too_slow:
        sys.exit("\n".join(too_slow))


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("mode", nargs="?", choices=["compare", "stories", "growth", "scaling"], default="compare")
    add("--tdr", default=str(RELEASE_BUILD), help="default: the release build")
    add("--llvm-tblgen", default="llvm-tblgen-22", help="default: %(default)s")
    add("--mlir-tblgen", default="mlir-tblgen-22", help="default: %(default)s")
    add("--llvm", type=Path, metavar="DIR", help="the folder with LLVM's lib/Target and include")
    add("--mlir", type=Path, metavar="DIR", help="the folder with mlir/IR/OpBase.td")
    add("--circt", type=Path, metavar="DIR", help="a checkout of CIRCT; needs --mlir")
    add("--runs", type=int, default=5, help="fewest runs of each command (default: %(default)s)")
    add("--rows", default="", metavar="REGEX", help="only these rows, such as 'X86.td null'")
    add("--scale", type=float, default=1, help="scaling: multiply each size by this")
    add("--svg", type=Path, metavar="FILE", help="compare: write a bar chart to this file")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if args.scale <= 0:
        parser.error("--scale must be above 0")
    try:
        args.rows = re.compile(args.rows)
    except re.error as error:
        parser.error(f"--rows: {error}")

    require("time")
    require(args.tdr)
    if args.mode == "growth":
        growth.run(args.tdr, args.rows, args.runs)
    elif args.mode == "stories":
        stories(args)
    elif args.mode == "scaling":
        program = str(Path(shutil.which(args.tdr) or args.tdr).resolve())
        scaling.run(program, args.mlir, args.rows, args.runs, args.scale)
    else:
        compare(args)


if __name__ == "__main__":
    main()
