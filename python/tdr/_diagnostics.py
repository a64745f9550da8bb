"""What tdr has to say about an input."""

import json
from collections.abc import Iterable
from typing import Literal

from ._node import Node

# A diagnostic as JSON, as plain lines and with its source, and the include that it misses.
Report = tuple[str, str, str, str | None]

# A build of MLIR makes these, and the diagnostic says how to get them.
_BUILT = ("/OmpCommon.td", "/AccCommon.td", ".yamlgen.td")
_NO_FOLDER = "pass the folder that holds it in `include=`"
_NO_MLIR = (
    "MLIR's .td files are not part of tdr. Get them once with the command `tdr fetch 22`,"
    " or pass `mlir/include` of any LLVM checkout in `include=`"
)


class Step(Node):
    """A place on the way to a diagnostic."""

    message: str
    file: str
    line: int
    column: int

    def _label(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class Edit(Node):
    """New text for a range of a file, which ends before `end_column`."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str

    def _label(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Fix(Node):
    """The edits that mend a diagnostic. A safe fix keeps the meaning and the printed IR."""

    title: str
    safe: bool
    edits: list[Edit]

    def _label(self) -> str:
        return self.title


class Diagnostic(Node):
    """An error, a warning or a note, with the keys of `--error-format json`.

    `str` gives `file:line:column: error: message`, and a line for each step and hint.
    """

    message: str
    file: str | None
    line: int | None
    column: int | None
    severity: Literal["error", "warning", "note"]
    lint: str | None
    trace: list[Step]
    hints: list[str]
    fixes: list[Fix]

    def __init__(self, report: Report) -> None:
        keys, self._lines, self._drawn, missing_include = report
        super().__init__(json.loads(keys))
        if missing_include is not None:
            is_source = missing_include.startswith("mlir/") and not missing_include.endswith(_BUILT)
            hint = _NO_MLIR if is_source else _NO_FOLDER
            self["hints"].append(hint)
            self._lines += f"\nhelp: {hint}"
            self._drawn += f"help: {hint}\n"

    def render(self) -> str:
        """The diagnostic with its source lines."""
        return self._drawn

    def __str__(self) -> str:
        return self._lines

    def _label(self) -> str:
        return self._lines.partition("\n")[0]


def read_reports(reports: Iterable[Report]) -> list[Diagnostic]:
    return [Diagnostic(report) for report in reports]


class Error(Exception):
    """An input or a request was refused. `str` draws the diagnostics with their source lines."""

    __module__ = "tdr"

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The errors, warnings and notes of the run, in the order they arose."""
        return read_reports(self.args[0] if self.args and isinstance(self.args[0], list) else [])

    def __str__(self) -> str:
        drawn = "".join(diagnostic.render() for diagnostic in self.diagnostics)
        return drawn.removeprefix("error: ").rstrip() or super().__str__()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.diagnostics or str(self)!r})"


class NotFoundError(Error, KeyError):
    """There is no def, class, field, variable or entry of the model with that name."""

    __module__ = "tdr"


class GeneratorWarning(UserWarning):
    """A warning of a generator."""

    __module__ = "tdr"

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
