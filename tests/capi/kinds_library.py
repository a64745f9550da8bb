"""Builds Kinds.td into a shared library, which also has the core of MLIR's C API."""

import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cpp"))
from tools import TARGET, Release

HERE = Path(__file__).resolve().parent
FAMILIES = {"Dialect": "dialect", "Enums": "enum", "Attrs": "attrdef", "Types": "typedef"}


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


def folder(release: Release, name: str) -> Path:
    path = TARGET / "capi" / str(release.number) / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def generate_classes(release: Release, tblgen: Path, stem: str, out: Path) -> None:
    flags = [HERE / f"{stem}.td", f"-I{release.home}/include", f"-I{HERE}", "--write-if-changed"]
    for name, family in FAMILIES.items():
        for part, ending in (("decls", "h"), ("defs", "cpp")):
            run(tblgen, f"-gen-{family}-{part}", *flags, "-o", out / f"{stem}{name}.{ending}.inc")


def includes(release: Release, out: Path) -> list[str]:
    system = [f"-isystem{it}/include" for it in (release.mlir, release.llvm)]
    return [f"-I{HERE}", f"-I{out}", *system]


def libraries(release: Release) -> list[object]:
    folders = [release.mlir / "lib", release.llvm / "lib"]
    core = ["-Wl,--whole-archive", folders[0] / "libMLIRCAPIIR.a", "-Wl,--no-whole-archive"]
    return [
        *core,
        *(f"-L{it}" for it in folders),
        *(f"-Wl,-rpath,{it}" for it in folders),
        "-lMLIR",
        "-lLLVM",
    ]


def build(release: Release, tblgen: Path) -> Path:
    """The library, with the classes that `tblgen` writes. It is built again only if it is stale."""
    out = folder(release, "library")
    generate_classes(release, tblgen, "Kinds", out)
    library = out / "libKinds.so"
    newest = max(it.stat().st_mtime for it in [*out.glob("*.inc"), *HERE.glob("Kinds.*")])
    if not library.exists() or library.stat().st_mtime < newest:
        flags = ["-std=c++17", "-w", "-shared", "-fPIC", "-fuse-ld=lld-22", *includes(release, out)]
        run(release.cxx, *flags, HERE / "Kinds.cpp", "-o", library, *libraries(release))
    return library
