"""What `diff` gives, with the keys of `tdr diff --json`."""

import json
from typing import Literal

from ._node import Node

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


class Diff(Node):
    """The differences between two versions. `str` gives what `tdr diff` prints."""

    schema_version: int
    breaking: bool
    notes: list[str]
    changes: list[Change]

    def __init__(self, document: str, text: str) -> None:
        super().__init__(json.loads(document))
        self._text = text

    def __str__(self) -> str:
        return self._text

    def _label(self) -> str:
        breaking = sum(change.breaking for change in self.changes)
        return f"changes: {len(self.changes)}, breaking: {breaking}"
