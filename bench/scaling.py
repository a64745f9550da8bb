"""Whether `tdr check` and `tdr diff` take at most 15 times as long on ten times the input."""

import math
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from growth import FACTOR, Files, lines, write
from measure import SCRATCH, peak_memory, print_header, print_row

MOST_TIME_FACTOR = 15
# Of `diff`, which holds two versions, over `check` of one.
MOST_MEMORY_FACTOR = 5
MEMORY_ROW = "diff: memory over check"
OPS_FOR_MEMORY = 5_000
MINIATURE_MLIR = Path(__file__).resolve().parents[1] / "td-corpus/ods"

DIALECT = """\
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
class Shop_Op<string mnemonic> : Op<Shop_Dialect, mnemonic>;
"""


def op(name: str, arguments: str = "I32:$price, I32Attr:$count") -> str:
    body = f"let arguments = (ins {arguments}); let results = (outs I32:$total);"
    return f'def Shop_{name}Op : Shop_Op<"{name.lower()}"> {{ {body} }}'


def fragments(n: int) -> Files:
    return {f"Part{i}.td": op(f"Sell{i}") for i in range(n)}


def root_with_fragments(n: int) -> Files:
    return {"Shop.td": DIALECT + lines(n, lambda i: f'include "Part{i}.td"'), **fragments(n)}


def loose_fragments(n: int) -> Files:
    return {"Shop.td": DIALECT, **fragments(n)}


def fragments_that_need_others(n: int) -> Files:
    parts = {f"Part{i}.td": f"class Item{i + 1} : Item{i};" for i in range(n)}
    return {"Base.td": "class Item0;", **parts}


def projects(n: int, build: Callable[[int], Files] = lambda _: {}) -> Files:
    files = {}
    for i in range(n):
        files[f"p{i}/api/shop/Base.td"] = f"class Item{i};"
        files[f"p{i}/lib/Items.td"] = f'include "shop/Base.td"\ndef Pen : Item{i};'
        files[f"p{i}/test/Test.td"] = f'include "shop/Base.td"\ndef Ink : Item{i};'
        files.update(build(i))
    return files


def repository_of_projects(n: int) -> Files:
    return {".git/HEAD": "", **projects(n)}


def manifest(i: int) -> Files:
    return {f"p{i}/tdr.toml": 'include = ["api"]'}


def compile_commands(i: int) -> Files:
    entry = '--- !FileInfo:\n  filepath: "../lib/Items.td"\n  includes: "../api"\n'
    return {f"p{i}/build/tablegen_compile_commands.yml": entry}


def roots_with_missing_includes(n: int) -> Files:
    return {f"Root{i}.td": f'include "Gone{i}.td"' for i in range(n)}


def root_with_missing_includes(n: int) -> Files:
    files = root_with_fragments(n)
    return {**files, "Shop.td": files["Shop.td"] + lines(n, lambda i: f'include "Gone{i}.td"')}


def roots_with_undefined_names(n: int) -> Files:
    """Each hint has a library to search, which grows too."""
    roots = {f"Root{i}.td": f'include "lib/Base.td"\ndef Pen : Unknown{i};' for i in range(n)}
    classes = {f"lib/Lib{i}.td": "".join(f"class Lib{i}_{j};" for j in range(20)) for i in range(n)}
    return {"lib/Base.td": "class Item;", **roots, **classes}


def root_with_undefined_names(n: int) -> Files:
    known = lines(100 * n, lambda i: f"def Shop_StockedItem{i};")
    uses = lines(n, lambda i: f"defvar item{i} = Shop_StokedItem{i};")
    return {"Shop.td": known + uses}


def circle(n: int) -> Files:
    """No start works, so `check` looks for one among all of them."""

    def guarded(name: str, text: str) -> str:
        return f"#ifndef {name}\n#define {name}\n{text}\n#endif\n"

    hub = guarded("HUB", lines(n, lambda i: f'include "Part{i}.td"') + "def Pen : Unknown;")
    parts = {f"Part{i}.td": guarded(f"P{i}", f'include "Hub.td"\ndef D{i};') for i in range(n)}
    return {"Hub.td": hub, **parts}


def versions(old: Files, new: Files) -> Files:
    sides = {"old": old, "new": new}
    return {f"{side}/{name}": text for side, files in sides.items() for name, text in files.items()}


def renamed(text: Callable[[str], str]) -> Files:
    return versions({"Shop.td": DIALECT + text("Old")}, {"Shop.td": DIALECT + text("New")})


def renamed_cases(n: int) -> Files:
    def enum(stem: str) -> str:
        cases = lines(n, lambda i: f'I32EnumAttrCase<"{stem}{i}", {i}>,')
        kind = f'def Shop_Kind : I32EnumAttr<"Kind", "kind", [\n{cases}]>;\n'
        return kind + op("Sell", "Shop_Kind:$kind")

    return renamed(enum)


def renamed_arguments(n: int) -> Files:
    return renamed(lambda stem: op("Sell", ", ".join(f"I32:$in{stem}{i}" for i in range(n))))


def renamed_ops(n: int) -> Files:
    return renamed(lambda stem: lines(n, lambda i: op(f"{stem}{i}")))


class Row(NamedTuple):
    name: str
    size: int
    generate: Callable[[int], Files]
    status: int = 0
    names_each: bool = False

    def arguments(self, folder: Path) -> list[str]:
        if self.names_each:
            return ["check", *sorted(entry.name for entry in folder.glob("[!.]*"))]
        return ["diff", "old", "new"] if self.name.startswith("diff") else ["check", "."]


ROWS = [
    Row("check: a root with fragments", 400, root_with_fragments),
    Row("check: fragments that no root includes", 400, loose_fragments),
    Row("check: fragments that need one another", 400, fragments_that_need_others),
    Row("check: projects", 200, projects),
    Row("check: projects with manifests", 200, lambda n: projects(n, manifest)),
    Row("check: projects with compile commands", 200, lambda n: projects(n, compile_commands)),
    Row("check: projects, each named", 200, repository_of_projects, names_each=True),
    Row("check: roots with a missing include", 400, roots_with_missing_includes, status=1),
    Row("check: missing includes of one root", 400, root_with_missing_includes, status=1),
    Row("check: roots with an undefined name", 200, roots_with_undefined_names, status=1),
    Row("check: undefined names in one root", 200, root_with_undefined_names, status=1),
    Row("check: files in a circle of includes", 200, circle, status=1),
    Row("diff: a root with fragments", 400, lambda n: versions(*[root_with_fragments(n)] * 2)),
    Row("diff: renamed cases", 1_000, renamed_cases),
    Row("diff: renamed arguments", 1_000, renamed_arguments),
    Row("diff: renamed ops", 400, renamed_ops),
]


def cpu_seconds(command: list[str], folder: Path, status: int, limit: float) -> float:
    """Infinite if the command is stopped at the limit, which spares a quadratic run's minutes."""
    with tempfile.TemporaryFile() as said:
        with subprocess.Popen(command, cwd=folder, stdout=said, stderr=said) as child:
            resource.prlimit(child.pid, resource.RLIMIT_CPU, (math.ceil(limit), math.ceil(limit)))
            _, ending, usage = os.wait4(child.pid, 0)
        seconds = usage.ru_utime + usage.ru_stime
        if os.WIFSIGNALED(ending) and seconds > 0.9 * limit:
            return math.inf
        if os.waitstatus_to_exitcode(ending) != status:
            said.seek(0)
            sys.exit(f"the status is not {status}:\n{said.read(2000).decode(errors='replace')}")
        return seconds


def time_factor(row: Row, tdr: list[str], size: int, runs: int) -> float:
    """Compares the least CPU times, since other work on the machine only adds to them."""
    small = large = math.inf
    with tempfile.TemporaryDirectory(dir=SCRATCH) as work:
        folders = [write(Path(work, str(n)), row.generate(n)) for n in (size, size * FACTOR)]
        commands = [[tdr[0], *row.arguments(folder), *tdr[1:]] for folder in folders]
        for _ in range(runs):
            small = min(small, cpu_seconds(commands[0], folders[0], row.status, limit=60))
            limit = 2 * MOST_TIME_FACTOR * min(small, 60)
            large = min(large, cpu_seconds(commands[1], folders[1], row.status, limit))
            if math.isinf(large):
                break
    if math.isinf(large):
        print_row(row.name, f"{size:,}", f"{small * 1000:.0f}", "stopped", "too much")
        return math.inf
    times = [f"{seconds * 1000:.0f}" for seconds in (small, large)]
    print_row(row.name, f"{size:,}", *times, f"{large / small:.1f}x")
    return large / small


def memory_factor(tdr: list[str], size: int) -> float:
    with tempfile.TemporaryDirectory(dir=SCRATCH) as work:
        ops = lines(size, lambda i: op(f"Sell{i}"))
        write(Path(work), renamed(lambda stem: ops + op(stem)))
        old, new = (Path(work, side, "Shop.td") for side in ("old", "new"))
        check = peak_memory([tdr[0], "check", new, *tdr[1:]])
        diff = peak_memory([tdr[0], "diff", old, new, *tdr[1:]])
    print(f"\nWith {size:,} ops, `check` takes {check:.0f} MiB and `diff` {diff:.0f} MiB:", end=" ")
    print(f"{diff / check:.1f}x.")
    return diff / check


def run(program: str, mlir: Path | None, wanted: re.Pattern[str], runs: int, scale: float) -> None:
    tdr = [program, f"-I{(mlir or MINIATURE_MLIR).resolve()}"]
    print_header(["Input"], ["N", "CPU ms at N", "CPU ms at 10 N", "Factor"])
    faults = []
    for row in ROWS:
        size = math.ceil(row.size * scale)
        if wanted.search(row.name) and time_factor(row, tdr, size, runs) > MOST_TIME_FACTOR:
            faults.append(f"{row.name}: more than {MOST_TIME_FACTOR} times as long")
    size = math.ceil(OPS_FOR_MEMORY * scale)
    if wanted.search(MEMORY_ROW) and memory_factor(tdr, size) > MOST_MEMORY_FACTOR:
        faults.append(f"{MEMORY_ROW}: more than {MOST_MEMORY_FACTOR} times as much")
    if faults:
        sys.exit("\n".join(faults))
