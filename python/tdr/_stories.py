"""Where a record and its values came from, with the keys of `tdr eval --def --json`."""

from __future__ import annotations

from typing import Literal

from ._native import Field
from ._node import Node, Printed
from .model import Location

Role = Literal[
    "declaration",
    "let",
    "let_in",
    "append",
    "prepend",
    "argument",
    "default",
    "defvar",
    "defset",
    "foreach",
    "name",
    "arm",
]


class Invocation(Node):
    """A use of a multiclass, by a `defm` or as the parent of another multiclass."""

    multiclass: str
    location: Location

    def _label(self) -> str:
        return f"{self.multiclass} at {self.location}"


class Piece(Node):
    """An expression that a value was made from. `sources` has the pieces that it reads."""

    role: Role
    name: str
    bits: list[int] | None
    part: list[int] | None
    written: str | None
    value: str | None
    location: Location
    within: str | None
    template: str | None
    repeat: bool
    cut: bool
    through: list[Piece]
    sources: list[Piece]

    def _label(self) -> str:
        written = f" = {self.written}" if self.written else ""
        return f"{self.role} {self.name}{_range(self.bits)}{written}"


class Story(Printed):
    """How a field got its value. `str` gives what `tdr eval --field --full` prints."""

    schema_version: int
    record: str
    field: str
    bits: list[int] | None
    value: str
    pieces: list[Piece]
    overridden: list[Piece]

    def _label(self) -> str:
        return f"{self.record}.{self.field}{_range(self.bits)} = {self.value}"


def _range(bits: list[int] | None) -> str:
    return "{" + "-".join(map(str, dict.fromkeys(bits))) + "}" if bits else ""


def story(self: Field, bits: int | tuple[int, int] | None = None) -> Story:
    """How the field got its value, or one bit, or a range of bits such as `(6, 0)`.

    The first story evaluates the input again. Raises `Error` if the field lacks those bits.
    """
    return Story(*self._story((bits, bits) if isinstance(bits, int) else bits))


# Making a `Story` runs Python code, which the native class must not do.
Field.story = story  # type: ignore[method-assign]
