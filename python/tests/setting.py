"""Where the tests find their inputs, and the installed commands to compare with."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A miniature ODS base, with dialects on it.
ODS = ROOT / "td-corpus/ods"
SHOP = ODS / "shop.td"
MLIR = Path(os.environ.get("TDR_REFERENCE", Path.home() / ".cache/tdr-reference"), "22/include")
SCRIPTS = Path(sysconfig.get_path("scripts"))


def command(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    words = [SCRIPTS / "tdr", *arguments]
    return subprocess.run(words, capture_output=True, encoding="utf-8", check=False)


def in_new_interpreter(program: str) -> str:
    """What the program prints. It must end by itself, with status 0 and no message."""
    words = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", program]
    done = subprocess.run(words, capture_output=True, text=True, timeout=600, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout
