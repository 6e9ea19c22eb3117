"""Finding duplicates among a program's own files, by bytes or by text. It needs no store."""

import contextlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from webarc import _decode, _encode
from webarc._calls import Function, borrow, check
from webarc._handle import Closable, Family, Handle
from webarc._native import ffi, lib
from webarc._types.enums import TextState

T = TypeVar("T")
Source = bytes | bytearray | memoryview | BinaryIO | os.PathLike[str]

CHUNK = 1024 * 1024  # Between chunks, Python can handle Ctrl-C.


class Likeness(StrEnum):
    """How alike two files are: the same bytes, the same text, or a similarity of 80% or more."""

    COPY = auto()
    TWIN = auto()
    NEAR = auto()


@dataclass(frozen=True)
class Match:
    """A file in the index that is like a source."""

    key: str | None  #: Under which it was first added, or None if there is no such file.
    digest: str  #: Of the source: "sha256:" and 64 digits.
    likeness: Likeness | None = None
    similarity: float | None = None  #: The percentage of their runs of three words that both have.
    text_state: TextState | None = None  #: Whether the source has text, if that was looked for.


class Dedup(Closable):
    """An index from files to keys, in the file `path` or else in memory. It keeps no content.

    `look_for` is the loosest likeness that counts. A source is bytes, a binary file, which is read
    to its end, or a `pathlib` path. Its `text` is extracted unless it is given, and will do alone.
    """

    def __init__(self, path: _encode.AnyPath | None = None, *, look_for: str = "copy") -> None:
        file = ffi.NULL if path is None else _encode.path(path, "path")
        likeness = _encode.member(Likeness, look_for, "look_for")
        self._handle = Handle("index", Family(), lib.webarc_dedup_free, lib.webarc_dedup_open, file)
        self._handle.use_alone(lambda dedup: check(lib.webarc_dedup_look_for(dedup, likeness)))

    def add(self, key: str, source: Source | None = None, *, text: str | None = None) -> Match:
        """Gives the closest match. Unless that is a copy, the source is added under `key`."""
        name = _encode.text(key, "key")
        return self._use(source, text, lambda dedup: _match(lib.webarc_dedup_add, dedup, name))

    def find(self, source: Source | None = None, *, text: str | None = None) -> Match:
        """Gives the closest match, without adding the source."""
        return self._use(source, text, lambda dedup: _match(lib.webarc_dedup_find, dedup))

    def find_all(self, source: Source | None = None, *, text: str | None = None) -> list[Match]:
        """Lists the copy, up to 32 twins, and up to 32 texts that are near, the closest first."""
        return self._use(source, text, _all_matches)

    def _use(self, source: Source | None, text: str | None, end: Callable[[Any], T]) -> T:
        def stream(dedup: Any) -> T:
            try:
                if text is not None:
                    check(lib.webarc_dedup_set_text(dedup, _encode.text(text, "text")))
                elif source is None:
                    raise TypeError("there is neither a `source` nor a `text`")
                if source is not None:
                    _feed(dedup, source)
                return end(dedup)
            except BaseException:
                # Or what was fed would count as the start of the next source.
                lib.webarc_dedup_find(ffi.NULL, dedup)
                raise

        return self._handle.use_alone(stream)


def _match(end: Function, *arguments: object) -> Match:
    return _decode.struct(Match, borrow(end, *arguments))


def _all_matches(dedup: Any) -> list[Match]:
    matches = []
    match = borrow(lib.webarc_dedup_find, dedup)
    while match and match.key:
        matches.append(_decode.struct(Match, match))
        match = borrow(lib.webarc_dedup_next, dedup)
    return matches


def _feed(dedup: Any, source: Source) -> None:
    with contextlib.ExitStack() as stack:
        if isinstance(source, os.PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        for chunk in _chunks(source):
            with ffi.from_buffer(chunk) as memory:
                check(lib.webarc_dedup_feed(dedup, memory, len(memory)))


def _chunks(source: Any) -> Iterator[Any]:
    if hasattr(source, "read"):
        while (chunk := source.read(CHUNK)) != b"":
            yield memoryview(chunk)
    elif isinstance(source, str):
        raise TypeError("`source` must be bytes, a binary file or a pathlib path, not str")
    elif whole := memoryview(source):
        whole = whole.cast("B")
        yield from (whole[start : start + CHUNK] for start in range(0, len(whole), CHUNK))
