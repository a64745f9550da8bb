"""All that one input defines."""

import json
import warnings
from collections.abc import Iterator, Mapping, ValuesView
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._diagnostics import Diagnostic, GeneratorWarning, read_reports
from ._links import Defined, Links
from ._native import Record
from ._node import linked
from .model import AttrOrTypeDef, Dialect, EnumDef, Interface, Model, Op, Pass, Pattern, Structure

if TYPE_CHECKING:
    from pathlib import Path

Mapping.register(Record)

D = TypeVar("D", bound=Defined)
# The keys that can name an entry of the model. Where two entries have a name, an earlier key wins.
_NAMING_KEYS = "def", "name", "cpp_class", "cpp_type"


class Records:
    """The defs and classes of an input, and its dialect model. `load` and `loads` make one.

    It never changes, and threads may share it.
    """

    def __init__(self, native: _native.Records) -> None:
        self._native = native
        self._model: Model | None = None
        self._indexes: dict[str, dict[str, Any]] = {}

    @property
    def defs(self) -> Mapping[str, Record]:
        """The defs by name, sorted."""
        return ByName(self._native, is_class=False)

    @property
    def classes(self) -> Mapping[str, Record]:
        """The classes by name, sorted."""
        return ByName(self._native, is_class=True)

    def defs_of(self, name: str, /, *, numeric: bool = False) -> list[Record]:
        """The defs that derive from this class, sorted by name. Raises `NotFoundError`.

        `numeric` puts `Log2` before `Log10`, as LLVM's `getAllDerivedDefinitions` does.
        """
        return self._native.defs_of(name, numeric)

    def defs_in_order(self) -> list[Record]:
        """All defs, in the order they were defined."""
        return self._native.defs_in_order()

    def global_(self, name: str, /) -> Any:
        """The value of a top-level `defvar` or `defset`. Raises `NotFoundError`."""
        return self._native.global_(name)

    @property
    def files(self) -> list["Path"]:
        """The files that were read, the input first."""
        # At the top of the file, this would add a third to the time that `import tdr` takes.
        from pathlib import Path

        return [Path(file) for file in self._native.files()]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The warnings of the load, and the output of `dump` statements."""
        return read_reports(self._native.diagnostics())

    @property
    def model(self) -> Model:
        """All that `tdr ops --json` prints. Raises `Error` if an op is ill-formed."""
        if self._model is None:
            document = json.loads(self._native.model_json())
            self._model = linked(Model(document), Links(self._native, document))
        return self._model

    @property
    def ops(self) -> list[Op]:
        """Short for `model.ops`: the ops, those of included files too, sorted by name."""
        return self.model.ops

    def op(self, which: str | Record, /) -> Op:
        """The op that a def defines, or that has this name, as `gpu.block_dim` or `GPU_BlockDimOp`.

        Raises `NotFoundError`, as the look-ups below do.
        """
        if isinstance(which, str) and which not in self._index("op", self.ops):
            # The library's error suggests the nearest names.
            which = self._native.def_of_op(which)
        return self._find("op", self.ops, which)

    def dialect(self, which: str | Record, /) -> Dialect:
        """The dialect with this def, name or C++ class."""
        return self._find("dialect", self.model.dialects, which)

    def type(self, which: str | Record, /) -> AttrOrTypeDef:
        """The `TypeDef` with this def, name or C++ class."""
        return self._find("type", self.model.types, which)

    def attribute(self, which: str | Record, /) -> AttrOrTypeDef:
        """The `AttrDef` with this def, name or C++ class."""
        return self._find("attribute", self.model.attributes, which)

    def enum(self, which: str | Record, /) -> EnumDef:
        """The enum with this def, name or C++ type."""
        return self._find("enum", self.model.enums, which)

    def interface(self, which: str | Record, /) -> Interface:
        """The interface with this def, name or C++ class, or whose methods a trait declares."""
        if isinstance(which, Record) and which.is_a("DeclareInterfaceMethods"):
            which = self.structure(which).interface or which
        return self._find("interface", self.model.interfaces, which)

    def pass_(self, which: str | Record, /) -> Pass:
        """The pass with this def or name."""
        return self._find("pass", self.model.passes, which)

    def pattern(self, which: str | Record, /) -> Pattern:
        """The rewrite rule with this def or C++ class."""
        return self._find("pattern", self.model.patterns, which)

    def structure(self, which: str | Record, /) -> Structure:
        """The constraint or trait with this def or key, if the model uses it."""
        structures = self.model.structures
        if isinstance(which, str):
            found = structures.get(which)
        else:
            # Defs that are written alike share an entry, which names only one of them.
            if "structure" not in self._indexes:
                self._indexes["structure"] = {
                    it.record.as_written: it for it in structures.values()
                }
            is_own = self.defs.get(which.name) == which
            found = self._indexes["structure"].get(which.as_written) if is_own else None
        if found is None:
            raise _native.not_found(
                "structure", which if isinstance(which, str) else which.as_written
            )
        return found

    def _find(self, kind: str, entries: list[D], which: str | Record) -> D:
        name = which.name if isinstance(which, Record) else which
        found = self._index(kind, entries).get(name)
        if found is None or (isinstance(which, Record) and found.record != which):
            raise _native.not_found(kind, name)
        return found

    def _index(self, kind: str, entries: list[D]) -> dict[str, D]:
        if kind not in self._indexes:
            names = [(it.get(key), it) for key in _NAMING_KEYS for it in entries]
            self._indexes[kind] = {name: it for name, it in reversed(names) if name}
        return self._indexes[kind]

    def describe_op(self, name: str, /) -> str:
        """What `tdr eval --op` prints. Raises `NotFoundError`."""
        return self._native.describe_op(name)

    def generate(self, generator: str, /, *others: "Records", **options: str | int | None) -> str:
        """The file that `tdr gen` writes, from this input and any others.

        `tdr.generators()` has the names. An option is a flag with `_` for `-`, such as
        `dialect="gpu"` or `module_name="GPU"`; a switch is `True`, and `None` sets nothing.
        Raises `Error`, and warns with `GeneratorWarning`.
        """
        if not all(isinstance(other, Records) for other in others):
            raise TypeError("further inputs must be Records, and options need their names")
        settings = [_setting(name, value) for name, value in options.items() if value is not None]
        text, reports = self._native.generate(generator, [it._native for it in others], settings)
        for diagnostic in read_reports(reports):
            warnings.warn(GeneratorWarning(diagnostic), stacklevel=2)
        return text

    def __repr__(self) -> str:
        return (
            f"<Records of {self.files[0]}: {len(self.defs):,} defs, {len(self.classes):,} classes>"
        )


def _setting(name: str, value: object) -> tuple[str, str]:
    if not isinstance(value, (str, int)):
        raise TypeError(f"`{name}` must be a str, an int or a bool, not {type(value).__name__}")
    return name.replace("_", "-"), value if isinstance(value, str) else json.dumps(value)


class ByName(Mapping[str, Record]):
    """The defs or the classes. A `Record` is made only for those that are asked for."""

    def __init__(self, native: _native.Records, is_class: bool) -> None:
        self._native, self._is_class = native, is_class

    def __getitem__(self, name: str) -> Record:
        if not isinstance(name, str):
            raise KeyError(name)
        return self._native.named(self._is_class, name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._native.find(self._is_class, name) is not None

    def __iter__(self) -> Iterator[str]:
        return (record.name for record in self.values())

    def __len__(self) -> int:
        return self._native.count(self._is_class)

    def values(self) -> ValuesView[Record]:
        return Values(self)

    def __repr__(self) -> str:
        names = [name for name, _ in zip(self, range(8))]
        rest = [f"and {len(self) - len(names):,} more"] * (len(self) > len(names))
        return f"<{'classes' if self._is_class else 'defs'}: {', '.join(names + rest) or 'none'}>"


class Values(ValuesView[Record]):
    """Spares each record the look-up by its name."""

    _mapping: ByName

    def __iter__(self) -> Iterator[Record]:
        return iter(self._mapping._native.all(self._mapping._is_class))

    def __repr__(self) -> str:
        return repr(self._mapping)
