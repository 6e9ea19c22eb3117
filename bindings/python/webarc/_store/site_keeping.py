"""The methods of `Store` that look after many sites."""

from collections.abc import Iterator, Mapping
from typing import Any

from webarc import _callbacks, _encode, _import, _query, _settings
from webarc._calls import own_text
from webarc._handle import Handle
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin, site_name
from webarc._types.cursor import Cursor
from webarc._types.directory import Imported, OnEntry
from webarc._types.rows import Collection, Decision, Site
from webarc._types.task import Task

Where = Mapping[str, object]


class SiteKeeping(Mixin):
    """A `where` holds conditions on sites, as the keywords of `Store.query` do."""

    def import_sites(
        self,
        path: _encode.AnyPath,
        /,
        *,
        map: _import.Columns | None = None,
        charset: str | None = None,
        sheet: str | None = None,
        dry_run: bool = False,
        clear_empty: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_entry: OnEntry | None = None,
        **settings: object,
    ) -> Imported:
        """Adds and updates sites from CSV, TSV, XLSX or a list of URLs. A bad row is skipped.

        `map` maps a column's name or number to "id", "url" or a setting, or to None to leave it
        out. `settings` hold for rows that have no value of their own. `on_entry` gets each entry.
        """
        call, tally = LongCall(self._whole._handle, task, on_progress), _import.Tally(on_entry)
        flags = lib.WEBARC_IMPORT_DRY_RUN if dry_run else 0
        flags |= lib.WEBARC_IMPORT_CLEAR_EMPTY if clear_empty else 0
        how = _settings.to_c(settings), flags, lib.on_import_entry, _callbacks.context(tally.hear)
        file = path, map or {}, charset, sheet
        with (
            _import.open_file(
                lib.webarc_directory_free, lib.webarc_directory_open, *file
            ) as directory,
            self._whole._connect() as store,
        ):
            call.run(lib.webarc_directory_import, directory, store, *how)
        return tally.result()

    def export_sites(self, **query: Any) -> Iterator[str]:
        """The header and then each site of the query, as rows of CSV without line ends."""

        def row(name: Any) -> str:
            return self._whole._handle.use(
                lambda store: own_text(lib.webarc_directory_row, store, name)
            )

        sites = self._whole.sites(**query)
        yield row(ffi.NULL)
        yield from (row(site_name(site)) for site in sites)

    def try_site(
        self,
        target: str | Site,
        /,
        *,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        **settings: object,
    ) -> Cursor[Decision]:
        """What a harvest would take and refuse, by a crawl of 50 URLs that stores nothing."""
        call = LongCall(self._whole._handle, task, on_progress)
        trial = self._trial(call, target, _settings.to_c(settings))
        family, everything = self._whole._handle.family, _query.to_c(Decision, {}, None, None, None)
        with trial:
            run = lib.webarc_cursor_free, lib.webarc_query_run, trial, everything
            return Cursor(self._whole, Decision, Handle("cursor", family, *run))

    def update_sites(self, where: Where, /, *, task: Task | None = None, **settings: object) -> int:
        """Changes these settings of all the sites that meet `where`, and counts them."""
        changes = _settings.to_c(settings)
        return self._whole._count(lib.webarc_site_update_all, task, _sites(where), changes)

    def retire_site(self, site: str | Site) -> Site:
        """Stops a site's scheduled visits, and keeps everything."""
        return self._whole._row(Site, lib.webarc_site_retire, site_name(site))

    def reinstate_site(self, site: str | Site) -> Site:
        """Undoes `retire_site`."""
        return self._whole._row(Site, lib.webarc_site_reinstate, site_name(site))

    def collection(self, name: str) -> Collection:
        """The collection of this name. Raises NotFoundError."""
        return self._whole._row(Collection, lib.webarc_collection_find, _encode.text(name, "name"))

    def ensure_collection(self, name: str) -> Collection:
        """The collection of this name, which is added if it is new."""
        return self._whole._row(
            Collection, lib.webarc_collection_ensure, _encode.text(name, "name")
        )

    def collections(self, **query: Any) -> Cursor[Collection]:
        """`query` for collections. `sites(collections=name)` lists the sites of one."""
        return self._whole.query(Collection, **query)

    def move_sites(
        self,
        where: Where,
        /,
        *,
        source: str | None = None,
        target: str | None = None,
        task: Task | None = None,
    ) -> int:
        """Moves the sites that meet `where` from one collection to another, and counts them.

        Without a `source` they only join, and without a `target` they only leave.
        """
        route = _encode.text_or_null(source, "source"), _encode.text_or_null(target, "target")
        return self._whole._count(lib.webarc_collection_move, task, *route, _sites(where))

    def dissolve_collection(
        self, name: str, *, heir: str | None = None, task: Task | None = None
    ) -> None:
        """Ends a collection. Its sites stay, and join `heir`: so this also renames or merges."""
        names = _encode.text(name, "name"), _encode.text_or_null(heir, "heir")
        call = LongCall(self._whole._handle, task, None)
        with self._whole._connect() as store:
            call.run(lib.webarc_collection_dissolve, store, *names)

    def _trial(self, call: LongCall, target: str | Site, settings: Any) -> Any:
        name = site_name(target, "target")
        with self._whole._connect() as store:
            return call.own(lib.webarc_store_free, lib.webarc_site_try, store, name, settings)


def _sites(where: Where) -> Any:
    return _query.to_c(Site, where, None, None, None)
