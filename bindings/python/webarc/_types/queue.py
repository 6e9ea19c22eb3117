"""The queue of visits, its workers, and the restraints that hold for all crawls."""

from dataclasses import dataclass
from datetime import datetime

from webarc._native import lib
from webarc._row import Row
from webarc._types.enums import VisitState


@dataclass(frozen=True)
class Visit(Row, step=lib.webarc_visit_next):
    """A site's place in the queue."""

    site: str
    position: int  #: The least goes first.
    state: VisitState
    queued: datetime
    not_before: datetime | None  #: When its window opens, or its next try is due.
    failures: int
    reason: str | None  #: Why it waits until then.
    worker: str | None  #: The name of the worker that has it.


@dataclass(frozen=True)
class Worker(Row, step=lib.webarc_worker_next):
    """A scheduler that is running on the store, on whichever machine."""

    name: str  #: "host:process".
    host: str
    process: int
    started: datetime
    jobs: int
    collection: str | None  #: The one that it is limited to.
    campaign: str | None
    sites: tuple[str, ...]  #: Those that it is harvesting.


@dataclass(frozen=True)
class Restraint(Row, step=lib.webarc_restraint_next):
    """Slows or excludes a domain, an address or a range."""

    target: str
    delay_ms: int | None  #: None if it is excluded.
    note: str | None
    added: datetime
