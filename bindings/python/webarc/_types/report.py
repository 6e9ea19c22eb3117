"""Reports: how much a store holds, of what, and which of its sites need attention."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from webarc import _encode, _query
from webarc._handle import Handle
from webarc._long_call import LongCall
from webarc._native import lib
from webarc._row import Row
from webarc._types.rows import Capture, Site


class Section(StrEnum):
    """The parts of a report, in their order. Each of the first four adds up to the total."""

    SITE = auto()
    MONTH = auto()
    CLASSIFICATION = auto()
    FORMAT = auto()
    TOP_COUNT = "top-count"
    TOP_SIZE = "top-size"
    TOTAL = auto()
    ATTENTION = auto()
    HOLDER = auto()


class Concern(StrEnum):
    """Why a site needs attention."""

    FAILED = auto()
    PARTIAL = auto()
    PAUSED = auto()
    NEVER_HARVESTED = "never-harvested"
    OVERDUE = auto()
    SILENT = auto()
    HELD = auto()


@dataclass(frozen=True)
class Tally(Row, step=lib.webarc_tally_next):
    """A row of `Store.report`. One of attention has a concern, and the others have figures."""

    section: Section
    name: str | None  #: The site, "2026-03", the classification, the format or the holder.
    sites: int | None  #: How many sites its captures come from.
    captures: int | None
    bytes: int | None  #: Their bodies, as sent.
    duplicates: int | None  #: Captures whose bytes came, and were in the store.
    not_modified: int | None  #: Captures that the server answered with 304.
    spared_bytes: int | None  #: The part of `bytes` that those two did not store again.
    concern: Concern | None
    since: datetime | None
    detail: str | None
    collected: int | None  #: Versions of documents that those captures brought.
    accepted: int | None  #: Those of them that are now accepted.
    rejected: int | None
    downloads: int | None  #: Of a holder's open material, by others than staff.
    agreements_asked: int | None  #: The holder's rules whose agreement was asked for.
    agreements_signed: int | None
    agreements_refused: int | None


@dataclass(frozen=True)
class Overview(Row, step=lib.webarc_store_overview):
    """What waits for a person, what is under way, and how much is stored."""

    held_sites: int  #: Those with a snapshot to approve or reject.
    failing_sites: int
    pending_documents: int  #: Counted up to 10,000.
    crawls: int  #: That are running.
    visits: int  #: In the queue, whatever their state.
    workers: int
    sites: int
    snapshots: int
    stored_bytes: int  #: The size of all WARC files.
    free_bytes: int | None  #: What is left on the disk of the store's folder.


def open_report(
    store: Any,
    call: LongCall,
    section: Section | str | None,
    sites: Mapping[str, object],
    captures: Mapping[str, object],
) -> Handle:
    code = lib.WEBARC_NONE if section is None else _encode.member(Section, section, "section")
    named = {"name__eq": captures["site"]} if "site" in captures else {}
    arguments = (
        store,
        code,
        _query.to_c(Site, {**sites, **named}, None, None, None),
        _query.to_c(Capture, captures, None, None, None),
    )
    return call.cursor(lib.webarc_report_run, *arguments)
