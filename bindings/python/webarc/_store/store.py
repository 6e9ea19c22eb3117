"""A store: one archive, which is a folder of WARC files and a database."""

import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from webarc import _encode, _log, _query, _settings
from webarc._body import open_body
from webarc._calls import Function, check, own
from webarc._handle import Closable, Family, Handle
from webarc._harvest import Harvest, OnCapture, UrlFilter
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._row import Row
from webarc._store.accounts import Accounts
from webarc._store.cataloguing import Cataloguing
from webarc._store.changes import Changes
from webarc._store.cleaning import Cleaning
from webarc._store.exchanging import Exchanging
from webarc._store.exporting import Exporting
from webarc._store.extracting import Extracting
from webarc._store.importing import Importing
from webarc._store.mixin import any_site, id_of, site_name
from webarc._store.permitting import Permitting
from webarc._store.preserving import Preserving
from webarc._store.pruning import Pruning
from webarc._store.scheduling import Scheduling
from webarc._store.searching import Searching
from webarc._store.selecting import Selecting
from webarc._store.site_keeping import SiteKeeping
from webarc._types.cursor import Cursor
from webarc._types.enums import Part
from webarc._types.named import Named
from webarc._types.protocol import Protocol, ReplayStyle, Request, Response, link_to_replay, respond
from webarc._types.report import Overview, Section, Tally, open_report
from webarc._types.rows import Capture, Decision, Event, Issue, Serial, Site, Snapshot
from webarc._types.task import Task
from webarc._types.times import last_moment

R = TypeVar("R", bound=Row)


class Store(
    Accounts,
    Permitting,
    Cataloguing,
    Pruning,
    Changes,
    Cleaning,
    Exchanging,
    Exporting,
    Extracting,
    Importing,
    Preserving,
    Scheduling,
    Searching,
    SiteKeeping,
    Selecting,
    Closable,
):
    """Opens the store in the folder `path`; with `create`, makes it if there is none.
    With `recover`, one that has lost its database gets an empty one, for `reindex`.

    `database` is the URL of its PostgreSQL database; by default $WEBARC_DATABASE, or else the one
    that the store has. A new store without one gets SQLite.

    `on_log(level, message)` hears what its calls are doing. By default the logger "webarc" does.

    Threads may share it, and read from it while one harvests. Closing it ends its long calls with
    ClosedError. After a fork, the child opens its own.
    """

    path: Path  #: The folder, as an absolute path.

    def __init__(
        self,
        path: _encode.AnyPath,
        *,
        create: bool = False,
        recover: bool = False,
        database: str | None = None,
        on_log: _log.OnLog | None = None,
    ) -> None:
        if hasattr(self, "_handle"):
            raise TypeError("a Store is opened only once")  # C still points at its log's context.
        folder, flags = _encode.path(path, "path"), lib.WEBARC_OPEN_CREATE if create else 0
        flags |= lib.WEBARC_OPEN_RECOVER if recover else 0
        self._log_context = _log.context(on_log)
        self._database = _encode.text_or_null(database, "database")
        self._open(folder, flags)
        self.path = Path(os.fsdecode(folder)).resolve()

    def __repr__(self) -> str:
        return f"<webarc.Store {str(self.path)!r}{', closed' if self.closed else ''}>"

    def harvest(
        self,
        target: str | Site,
        /,
        *,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_capture: OnCapture | None = None,
        url_filter: UrlFilter | None = None,
        **settings: object,
    ) -> Snapshot:
        """Makes the next snapshot of a site, given by name or URL, or resumes its unfinished one.

        `settings` become a new site's own; for a known site they hold for this run.

        `on_progress` is called about ten times a second, and `on_capture` with each capture once
        it can be read. `url_filter` gets the decision for each URL that the rules take, and
        returns whether to fetch it. All run on this thread. An exception in one cancels the task,
        and is raised from here.

        The snapshot is complete or partial, and may be held. If it got nothing, FetchError is
        raised. After any other exception it is paused, and keeps all that it had stored.
        """
        call = LongCall(self._handle, task, on_progress)
        harvest = Harvest(self, on_capture, url_filter)
        return harvest.run(call, site_name(target, "target"), _settings.to_c(settings))

    def answer(self, protocol: Protocol | str, request: Request, /) -> Response:
        """Answers a request as to anonymous, unless the store acts as a named user.

        A wrong request raises nothing: the response says what is wrong, as the protocol has it.
        """
        return self._handle.use(lambda store: respond(store, protocol, request))

    def replay_link(
        self, capture: Capture | str, /, style: ReplayStyle | str = ReplayStyle.PAGE
    ) -> str:
        """The path at which replay shows a capture, or the one with that id, to this actor.

        For staff, and for a reader with a grant, it holds a token that expires.
        """
        capture_id = id_of(capture)
        return self._handle.use(lambda store: link_to_replay(store, capture_id, style))

    def overview(self) -> Overview:
        """How the store stands just now. Unlike a report, it reads no captures."""
        return self._row(Overview, lib.webarc_store_overview)

    def report(
        self,
        section: Section | str | None = None,
        /,
        *,
        sites: Mapping[str, object] | None = None,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        **conditions: object,
    ) -> Cursor[Tally]:
        """One section of a report; by default all but "site" and "holder".

        `conditions` say which captures are counted, as for `captures`: `time="2026-03"`. `sites`
        holds conditions for the sites: `{"classification": "0406"}`. The condition `site` is
        taken as one of those, so that it narrows the rows of attention too.
        """
        call = LongCall(self._handle, task, on_progress)
        with self._connect() as store:
            return Cursor(self, Tally, open_report(store, call, section, sites or {}, conditions))

    def move(
        self,
        database: str | None,
        /,
        *,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        """Moves the database to an empty one in PostgreSQL, or with None to SQLite.

        The copy is compared first, and the old database is left as it was. Raises BusyError if the
        store is open elsewhere, or has an open cursor.
        """
        call = LongCall(self._handle, task, on_progress)
        target = _encode.text_or_null(database, "database")

        def move(store: Any) -> None:
            call.run(lib.webarc_store_move, store, target)

        self._handle.use_alone(move)
        self._database = b"" if database is None else target

    def settings(self) -> Named[str]:
        """The settings that were set for the whole store."""
        return self._handle.use(lambda store: _settings.read(lib.webarc_store_settings, store))

    def public_settings(self) -> Named[str]:
        """Those of them that anybody may read, such as the archive's name."""
        read = lib.webarc_store_public_settings
        return self._handle.use(lambda store: _settings.read(read, store))

    def site_settings(self, site: str | Site | None = None) -> Named[str]:
        """Those with which a site is harvested: its own, over its preset's, over the store's.

        None is a site that has none of its own.
        """
        name = ffi.NULL if site is None else site_name(site)
        return self._handle.use(lambda store: _settings.read(lib.webarc_site_settings, store, name))

    def update(self, /, **settings: object) -> None:
        """Changes these settings for the whole store. None removes one."""
        self._do(lib.webarc_store_update, _settings.to_c(settings))

    def add_site(self, url: str | None = None, /, **settings: object) -> Site:
        """Adds a site, whose seeds are `url` and the setting `seed`. Raises ExistsError."""
        seed = _encode.text_or_null(url, "url")
        return self._row(Site, lib.webarc_site_add, seed, _settings.to_c(settings))

    def ensure_site(self, target: str, /, **settings: object) -> Site:
        """The site that `harvest` would take, which is added if it is new."""
        name = _encode.text(target, "target")
        return self._row(Site, lib.webarc_site_ensure, name, _settings.to_c(settings))

    def update_site(self, site: str | Site, /, **settings: object) -> Site:
        """Changes these settings of a site, and gives it as it is then. None removes one."""
        return self._row(Site, lib.webarc_site_update, site_name(site), _settings.to_c(settings))

    def site(self, name: str) -> Site:
        """The site of this name, or else with this one seed. Raises NotFoundError."""
        return self._row(Site, lib.webarc_site_find, _encode.text(name, "name"))

    def snapshot(self, site: str | Site, number: int | None = None) -> Snapshot:
        """A site's snapshot; by default the latest. Raises NotFoundError."""
        which = site_name(site), _encode.number(number, "number")
        return self._row(Snapshot, lib.webarc_snapshot_find, *which)

    def capture(
        self, url: str, *, site: str | Site | None = None, at: date | str | None = None
    ) -> Capture:
        """A URL's last good capture up to `at`, or else its first after. Raises NotFoundError.

        A capture's id in place of `url` gives just that capture.
        """
        which = _encode.text(url, "url"), any_site(site), last_moment(at, "at")
        return self._row(Capture, lib.webarc_capture_find, *which)

    def why(
        self, url: str, *, site: str | Site | None = None, snapshot: int | None = None
    ) -> Decision:
        """Why a URL is or is not in a snapshot; by default the last that met it."""
        which = _encode.text(url, "url"), any_site(site), _encode.number(snapshot, "snapshot")
        return self._row(Decision, lib.webarc_decision_find, *which)

    def serial(self, site: str | Site) -> Serial:
        """A journal's numbering. Raises NotFoundError if the site was not harvested as one."""
        return self._row(Serial, lib.webarc_serial_find, site_name(site))

    def set_serial_pattern(self, site: str | Site, pattern: str | None) -> Serial:
        """Corrects a journal's pattern: a URL, or a path from its seed's folder. None infers it."""
        which = site_name(site), _encode.text_or_null(pattern, "pattern")
        return self._row(Serial, lib.webarc_serial_set_pattern, *which)

    def open(self, capture_id: str, part: Part | str = Part.CONTENT) -> BinaryIO:
        """A part of a capture, as a binary file that cannot seek and outlives the store.

        Reading to its end checks the digest, and raises DamagedError if that is wrong.
        """
        which = _encode.text(capture_id, "capture_id"), _encode.member(Part, part, "part")
        return open_body(self._handle, lib.webarc_body_open, *which)

    def open_log(self, site: str | Site, snapshot: int | None = None) -> BinaryIO:
        """A snapshot's crawl.log, as far as it is written; by default the latest's."""
        which = site_name(site), _encode.number(snapshot, "snapshot")
        return open_body(self._handle, lib.webarc_body_open_log, *which)

    def query(
        self,
        kind: type[R],
        /,
        *,
        sort: str | None = None,
        limit: int | None = None,
        after: str | None = None,
        **conditions: object,
    ) -> Cursor[R]:
        """The rows of a kind that meet all the conditions, by default in the order of storing.

        A condition is `field=value`, or has an Operator: `size__gt=1000`, `url__contains=".pdf"`.
        `sort` names a field, after a "-" to descend. `after` is a `Cursor.token`.
        """
        if not (isinstance(kind, type) and hasattr(kind, "_kind")):
            raise TypeError("`kind` must be a class of row, such as webarc.Capture")
        query, family = _query.to_c(kind, conditions, sort, limit, after), self._handle.family
        handle = self._handle.use(
            lambda store: Handle(
                "cursor", family, lib.webarc_cursor_free, lib.webarc_query_run, store, query
            )
        )
        return Cursor(self, kind, handle)

    def sites(self, **query: Any) -> Cursor[Site]:
        """`query` for sites."""
        return self.query(Site, **query)

    def snapshots(self, **query: Any) -> Cursor[Snapshot]:
        """`query` for snapshots."""
        return self.query(Snapshot, **query)

    def captures(self, **query: Any) -> Cursor[Capture]:
        """`query` for captures."""
        return self.query(Capture, **query)

    def decisions(self, **query: Any) -> Cursor[Decision]:
        """`query` for decisions."""
        return self.query(Decision, **query)

    def serials(self, **query: Any) -> Cursor[Serial]:
        """`query` for journals."""
        return self.query(Serial, **query)

    def issues(self, **query: Any) -> Cursor[Issue]:
        """`query` for the issues of journals."""
        return self.query(Issue, **query)

    def events(self, **query: Any) -> Cursor[Event]:
        """`query` for events. To follow them, keep the cursor's token for the next `after`."""
        return self.query(Event, **query)

    def _row(self, kind: type[R], function: Function, *arguments: object) -> R:
        return self._handle.use(lambda store: kind._take(self, function, store, *arguments))

    def _do(self, function: Function, *arguments: object) -> None:
        self._handle.use(lambda store: check(function(store, *arguments)))

    def _count(self, function: Function, task: Task | None, *arguments: object) -> int:
        call, count = LongCall(self._handle, task, None), ffi.new("int64_t *")
        with self._connect() as store:
            call.run(function, count, store, *arguments)
        return int(count[0])

    def _long_row(
        self, kind: type[R], function: Function, task: Task | None, *arguments: object
    ) -> R:
        call = LongCall(self._handle, task, None)
        with (
            self._connect() as store,
            call.own(lib.webarc_row_free, function, store, *arguments) as row,
        ):
            return kind._copy(self, row)

    def _open(self, folder: bytes, flags: int) -> None:
        how = folder, self._database, flags
        self._handle = Handle(
            "store", Family(), lib.webarc_store_free, lib.webarc_store_connect, *how
        )
        self._handle.use(self._prepare)

    def _prepare(self, store: Any) -> None:
        check(lib.webarc_store_on_log(store, lib.on_log, self._log_context))

    def _connect(self) -> Any:
        """A C handle for one long call, which thus keeps neither threads nor callbacks waiting."""
        self._handle.need_open()
        store = own(
            lib.webarc_store_free, lib.webarc_store_connect, bytes(self.path), self._database, 0
        )
        self._prepare(store)
        check(lib.webarc_store_act_as(store, *self._actor))
        return store
