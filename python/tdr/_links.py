"""The ways from the objects of the model to the records that they were made from."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Record
from ._node import Node

if TYPE_CHECKING:
    from .model import Attribute, Operand, Part, Property, RegionOrSuccessor, Result

    AnyPart = Operand | Attribute | Property | Result | RegionOrSuccessor

_LIST_OF_KIND = {
    "operand": "operands",
    "attribute": "attributes",
    "property": "properties",
    "result": "results",
    "region": "regions",
    "successor": "successors",
}


class Links:
    """What all objects of one model share. It holds only plain JSON, and so makes no cycle."""

    def __init__(self, native: _native.Records, document: dict[str, Any]) -> None:
        self.native, self._document = native, document

    def record(self, keys: dict[str, Any]) -> Record:
        if "def" not in keys and "structure" in keys:
            keys = self._document["structures"][keys["structure"]]
        elif "def" not in keys:
            # A constraint's enum is a copy of an entry of `enums`. Several may have one C++ type.
            keys = next(it for it in self._enums[keys["cpp_type"]] if keys.items() <= it.items())
        return self.native.named(False, keys.get("record_name") or keys["def"])

    @cached_property
    def _enums(self) -> dict[str, list[dict[str, Any]]]:
        enums: dict[str, list[dict[str, Any]]] = {}
        for enum in self._document["enums"]:
            enums.setdefault(enum["cpp_type"], []).append(enum)
        return enums


def _links(node: Node) -> Links:
    links: Links | None = vars(node).get("_links")
    if links is None:
        raise ValueError("this object is a copy, and has no records; take it from `Records.model`")
    return links


class Defined(Node):
    """Something that a def defines."""

    @property
    def record(self) -> Record:
        """Its def, even if that is anonymous."""
        return _links(self).record(self)


class Conditional(Defined):
    """A constraint or a trait."""

    @property
    def condition(self) -> str | None:
        """The C++ of its predicate, unless it has none. Raises `Error` if that is faulty."""
        return _native.condition(self.record)


class ParameterBase(Node):
    """The methods of `DefParameter`."""

    @property
    def record(self) -> Record | None:
        """Its def, unless it is written as a string."""
        return None if self["structure"] is None else _links(self).record(self)


class OpBase(Defined):
    """The methods of `Op`."""

    def has_trait(self, name: str, /) -> bool:
        """Whether the op has this trait, as `tdr ops --trait` decides.

        The name is that of a def such as `Pure`, of a class such as `AllTypesMatch` or of an
        interface, or it is a C++ name such as `::mlir::OpTrait::IsTerminator`.
        """
        return _links(self).native.has_trait(self.record, name)

    def part(self, which: str | Part, /) -> AnyPart:
        """The part with this name, or that an entry of `arguments` refers to.

        Raises `NotFoundError`.
        """
        if not isinstance(which, str):
            return self._parts(which.kind)[which.index]
        for kind in _LIST_OF_KIND:
            for part in self._parts(kind):
                if which and part.name == which:
                    return part
        raise _native.not_found(f"part of `{self['name']}` named", which)

    def _parts(self, kind: str) -> list[AnyPart]:
        parts: list[AnyPart] = getattr(self, _LIST_OF_KIND[kind])
        return parts
