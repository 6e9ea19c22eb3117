"""What a search finds."""

import functools
from dataclasses import dataclass
from datetime import datetime

from webarc._native import lib
from webarc._row import Row
from webarc._types.cursor import Cursor
from webarc._types.named import Named


@dataclass(frozen=True)
class Hit(Row, step=lib.webarc_hit_next):
    """A URL of one site, or a record, that matches. Only `Store.search` lists these."""

    url: str | None  #: A record has that of what it describes, if any.
    title: str | None
    snippet: str  #: A line of plain text around what was found.
    highlights: tuple[str, ...]  #: The snippet in pieces. `highlights[1::2]` are the matches.
    site: str | None
    format: str  #: Such as "pdf", or "record".
    time: datetime | None
    snapshot: int | None
    current: bool  #: Whether this version is in the site's current copy.
    capture: str | None  #: The id of the latest capture of this version.
    document: str | None  #: The id of the document that it is.
    record: str | None  #: The id of the record that it is.
    versions: Named[str]  #: The capture of each version that matches, by its time; this one first.


@dataclass(frozen=True)
class HitCounts(Row, step=lib.webarc_search_counts):
    """How many hits a search has. In each list the largest number comes first."""

    hits: int
    capped: bool  #: Whether it stopped at 10,000 matches, and there are more.
    sites: Named[int]
    formats: Named[int]
    years: Named[int]


class Hits(Cursor[Hit]):
    """The hits of `Store.search`, the best first."""

    @functools.cached_property
    def counts(self) -> HitCounts:
        """Of all the hits, whatever `limit` and `skip` were."""
        return self._handle.use(lambda hits: HitCounts._take(self._store, HitCounts._step, hits))
