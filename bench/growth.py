"""How tdr's time and memory grow when an input grows tenfold in one direction."""

import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import SCRATCH, Command, alternate, print_header, print_row

FACTOR = 10
MAIN = "main.td"
Files = dict[str, str]


def lines(count: int, line: Callable[[int], str]) -> str:
    return "".join(f"{line(i)}\n" for i in range(count))


def defs(n: int) -> Files:
    item = 'class Item<int n> { int twice = !add(n, n); string label = "item" # n; }\n'
    return {MAIN: item + lines(n, lambda i: f"def D{i} : Item<{i}>;")}


def fields(n: int) -> Files:
    body = lines(n, lambda i: f"int f{i} = !add(base, {i});")
    return {MAIN: f"class Wide<int base> {{\n{body}}}\ndef D : Wide<1>;\n"}


def inheritance(n: int) -> Files:
    chain = lines(n, lambda i: f"class C{i + 1}<int n> : C{i}<n>;")
    return {MAIN: f"class C0<int n> {{ int value = n; }}\n{chain}def D : C{n}<1>;\n"}


def list_length(n: int) -> Files:
    items = lines(n, lambda i: f"{i},")
    doubled = "list<int> doubled = !foreach(x, items, !add(x, x));"
    return {MAIN: f"def D {{ list<int> items = [\n{items}]; {doubled} }}\n"}


def fold(n: int, step: str) -> Files:
    return {MAIN: f"def D {{ list<int> all = !foldl([]<int>, !range({n}), done, x, {step}); }}\n"}


def fan_out(n: int) -> Files:
    body = lines(n, lambda i: f"def _{i} : Item<!add(base, {i})>;")
    item = "class Item<int n> { int value = n; }\n"
    uses = lines(10, lambda i: f"defm M{i} : Many<{i}>;")
    return {MAIN: f"{item}multiclass Many<int base> {{\n{body}}}\n{uses}"}


def includes(n: int) -> Files:
    parts = {f"p{i}.td": f"#ifndef P{i}\n#define P{i}\ndef D{i};\n#endif\n" for i in range(n)}
    return {MAIN: lines(n, lambda i: f'include "p{i}.td"'), **parts}


# Each direction with its size at 1x, large enough to stand out from the cost of starting.
DIRECTIONS: list[tuple[str, int, Callable[[int], Files]]] = [
    ("defs", 20_000, defs),
    ("fields in a record", 5_000, fields),
    ("depth of inheritance", 500, inheritance),
    ("list length", 50_000, list_length),
    ("`!foldl` that appends", 2_000, lambda n: fold(n, "!listconcat(done, [x])")),
    ("`!foldl` that prepends", 2_000, lambda n: fold(n, "!listconcat([x], done)")),
    ("`defm` fan-out", 2_000, fan_out),
    ("number of includes", 1_000, includes),
]


def write(folder: Path, files: Files) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def prepare(tdr: str, folder: Path, files: Files) -> Command:
    write(folder, files)
    return [tdr, "tblgen", "-I", folder, folder / MAIN]


def factor(empty: float, small: float, large: float) -> str:
    """Growth beyond the cost of an empty input, unless that leaves only noise to divide by."""
    return f"{(large - empty) / (small - empty):.1f}x" if small > 1.1 * empty else "n/a"


def run(tdr: str, wanted: re.Pattern[str], runs: int) -> None:
    figures = ["Size at 1x", "CPU ms", "Time factor", "Peak MiB", "Memory factor", "Dump factor"]
    print_header(["Direction"], figures)
    for name, size, generate in DIRECTIONS:
        if not wanted.search(name):
            continue
        with tempfile.TemporaryDirectory(dir=SCRATCH) as work:
            inputs = [{MAIN: ""}, generate(size), generate(size * FACTOR)]
            commands = [prepare(tdr, Path(work, str(i)), files) for i, files in enumerate(inputs)]
            empty, small, large = alternate([[*one, "--null-backend"] for one in commands], runs)
            dumps = [len(subprocess.check_output(command)) for command in commands]
        print_row(
            name,
            f"{size:,}",
            f"{small.cpu * 1000:.0f} to {large.cpu * 1000:.0f}",
            factor(empty.cpu, small.cpu, large.cpu),
            f"{small.memory:.1f} to {large.memory:.1f}",
            factor(empty.memory, small.memory, large.memory),
            factor(*dumps),
        )
    print("\nFactors leave out the cost of an empty input. The dump is that of `--print-records`.")
