"""The machine of someone who follows the manual: a shell with tdr, and no network."""

import difflib
import os
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
MLIR = Path(os.environ.get("TDR_REFERENCE", Path.home() / ".cache/tdr-reference"), "22")

# `tdr fetch` gets its files from a local repository, in place of LLVM's.
PRELUDE = """
set -o pipefail
tdr() {
  if [[ $1 == fetch && $* != *--url* ]]; then set -- "$@" --url "$LOCAL_LLVM"; fi
  command tdr "$@"
}
"""


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str

    def fault(self, shown: str | None = None) -> str | None:
        """What is wrong, if the command must succeed, or must print what a page shows."""
        lines = (shown or "").splitlines()
        expected = 1 if any(line.startswith("error: ") for line in lines) else 0
        if self.status != expected:
            return f"status {self.status}\n{self.output[:2000]}"
        if shown is None:
            return None
        printed = [line.rstrip() for line in self.output.splitlines()]
        difference = difflib.unified_diff(lines, printed, "shown", "printed", lineterm="")
        return "\n".join(difference) or None


class Reader:
    def __init__(self, scratch: Path, tdr: Path, jax_python: Path) -> None:
        self.scratch = scratch
        self.llvm = scratch / "llvm-project"
        self.environment = {
            **{key: value for key, value in os.environ.items() if not key.startswith("TDR_")},
            "PATH": os.pathsep.join([str(tdr.parent), str(jax_python.parent), os.environ["PATH"]]),
            "TDR_HOME": str(scratch / "home"),
            "LOCAL_LLVM": str(self.llvm),
            "MLIR": str(MLIR),
            "GIT_ALLOW_PROTOCOL": "file",
            "PIP_NO_INDEX": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        self.make_repository()

    def make_repository(self) -> None:
        copy_mlir_files(self.llvm / "mlir/include")
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        git += ["-c", "commit.gpgsign=false", "-c", "tag.gpgsign=false"]
        for line in (
            "init --quiet",
            "config uploadpack.allowFilter true",
            "add --all",
            "commit --quiet --message MLIR",
            "tag llvmorg-22.1.0",
        ):
            subprocess.run([*git, *line.split()], cwd=self.llvm, check=True)

    def new_folder(self, name: str) -> Path:
        folder = self.scratch / name
        folder.mkdir(parents=True)
        return folder

    def run(self, command: str, folder: Path, more: Mapping[str, str] = {}) -> Outcome:
        """Runs a line of a page. Its two streams are joined, as on a terminal."""
        done = subprocess.run(
            ["bash", "-c", PRELUDE + command],
            cwd=folder,
            env={**self.environment, **more},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        return Outcome(done.returncode, done.stdout)


def copy_mlir_files(include: Path) -> None:
    """Copies MLIR's .td files. A link would let `tdr fmt` change the reference."""
    for file in (MLIR / "include/mlir").rglob("*.td"):
        copy = include / file.relative_to(MLIR / "include")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
