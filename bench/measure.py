"""Measures commands, and writes tables."""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

RELEASE_BUILD = Path(__file__).resolve().parents[1] / "target/release/tdr"
# On a disk, writing and deleting thousands of files can take minutes.
SCRATCH = "/dev/shm" if Path("/dev/shm").is_dir() else None
# Quick commands are repeated for this long.
LEAST_SECONDS = 5
MOST_NOISE = 0.1


class Cost(NamedTuple):
    """Seconds of wall and CPU time, and MiB of peak memory."""

    wall: float
    cpu: float
    memory: float


def new_parser(usage: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        description=usage, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def require(program: str) -> None:
    if not shutil.which(program):
        sys.exit(f"cannot find the program {program}; see --help")


def seconds(command: Command, statuses: Sequence[int] = (0,)) -> tuple[float, float]:
    """Wall and CPU time of a command with its output discarded. Exits on another status."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as child:
            _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in statuses:
            errors.seek(0)
            said = errors.read(2000).decode(errors="replace")
            sys.exit(f"failed: {shlex.join(map(str, command))}\n{said}")
        return wall, usage.ru_utime + usage.ru_stime


def peak_memory(command: Command) -> float:
    """A direct child would report at least Python's own memory, so GNU time stands between."""
    with tempfile.NamedTemporaryFile() as peak:
        seconds(["time", "-f%M", f"-o{peak.name}", *command])
        return int(peak.read()) / 1024


def alternate(
    commands: Sequence[Command], runs: int, prepare: Callable[[], None] = lambda: None
) -> list[Cost]:
    """The median cost of each command. They take turns, so that noise falls on all alike."""
    return alternate_and_check(commands, runs, prepare)[0]


def alternate_and_check(
    commands: Sequence[Command], runs: int, prepare: Callable[[], None] = lambda: None
) -> tuple[list[Cost], str]:
    """Also compares the first command with itself: the wall time of its odd and its even runs."""

    def timed(command: Command) -> tuple[float, float]:
        prepare()
        return seconds(command)

    # Starting GNU time takes a good part of a short run, so memory has a run of its own.
    memories = [peak_memory(command) for command in commands]
    rounds: list[list[tuple[float, float]]] = []
    deadline = time.perf_counter() + LEAST_SECONDS
    while len(rounds) < runs or time.perf_counter() < deadline:
        rounds.append([timed(command) for command in commands])
    medians = [map(statistics.median, zip(*times)) for times in zip(*rounds)]
    costs = [Cost(wall, cpu, memory) for (wall, cpu), memory in zip(medians, memories)]
    walls = [first_wall for (first_wall, _), *_ in rounds]
    if len(walls) < 2:
        return costs, "n/a"
    return costs, compare_with_itself(statistics.median(walls[::2]), statistics.median(walls[1::2]))


def compare_with_itself(first: float, second: float) -> str:
    """The ratio of two measurements of the reference, which is 1 but for noise."""
    ratio = first / second
    return f"{ratio:.2f}" + (" (noisy)" if abs(ratio - 1) > MOST_NOISE else "")


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(labels: Sequence[str], figures: Sequence[str]) -> None:
    print_row(*labels, *figures)
    print_row(*["---"] * len(labels), *["--:"] * len(figures))
