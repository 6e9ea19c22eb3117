"""Who may see what was harvested: rules, grants and blocks."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from webarc._native import lib
from webarc._row import Row


class Access(StrEnum):
    """Who may see something besides staff: nobody, readers with a grant, or everybody."""

    CLOSED = auto()
    RESEARCH = auto()
    OPEN = auto()


class AgreementState(StrEnum):
    """How far an agreement with a rights holder has got."""

    ASKED = auto()
    SIGNED = auto()
    REFUSED = auto()


class Extent(StrEnum):
    """What a block covers."""

    URL = auto()
    PREFIX = auto()
    BYTES = auto()


@dataclass(frozen=True)
class Rights(Row, step=lib.webarc_rights_next):
    """A rule for a site, a prefix or a document. The most specific one wins."""

    site: str
    prefix: str | None
    document: str | None
    access: Access | None  #: None leaves it to a less specific rule.
    embargo: datetime | None  #: Until then it is closed.
    accepted_only: bool  #: Whether all but accepted documents are closed.
    holder: str | None
    agreement: str | None
    agreement_state: AgreementState | None
    file_name: str | None  #: The name that the signed file had.
    file_digest: str | None
    changed: datetime


@dataclass(frozen=True)
class Grant(Row, step=lib.webarc_grant_next):
    """A reader's leave to see a site's research material."""

    site: str
    reader: str
    until: datetime
    note: str | None
    who: str | None
    added: datetime


@dataclass(frozen=True)
class Block(Row, step=lib.webarc_block_next):
    """A takedown. It stays on record when it is lifted."""

    extent: Extent
    target: str  #: A URL, a prefix or a digest.
    urls: tuple[str, ...]  #: Where the store had the bytes.
    reason: str | None
    requester: str | None
    who: str
    added: datetime
    lifted: datetime | None
