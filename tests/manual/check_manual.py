#!/usr/bin/env python3
"""Checks that the manual is true.

  links            Every link between today's pages leads to a file, and to a heading in it.
  tutorial         The steps of docs/tutorial.md work, and print what the page shows.
  released COMMIT  The commands and examples in the manual of that commit still work.

All but `links` need MLIR 22 from `tests/reference/install`, and a Python with jaxlib.
`released` also needs the Python module, as `python/check` installs it.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import released_commands
import released_examples
from pages import Page
from reader import ROOT, TARGET, Reader

# The checks of `released` that fail on purpose, each with words from its upgrade step in
# CHANGELOG.md. A check's name is what a failure prints first.
BREAKS = {"docs/diff.md: tdr diff old/Till.td new/Till.td": "The text has a new layout"}

# The name of a check, and what is wrong, if anything.
Verdicts = Iterator[tuple[str, str | None]]


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8")


def read(path: str) -> Page:
    return Page(path, (ROOT / path).read_text(encoding="utf-8"))


def check_links() -> Verdicts:
    for path in git("ls-files", ":(glob)*.md", "docs/*.md").splitlines():
        for link in read(path).links():
            if "://" in link:
                continue
            name, _, anchor = link.partition("#")
            target = Path(path).parent / name if name else Path(path)
            fault = None
            if not (ROOT / target).exists():
                fault = "there is no such file"
            elif not (ROOT / target).resolve().is_relative_to(ROOT):
                fault = "it leads out of the project"
            elif anchor and anchor not in read(str(target)).anchors():
                fault = "there is no such heading"
            yield f"{path}: {link}", fault


def check_tutorial(reader: Reader) -> Verdicts:
    """Runs each `sh` and `console` block. Any other is saved in the file that its lead-in names."""
    folder = reader.new_folder("shop")
    for block in read("docs/tutorial.md").blocks():
        if block.language == "sh":
            for command in block.text.splitlines():
                yield command, reader.run(command, folder).fault()
        elif block.language == "console":
            for command, shown in block.commands():
                yield command, reader.run(command, folder).fault(shown)
        else:
            [name] = re.findall(r"`([^`]+)`:$", block.introduction)
            file = folder / name
            text = patched(file, block.text) if block.language == "diff" else block.text
            file.write_text(text, encoding="utf-8")


def patched(file: Path, diff: str) -> str:
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(it[1:] for it in lines if it[0] in marks) for marks in (" -", " +"))
    before, after = file.read_text(encoding="utf-8").split(old)
    return before + new + after


def check_released(reader: Reader, commit: str, module_python: Path) -> Verdicts:
    paths = git("ls-tree", "-r", "--name-only", commit, "README.md", "docs", "examples")
    paths += git("ls-tree", "-r", "--name-only", commit, "python/examples")
    files = {path: Page(path, git("show", f"{commit}:{path}")) for path in paths.splitlines()}
    yield "tdr fetch 22", reader.run("tdr fetch 22", reader.scratch).fault()
    verdicts = [
        *released_commands.check(reader, files),
        *released_examples.check_python(reader, files, module_python),
        *released_examples.check_rust(reader, files),
    ]
    yield from (it for it in verdicts if it[0] not in BREAKS)
    failed = {name for name, fault in verdicts if fault}
    for name, upgrade_step in BREAKS.items():
        if name not in failed:
            yield name, "BREAKS lists it, but it does not fail"
        elif upgrade_step not in read("CHANGELOG.md").text:
            yield name, "it is broken, and CHANGELOG.md has no upgrade step"


def report(verdicts: Verdicts) -> int:
    count = failed = 0
    for name, fault in verdicts:
        count += 1
        if fault:
            failed += 1
            print(f"FAILED {name}\n{fault}\n")
    print(f"{count} checks, {failed} failed")
    return 1 if failed or not count else 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=["links", "tutorial", "released"])
    parser.add_argument("commit", nargs="?")
    for flag, default, meaning in (
        ("--tdr", TARGET / "release/tdr", "the tool under test, with tdr-tblgen beside it"),
        ("--jax-python", Path(sys.executable), "a Python with jaxlib"),
        ("--module-python", TARGET / "python/bin/python", "a Python with the module tdr"),
    ):
        parser.add_argument(
            flag, type=lambda it: Path(it).absolute(), default=default, help=meaning
        )
    args = parser.parse_args()
    if (args.check == "released") != bool(args.commit):
        parser.error("`released` needs a commit, and the other checks take none")
    if args.check == "links":
        return report(check_links())
    with tempfile.TemporaryDirectory() as scratch:
        reader = Reader(Path(scratch), args.tdr, args.jax_python)
        if args.check == "tutorial":
            return report(check_tutorial(reader))
        return report(check_released(reader, args.commit, args.module_python))


if __name__ == "__main__":
    sys.exit(main())
