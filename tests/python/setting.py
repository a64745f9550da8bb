"""Where the scripts in this folder find the two tools, MLIR's files and MLIR's Python package."""

import argparse
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parents[1] / "target")).resolve()
REFERENCE = Path(os.environ.get("TDR_REFERENCE", Path.home() / ".cache/tdr-reference")) / "22"
MLIR_TBLGEN = REFERENCE / "bin/mlir-tblgen"
INCLUDE = (REFERENCE / "include").resolve()


def command_line(description: str | None) -> argparse.ArgumentParser:
    """A parser with the option that the scripts share."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--tblgen",
        type=lambda path: Path(path).absolute(),
        default=TARGET / "release/tdr-tblgen",
        help="the tool under test (default: the release build of tdr-tblgen)",
    )
    return parser


def generate(tool: Path, kind: str, source: Path, *flags: str) -> str:
    """The module of `kind`, which is `op` or `enum`."""
    command = [tool, f"-gen-python-{kind}-bindings", source, f"-I{INCLUDE}", f"-I{source.parent}"]
    done = subprocess.run(
        [*map(str, command), *flags], capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode != 0:
        raise RuntimeError(f"{tool.name} refuses {source}:\n{done.stderr}")
    return done.stdout


def copy_jaxlib(folder: Path, modules: dict[str, str]) -> None:
    """Makes FOLDER/jaxlib of links to the installed one, with these modules among its dialects."""
    spec = find_spec("jaxlib")
    if not spec or not spec.origin:
        sys.exit("this Python lacks jaxlib: pip install jax==0.9.0 jaxlib==0.9.0")
    shutil.copytree(
        Path(spec.origin).parent,
        folder / "jaxlib",
        copy_function=os.symlink,
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    for name, text in modules.items():
        path = folder / f"jaxlib/mlir/dialects/{name}.py"
        # Writing through the link would change the installed file.
        path.unlink(missing_ok=True)
        path.write_text(text, encoding="utf-8")
