"""Measures commands, and writes tables."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    """Seconds of wall and CPU time, and MiB of peak memory."""

    wall: float
    cpu: float
    memory: float


def once(command: Command) -> Cost:
    """Runs a command with its output discarded, and exits if it fails."""
    with tempfile.TemporaryFile() as errors, tempfile.NamedTemporaryFile() as peak:
        # A direct child would report at least Python's own memory, so GNU time stands between.
        timed = ["time", "-f%M", f"-o{peak.name}", *command]
        start = time.perf_counter()
        with subprocess.Popen(timed, stdout=subprocess.DEVNULL, stderr=errors) as child:
            _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        if status != 0:
            errors.seek(0)
            said = errors.read(2000).decode(errors="replace")
            sys.exit(f"failed: {shlex.join(map(str, command))}\n{said}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024)


def alternate(commands: Sequence[Command], runs: int) -> list[Cost]:
    """The median cost of each command. They take turns, so that noise falls on all alike."""
    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*rounds)]


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(labels: Sequence[str], figures: Sequence[str]) -> None:
    print_row(*labels, *figures)
    print_row(*["---"] * len(labels), *["--:"] * len(figures))
