"""Builds one random dialect with both tools, and compares what the programs do."""

import difflib
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .damage import damaged
from .dialect import Dialect
from .dice import Dice
from .instances import generic_texts
from .known import listed_difference
from .model import Op
from .programs import Program, Unbuilt, Workshop, digest, without_idle_builders

CUSTOM = re.compile(r"^@custom\n(.*?)^@reparsed$", re.MULTILINE | re.DOTALL)
DAMAGED_PER_OP = 8


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    # For each op that agrees, the share of its generic IR that is valid.
    valid_shares: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    # Why ops were dropped.
    notes: list[str] = field(default_factory=list)

    def add(self, other: "Outcome") -> None:
        self.counts.update(other.counts)
        self.valid_shares += other.valid_shares
        self.faults += other.faults


@dataclass(frozen=True)
class Trial:
    form: str
    text: str
    theirs: str
    ours: str

    @property
    def is_valid(self) -> bool:
        return self.theirs.startswith("@valid")


def build_reference(
    workshop: Workshop, whole: Dialect, folder: Path, outcome: Outcome
) -> tuple[Dialect, Program]:
    """Drops the ops that mlir-tblgen cannot build, and remembers them for the next run."""
    memo = folder / f"dropped-{digest(workshop.key, whole.td)[:16]}.json"
    dropped: dict[str, list[int]] = json.loads(memo.read_text()) if memo.exists() else {}
    while True:
        dialect = whole.without({number for numbers in dropped.values() for number in numbers})
        try:
            outputs = workshop.generate(workshop.release.tblgen, dialect, folder)
            outputs["op-defs"] = without_idle_builders(outputs["op-defs"], dialect)
            program = workshop.compile(outputs, folder)
        except Unbuilt as failure:
            if not failure.ops & {op.number for op in dialect.ops}:
                raise
            outcome.notes.append(str(failure))
            dropped.setdefault(failure.stage, []).extend(failure.ops)
            memo.write_text(json.dumps(dropped))
        else:
            outcome.counts.update({stage: len(numbers) for stage, numbers in dropped.items()})
            return dialect, program


def run_trials(dice: Dice, dialect: Dialect, programs: list[Program]) -> dict[int, list[Trial]]:
    trials: dict[int, list[Trial]] = {op.number: [] for op in dialect.ops}

    def run(form: str, given: list[tuple[Op, str]]) -> None:
        theirs, ours = (program.transcripts([text for _, text in given]) for program in programs)
        for (op, text), expected, actual in zip(given, theirs, ours, strict=True):
            trials[op.number].append(Trial(form, text, expected, actual))

    generic, uses_properties = [], dialect.palette.uses_properties
    for op in dialect.ops:
        rules = [rule for rule in dialect.rules if rule.root is op]
        texts = generic_texts(dice, op, rules, uses_properties=uses_properties)
        generic += [(op, text) for text in texts]
    run("generic", generic)

    custom = []
    for op in dialect.ops:
        printed = [found[1] for one in trials[op.number] if (found := CUSTOM.search(one.theirs))]
        # Damage could remove a value that mlir-tblgen's code reads without a test.
        if op.format and printed and not op.always_present:
            changed = [damaged(dice, op, dice.choice(printed)) for _ in range(DAMAGED_PER_OP)]
            custom += [(op, text) for text in dict.fromkeys(changed) if text]
    run("damaged", custom)
    return trials


def describe(dialect: Dialect, op: Op, trial: Trial) -> str:
    theirs, ours = trial.theirs.splitlines(), trial.ours.splitlines()
    diff = difflib.unified_diff(theirs, ours, "mlir-tblgen", "tdr", n=1, lineterm="")
    rules = [rule.td for rule in dialect.rules if rule.root is op]
    return "\n".join([op.td, *rules, trial.text.strip(), *(line[:300] for line in list(diff)[:14])])


def judge(dialect: Dialect, op: Op, trials: list[Trial], outcome: Outcome) -> None:
    release, counts = dialect.palette.release, outcome.counts
    crashes = [trial for trial in trials if trial.theirs.endswith("@crashed")]
    listed: Counter[str] = Counter()
    for trial in trials:
        if trial.theirs == trial.ours or trial in crashes:
            continue
        if name := listed_difference(release, op, trial.theirs, trial.ours):
            listed[f"listed: {name}"] += 1
        else:
            counts["differ"] += 1
            outcome.faults.append(describe(dialect, op, trial))
            return
    generic = [trial for trial in trials if trial.form == "generic"]
    if crashes:
        counts["crash"] += 1
        outcome.notes.append("crash:\n" + describe(dialect, op, crashes[0]))
    elif not any(trial.is_valid for trial in generic):
        counts["never valid"] += 1
        outcome.notes.append(f"never valid:\n{op.td}\n{generic[0].text}\n{generic[0].theirs}")
    else:
        counts["agree"] += 1
        counts.update(listed)
        outcome.valid_shares.append(sum(trial.is_valid for trial in generic) / len(generic))
        for trial in trials:
            counts[trial.form] += 1
            counts[f"valid {trial.form}"] += trial.is_valid
            counts["rewritten"] += "@rewritten" in trial.theirs


def compare(workshop: Workshop, tblgen: Path, whole: Dialect, seed: int) -> Outcome:
    outcome, folder = Outcome(), workshop.folder / f"{seed}-{len(whole.ops)}"
    try:
        dialect, theirs = build_reference(workshop, whole, folder / "reference", outcome)
        ours = workshop.compile(workshop.generate(tblgen, dialect, folder / "tdr"), folder / "tdr")
    except Unbuilt as failure:
        outcome.faults.append(f"in {folder}, {failure}")
        return outcome
    trials = run_trials(Dice(seed), dialect, [theirs, ours])
    for op in dialect.ops:
        judge(dialect, op, trials[op.number], outcome)
    outcome.counts["rules"] = len(dialect.rules)
    return outcome
