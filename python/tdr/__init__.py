"""A TableGen parser and evaluator with MLIR's op model, and no LLVM.

`load` and `loads` evaluate an input to `Records`, which give its defs, its dialect model and
what the generators make of it. `check`, `diff`, `upgrade` and `format` do what the commands do.

>>> import tdr
>>> menu = tdr.loads("class Dish<int p> { int price = p; } def Soup : Dish<4>;")
>>> [(dish.name, dish["price"]) for dish in menu.defs_of("Dish")]
[('Soup', 4)]
"""

from . import model
from ._changes import Change, Detail, Diff, Finding, Hit, Upgrade
from ._commands import check, condition, diff, format, generators, load, loads, substitute, upgrade
from ._diagnostics import Diagnostic, Edit, Error, Fix, GeneratorWarning, NotFoundError, Step
from ._native import Ancestor, Dag, Field, Record, TemplateArg, Unresolved, __version__
from ._records import Records
from ._stories import Invocation, Piece, Story
from .model import Location

__all__ = [
    "Ancestor",
    "Change",
    "Dag",
    "Detail",
    "Diagnostic",
    "Diff",
    "Edit",
    "Error",
    "Field",
    "Finding",
    "Fix",
    "GeneratorWarning",
    "Hit",
    "Invocation",
    "Location",
    "NotFoundError",
    "Piece",
    "Record",
    "Records",
    "Step",
    "Story",
    "TemplateArg",
    "Unresolved",
    "Upgrade",
    "__version__",
    "check",
    "condition",
    "diff",
    "format",
    "generators",
    "load",
    "loads",
    "model",
    "substitute",
    "upgrade",
]
