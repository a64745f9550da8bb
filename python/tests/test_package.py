"""What the wheel installs, the source distribution, and the manual."""

import doctest
import inspect
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

import pytest
import tdr
from setting import MLIR, ROOT, SCRIPTS, SHOP, command


def test_the_commands_are_native_and_of_the_same_version() -> None:
    for name in ("tdr", "tdr-tblgen"):
        [program] = [it for it in SCRIPTS.glob(f"{name}*") if it.stem == name]
        assert not program.read_bytes().startswith(b"#!")
    assert command("--version").stdout.split() == ["tdr", tdr.__version__]
    assert metadata.version("tdr-tablegen") == tdr.__version__
    dump = subprocess.check_output([SCRIPTS / "tdr-tblgen", SHOP, "-I", SHOP.parent], text=True)
    assert dump == tdr.load(SHOP).generate("print-records")


def test_the_wheel_is_on_the_stable_abi() -> None:
    assert "Tag: cp310-abi3-" in (metadata.distribution("tdr-tablegen").read_text("WHEEL") or "")


def test_the_source_distribution_has_all_that_a_build_reads(tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-m", "maturin", "sdist", "-o", tmp_path], cwd=ROOT, check=True)
    [archive] = tmp_path.glob("*.tar.gz")
    with tarfile.open(archive) as files:
        files.extractall(tmp_path, filter="data")
    copy = tmp_path / archive.name.removesuffix(".tar.gz")
    needed = "build.rs", "grammar", "src", "python/src", "python/tdr", "python/backend"
    listed = subprocess.check_output(["git", "ls-files", *needed], cwd=ROOT, text=True)
    assert [name for name in listed.splitlines() if not (copy / name).is_file()] == []
    # Unlike `cargo metadata`, this refuses every manifest that a build refuses.
    subprocess.run(["cargo", "fetch", "--locked"], cwd=copy, check=True)


def test_all_that_is_public_has_a_docstring() -> None:
    public = [getattr(tdr, name) for name in tdr.__all__ if not name.startswith("_")]
    members = [it for owner in public if inspect.isclass(owner) for it in vars(owner).items()]
    public += [it for name, it in members if not name.startswith("_")]
    assert [it for it in public if not it.__doc__] == []


def test_the_examples_of_the_manual_run(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(MLIR)
    manual = doctest.testfile(str(ROOT / "docs/python-api.md"), module_relative=False)
    for failed, attempted in (manual, doctest.testmod(tdr)):
        assert attempted > 0 and failed == 0
