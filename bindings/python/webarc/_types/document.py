"""Documents, their versions and duplicates, and what curators decide about them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import TYPE_CHECKING, BinaryIO

from webarc._native import lib
from webarc._row import Row
from webarc._types.dedup import Likeness

if TYPE_CHECKING:
    from webarc._types.cursor import Cursor


class Selection(StrEnum):
    """Where a version of a document stands. Whatever it is, the file stays stored."""

    PENDING = auto()
    ACCEPTED = auto()
    REJECTED = auto()


class Ruling(StrEnum):
    """What a curator does. Undoing puts in force again what was before the present decision."""

    ACCEPT = auto()
    REJECT = auto()
    UNDO = auto()


class DocumentChange(StrEnum):
    """What a site's current snapshot did to a document."""

    NEW = auto()
    UNCHANGED = auto()
    REVISED = auto()
    MOVED = auto()
    WITHDRAWN = auto()


@dataclass(frozen=True)
class Document(Row, step=lib.webarc_document_next):
    """A site's file that curators judge, with the facts and selection of its present version."""

    id: str  #: Unique in the store, and never changed.
    site: str  #: The site's name.
    title: str  #: The best to be had.
    url: str | None  #: Its address, or its last. A deposit may have none.
    via: str | None  #: The page that linked it there.
    replay_path: str  #: Its path in the archive: "/web/TIMESTAMP/URL".
    capture: str  #: The id under which `Store.open` reads it.
    snapshot: int | None  #: In which it was collected. A deposit has none.
    time: datetime  #: When it was collected.
    format: str  #: By its content, such as "pdf".
    size: int  #: Of the file, in bytes.
    digest: str  #: Of the file: "sha256:" and 64 digits.
    file_name: str | None  #: As the server gave it, or else from the URL.
    publisher: str | None  #: The site's, when it was collected.
    classification: str | None  #: Likewise.
    depositor: str | None  #: Who added it by hand.
    selection: Selection  #: The decision that is in force.
    judged_by: str | None  #: Who made it.
    judged: datetime | None  #: When.
    reason: str | None  #: Why.
    change: DocumentChange  #: As of the site's current snapshot.
    changed_in: int | None  #: The last snapshot in which it changed.
    version: int  #: The number of its present version.
    urls: tuple[str, ...]  #: Where it is now; at most 100 are listed.
    former_urls: tuple[str, ...]  #: Where it was before, likewise.
    proposal: Selection | None  #: What a rule or a twin suggests.
    proposal_reason: str | None  #: That rule or twin.
    duplicate: str | None  #: The id of the document that is most like it.
    likeness: Likeness | None  #: How that is like it.
    similarity: float | None  #: How much, in percent.
    elsewhere: Selection | None  #: The latest decision on this file on another site.
    elsewhere_site: str | None  #: That site.
    elsewhere_reason: str | None  #: Why it was decided so there.

    def open(self) -> BinaryIO:
        """The file, as `Store.open` gives it."""
        return self._store.open(self.capture)

    def read(self) -> bytes:
        """All that `open` would give."""
        with self.open() as body:
            return body.read()

    def accept(self, *, who: str | None = None, reason: str | None = None) -> "Document":
        """Accepts the version that this row tells of, and gives the document as it is then."""
        return self._judge(Ruling.ACCEPT, who, reason)

    def reject(self, *, who: str | None = None, reason: str | None = None) -> "Document":
        """Likewise rejects it."""
        return self._judge(Ruling.REJECT, who, reason)

    def undo(self, *, who: str | None = None, reason: str | None = None) -> "Document":
        """Likewise takes its decision back."""
        return self._judge(Ruling.UNDO, who, reason)

    def versions(self) -> "Cursor[DocumentVersion]":
        """All its versions, the earliest first."""
        return self._store.document_versions(document=self.id)

    def judgements(self) -> "Cursor[Judgement]":
        """The history of its decisions."""
        return self._store.judgements(document=self.id)

    def duplicates(self) -> "Cursor[Duplicate]":
        """Its further addresses, and the documents that are like it."""
        return self._store.duplicates(id=self.id)

    def _judge(self, ruling: Ruling, who: str | None, reason: str | None) -> "Document":
        self._store.judge_document(f"{self.id}.{self.version}", ruling, who=who, reason=reason)
        return self._store.document(self.id)


@dataclass(frozen=True)
class DocumentVersion(Row, step=lib.webarc_document_version_next):
    """One version of a document. Each stays readable, and keeps its own selection."""

    id: str  #: The document's id, a "." and its number.
    document: str  #: The document's id.
    number: int  #: From 1, in the order of collecting.
    present: bool  #: Whether it is the document's present one.
    site: str  #: The site's name.
    title: str  #: The best to be had.
    url: str | None  #: Where it was collected.
    via: str | None  #: The page that linked it there.
    replay_path: str  #: Its path in the archive: "/web/TIMESTAMP/URL".
    capture: str  #: The id under which `Store.open` reads it.
    snapshot: int | None  #: In which it was collected. A deposit has none.
    time: datetime  #: When it was collected.
    format: str  #: By its content, such as "pdf".
    size: int  #: Of the file, in bytes.
    digest: str  #: Of the file: "sha256:" and 64 digits.
    file_name: str | None  #: As the server gave it, or else from the URL.
    publisher: str | None  #: The site's, when it was collected.
    classification: str | None  #: Likewise.
    depositor: str | None  #: Who added it by hand.
    selection: Selection  #: The decision that is in force.
    judged_by: str | None  #: Who made it.
    judged: datetime | None  #: When.
    reason: str | None  #: Why.

    def open(self) -> BinaryIO:
        """The file, as `Store.open` gives it."""
        return self._store.open(self.capture)

    def read(self) -> bytes:
        """All that `open` would give."""
        with self.open() as body:
            return body.read()


@dataclass(frozen=True)
class Judgement(Row, step=lib.webarc_judgement_next):
    """An entry in the history of decisions."""

    document: str  #: The document's id.
    version: int  #: The number of the version that was judged.
    site: str  #: The site's name.
    time: datetime  #: When.
    ruling: Ruling  #: What was done.
    selection: Selection  #: What the version's selection became.
    who: str  #: By whom.
    reason: str | None  #: Why.


@dataclass(frozen=True)
class Duplicate(Row, step=lib.webarc_duplicate_next):
    """A document, and another that is like it; or a further address of the same one."""

    id: str  #: The document's.
    site: str  #: Its site's name.
    title: str  #: Its title.
    url: str | None  #: Its address.
    format: str  #: Its format.
    selection: Selection  #: Its selection.
    change: DocumentChange  #: As of its site's current snapshot.
    likeness: Likeness  #: How the two are alike.
    similarity: float  #: In percent; 100 unless they are only near.
    other: str  #: The other document's id.
    other_site: str  #: Its site's name.
    other_url: str | None  #: Its address.
    other_format: str  #: Its format.
    other_selection: Selection  #: Its selection.
    other_preferred: bool  #: It has the better format, or else came first.
