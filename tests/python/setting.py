"""Where the scripts in this folder find the two tools, MLIR's files and MLIR's Python package."""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cpp"))
from tools import command_line

__all__ = ["HERE", "Tool", "command_line", "copy_jaxlib", "installed_jaxlib", "tools"]

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Tool:
    """A generator, and the folder of MLIR's files that it reads."""

    path: Path
    include: Path

    def generate(self, kind: str, source: Path, *flags: str) -> str:
        """The module of `kind`, which is `op`, `enum` or `attr`."""
        folders = [f"-I{self.include}", f"-I{source.parent}"]
        command = [str(self.path), f"-gen-python-{kind}-bindings", str(source), *folders, *flags]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise RuntimeError(f"{self.path.name} refuses {source}:\n{done.stderr}")
        return done.stdout


def tools(args: argparse.Namespace) -> tuple[Tool, Tool]:
    """The tool under test, and the chosen version's mlir-tblgen."""
    include = (args.release.home / "include").resolve()
    return Tool(args.tblgen, include), Tool(args.release.tblgen, include)


def installed_jaxlib() -> Path:
    spec = find_spec("jaxlib")
    if not spec or not spec.origin:
        sys.exit("this Python lacks jaxlib: docs/python.md lists the one for each MLIR")
    return Path(spec.origin).parent


def copy_jaxlib(folder: Path, modules: dict[str, str]) -> None:
    """Makes FOLDER/jaxlib of links to the installed one, with these modules among its dialects."""
    shutil.copytree(
        installed_jaxlib(),
        folder / "jaxlib",
        copy_function=os.symlink,
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    for name, text in modules.items():
        path = folder / f"jaxlib/mlir/dialects/{name}.py"
        # Writing through the link would change the installed file.
        path.unlink(missing_ok=True)
        path.write_text(text, encoding="utf-8")
