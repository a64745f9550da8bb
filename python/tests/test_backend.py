"""The build backend, on a wheel that needs no compiler."""

import importlib
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from setting import ROOT


def test_the_returned_name_is_that_of_the_wheel(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    # maturin names the newer platform first, and `wheel pack` sorts them.
    platforms = "manylinux_2_17_x86_64", "manylinux2014_x86_64"

    def build_module(folder: str, _: object) -> str:
        info = tmp_path / "module" / "x-1.dist-info"
        info.mkdir(parents=True)
        tags = "".join(f"Tag: cp310-abi3-{platform}\n" for platform in platforms)
        (info / "WHEEL").write_text(f"Wheel-Version: 1.0\n{tags}")
        pack = [sys.executable, "-m", "wheel", "pack", "--dest-dir", folder, str(info.parent)]
        subprocess.run(pack, check=True)
        [wheel] = Path(folder).iterdir()
        return wheel.rename(Path(folder, f"x-1-cp310-abi3-{'.'.join(platforms)}.whl")).name

    monkeypatch.syspath_prepend(ROOT / "python/backend")
    backend = importlib.import_module("with_commands")
    (tmp_path / "tdr").touch()
    monkeypatch.setattr(backend, "build_commands", lambda _: [tmp_path / "tdr"])
    (tmp_path / "dist").mkdir()
    name = backend.build(build_module, str(tmp_path / "dist"), None)
    with zipfile.ZipFile(tmp_path / "dist" / name) as wheel:
        assert "x-1.data/scripts/tdr" in wheel.namelist()
