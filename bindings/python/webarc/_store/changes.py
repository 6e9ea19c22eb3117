"""The methods of `Store` that compare snapshots and decide on held ones."""

from collections.abc import Mapping

from webarc import _encode, _query, _settings
from webarc._long_call import LongCall, OnProgress
from webarc._native import lib
from webarc._store.mixin import Mixin, site_name
from webarc._types.cursor import Cursor
from webarc._types.difference import Difference
from webarc._types.rows import Site, Snapshot
from webarc._types.task import Task


class Changes(Mixin):
    """Snapshots are given by their numbers."""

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
        call = LongCall(self._whole._handle, task, on_progress)
        arguments = (
            site_name(site),
            _encode.number(old, "old"),
            _encode.number(new, "new"),
            _settings.to_c(rules or {}),
            _query.to_c(Difference, conditions, sort, limit, None),
        )
        with self._whole._connect() as store:
            found = call.cursor(lib.webarc_diff_snapshots, store, *arguments)
        return Cursor(self._whole, Difference, found)

    def approve_snapshot(
        self, site: str | Site, number: int | None = None, *, task: Task | None = None
    ) -> Snapshot:
        """Makes a held or rejected snapshot the current one; by default the latest that is held.

        Raises InvalidError if it is older than the current one, and BusyError during a harvest.
        """
        which = site_name(site), _encode.number(number, "number")
        return self._whole._long_row(Snapshot, lib.webarc_snapshot_approve, task, *which)

    def reject_snapshot(
        self, site: str | Site, number: int | None = None, *, task: Task | None = None
    ) -> Snapshot:
        """Turns a held snapshot down; by default the latest. Its captures stay."""
        which = site_name(site), _encode.number(number, "number")
        return self._whole._long_row(Snapshot, lib.webarc_snapshot_reject, task, *which)
