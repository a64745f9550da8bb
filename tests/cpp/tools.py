"""Where the scripts in this folder find the two tools, MLIR and room for their output."""

import argparse
import os
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parents[1] / "target")).resolve()
REFERENCE = Path(os.environ.get("TDR_REFERENCE", Path.home() / ".cache/tdr-reference")) / "22"
MLIR_TBLGEN = REFERENCE / "bin/mlir-tblgen"
MLIR = REFERENCE / "unpacked/usr/lib/llvm-22"
LLVM = Path("/usr/lib/llvm-22")
CLANG = "clang++-22"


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
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    return parser
