"""The text of captures and files, and what they say of themselves."""

import os
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from webarc import _decode, _encode
from webarc._calls import Function
from webarc._long_call import LongCall
from webarc._native import ffi, lib
from webarc._row import Row
from webarc._types.enums import TextState
from webarc._types.named import Named
from webarc._types.task import Task


@dataclass(frozen=True)
class Extraction(Row, step=lib.webarc_extraction_next):
    """The text of a capture or a file, or why there is none."""

    capture: str | None  #: The capture's id. A file has neither this nor the next four.
    site: str | None
    snapshot: int | None
    url: str | None
    time: datetime | None
    format: str | None  #: By its content, such as "pdf".
    state: TextState
    reason: str | None  #: Why it has no text, for a person.
    title: str | None
    language: str | None  #: In ISO 639, such as "ru": as declared, or else guessed.
    charset: str | None  #: What HTML, XML or plain text is written in.
    meta: Named[str]  #: A page's meta tags, or a file's "author", "created" and so on.
    size: int | None  #: Of the text, in bytes of UTF-8.
    shortened: bool  #: Whether the text is only the start of the whole.
    text: str | None  #: A line for each paragraph or row. `Store.extractions` leaves it out.

    @classmethod
    def _make(cls, call: LongCall, function: Function, *arguments: Any) -> "Extraction":
        with call.own(lib.webarc_row_free, function, *arguments) as row:
            return _decode.struct(cls, row)


def extract(
    source: bytes | bytearray | memoryview | os.PathLike[str],
    /,
    *,
    charset: str | None = None,
    task: Task | None = None,
) -> Extraction:
    """The text of some bytes, or of the file at a `pathlib` path, with no store.

    The format is found from the content. `charset` is a label for HTML, XML and plain text.
    """
    call, label = LongCall(None, task, None), _encode.text_or_null(charset, "charset")
    if isinstance(source, os.PathLike):
        path = _encode.path(source, "source")
        return Extraction._make(call, lib.webarc_extract_file, path, label)
    if not isinstance(source, bytes | bytearray | memoryview):
        raise TypeError(f"`source` must be bytes or a Path, not {type(source).__name__}")
    with ffi.from_buffer(source or b"") as memory:
        return Extraction._make(call, lib.webarc_extract_buffer, memory, len(memory), label)
