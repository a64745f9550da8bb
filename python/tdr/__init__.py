"""A TableGen parser and evaluator with MLIR's op model, and no LLVM.

`load` and `loads` evaluate an input to `Records`, which give its defs, its dialect model and
what the generators make of it. `check`, `diff` and `format` do what the commands do.

>>> import tdr
>>> menu = tdr.loads("class Dish<int p> { int price = p; } def Soup : Dish<4>;")
>>> [(dish.name, dish["price"]) for dish in menu.defs_of("Dish")]
[('Soup', 4)]
"""

from . import model
from ._changes import Change, Detail, Diff
from ._commands import check, diff, format, generators, load, loads
from ._diagnostics import Diagnostic, Edit, Error, Fix, GeneratorWarning, NotFoundError, Step
from ._native import Dag, Field, Record, TemplateArg, Unresolved, __version__
from ._records import Records
from .model import Location

__all__ = [
    "Change",
    "Dag",
    "Detail",
    "Diagnostic",
    "Diff",
    "Edit",
    "Error",
    "Field",
    "Fix",
    "GeneratorWarning",
    "Location",
    "NotFoundError",
    "Record",
    "Records",
    "Step",
    "TemplateArg",
    "Unresolved",
    "__version__",
    "check",
    "diff",
    "format",
    "generators",
    "load",
    "loads",
    "model",
]
