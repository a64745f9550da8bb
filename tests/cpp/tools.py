"""Where the scripts here and in ../python find the two tools, MLIR and room for their output."""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parents[1] / "target")).resolve()
REFERENCE = Path(os.environ.get("TDR_REFERENCE", Path.home() / ".cache/tdr-reference"))


@dataclass(frozen=True)
class Release:
    """An MLIR as `tests/reference/install` lays it out."""

    number: int

    @property
    def home(self) -> Path:
        return REFERENCE / str(self.number)

    @property
    def tblgen(self) -> Path:
        return self.home / "bin/mlir-tblgen"

    @property
    def is_of_system(self) -> bool:
        """Whether LLVM is one of the system's packages, and only MLIR is unpacked."""
        return not (self.home / "prefix").exists()

    @property
    def llvm(self) -> Path:
        return Path(f"/usr/lib/llvm-{self.number}") if self.is_of_system else self.home / "prefix"

    @property
    def mlir(self) -> Path:
        return self.home / f"unpacked{self.llvm}" if self.is_of_system else self.llvm

    @property
    def loader(self) -> list[str]:
        """What must start a program that loads this MLIR, if that needs a newer C library."""
        if not self.llvm.resolve().is_relative_to((REFERENCE / "sysroot").resolve()):
            return []
        libraries = REFERENCE / "sysroot/usr/lib/x86_64-linux-gnu"
        return [str(libraries / "ld-linux-x86-64.so.2"), "--library-path", str(libraries)]

    @property
    def cc(self) -> str:
        return "clang-22" if self.is_of_system else str(self.home / "bin/cc")

    @property
    def cxx(self) -> str:
        return "clang++-22" if self.is_of_system else str(self.home / "bin/c++")


def command_line(description: str | None) -> argparse.ArgumentParser:
    """A parser with the options that the scripts share."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--tblgen",
        type=lambda path: Path(path).absolute(),
        default=TARGET / "release/tdr-tblgen",
        help="the tool under test (default: the release build of tdr-tblgen)",
    )
    parser.add_argument(
        "--version",
        dest="release",
        metavar="N",
        type=lambda number: Release(int(number)),
        default=Release(22),
        help="the MLIR to test against (default: 22)",
    )
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    return parser
