"""The methods of `Store` for its catalogue."""

from collections.abc import Mapping
from typing import Any

from webarc import _encode, _query, _settings
from webarc._native import lib
from webarc._store.mixin import Mixin, site_name
from webarc._types.catalog import Card, RecordState, Revision
from webarc._types.cursor import Cursor
from webarc._types.record import Record
from webarc._types.rows import Site
from webarc._types.task import Task

Where = Mapping[str, object]


class Cataloguing(Mixin):
    """A `which` is a card, a record's id, or another catalogue's. A `where` is about cards."""

    def card(self, which: str | Card, /) -> Card:
        """A record as the catalogue lists it now. Raises NotFoundError."""
        return self._whole._row(Card, lib.webarc_card_find, _id(which))

    def cards(self, **query: Any) -> Cursor[Card]:
        """`query` for the catalogue. An element equals each of its values: `creator="Ann"`."""
        return self._whole.query(Card, **query)

    def revisions(self, **query: Any) -> Cursor[Revision]:
        """`query` for the history of records."""
        return self._whole.query(Revision, **query)

    def record(self, which: str | Card, /, *, revision: int | None = None) -> Record:
        """A whole record, as it is or as it was after a revision. Raises NotFoundError."""
        what = _id(which), _encode.number(revision, "revision")
        return self._whole._handle.use(
            lambda store: Record._of(lib.webarc_record_load, store, *what)
        )

    def draft_record(self, site: str | Site, /) -> Record:
        """A site's record, from its description and its start page's tags. It is not saved."""
        name = site_name(site)
        return self._whole._handle.use(
            lambda store: Record._of(lib.webarc_record_draft, store, name)
        )

    def save_record(self, record: Record, /, state: RecordState | str | None = None) -> Card:
        """Adds a record, or saves the changes to one that was loaded. See its `warnings` then.

        Raises ExistsError if the resource has a record, and ConflictError if someone else has
        changed the same value. Without a `state`, a new one is a draft and a known one keeps its.
        """
        how = lib.WEBARC_NONE if state is None else _encode.member(RecordState, state, "state")

        def save(store: Any) -> Card:
            return record._handle.use(
                lambda given: Card._take(self._whole, lib.webarc_record_save, store, given, how)
            )

        return self._whole._handle.use(save)

    def mark_records(
        self, where: Where, state: RecordState | str, /, *, task: Task | None = None
    ) -> int:
        """Publishes or withdraws the records that meet `where`, and counts those that changed."""
        query = _query.to_c(Card, where, None, None, None)
        how = _encode.member(RecordState, state, "state")
        return self._whole._count(lib.webarc_record_mark_all, task, query, how)

    def make_site(self, which: str | Card, /, **settings: object) -> Site:
        """Makes a site of the outside resource that a record describes, ready for `harvest`."""
        given = _settings.to_c(settings)
        return self._whole._row(Site, lib.webarc_record_make_site, _id(which), given)

    def check_links(self, where: Where | None = None, /, *, task: Task | None = None) -> int:
        """Checks the links of outside resources now, and counts the failing and the broken."""
        query = _query.to_c(Card, where or {}, None, None, None)
        return self._whole._count(lib.webarc_record_check_links, task, query)


def _id(which: str | Card) -> bytes:
    return _encode.text(which.id if isinstance(which, Card) else which, "which")
