"""Writes the bindings that runtests.jl loads, as OUT/GROUP/*.jl.

Usage: generate.py TDR REFERENCE OUT

The groups are MLIR's releases, with a file for each dialect, and those of ACTIONS, with a
file for each input in td-corpus/ods that runs `gen julia`. Beside a dialect's file stand the
names of its ops.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RELEASES = ("19", "22")
# How tdr is run for each group of the corpus. The last two are the packages' own flags.
ACTIONS = {
    "corpus": "gen julia --enums",
    "mlir-jl": "tblgen --generator=emit-op-table-defs --disable-module-wrap --dialect-name=shop",
    "reactant": "tblgen --generator=jl-op-defs --disable-module-wrap=0",
}
CORPUS = Path(__file__).resolve().parents[2] / "td-corpus" / "ods"
RUNS_JULIA = re.compile(r"^// RUN: gen julia( --enums)?$", re.MULTILINE)

Command = list[str | Path]


def includes(root: Path, file: Path) -> Command:
    return ["-I", root, "-I", file.parent]


def ops_by_dialect(tdr: str, root: Path, file: Path) -> dict[str, set[str]]:
    """Has nothing for a fragment that is valid only where another file includes it."""
    command: Command = [tdr, "ops", "--json", file, *includes(root, file)]
    done = subprocess.run(command, capture_output=True, check=False)
    found = defaultdict(set)
    if done.returncode == 0:
        for op in json.loads(done.stdout)["ops"]:
            found[op["name"].split(".")[0]].add(op["name"])
    return found


def cover(files: dict[Path, set[str]]) -> list[Path]:
    """A few of the files that together have all the ops."""
    chosen: list[Path] = []
    covered: set[str] = set()
    for file, ops in sorted(files.items(), key=lambda item: (-len(item[1]), item[0])):
        if not ops <= covered:
            chosen.append(file)
            covered |= ops
    return chosen


def release_commands(tdr: str, root: Path, release: str, out: Path) -> list[Command]:
    files = sorted((root / "mlir").resolve().rglob("*.td"))
    dialects: dict[str, dict[Path, set[str]]] = defaultdict(dict)
    with ThreadPoolExecutor(2) as pool:
        for file, found in zip(files, pool.map(lambda it: ops_by_dialect(tdr, root, it), files)):
            for dialect, ops in found.items():
                dialects[dialect][file] = ops
    if not dialects:
        sys.exit(f"there are no ops under {root}")

    commands: list[Command] = []
    for dialect, sources in dialects.items():
        inputs = cover(sources)
        flags = [flag for file in inputs for flag in includes(root, file)]
        target = out / release / f"{dialect}.jl"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.with_suffix(".ops").write_text("\n".join(set().union(*sources.values())))
        options = ["--enums", "--dialect", dialect]
        commands.append([tdr, "gen", "julia", *inputs, *flags, *options, "-o", target])
    return commands


def corpus_commands(tdr: str, out: Path) -> list[Command]:
    files = [file for file in CORPUS.rglob("*.td") if RUNS_JULIA.search(file.read_text())]
    commands: list[Command] = []
    for group, action in ACTIONS.items():
        (out / group).mkdir(parents=True)
        for file in files:
            target = out / group / f"{file.stem}.jl"
            commands.append([tdr, *action.split(), file, "-I", CORPUS, "-o", target])
    return commands


def run(command: Command) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\n{done.stderr}")


def main() -> None:
    tdr, reference, out = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    commands = corpus_commands(tdr, out)
    for release in RELEASES:
        commands += release_commands(tdr, reference / release / "include", release, out)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, commands))


if __name__ == "__main__":
    main()
