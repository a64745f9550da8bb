"""The custom backend of `python/examples` writes a working module for every dialect of MLIR 22."""

import dataclasses
import re
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import tdr
from setting import MLIR, ROOT, SHOP

EXAMPLE = ROOT / "python/examples/op_classes.py"


def run_module(text: str | bytes, file: Path) -> dict[str, Any]:
    file.write_bytes(text.encode() if isinstance(text, str) else text)
    return runpy.run_path(str(file))


def test_the_command_writes_classes_that_can_be_built(tmp_path: Path) -> None:
    assert len(EXAMPLE.read_text().splitlines()) < 100
    shop = run_module(subprocess.check_output([sys.executable, EXAMPLE, SHOP]), tmp_path / "s.py")
    count = shop["OPS"]["shop.count"](shelf="stock", unit=shop["Unit"].Box)
    assert dataclasses.asdict(count) == {"shelf": "stock", "unit": 1, "limit": None}


def test_every_dialect(tmp_path: Path) -> None:
    texts = {file: file.read_text(encoding="utf-8") for file in (MLIR / "mlir").rglob("*.td")}
    everything = "\n".join(texts.values())
    dialects = re.findall(
        r'^def \w+\s*:\s*Dialect\s*\{.*?let name\s*=\s*"(\w+)"',
        everything,
        re.MULTILINE | re.DOTALL,
    )
    included = {
        Path(name).name for name in re.findall(r'^include "(.+)"', everything, re.MULTILINE)
    }
    roots = [file for file in texts if file.name not in included]

    module, seen = runpy.run_path(str(EXAMPLE))["module"], set[str]()
    with ThreadPoolExecutor(2) as pool:
        for records in pool.map(lambda file: tdr.load(file, include=MLIR, threads=1), roots):
            if "Dialect" in records.classes:
                made = run_module("\n".join(module(records)), tmp_path / "dialect.py")
                assert set(made["OPS"]) == {op.name for op in records.ops}
                seen |= {dialect.name for dialect in records.model.dialects}
    assert seen == set(dialects) and len(seen) > 40
