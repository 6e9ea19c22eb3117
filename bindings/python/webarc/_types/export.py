"""Taking captures out of a store, in forms that other tools read."""

from dataclasses import dataclass
from enum import StrEnum, auto


class ExportFormat(StrEnum):
    """What an export writes."""

    WARC = auto()  #: One file that stands alone; gzipped unless named *.warc.
    CDXJ = auto()  #: An index of the store's own WARC files.
    WACZ = auto()
    BAGIT = auto()  #: A folder, with Dublin Core.
    MIRROR = auto()  #: A folder that browses offline.


@dataclass(frozen=True)
class Exported:
    """What an export took."""

    captures: int
    lacking: int  #: Those of them whose payload the store does not have.
