"""How a site's copy in one snapshot differs from that in another."""

from dataclasses import dataclass

from webarc._native import lib
from webarc._row import Row
from webarc._types.enums import UrlChange


@dataclass(frozen=True)
class Difference(Row, step=lib.webarc_difference_next):
    """A URL that differs. Only `Store.diff` lists these."""

    site: str
    old_snapshot: int | None
    new_snapshot: int
    change: UrlChange
    url: str  #: Where it is, or where it was if it is removed.
    old_url: str | None  #: Where it was, if that is another address.
    format: str | None
    counted: bool  #: Whether it is a page or a document, which verdicts weigh.
    lost_percent: float
    gone_words: int | None  #: If it is modified, and has text on both sides.
    added_words: int | None
    old_capture: str | None  #: With `new_capture`, for `Store.diff_captures`.
    new_capture: str | None
