"""Keywords as a webarc_query."""

import dataclasses
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import PurePath
from typing import Any

from webarc import _decode, _encode
from webarc._calls import borrow, check, own
from webarc._native import lib
from webarc._row import Row
from webarc._types.enums import Operator
from webarc._types.rows import Site


def find_field(kind: type[Row], name: str) -> int:
    """By its name in C or in Python."""
    members = {field.name: _decode.member_name(field) for field in dataclasses.fields(kind)}
    member = _encode.text(members.get(name, name), "field")
    return int(borrow(lib.webarc_field_find, kind._kind, member).field)


def _operand(value: object, name: str) -> Any:
    """An int for webarc_query_where_int, or else what webarc_query_where_text takes."""
    if isinstance(value, datetime):
        return _encode.time(value, name)
    if isinstance(value, int):
        return _encode.number(value, name)
    if isinstance(value, float):
        return _encode.decimal(value)
    if isinstance(value, date | PurePath):
        value = str(value)
    elif isinstance(value, Site):
        value = value.name
    return _encode.text_or_null(value, name)


def _add_condition(query: Any, kind: type[Row], keyword: str, value: object) -> None:
    name, _, suffix = keyword.partition("__")
    operator = _encode.member(Operator, suffix or Operator.EQ, keyword)
    operand = _operand(value, keyword)
    where = lib.webarc_query_where_int if isinstance(operand, int) else lib.webarc_query_where_text
    check(where(query, find_field(kind, name), operator, operand))


def _sort(query: Any, kind: type[Row], sort: str) -> None:
    descends = _encode.text(sort, "sort").startswith(b"-")
    order = lib.WEBARC_DESCENDING if descends else lib.WEBARC_ASCENDING
    check(lib.webarc_query_sort(query, find_field(kind, sort.removeprefix("-")), order))


def to_c(
    kind: type[Row],
    conditions: Mapping[str, object],
    sort: str | None,
    limit: int | None,
    after: str | None,
) -> Any:
    query = own(lib.webarc_query_free, lib.webarc_query_new, kind._kind)
    for keyword, value in conditions.items():
        _add_condition(query, kind, keyword, value)
    if sort is not None:
        _sort(query, kind, sort)
    if after is not None:
        check(lib.webarc_query_after(query, _encode.text(after, "after")))
    check(lib.webarc_query_limit(query, _encode.number(limit, "limit")))
    return query
