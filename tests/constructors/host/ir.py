"""As much of MLIR's `ir` module as the constructors need, over the library in $TDR_MLIR_C."""

import ctypes
import os
from ctypes import c_char_p, c_size_t, c_void_p
from typing import Any, ClassVar, Self

LIBRARY = ctypes.CDLL(os.environ["TDR_MLIR_C"])


class StringRef(ctypes.Structure):
    _fields_ = (("data", c_char_p), ("length", c_size_t))


class Span(ctypes.Structure):
    """An `MlirStringRef` that MLIR gives, whose bytes need not end in a null."""

    _fields_ = (("data", c_void_p), ("length", c_size_t))


class MLIRError(Exception):
    pass


def call(name: str, *arguments: Any) -> c_void_p:
    """Each handle of the C API is a struct around one pointer, and is passed as that."""
    function = LIBRARY[name]
    function.restype = c_void_p
    return c_void_p(function(*arguments))


class Context:
    def __init__(self) -> None:
        self.handle = call("formatsCreateContext")


CURRENT = Context()


class Handle:
    KIND: ClassVar[str]
    context = CURRENT

    def __init__(self, handle: c_void_p) -> None:
        self.handle = handle

    @classmethod
    def parse(cls, text: str, context: Context | None = None) -> Self:
        source = StringRef(text.encode(), len(text.encode()))
        made = call(f"mlir{cls.KIND}ParseGet", (context or CURRENT).handle, source)
        if not made:
            raise MLIRError(f"cannot parse {text}")
        return cls(made)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self.handle.value == other.handle.value

    def __hash__(self) -> int:
        return hash(self.handle.value)

    def __str__(self) -> str:
        parts: list[bytes] = []
        collect = ctypes.CFUNCTYPE(None, Span, c_void_p)(
            lambda part, _: parts.append(ctypes.string_at(part.data, part.length))
        )
        call(f"mlir{self.KIND}Print", self.handle, collect, None)
        return b"".join(parts).decode()


class Type(Handle):
    KIND = "Type"


class Attribute(Handle):
    KIND = "Attribute"

    @property
    def type(self) -> Type:
        return Type(call("mlirAttributeGetType", self.handle))


class AffineMap:
    def __init__(self, held: Attribute) -> None:
        self.handle = call("mlirAffineMapAttrGetValue", held.handle)


class AffineMapAttr:
    @staticmethod
    def get(value: AffineMap) -> Attribute:
        return Attribute(call("mlirAffineMapAttrGet", value.handle))
