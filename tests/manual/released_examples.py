"""Runs the Python and Rust examples of a released manual against today's library."""

import json
import re
import shlex
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from pages import Page, spans
from reader import HERE, MLIR, ROOT, TARGET, Reader

GPU = MLIR / "include/mlir/Dialect/GPU/IR/GPUOps.td"

# What the example of the generated bindings takes for granted.
WITH_ARITH = """
from jaxlib.mlir import ir
import arith_enums, arith_ops as arith
arith.IntegerOverflowFlags = arith_enums.IntegerOverflowFlags
with ir.Context() as context, ir.Location.unknown():
    context.allow_unregistered_dialects = True
    a, b = ir.Operation.create("x.y", results=[ir.IntegerType.get_signless(32)] * 2).results
    exec(open("example.py").read())
"""

# What a block of library.md takes for granted.
RUST_MAIN = """
fn main() -> Result<(), Box<dyn std::error::Error>> {{
    let out_dir = std::path::Path::new(".");
    {}
    Ok(())
}}
"""

# The words of TableGen that stand among the Rust names in the tables of library.md.
NOT_RUST = {"include", "Log2", "Log10"}

# Each set of Cargo's features has all that the one before it has.
FEATURES = ["", "generate", "generate,cli"]


def check_python(
    reader: Reader, files: Mapping[str, Page], module_python: Path
) -> Iterator[tuple[str, str | None]]:
    folder = reader.new_folder("python")
    (folder / "mlir").symlink_to(MLIR / "include/mlir")
    python = shlex.quote(str(module_python))
    for path, command in (
        ("docs/python-api.md", f"{python} -m doctest python-api.md"),
        ("python/examples/op_classes.py", f"{python} op_classes.py -I . {GPU} | {python} -"),
    ):
        (folder / Path(path).name).write_text(files[path].text, encoding="utf-8")
        yield path, reader.run(command, folder).fault()

    arith = "mlir/Dialect/Arith/IR/ArithOps.td --dialect arith --python-package jaxlib.mlir"
    commands = [f"tdr gen python-{it}-bindings {arith} -o arith_{it}s.py" for it in ("op", "enum")]
    commands.append(f"python -c {shlex.quote(WITH_ARITH)}")
    for block in files["docs/python.md"].blocks("python"):
        (folder / "example.py").write_text(block.text, encoding="utf-8")
        yield "docs/python.md", reader.run(" && ".join(commands), folder).fault()


def check_rust(reader: Reader, files: Mapping[str, Page]) -> Iterator[tuple[str, str | None]]:
    """Type-checks each program with the fewest features that the manual asks for, and runs it."""
    page = files["docs/library.md"]
    programs = {path: (it.text, "") for path, it in files.items() if path.endswith(".rs")}
    for number, block in enumerate(page.blocks("rust"), start=1):
        features = "generate" if '"generate"' in block.introduction else ""
        programs[f"{page.path}: example {number}"] = RUST_MAIN.format(block.text), features

    names = (HERE / "released_names.rs").read_text()
    cells = " ".join([*page.column("Use"), *page.column("`tdr`")])
    shown = set(re.findall(r"\w+", " ".join(spans(cells))))
    missing = shown - NOT_RUST - set(re.findall(r"\w+", names))
    yield f"{page.path}: tables", f"released_names.rs lacks {sorted(missing)}" if missing else None

    folder = reader.new_folder("rust")
    (folder / "mlir").symlink_to(MLIR)
    (folder / "GPUOps.td").symlink_to(GPU)

    def rustc(text: str, library: str, flags: str) -> str:
        (folder / "example.rs").write_text(text, encoding="utf-8")
        paths = shlex.join([f"--extern=tdr={library}", f"-Ldependency={TARGET}/debug/deps"])
        return f"rustc --edition 2024 -A warnings -C strip=symbols {paths} {flags} example.rs"

    for features in FEATURES:
        library = library_with(features, "build" if features == FEATURES[-1] else "check")
        flags = " ".join(f"--cfg 'feature=\"{it}\"'" for it in features.split(","))
        command = rustc(names, library, f"--emit metadata --crate-type lib {flags}")
        yield f"{page.path}: names [{features}]", reader.run(command, folder).fault()
        for name, (text, needed) in programs.items():
            if features == FEATURES[-1]:
                more = {"DIALECT_TD": "GPUOps.td", "MLIR_INCLUDE": "mlir/include", "OUT_DIR": "."}
                command = f"{rustc(text, library, '')} && ./example"
                yield name, reader.run(command, folder, more).fault()
            elif features == needed:
                command = rustc(text, library, "--emit metadata")
                yield f"{name} [{features}]", reader.run(command, folder).fault()


def library_with(features: str, verb: str) -> str:
    """The file of the library. Giving it to rustc spares a crate that would build it again."""
    chosen = [] if features == FEATURES[-1] else ["--no-default-features", "--features", features]
    command = ["cargo", verb, "--locked", "--lib", "--message-format=json-render-diagnostics"]
    lines = subprocess.check_output([*command, *chosen], cwd=ROOT, text=True).splitlines()
    [library] = [it for it in map(json.loads, lines) if it.get("target", {}).get("name") == "tdr"]
    return str(library["filenames"][0])
