"""Users, their API tokens, and the audit log."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from webarc._native import lib
from webarc._row import Row


class Role(StrEnum):
    """Each may do all that those before it may. Contributors and those after them are staff."""

    ANONYMOUS = auto()
    READER = auto()
    CONTRIBUTOR = auto()
    EDITOR = auto()
    ADMINISTRATOR = auto()


@dataclass(frozen=True)
class User(Row, step=lib.webarc_user_next):
    """Someone who can log in."""

    name: str
    role: Role
    has_password: bool
    added: datetime
    disabled: datetime | None  #: Since when neither password nor tokens work.


@dataclass(frozen=True)
class Token(Row, step=lib.webarc_token_next):
    """An API token, without its secret."""

    id: str
    user: str
    label: str | None
    added: datetime
    until: datetime | None  #: The last moment at which it works.
    revoked: datetime | None


@dataclass(frozen=True)
class AuditEntry(Row, step=lib.webarc_audit_entry_next):
    """A change, or a use of research material."""

    time: datetime
    who: str
    action: str  #: Such as "site set" or "research download".
    subject: str | None  #: The name or id of what it was done to.
    detail: str | None
