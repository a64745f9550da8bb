"""JSON objects whose keys are typed attributes."""

import functools
import json
import types
import typing
from typing import TYPE_CHECKING, Any, TypeVar

from ._labels import LABELS


class Node(dict[str, Any]):
    """An object of tdr's JSON: a `dict` as it stands there, with each key as an attribute too.

    An attribute is made when it is first read, as the class that its annotation names.
    A key such as `def`, which Python has taken, ends in `_`. One that does not apply is `None`.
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
        value = _typed(self.get(name.rstrip("_")), annotation, vars(self).get("_links"))
        return vars(self).setdefault(name, value)

    def __getstate__(self) -> dict[str, Any]:
        # Records cannot be pickled.
        return {name: value for name, value in vars(self).items() if name != "_links"}

    # A type checker would take any misspelling for an attribute.
    if not TYPE_CHECKING:
        __getattr__ = _read


N = TypeVar("N", bound=Node)


class Printed(Node):
    """A whole document, whose `str` is the text that the command prints in its place."""

    def __init__(self, document: str, text: str) -> None:
        super().__init__(json.loads(document))
        self._text = text

    def __str__(self) -> str:
        return self._text


class Place(Node):
    """The base of `Location`, which prints as editors and compilers spell a place."""

    def __str__(self) -> str:
        return f"{self['file']}:{self['line']}:{self['column']}"


@functools.cache
def _annotations(owner: type) -> dict[str, Any]:
    return typing.get_type_hints(owner)


def linked(node: N, links: object) -> N:
    """Gives the node, and all that is read from it, their way to the records."""
    vars(node)["_links"] = links
    return node


def _typed(value: Any, annotation: Any, links: object) -> Any:
    if not isinstance(value, (list, dict)) or annotation is Any:
        return value
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        return _typed(value, arguments[0], links)
    if isinstance(value, list):
        return [_typed(item, arguments[0], links) for item in value]
    if origin is dict:
        return {key: _typed(item, arguments[1], links) for key, item in value.items()}
    return linked(annotation(value), links)
