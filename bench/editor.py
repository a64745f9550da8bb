#!/usr/bin/env python3
"""Benchmarks `tdr lsp`, and prints Markdown tables.

  latency  the median time from an edit to its diagnostics, in turns with tblgen-lsp-server
  memory   resident memory over many edits of GPUOps.td, with requests between them

A sound edit changes the indentation of the file's middle line. A faulty one adds a def of an
unknown class, a new one each time, at its end. tblgen-lsp-server cannot read the fragments of X86.

  bench/editor.py latency --mlir llvm-project/mlir/include --llvm llvm-project/llvm
  bench/editor.py memory --mlir llvm-project/mlir/include
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

from lsp_client import Client
from measure import RELEASE_BUILD, new_parser, print_header, print_row, require

DIALECTS = ("mlir/Dialect/GPU/IR/GPUOps.td", "mlir/Dialect/SPIRV/IR/SPIRVOps.td")
# From the last in the target's includes to the first, which leaves most to evaluate again.
X86 = ("X86ScheduleZnver4.td", "X86InstrAVX512.td", "X86InstrSSE.td", "X86RegisterInfo.td")
LONGEST_SECONDS = 1
MOST_GROWTH = 1.1


class Typist:
    """Makes edits, each of which takes back the one before."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.lengths = {client.lines // 2: 0, client.lines: 0}
        if errors := client.errors():
            sys.exit(f"{client.uri} has errors: {errors[0]}")

    def edit(self, is_faulty: bool) -> float:
        """Seconds until the diagnostics are there."""
        client = self.client
        line = client.lines if is_faulty else client.lines // 2
        if not is_faulty and self.lengths[client.lines]:
            self.type(client.lines, "")
        unknown = f"Unknown{client.version}"
        text = f"def Typed : {unknown};" if is_faulty else " " * (1 + self.lengths[line] % 7)
        start = time.perf_counter()
        errors = self.type(line, text)
        seconds = time.perf_counter() - start
        if not (unknown in "".join(errors) if is_faulty else errors == []):
            sys.exit(f"{client.uri} has the wrong errors: {errors}")
        return seconds

    def type(self, line: int, text: str) -> list[str]:
        self.client.replace(line, self.lengths[line], text)
        self.lengths[line] = len(text)
        return self.client.errors()


def latency(args: argparse.Namespace) -> None:
    rows = []
    if args.mlir:
        require(args.tblgen_lsp_server)
        theirs = [args.tblgen_lsp_server, "--log=error", f"--tablegen-extra-dir={args.mlir}"]
        commands = [[args.tdr, "lsp", f"-I{args.mlir}"], theirs]
        rows += [(args.mlir, args.mlir / name, commands) for name in DIALECTS]
    if args.llvm:
        commands = [[args.tdr, "lsp", f"-I{args.llvm / 'include'}"]]
        rows += [(args.llvm, args.llvm / "lib/Target/X86" / name, commands) for name in X86]

    print_header(["File", "Edit"], ["LLVM ms", "tdr ms", "Speed", "LLVM MiB", "tdr MiB"])
    too_slow = []
    for folder, file, commands in rows:
        typists = [Typist(Client(command, folder, file)) for command in commands]
        for edit in ("sound", "faulty"):
            rounds = [[one.edit(edit == "faulty") for one in typists] for _ in range(args.runs)]
            ours, *other = map(statistics.median, zip(*rounds))
            memory = [f"{typist.client.memory():,.0f}" for typist in typists]
            cells = ["", f"{ours * 1000:.1f}", "", "", memory[0]]
            if other:
                cells[0], cells[3] = f"{other[0] * 1000:.1f}", memory[1]
                cells[2] = f"{other[0] / ours:.1f}x"
            print_row(file.name, edit, *cells)
            if ours > min([*other, LONGEST_SECONDS]):
                too_slow.append(f"a {edit} edit of {file.name} is too slow")
        for typist in typists:
            typist.client.close()
    if too_slow:
        sys.exit("\n".join(too_slow))


def memory(args: argparse.Namespace) -> None:
    client = Client([args.tdr, "lsp", f"-I{args.mlir}"], args.mlir, args.mlir / DIALECTS[0])
    typist, sizes = Typist(client), []
    print_header(["Edits"], ["MiB"])
    for count in range(1, args.edits + 1):
        typist.edit(is_faulty=count % 10 == 0)
        if count % 10 == 0:
            for request in ("hover", "completion", "definition", "semanticTokens/full"):
                client.ask_at(request, count * 7 % client.lines, 6)
        if count % (args.edits // 10) == 0:
            sizes.append(client.memory())
            print_row(f"{count:,}", f"{sizes[-1]:.1f}")
    client.close()
    if min(sizes[-3:]) > MOST_GROWTH * max(sizes[:3]):
        sys.exit("memory is not flat")


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("mode", choices=["latency", "memory"])
    add("--tdr", default=str(RELEASE_BUILD), help="default: the release build")
    add("--tblgen-lsp-server", default="tblgen-lsp-server-22", help="default: %(default)s")
    add("--mlir", type=Path, metavar="DIR", help="the folder with mlir/IR/OpBase.td")
    add("--llvm", type=Path, metavar="DIR", help="the folder with LLVM's lib/Target and include")
    add("--runs", type=int, default=21, help="latency: edits of each kind (default: %(default)s)")
    add("--edits", type=int, default=10_000, help="memory: edits in all (default: %(default)s)")
    args = parser.parse_args()
    if not (args.mlir or (args.llvm and args.mode == "latency")):
        parser.error("there is no file to edit: see --mlir and --llvm")
    if args.runs < 1 or args.edits < 10:
        parser.error("--runs must be at least 1, and --edits at least 10")
    require(args.tdr)
    {"latency": latency, "memory": memory}[args.mode](args)


if __name__ == "__main__":
    main()
