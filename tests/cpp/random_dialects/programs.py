"""Builds a dialect into a program with one of the tools, and runs it."""

import hashlib
import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from tools import HERE, TARGET, Release

from .dialect import Dialect

SOURCES = Path(__file__).resolve().parent
FAMILIES = ("op", "dialect", "enum", "attrdef", "typedef")
GENERATORS = ["rewriters", *(f"{name}-{side}" for name in FAMILIES for side in ("defs", "decls"))]
OP_CLASS = re.compile(r"N(\d+)Op")
BUILDER = re.compile(r"^\w+ (N\d+Op)::(?:build|create)\(.*?^}\n", re.MULTILINE | re.DOTALL)


class Unbuilt(Exception):
    """A tool refused the dialect, or its output did not compile."""

    def __init__(self, stage: str, messages: str, ops: set[int]) -> None:
        errors = [line[:300] for line in messages.splitlines() if "error" in line.lower()]
        super().__init__("\n".join([f"{stage}: ops {sorted(ops)}", *errors[:30]]))
        self.stage, self.ops = stage, ops


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def is_current(stamp: Path, key: str) -> bool:
    return stamp.exists() and stamp.read_text() == key


def blamed(messages: str, folder: Path) -> set[int]:
    """For each error, the op that is named last before the first place in the folder's files."""
    ops, files = set(), {}
    for error in re.split(r"\n(?=.*\berror: )", messages):
        for name, line in re.findall(r"\b(Random\.td|op-de\w+\.inc|rewriters\.inc):(\d+)", error)[
            :1
        ]:
            if name not in files:
                files[name] = (folder / name).read_text().splitlines()
            named = (OP_CLASS.search(text) for text in reversed(files[name][: int(line)]))
            if found := next(filter(None, named), None):
                ops.add(int(found[1]))
    return ops


@dataclass(frozen=True)
class Workshop:
    """The compiler for one MLIR, and what all programs for that MLIR share."""

    release: Release

    @property
    def folder(self) -> Path:
        return TARGET / "cpp-random" / str(self.release.number)

    @property
    def compiler(self) -> list[str]:
        includes = [f"-isystem{home}/include" for home in (self.release.mlir, self.release.llvm)]
        flags = ["-std=c++17", "-O0", "-g0", "-w", "-fno-exceptions", "-ferror-limit=0"]
        return [self.release.cxx, *flags, "-fno-asynchronous-unwind-tables", *includes, f"-I{HERE}"]

    @property
    def key(self) -> str:
        sources = [HERE / "Driver.h", *(SOURCES / name for name in ("Prelude.h", "Dialect.cpp"))]
        built = str(self.release.tblgen.stat().st_mtime)
        return digest(built, *self.compiler, *(path.read_text() for path in sources))

    def prepare(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        header = ["-c", "-xc++-header", f"{SOURCES}/Prelude.h", "-fpch-instantiate-templates"]
        runner = ["-include-pch", "Prelude.pch", "-c", f"{SOURCES}/Runner.cpp"]
        for name, arguments, key in (
            ("Prelude.pch", [*header, "-Xclang", "-fno-pch-timestamp"], self.key),
            ("Runner.o", runner, digest(self.key, (SOURCES / "Runner.cpp").read_text())),
        ):
            if not is_current(stamp := self.folder / f"{name}.stamp", key):
                subprocess.run(
                    [*self.compiler, *arguments, "-o", name], cwd=self.folder, check=True
                )
                stamp.write_text(key)

    def generate(self, tblgen: Path, dialect: Dialect, folder: Path) -> dict[str, str]:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "Random.td").write_text(dialect.td)
        (folder / "Preamble.td").write_text(replace(dialect, ops=[], rules=[]).td)
        includes = [f"-I{SOURCES}", f"-I{self.release.home}/include"]
        outputs = {}
        for generator in GENERATORS:
            family = generator.partition("-")[0]
            choice = {"dialect": ["-dialect=r"]}.get(family, [])
            choice += [f"-{family}s-dialect=r"] * family.endswith("def")
            source = "Random.td" if family in ("op", "rewriters") else "Preamble.td"
            command = [str(tblgen), f"-gen-{generator}", *choice, *includes, source]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode:
                raise Unbuilt("refused", done.stderr, blamed(done.stderr, folder))
            outputs[generator] = done.stdout
        return outputs

    def compile(self, outputs: dict[str, str], folder: Path) -> "Program":
        """The object file is kept until the generated text changes."""
        key, stamp = digest(self.key, *outputs.values()), folder / "stamp"
        if not is_current(stamp, key):
            stamp.unlink(missing_ok=True)
            for generator, text in outputs.items():
                (folder / f"{generator}.inc").write_text(text)
            source = ["-include-pch", f"{self.folder}/Prelude.pch", "-c", f"{SOURCES}/Dialect.cpp"]
            command = [*self.compiler, "-I.", *source]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode:
                raise Unbuilt("uncompilable", done.stderr, blamed(done.stderr, folder))
            stamp.write_text(key)
        homes = [f"{home}/lib" for home in (self.release.mlir, self.release.llvm)]
        libraries = [*(f"-L{home}" for home in homes), f"-Wl,-rpath,{':'.join(homes)}"]
        objects = ["Dialect.o", str(self.folder / "Runner.o"), "-lMLIR", "-lLLVM"]
        link = [self.release.cxx, "-fuse-ld=lld-22", "-s", *libraries, *objects, "-o", "run"]
        subprocess.run(link, cwd=folder, check=True)
        return Program(folder / "run")


def without_idle_builders(definitions: str, dialect: Dialect) -> str:
    """mlir-tblgen's builders are a quarter of its compile time, and only rules call them."""
    built = {op.cpp_class for rule in dialect.rules for op in rule.built}
    return BUILDER.sub(lambda found: found[0] if found[1] in built else "", definitions)


@dataclass(frozen=True)
class Program:
    path: Path

    def transcripts(self, texts: list[str]) -> list[str]:
        given = "".join(f"{text}\0" for text in texts).encode()
        done = subprocess.run([self.path], input=given, capture_output=True, check=True)
        transcripts = done.stdout.decode(errors="backslashreplace").split("\0")[:-1]
        assert len(transcripts) == len(texts), f"{self.path} lost count"
        return transcripts
