"""What `diff` and `upgrade` give, with the keys of the commands' `--json`."""

from typing import Literal

from ._node import Node, Printed

Caller = Literal["ir", "generic_ir", "cpp", "patterns", "bindings"]
Verdict = Literal["harmless", "unknown", "breaks"]


class Detail(Node):
    """One difference within a thing that both sides have."""

    aspect: str
    part: str | None
    old: str | None
    new: str | None
    breaking: bool
    verdict: Verdict
    hits: list[Caller]
    may_hit: list[Caller]

    def _label(self) -> str:
        part = f" of {self.part}" if self.part else ""
        return f"{self.aspect}{part}: {self.old!r} -> {self.new!r}"


class Change(Node):
    """One thing that came, went or changed."""

    kind: Literal["dialect", "op", "type", "attribute", "enum", "interface", "pass"]
    name: str
    dialect: str | None
    status: Literal["added", "removed", "changed"]
    breaking: bool
    verdict: Verdict
    hits: list[Caller]
    may_hit: list[Caller]
    successor: str | None
    details: list[Detail]

    def _label(self) -> str:
        return f"{self.kind} {self.name} {self.status}{', breaking' * self.breaking}"


class Diff(Printed):
    """The differences between two versions. `str` gives what `tdr diff` prints."""

    schema_version: int
    breaking: bool
    notes: list[str]
    changes: list[Change]

    def _label(self) -> str:
        breaking = sum(change.breaking for change in self.changes)
        return f"changes: {len(self.changes)}, breaking: {breaking}"


class Hit(Node):
    """A place in a project that a `Finding` hits."""

    file: str | None
    line: int | None
    column: int | None
    message: str
    hints: list[str]

    def _label(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class Finding(Node):
    """One cause of trouble in an upgrade, with all the places that it hits."""

    kind: Literal["fault", "own", "mlir"]
    verdict: Verdict
    subjects: list[str]
    message: str
    details: list[Detail]
    successor: str | None
    fixable: bool
    places: list[Hit]

    def _label(self) -> str:
        return ": ".join(filter(None, [", ".join(self.subjects), self.message]))


class Upgrade(Printed):
    """What another MLIR breaks in a project. `str` gives what `tdr upgrade` prints."""

    schema_version: int
    from_: str
    to: str
    breaking: bool
    notes: list[str]
    findings: list[Finding]

    def _label(self) -> str:
        return f"from {self.from_} to {self.to}, findings: {len(self.findings)}"
