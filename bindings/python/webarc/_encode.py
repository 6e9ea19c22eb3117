"""Python values as C arguments. `name` is the argument's, for the message that refuses it."""

import operator
import os
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from webarc._names import c_name, constants
from webarc._native import ffi, lib
from webarc._types.errors import InvalidError

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LARGEST_NUMBER = 2**63 - 1

AnyPath = str | bytes | os.PathLike[str] | os.PathLike[bytes]


def _without_nul(encoded: bytes, name: str) -> bytes:
    if b"\0" in encoded:
        raise InvalidError(f"`{name}` holds a NUL character")
    return encoded


def text(value: object, name: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"`{name}` must be a str, not {type(value).__name__}")
    try:
        return _without_nul(str.encode(value), name)
    except UnicodeEncodeError:
        raise InvalidError(f"`{name}` holds a lone surrogate, which is not UTF-8") from None


def text_or_null(value: object, name: str) -> Any:
    return ffi.NULL if value is None else text(value, name)


def path(value: AnyPath, name: str) -> bytes:
    return _without_nul(os.fsencode(value), name)


def number(value: int | None, name: str) -> int:
    """None is WEBARC_NONE, which is why no number may be negative."""
    if value is None:
        return int(lib.WEBARC_NONE)
    if not hasattr(value, "__index__"):
        raise TypeError(f"`{name}` must be an int, not {type(value).__name__}")
    if not 0 <= (whole := operator.index(value)) <= LARGEST_NUMBER:
        raise InvalidError(f"`{name}` is out of range")
    return whole


def decimal(value: float) -> bytes:
    """Without the exponent that `str` may write."""
    return f"{value:f}".rstrip("0").rstrip(".").encode()


def time(value: datetime, name: str) -> int:
    if value.utcoffset() is None:
        raise InvalidError(f"`{name}` is a datetime without a time zone")
    return number((value - EPOCH) // timedelta(milliseconds=1), name)


def member(cls: type[StrEnum], value: str, name: str) -> int:
    if value not in list(cls):
        raise InvalidError(f"`{name}` is {value!r}, not one of {', '.join(cls)}")
    return constants(c_name(cls))[cls(value).name]
