"""C values as Python's. A struct is copied into a dataclass, as that class's annotations say."""

import dataclasses
import enum
import functools
import itertools
import operator
import os
import types
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

from webarc._encode import EPOCH
from webarc._names import c_name, constants
from webarc._native import ffi, lib
from webarc._types.named import Named

T = TypeVar("T")
Reader = Callable[[Any], Any]

NONE = lib.WEBARC_NONE
_bytes_at = ffi.string


def text(pointer: Any) -> Any:
    return _bytes_at(pointer).decode("utf-8", "replace") if pointer else None


def time(milliseconds: int) -> Any:
    return None if milliseconds == NONE else EPOCH + timedelta(0, 0, 0, milliseconds)


def _number(value: float) -> float | None:
    return None if value == NONE else value


# Making a Path takes as long as the rest of a row, and thousands of rows name the same file.
@functools.lru_cache(maxsize=256)
def _path_of(name: bytes) -> Path:
    return Path(os.fsdecode(name))


def _path(pointer: Any) -> Path | None:
    return _path_of(_bytes_at(pointer)) if pointer else None


def _items(array: Any, is_item: Reader) -> Iterator[Any]:
    return itertools.takewhile(is_item, map(array.__getitem__, itertools.count() if array else ()))


def _texts(array: Any) -> tuple[str, ...]:
    return tuple(map(text, _items(array, bool)))


def _pairs(array: Any) -> Named[str]:
    pairs = _items(array, operator.attrgetter("name"))
    return Named((text(pair.name), text(pair.value)) for pair in pairs)


def _counts(array: Any) -> Named[int]:
    counts = _items(array, operator.attrgetter("name"))
    return Named((text(count.name), count.count) for count in counts)


READERS: dict[object, Reader] = {
    str: text,
    int: _number,
    float: _number,
    bool: bool,
    datetime: time,
    Path: _path,
    tuple[str, ...]: _texts,
    Named[str]: _pairs,
    Named[int]: _counts,
}


@functools.cache
def reader(annotation: Any) -> Reader:
    """The function that makes a value of this type from its C form."""
    if isinstance(annotation, types.UnionType):
        (annotation,) = set(annotation.__args__) - {types.NoneType}
    if annotation in READERS:
        return READERS[annotation]
    if dataclasses.is_dataclass(annotation):
        return functools.partial(struct, annotation)
    if issubclass(annotation, enum.Flag):
        return lambda bits: annotation(bits)
    values = constants(c_name(annotation))
    return {values[member.name]: member for member in annotation}.get


def member_name(field: dataclasses.Field[Any]) -> str:
    return str(field.metadata.get("member", field.name))


@functools.cache
def _layout(cls: Any) -> tuple[list[str], list[Reader], Reader]:
    fields: Any = dataclasses.fields(cls)
    members = operator.attrgetter(*map(member_name, fields))
    return [field.name for field in fields], [reader(field.type) for field in fields], members


def struct(cls: type[T], pointer: Any) -> T:
    """A copy that needs nothing of C's memory. It skips a frozen class's slow `__init__`."""
    names, readers, members = _layout(cls)  # type: ignore[arg-type]
    copy = object.__new__(cls)
    vars(copy).update(zip(names, map(operator.call, readers, members(pointer)), strict=False))
    return copy
