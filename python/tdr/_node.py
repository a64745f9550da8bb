"""JSON objects whose keys are typed attributes."""

import functools
import types
import typing
from typing import TYPE_CHECKING, Any

from ._labels import LABELS


class Node(dict[str, Any]):
    """An object of tdr's JSON: a `dict` as it stands there, with each key as an attribute too.

    An attribute is made when it is first read, as the class that its annotation names.
    The key `def` is the attribute `def_`, and a key that does not apply reads as `None`.
    """

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *_annotations(type(self))})

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._label()}>"

    def _label(self) -> str:
        if label := LABELS.get(type(self).__name__):
            return label(self)
        return self.get("name") or self.get("def") or "without a name"

    def _read(self, name: str) -> Any:
        annotation = _annotations(type(self)).get(name)
        if annotation is None:
            message = f"{type(self).__name__!r} object has no attribute {name!r}"
            raise AttributeError(message, name=name, obj=self)
        return vars(self).setdefault(name, _typed(self.get(name.rstrip("_")), annotation))

    # A type checker would take any misspelling for an attribute.
    if not TYPE_CHECKING:
        __getattr__ = _read


class Place(Node):
    """The base of `Location`, which prints as editors and compilers spell a place."""

    def __str__(self) -> str:
        return f"{self['file']}:{self['line']}:{self['column']}"


@functools.cache
def _annotations(owner: type) -> dict[str, Any]:
    return typing.get_type_hints(owner)


def _typed(value: Any, annotation: Any) -> Any:
    if not isinstance(value, (list, dict)) or annotation is Any:
        return value
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        return _typed(value, arguments[0])
    if isinstance(value, list):
        return [_typed(item, arguments[0]) for item in value]
    if origin is dict:
        return {key: _typed(item, arguments[1]) for key, item in value.items()}
    return annotation(value)
