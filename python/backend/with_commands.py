"""maturin as a build backend, with the native `tdr` and `tdr-tblgen` added to its wheel.

maturin packs either a module or programs, and a launcher in Python would take longer to start
than most runs take in all.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]

Settings = Mapping[str, Any] | None

build_sdist = maturin.build_sdist


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return build(maturin.build_wheel, wheel_directory, config_settings)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return build(maturin.build_editable, wheel_directory, config_settings)


def build(build_module: Callable[[str, Settings], str], folder: str, settings: Settings) -> str:
    if not shutil.which("cargo"):
        sys.exit("building tdr from source needs Rust, but `cargo` is not on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        # The module goes first, so that pyo3 can be compiled beside the library.
        name = build_module(scratch, settings)
        wheel = [sys.executable, "-m", "wheel"]
        subprocess.run([*wheel, "unpack", "--dest", scratch, Path(scratch, name)], check=True)
        release = "-".join(name.split("-")[:2])
        scripts = Path(scratch, release, f"{release}.data", "scripts")
        scripts.mkdir(parents=True)
        for command in build_commands(settings):
            shutil.copy(command, scripts)
        # `wheel pack` sorts the tags, so the name that it gives may differ from maturin's.
        packed = Path(scratch, "packed")
        packed.mkdir()
        subprocess.run([*wheel, "pack", "--dest-dir", packed, Path(scratch, release)], check=True)
        [made] = packed.iterdir()
        shutil.copy(made, folder)
    return made.name


def build_commands(settings: Settings) -> list[str]:
    """Builds them for the profile and the target that maturin is given."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    parser.add_argument("--target-dir")
    chosen, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(settings))
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in vars(chosen).items() if value]
    # With the features of the whole workspace, the module and the commands share one library.
    cargo = ["cargo", "build", "--locked", "--workspace", "--bins", *flags]
    output = subprocess.check_output([*cargo, "--message-format=json-render-diagnostics"])
    messages = map(json.loads, output.splitlines())
    return [message["executable"] for message in messages if message.get("executable")]
