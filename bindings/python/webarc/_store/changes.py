"""The methods of `Store` that compare snapshots and decide on held ones."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from webarc import _encode, _query, _settings
from webarc._calls import Function
from webarc._handle import Family, Handle
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._ownership import adopt
from webarc._types.cursor import Cursor
from webarc._types.difference import Difference
from webarc._types.rows import Site, Snapshot
from webarc._types.task import Task

if TYPE_CHECKING:
    from webarc._store.store import Store


class Changes:
    """Snapshots are given by their numbers."""

    @property
    def _whole(self) -> "Store":
        return cast("Store", self)

    def diff(
        self,
        site: str | Site,
        old: int | None = None,
        new: int | None = None,
        /,
        *,
        rules: Mapping[str, object] | None = None,
        sort: str | None = None,
        limit: int | None = None,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        **conditions: object,
    ) -> Cursor[Difference]:
        """The URLs that differ between the site's copies in two snapshots.

        By default `new` is the latest that is current or held, and `old` the baseline of `new`.
        `rules` are cleaning settings to lay over the site's: `{"cut_element": "div.clock"}`.
        `sort`, `limit` and `conditions` are as for `query`: `change="removed"`.
        """
        call, made = LongCall(self._whole._handle, task, on_progress), []
        arguments = (
            _name(site),
            _encode.number(old, "old"),
            _encode.number(new, "new"),
            _settings.to_c(rules or {}),
            _query.to_c(Difference, conditions, sort, limit, None),
        )

        def compare(*given: Any) -> int:
            free = lib.webarc_cursor_free
            made.append(Handle("cursor", Family(), free, lib.webarc_diff_snapshots, *given))
            return int(lib.WEBARC_OK)

        with self._whole._connect() as store:
            call.run(compare, store, *arguments)
        return Cursor(self._whole, Difference, made[0])

    def approve_snapshot(
        self, site: str | Site, number: int | None = None, *, task: Task | None = None
    ) -> Snapshot:
        """Makes a held or rejected snapshot the current one; by default the latest that is held.

        Raises InvalidError if it is older than the current one, and BusyError during a harvest.
        """
        return self._give_verdict(lib.webarc_snapshot_approve, site, number, task)

    def reject_snapshot(
        self, site: str | Site, number: int | None = None, *, task: Task | None = None
    ) -> Snapshot:
        """Turns a held snapshot down; by default the latest. Its captures stay."""
        return self._give_verdict(lib.webarc_snapshot_reject, site, number, task)

    def _give_verdict(
        self, function: Function, site: str | Site, number: int | None, task: Task | None
    ) -> Snapshot:
        call, out = LongCall(self._whole._handle, task, None), ffi.new("webarc_snapshot **")
        which = _name(site), _encode.number(number, "number")
        try:
            with self._whole._connect() as store:
                call.run(function, out, store, *which)
        finally:
            row = adopt(out[0], lib.webarc_row_free)
        with row:
            return Snapshot._copy(self._whole, row)


def _name(site: str | Site) -> bytes:
    return _encode.text(site.name if isinstance(site, Site) else site, "site")
