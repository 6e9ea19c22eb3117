"""Times as people type them."""

from datetime import date, datetime

from webarc import _decode, _encode
from webarc._calls import check
from webarc._native import ffi, lib


def parse_time(text: str) -> tuple[datetime, datetime]:
    """The first and last millisecond of a period: "2026-03", RFC 3339 or "20260314093000".

    Without an offset it is in UTC.
    """
    first, last = ffi.new("webarc_time *"), ffi.new("webarc_time *")
    check(lib.webarc_time_parse(first, last, _encode.text(text, "text")))
    return _decode.time(first[0]), _decode.time(last[0])


def last_moment(period: date | str | None, name: str) -> int:
    """A webarc_time."""
    if period is None:
        return _encode.number(None, name)
    if not isinstance(period, date | str):
        raise TypeError(f"`{name}` must be a datetime, a date or a str")
    moment = period if isinstance(period, datetime) else parse_time(str(period))[1]
    return _encode.time(moment, name)
