"""What a store's catalogue says of its records."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from webarc._native import lib
from webarc._row import Row

if TYPE_CHECKING:
    from webarc._types.cursor import Cursor
    from webarc._types.record import Record


class RecordState(StrEnum):
    """Where a record stands. None is ever deleted."""

    DRAFT = auto()
    PUBLISHED = auto()
    WITHDRAWN = auto()


class Resource(StrEnum):
    """What a record describes, which follows from its terms `site`, `page` and `document`."""

    OUTSIDE = auto()
    SITE = auto()
    PAGE = auto()
    DOCUMENT = auto()
    DOCUMENTS = auto()


class LinkState(StrEnum):
    """What the last check of an outside resource's link found."""

    UNCHECKED = auto()
    OK = auto()
    MOVED = auto()
    FAILING = auto()
    BROKEN = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class Card(Row, step=lib.webarc_card_next):
    """A record as the catalogue lists it. An element has the values of its refinements too."""

    id: str  #: Unique in the store, and never changed.
    state: RecordState
    heading: str | None  #: Its first title, by which a list can be sorted.
    title: tuple[str, ...]
    creator: tuple[str, ...]
    subject: tuple[str, ...]
    description: tuple[str, ...]
    publisher: tuple[str, ...]
    contributor: tuple[str, ...]
    date: tuple[str, ...]
    type: tuple[str, ...]
    format: tuple[str, ...]
    identifier: tuple[str, ...]
    source: tuple[str, ...]
    language: tuple[str, ...]
    relation: tuple[str, ...]
    coverage: tuple[str, ...]
    rights: tuple[str, ...]
    resource: Resource  #: What it describes.
    site: str | None  #: The name of the site that holds that.
    url: str | None  #: The page, or else the first URL among its identifiers.
    documents: tuple[str, ...]  #: The ids of the versions that it describes, in order.
    external_id: str | None  #: What another catalogue calls it.
    collections: tuple[str, ...]  #: Its own and its site's.
    years: str | None  #: Those of a journal that are available.
    content: str | None  #: "contents", "abstracts" or "full-text".
    cost: str | None  #: "free", "partly-free" or "paid".
    indexed_in: tuple[str, ...]  #: The services that index a journal.
    owner: str | None  #: Who added it. Only staff are told.
    revision: int  #: The number of its last change, from 1.
    added: datetime
    changed: datetime  #: When it, or the list of its collections, last changed.
    published: datetime | None  #: When it was first published.
    link: LinkState | None  #: How an outside resource's `url` fares.
    link_checked: datetime | None
    link_detail: str | None  #: Where it has moved, or why it failed.

    def record(self) -> "Record":
        """The whole record, as it was when this card was read."""
        return self._store.record(self.id, revision=self.revision)

    def revisions(self) -> "Cursor[Revision]":
        """Its revisions, from the first."""
        return self._store.revisions(record=self.id)


@dataclass(frozen=True)
class Revision(Row, step=lib.webarc_revision_next):
    """One change in a record's history, which only staff may read."""

    record: str  #: The record's id.
    number: int  #: From 1, when it was added.
    time: datetime
    who: str
    state: RecordState  #: Where the record stood afterwards.
    terms: tuple[str, ...]  #: Those that changed. The first revision lists none.
    removed: tuple[str, ...]  #: Their statements that went, each as "term: value".
    added: tuple[str, ...]  #: And those that came.
    site: str | None  #: The name of the record's site.
