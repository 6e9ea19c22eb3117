"""The kinds of row. Each field is read from the C member of its name, as its annotation says."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from webarc._native import lib
from webarc._row import Row
from webarc._types.enums import Outcome, Part, PatternSource, SnapshotState, Storage, Verdict
from webarc._types.named import Named

if TYPE_CHECKING:
    from webarc._types.cursor import Cursor
    from webarc._types.difference import Difference


@dataclass(frozen=True)
class Site(Row, step=lib.webarc_site_next):
    """Something that is harvested again and again."""

    name: str  #: Unique in the store.
    seeds: tuple[str, ...]
    title: str | None  #: As set, or else its start page's.
    external_id: str | None
    classification: str | None
    settings: Named[str]  #: Those set for this site.
    added: datetime
    snapshots: int  #: How many it has, which is the number of the latest.
    current: int | None  #: The number of its current snapshot.
    harvested: datetime | None  #: When its current snapshot ended.
    publisher: str | None  #: By the name that it uses.
    publisher_normalized: str | None  #: As a catalogue files it.
    activity: str | None  #: The publisher's field of activity.
    contact: str | None
    notes: str | None
    collections: tuple[str, ...]  #: In a condition, it equals each of these.
    retired: datetime | None  #: When its visits were stopped.
    bytes: int | None  #: The bodies of its current snapshot, as sent.
    state: SnapshotState | None  #: Of its latest snapshot.
    held: int | None  #: The snapshot that waits to be approved or rejected.
    failing: bool  #: Whether its latest got nothing, unless it is retired or only a campaign's.

    def harvest(self, **options: Any) -> "Snapshot":
        """As `Store.harvest`, for this site."""
        return self._store.harvest(self.name, **options)

    def update(self, **settings: object) -> "Site":
        """As `Store.update_site`, for this site."""
        return self._store.update_site(self.name, **settings)

    def snapshot(self, number: int | None = None) -> "Snapshot":
        """One of its snapshots; by default the latest."""
        return self._store.snapshot(self.name, number)

    def captures(self, **query: Any) -> "Cursor[Capture]":
        """As `Store.captures`, for all its snapshots."""
        return self._store.captures(site=self.name, **query)


@dataclass(frozen=True)
class Collection(Row, step=lib.webarc_collection_next):
    """A named list of sites."""

    name: str
    sites: int  #: How many are in it, the retired too.
    added: datetime


@dataclass(frozen=True)
class Snapshot(Row, step=lib.webarc_snapshot_next):
    """A site as one crawl saw it."""

    site: str
    number: int  #: From 1, within the site.
    state: SnapshotState
    reason: str | None  #: Why it is paused, partial or failed.
    verdict: Verdict | None
    current: bool
    changed_percent: float | None
    lost_percent: float | None
    started: datetime
    ended: datetime | None
    #: In filters and in JSON this is `captures`, which here is the method.
    capture_count: int = field(metadata={"member": "captures"})
    duplicates: int  #: Captures whose bytes came, and were in the store.
    not_modified: int  #: Captures that the server answered with 304.
    failures: int  #: URLs with no answer, a 429 or 5xx, or a cut body.
    waiting: int  #: URLs taken and not yet fetched.
    bytes: int  #: The bodies of all its captures, as sent.
    received_bytes: int  #: The part of `bytes` that was downloaded.
    spared_bytes: int  #: The part of `bytes` that was not stored again.
    stored_bytes: int  #: The size of its WARC files.
    statuses: Named[int]  #: Captures by HTTP status, the commonest first.
    media_types: Named[int]  #: Captures by media type, likewise.
    refused: Named[int]  #: URLs by the rule that refused them, likewise.
    title: str | None  #: The start page's.
    meta: Named[str]  #: The start page's meta tags.
    seeds: tuple[str, ...]
    settings: Named[str]  #: All that were in force.
    folder: Path  #: Within `Store.path`.
    traps: Named[int]  #: URLs left in each trap, by how its URLs look.
    baseline: int | None  #: The snapshot that was current when it was judged.
    added: int | None  #: Pages and documents that the baseline's copy lacks.
    modified: int | None
    moved: int | None
    removed: int | None
    pruned: datetime | None  #: Since when it has only the captures that others need.
    imported: tuple[str, ...]  #: The files that it was imported from; none for a crawl.

    def captures(self, **query: Any) -> "Cursor[Capture]":
        """As `Store.captures`, for this snapshot."""
        return self._store.captures(site=self.site, snapshot=self.number, **query)

    def decisions(self, **query: Any) -> "Cursor[Decision]":
        """As `Store.decisions`, for this snapshot."""
        return self._store.decisions(site=self.site, snapshot=self.number, **query)

    def why(self, url: str) -> "Decision":
        """Why a URL is or is not in this snapshot."""
        return self._store.why(url, site=self.site, snapshot=self.number)

    def diff(self, old: int | None = None, /, **options: Any) -> "Cursor[Difference]":
        """As `Store.diff`: how it differs from the snapshot `old`, by default its baseline."""
        return self._store.diff(self.site, old, self.number, **options)

    def approve(self) -> "Snapshot":
        """As `Store.approve`, for this snapshot."""
        return self._store.approve_snapshot(self.site, self.number)

    def reject(self) -> "Snapshot":
        """As `Store.reject`, for this snapshot."""
        return self._store.reject_snapshot(self.site, self.number)

    def open_log(self) -> BinaryIO:
        """Its crawl.log, as far as it is written."""
        return self._store.open_log(self.site, self.number)


@dataclass(frozen=True)
class Capture(Row, step=lib.webarc_capture_next):
    """One URL at one time."""

    id: str  #: Its WARC-Record-ID.
    site: str
    snapshot: int | None  #: A deposit has none.
    url: str
    time: datetime  #: When the request began.
    status: int  #: After a 304, that of the earlier response.
    media_type: str | None  #: As declared, in lower case and without parameters.
    charset: str | None  #: A page's or style sheet's as found; other text's as sent.
    encoding: str | None  #: The Content-Encoding.
    size: int  #: Of the body as sent.
    digest: str  #: Of the body as sent: "sha256:" and 64 digits.
    content_digest: str | None  #: Of the decoded body.
    truncated: str | None  #: Why the body is cut: "length", "time" or "disconnect".
    storage: Storage
    redirect: str | None
    address: str | None  #: The server's IP address.
    noindex: bool
    noarchive: bool
    file: Path  #: The WARC file of its record, within `Store.path`.
    offset: int  #: Where the record's gzip member starts.
    length: int  #: The length of that member.
    format: str | None  #: By its content, such as "pdf". An empty body has none.

    def open(self, part: Part | str = Part.CONTENT) -> BinaryIO:
        """As `Store.open`, for this capture."""
        return self._store.open(self.id, part)

    def read(self, part: Part | str = Part.CONTENT) -> bytes:
        """All that `open` would give."""
        with self.open(part) as body:
            return body.read()


@dataclass(frozen=True)
class Decision(Row, step=lib.webarc_decision_next):
    """What one crawl did about one URL, and why."""

    site: str | None
    snapshot: int | None
    url: str
    outcome: Outcome
    rule: str | None  #: The rule that took or refused it.
    detail: str | None  #: The pattern that matched, or the cause of the failure.
    status: int | None
    depth: int | None  #: How many links from a seed it lies.
    hops: str | None  #: The last steps there: L link, E embed, R redirect, P robots.txt.
    via: str | None  #: The URL that led to it.
    guessed: bool  #: Whether only a guess led to it. Then no failure counts.


@dataclass(frozen=True)
class Serial(Row, step=lib.webarc_serial_next):
    """A journal's numbering. Issues have labels such as "17", "2026/1" or "2026/2-3"."""

    site: str
    pattern: str | None  #: Its issues' URL, with {year}, {volume} and {n}.
    source: PatternSource | None
    issues: int  #: How many issues of the pattern are held.
    holdings: tuple[str, ...]  #: Those issues, in order.
    gaps: tuple[str, ...]  #: What is missing between them: "2025/3", "2025/5..7".
    latest: str | None  #: The last regular issue.
    next: str | None  #: The likeliest next issue.
    next_url: str | None
    renewed: datetime | None  #: When it last had a new issue.
    silent: bool  #: Whether that was a year or more ago.


@dataclass(frozen=True)
class Issue(Row, step=lib.webarc_issue_next):
    """An issue of a journal that the store holds."""

    site: str
    label: str
    year: int | None
    volume: int | None
    number: int | None  #: The first of a double issue.
    url: str
    probed: bool  #: Whether it was found before anything linked to it.
    snapshot: int  #: The number of the snapshot that first had it.
    found: datetime


@dataclass(frozen=True)
class Event(Row, step=lib.webarc_event_next):
    """Something that happened in a store."""

    time: datetime
    type: str  #: "site-added", "snapshot-started", or "snapshot-" and its new state.
    site: str | None
    snapshot: int | None
    detail: str | None
