"""What pruning and erasing tell of."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Removal:
    """What goes from one snapshot, or with an erasure from one capture."""

    site: str
    snapshot: int | None  #: None for a deposit.
    url: str | None  #: Of the capture that is erased.
    captures: int  #: How many go, or lose their bytes.
    bytes: int  #: The size of their records on disk.
