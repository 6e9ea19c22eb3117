"""What an import of sites or records reports, and how records are exported."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto


class ImportEffect(StrEnum):
    """What an import made of a line."""

    ADDED = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    SKIPPED = auto()  #: A bad row, or a privileged column.
    NOTED = auto()  #: A remark on the file.


@dataclass(frozen=True)
class ImportEntry:
    """One line of an import's report."""

    line: int
    effect: ImportEffect
    site: str | None
    detail: str | None  #: What changed, why it was skipped, or the remark.
    record: str | None = None  #: In an import of records, the record's id.


@dataclass(frozen=True)
class Imported:
    """What an import did, or in a dry run would do."""

    added: int
    updated: int
    unchanged: int
    skipped: tuple[ImportEntry, ...]
    noted: tuple[ImportEntry, ...]


class DumpFormat(StrEnum):
    """What exported records are written in."""

    OAI_DC = auto()
    JSON = auto()  #: An object a line.
    CSV = auto()
    MARCXML = auto()


OnEntry = Callable[[ImportEntry], object]
