#!/usr/bin/env python3
"""Checks that Make, Ninja and CMake rerun tdr just when a source changes, whatever its path.

    depfiles.py TDR
"""

import os
import shlex
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

TDR = str(Path(sys.argv[1]).resolve())
# Ninja has no spelling for these, or has one only since 1.13. It may rerun tdr for nothing.
BEYOND_NINJA = set("\"&'*;<>?^`|\t")
CMAKE = """cmake_minimum_required(VERSION 3.20)
project(Depfiles NONE)
add_custom_command(OUTPUT [[{0}]] COMMAND sh run DEPFILE out.d VERBATIM)
add_custom_target(generate ALL DEPENDS [[{0}]])
"""


class Build:
    """A folder with one rule, whose only dependencies are those of its depfile."""

    def __init__(self, scratch: str, tool: str, flags: list[str], output: str = "out") -> None:
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.command = ["ninja"]
        line = shlex.join([TDR, *flags, "-o", output, "-d", "out.d"])
        self.write("run", f"echo >>ran; TDR_HOME=home {line}")
        if tool == "make":
            # Make itself needs these characters quoted in the name of a target.
            quoted = "".join(f"\\{it}" if it in " :%;" else it for it in output)
            self.command = ["make", f"OUT={quoted.replace('$', '$$')}", "all"]
            self.write("Makefile", "all: $(subst |,\\|,$(subst \\%,%,$(OUT)))\n$(OUT) :\n\t@sh run\n-include out.d\n")
        elif tool == "ninja":
            quoted = "".join(f"${it}" if it in " :$" else it for it in output)
            rule = "rule tdr\n  command = sh run\n  depfile = out.d\n  deps = gcc\n"
            self.write("build.ninja", f"{rule}build {quoted}: tdr\n")
        else:
            self.write("CMakeLists.txt", CMAKE.format(output))
            self.run("cmake", "-G", "Ninja" if tool == "cmake-ninja" else "Unix Makefiles", ".")
            self.command = ["cmake", "--build", "."]

    def write(self, name: str, text: str = "", age: int = 60) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        os.utime(path, (time.time() - age,) * 2)

    def run(self, *command: str) -> None:
        environment = {**os.environ, "TDR_HOME": "home"}
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, check=False
        )
        assert done.returncode == 0, (done.stdout + done.stderr).decode()

    def runs_tdr(self) -> bool:
        self.write("ran")
        self.run(*self.command)
        return bool((self.folder / "ran").read_text())

    def check(self, changed: str, may_rerun: bool = False) -> None:
        assert self.runs_tdr(), "the first build did nothing"
        assert not self.runs_tdr() or may_rerun, "it ran again for nothing"
        self.write(changed, age=-60)
        assert self.runs_tdr(), "it missed a change"


def check_input(scratch: str, tool: str, name: str) -> None:
    build = Build(scratch, tool, ["tblgen", f"./{name}"])
    build.write(name)
    # Older CMakes lose the quoting of `#` and `$` as they pass the file on to Ninja.
    beyond = {"ninja": BEYOND_NINJA, "cmake-ninja": set("#$")}.get(tool, set())
    build.check(name, may_rerun=bool(beyond & set(name)))


def check_include(scratch: str, tool: str, folder: str) -> None:
    build = Build(scratch, tool, ["gen", "dump-json", "main.td", f"-I./{folder}"])
    build.write("main.td", 'include "part.td"')
    build.write(f"{folder}/part.td")
    # The wildcards of `v[1]` and `v?` match this one.
    build.write("v1/part.td")
    is_beyond = bool(BEYOND_NINJA & set(folder)) or folder in ("v[1]", "a\\#b")
    build.check(f"{folder}/part.td", may_rerun=tool != "make" and is_beyond)


def check_output(scratch: str, tool: str, name: str) -> None:
    build = Build(scratch, tool, ["tblgen", "main.td"], name)
    build.write("main.td")
    # The Ninja files of older CMakes compare the depfile's first target with the output.
    build.check("main.td", may_rerun=tool == "cmake-ninja" and "=" in name)


def check_folder(scratch: str, tool: str, name: str) -> None:
    """A build folder with an odd name, and a command that runs in the folder of its sources."""
    build = Build(tempfile.mkdtemp(name, dir=scratch), tool, [])
    output = build.folder / "out"
    line = shlex.join([TDR, "tblgen", "main.td", "-o", str(output), "-d", "../out.d"])
    build.write("run", f"echo >>ran; cd sources; {line}")
    build.write("sources/main.td")
    build.check("sources/main.td")


def check_release(scratch: str, tool: str, tag: str) -> None:
    build = Build(scratch, tool, ["gen", "dump-json", "main.td"])
    build.write("main.td", 'include "part.td"')
    git = ["git", "-C", "llvm", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    build.run("git", "init", "llvm")
    for release in "First", tag:
        build.write("llvm/include/part.td", f"def {release};")
        for words in ["add", "."], ["commit", "-m", release], ["tag", release]:
            build.run(*git, *words)
    for release in "First", tag, "First":
        build.run(TDR, "fetch", release, "--url", "llvm")
        assert build.runs_tdr(), "it missed the other release"
        assert release in (build.folder / "out").read_text()
        assert not build.runs_tdr(), "it ran again for nothing"


def main() -> int:
    characters = string.punctuation.replace("/", "") + " \té"
    inside = [f"a{it}b" for it in characters]
    odd = ["~", "~root", "=", "+=", "v[1]", "v?", "a\\ b", "a\\#b", "a (b)", "$(x)", "a =b"]
    cases: list[tuple[Callable[[str, str, str], None], str, str]] = []
    for tool in "make", "ninja":
        cases += [(check_input, tool, f"{name}.td") for name in inside]
        cases += [(check_include, tool, name) for name in inside + odd]
        # A build file cannot name an output with every character.
        cases += [(check_output, tool, f"a{it}b") for it in " #$%&:;=(é"]
        cases += [(check_output, tool, "a&")]
    cases += [(check_output, "make", "a|b")]
    for tool in "cmake-ninja", "cmake-make":
        cases += [(check_input, tool, f"{name}.td") for name in ("plain", "a=b", "a b", "a#b", "a$b")]
        cases += [(check_include, tool, "a=b"), (check_output, tool, "a=b")]
        cases += [(check_folder, tool, name) for name in ("plain", "label=linux", "topic%2Fx")]
    tools = "make", "ninja", "cmake-ninja", "cmake-make"
    cases += [(check_release, tool, "Second") for tool in tools]

    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for check, tool, name in cases:
            try:
                check(scratch, tool, name)
            except AssertionError as error:
                print(f"{check.__name__}, {tool}, {name!r}: {error}")
                failures += 1
    print(f"{len(cases) - failures} of {len(cases)} builds are right")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
