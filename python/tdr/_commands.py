"""The functions of the package, which hand their arguments to the library."""

import os
import typing
from collections.abc import Iterable, Mapping
from typing import AnyStr

from . import _native
from ._changes import Caller, Diff, Upgrade
from ._diagnostics import Diagnostic, read_reports
from ._native import Record
from ._records import Records

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]
Names = str | Iterable[str]
Sources = Mapping[str, str | bytes]


def load(
    path: StrPath,
    *,
    include: Paths = (),
    define: Names = (),
    sources: Sources | None = None,
    ods_version: int | None = None,
    limits: Mapping[str, int] | None = None,
    threads: int | None = None,
) -> Records:
    """Evaluates a file. Raises `Error` with all that is wrong with it.

    Args:
        include: Folders to search for includes, like `-I`. As for the commands, those in
            `TDR_INCLUDE`, those around the input and what `tdr fetch` got come after them.
        define: Preprocessor macros, like `-D`.
        sources: Texts by their paths, which stand in for files on disk.
        ods_version: The MLIR release whose rules apply, if not the one that the files suggest.
        limits: Other limits, such as `{"work": 1000}` for `--max-work 1000`.
        threads: The most threads that work at once. The default is one for each core.
    """
    loader = _loader(include, define, sources, limits, threads)
    return Records(loader.load(os.fspath(path), ods_version))


def loads(
    text: str | bytes,
    *,
    name: str = "<string>",
    include: Paths = (),
    define: Names = (),
    sources: Sources | None = None,
    ods_version: int | None = None,
    limits: Mapping[str, int] | None = None,
    threads: int | None = None,
) -> Records:
    """Evaluates a text as if it were the file `name`. All else is as for `load`."""
    loader = _loader(include, define, {**(sources or {}), name: text}, limits, threads)
    return Records(loader.load(name, ods_version))


def check(
    path: StrPath,
    /,
    *more: StrPath,
    allow: Names = (),
    warn: Names = (),
    deny: Names = (),
    exclude: Paths = (),
    include: Paths = (),
    define: Names = (),
    sources: Sources | None = None,
    ods_version: int | None = None,
    limits: Mapping[str, int] | None = None,
    threads: int | None = None,
) -> list[Diagnostic]:
    """All that `tdr check` reports for these files and folders. Errors are given, not raised.

    `allow`, `warn` and `deny` name lints, or `all`. `exclude` has files and folders, relative to
    each folder, that give no root. The other options are those of `load`.
    """
    loader = _loader(include, define, sources, limits, threads)
    levels = _names(allow), _names(warn), _names(deny)
    return read_reports(loader.check(_paths((path, *more)), _paths(exclude), levels, ods_version))


def diff(
    old: StrPath,
    new: StrPath,
    *,
    dialects: Names = (),
    callers: Caller | Iterable[Caller] = (),
    exclude: Paths = (),
    old_include: Paths = (),
    new_include: Paths = (),
    old_ods_version: int | None = None,
    new_ods_version: int | None = None,
    include: Paths = (),
    define: Names = (),
    sources: Sources | None = None,
    limits: Mapping[str, int] | None = None,
    threads: int | None = None,
) -> Diff:
    """What changed between two versions, each a `.td` file, a folder or a saved model.

    The options are the flags of `tdr diff`, with `callers` for `--for`, and those of `load`.
    Raises `Error`.
    """
    known, chosen = typing.get_args(Caller), _names(callers)
    for caller in chosen:
        if caller not in known:
            raise ValueError(f"there is no caller {caller!r}, only {', '.join(known)}")
    loader = _loader(include, define, sources, limits, threads)
    old_side = os.fspath(old), _paths(old_include), old_ods_version
    new_side = os.fspath(new), _paths(new_include), new_ods_version
    counts = [caller in chosen for caller in known]
    return Diff(*loader.diff(old_side, new_side, _names(dialects), _paths(exclude), counts))


def upgrade(
    project: StrPath,
    old: StrPath | int,
    new: StrPath | int,
    *,
    exclude: Paths = (),
    include: Paths = (),
    define: Names = (),
    sources: Sources | None = None,
    limits: Mapping[str, int] | None = None,
    threads: int | None = None,
) -> Upgrade:
    """What the MLIR `new` breaks in a project's folder that builds with `old`. Writes nothing.

    Each MLIR is a folder, or a release that `tdr fetch` has got. `exclude` is as for `check`, and
    the other options are those of `load`. Raises `Error`.
    """
    loader = _loader(include, define, sources, limits, threads)
    before, after = (str(it) if isinstance(it, int) else os.fspath(it) for it in (old, new))
    return Upgrade(*loader.upgrade(os.fspath(project), before, after, _paths(exclude)))


def format(text: AnyStr, *, name: str = "<string>") -> AnyStr:
    """The text as `tdr fmt` lays it out. `bytes` keep their encoding.

    Raises `Error`, with `name` as the file, if the text has syntax errors.
    """
    formatted = _native.format(name, _bytes(text))
    return formatted.decode() if isinstance(text, str) else formatted


def generators() -> list[str]:
    """The names that `Records.generate` takes."""
    return _native.generators()


def condition(record: Record, /) -> str | None:
    """The C++ of a `Pred`, or of the predicate of a constraint or a trait. Other defs have none.

    Placeholders such as `$_self` are left in. Raises `Error` if the predicate is faulty.
    """
    return _native.condition(record)


def substitute(code: str, /, *numbered: str, **named: str) -> str:
    """Fills the placeholders of ODS's C++: `$0`, `$1` and so on, and `$_self` for `_self=`.

    `$$` becomes `$`, and a placeholder without a value stays.
    """
    by_number = [(str(number), value) for number, value in enumerate(numbered)]
    return _native.substitute(code, [*by_number, *named.items()])


def _loader(
    include: Paths,
    define: Names,
    sources: Sources | None,
    limits: Mapping[str, int] | None,
    threads: int | None,
) -> _native.Loader:
    macros = _names(define)
    for macro in macros:
        if not (macro.isascii() and macro.isidentifier()):
            raise ValueError(f"cannot define {macro!r}: a macro is a name, and has no value")
    if threads is not None and threads < 1:
        raise ValueError("`threads` must be at least 1")
    texts = [(os.fspath(path), _bytes(text)) for path, text in (sources or {}).items()]
    return _native.Loader(_paths(include), macros, texts, list((limits or {}).items()), threads)


def _paths(given: Paths) -> list[str]:
    several = [given] if isinstance(given, (str, os.PathLike)) else given
    return [os.fspath(path) for path in several]


def _names(given: Names) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _bytes(text: str | bytes) -> bytes:
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"expected a text as str or bytes, not {type(text).__name__}")
    return text.encode() if isinstance(text, str) else text
