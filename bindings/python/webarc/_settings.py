"""Keywords as a webarc_settings, and back. The library's table says which there are."""

import ipaddress
import itertools
import os
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from webarc import _decode, _encode
from webarc._calls import Function, borrow, check, own
from webarc._native import ffi, lib
from webarc._types import tables
from webarc._types.enums import SettingFlag, SettingType
from webarc._types.errors import InvalidError
from webarc._types.named import Named

NAMES = [setting.name for setting in tables.settings()]
ADDRESSES = (
    ipaddress.IPv4Address,
    ipaddress.IPv6Address,
    ipaddress.IPv4Network,
    ipaddress.IPv6Network,
)


def _text(value: object, name: str) -> bytes:
    if isinstance(value, os.PathLike):
        return _encode.path(value, name)
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, float):
        return _encode.decimal(value)
    if isinstance(value, (int, *ADDRESSES)):
        return str(value).lower().encode()
    return _encode.text(value, name)


def _texts(value: object, name: str) -> list[Any]:
    if value is None:
        return [ffi.NULL]
    if not isinstance(value, list | tuple):
        return [_text(value, name)]
    texts = [_text(item, name) for item in value]
    found = borrow(lib.webarc_setting_find, _encode.text(name, "name"))
    setting = _decode.struct(tables.SettingInfo, found)
    if SettingFlag.REPEATS in setting.flags:
        return texts or [b""]
    if setting.type == SettingType.RANGE and len(texts) == 2:
        return [b"..".join(texts)]
    raise InvalidError(f"`{name}` takes one value, not a list")


def to_c(keywords: Mapping[str, object]) -> Any:
    settings = own(lib.webarc_settings_free, lib.webarc_settings_new)
    for keyword, value in keywords.items():
        name = keyword.removesuffix("_")
        first, *others = _texts(value, name)
        check(lib.webarc_settings_set(settings, _encode.text(name, "name"), first))
        for other in others:
            check(lib.webarc_settings_add(settings, name.encode(), other))
    return settings


def _values(settings: Any, name: str) -> Iterator[str]:
    for index in itertools.count():
        if not (value := borrow(lib.webarc_settings_get, settings, name.encode(), index)):
            return
        yield _decode.text(value)


def read(function: Function, *arguments: object) -> Named[str]:
    """The settings that the function gives."""
    with own(lib.webarc_settings_free, function, *arguments) as settings:
        return Named((name, value) for name in NAMES for value in _values(settings, name))
