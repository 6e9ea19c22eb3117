"""What the library says of itself: its settings, its rules and the fields of its rows."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from webarc import _decode
from webarc._native import lib
from webarc._types.enums import FieldType, SettingFlag, SettingType

T = TypeVar("T")


@dataclass(frozen=True)
class SettingInfo:
    """A setting. As a keyword, its name has "_" for "-", and `from` is `from_`."""

    name: str
    type: SettingType
    flags: SettingFlag
    default_value: str | None
    words: tuple[str, ...]  #: What it takes as well, such as "all".
    placeholder: str  #: Stands for the value in a usage line.
    help: str


@dataclass(frozen=True)
class CrawlRuleInfo:
    """A rule by which crawls take or refuse URLs."""

    name: str  #: As in `Decision.rule` and `Snapshot.refused`.
    meaning: str
    setting: str | None  #: The setting that would take a refused URL.
    value: str | None  #: What to set it to; in capitals, what to fill in.


@dataclass(frozen=True)
class FieldInfo:
    """A field by which rows are filtered and sorted."""

    field: int  #: Its constant in C.
    name: str
    type: FieldType
    words: tuple[str, ...]  #: An enum's words.


def _listed(cls: type[T], at: Callable[[int], Any]) -> tuple[T, ...]:
    pointers = itertools.takewhile(bool, map(at, itertools.count()))
    return tuple(_decode.struct(cls, pointer) for pointer in pointers)


def settings() -> tuple[SettingInfo, ...]:
    """Every setting, with its default and its help."""
    return _listed(SettingInfo, lib.webarc_setting_at)


def crawl_rules() -> tuple[CrawlRuleInfo, ...]:
    """Every rule that a decision can name."""
    return _listed(CrawlRuleInfo, lib.webarc_crawl_rule_at)


def fields_of(kind: int) -> tuple[FieldInfo, ...]:
    return _listed(FieldInfo, lambda index: lib.webarc_field_at(kind, index))


def version() -> str:
    return str(_decode.text(lib.webarc_version()))
