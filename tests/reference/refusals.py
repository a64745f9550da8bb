#!/usr/bin/env python3
"""Checks that LLVM 22 too refuses what td-corpus/errors holds.

LLVM stops at its first error, so each statement that tdr refuses is tried on its own, after the
statements before it that tdr accepts. A statement that LLVM lets pass needs the comment
`// LLVM accepts: WORDS` above it, and docs/language.md must list the difference in those words.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from compare import LLVM_TBLGEN

ROOT = Path(__file__).resolve().parents[2]
ERRORS = ROOT / "td-corpus/errors"
MANUAL = ROOT / "docs/language.md"
# With its comments, up to the next line that starts with a word.
STATEMENT = re.compile(rb"(?:^//(?!~).*\n|^\n)*^.+\n?(?:^(?:[ \t}\]#]|//~).*\n?)*", re.MULTILINE)
EXCUSE = re.compile(rb"// LLVM accepts: (.+)")
MEMORY_LIMIT = 2 << 30
TIME_LIMIT_S = 10


def accepts(tool: str, text: bytes) -> bool:
    """A crash is no acceptance, nor is running out of time or memory."""
    try:
        done = subprocess.run(
            [tool, "--null-backend"],
            input=text,
            cwd=ERRORS,
            env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
            capture_output=True,
            timeout=TIME_LIMIT_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def refused_inputs(file: Path, tblgen: str) -> Iterator[tuple[int, bytes, bytes]]:
    """The line and text of each refused statement, and the input that shows it."""
    text, accepted = file.read_bytes(), b""
    for match in STATEMENT.finditer(text):
        if accepts(tblgen, accepted + match[0]):
            accepted += match[0]
        else:
            yield text.count(b"\n", 0, match.end() - 1) + 1, match[0], accepted + match[0]
    yield 1, text, text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tblgen", type=Path, default=ROOT / "target/release/tdr-tblgen")
    tblgen = str(parser.parse_args().tblgen.absolute())
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))

    refused = listed = failed = 0
    for file in sorted(ERRORS.glob("*.td")):
        for line, statement, text in refused_inputs(file, tblgen):
            excuse = EXCUSE.search(statement)
            if not accepts(LLVM_TBLGEN, text):
                refused += 1
            elif excuse and excuse[1] in MANUAL.read_bytes():
                listed += 1
            else:
                failed += 1
                print(f"{file.relative_to(ROOT)}:{line}: LLVM accepts\n{statement.decode()}")
    print(f"LLVM too refuses {refused} inputs; {listed} are listed differences, {failed} are not")
    return 1 if failed or not refused else 0


if __name__ == "__main__":
    sys.exit(main())
