"""The methods of `Store` for the scheduler, its queue, campaigns and restraints."""

from typing import Any

from webarc import _encode, _settings
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin, any_site, site_name
from webarc._types.campaign import Campaign, Domain
from webarc._types.cursor import Cursor
from webarc._types.queue import Restraint, Visit, Worker
from webarc._types.rows import Site
from webarc._types.task import Progress, Task


class Scheduling(Mixin):
    """`run` does the harvesting. The others tell it what to do, from any process."""

    def run(
        self,
        *,
        once: bool = False,
        jobs: int | None = None,
        collection: str | None = None,
        campaign: str | None = None,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
    ) -> Progress:
        """Harvests the sites when they are due, `jobs` at a time; with `once`, only those due now.

        `jobs` is 8 by default. With a `collection` or a `campaign`, it takes only its sites.
        Progress and the result count visits as `done`, `failed` and `waiting`. After any exception
        its crawls are paused, for the next run.
        """
        task = Task() if task is None else task
        call = LongCall(self._whole._handle, task, on_progress)
        how = _encode.number(jobs, "jobs"), lib.WEBARC_RUN_ONCE if once else 0
        limits = (
            _encode.text_or_null(collection, "collection"),
            _encode.text_or_null(campaign, "campaign"),
        )
        with self._whole._connect() as store:
            call.run(lib.webarc_store_run, store, *limits, *how)
        return task.progress

    def workers(self, **query: Any) -> Cursor[Worker]:
        """`query` for the calls of `run` that are under way, in any process."""
        return self._whole.query(Worker, **query)

    def visits(self, **query: Any) -> Cursor[Visit]:
        """`query` for the queue."""
        return self._whole.query(Visit, **query)

    def start_visit(self, site: str | Site) -> None:
        """Puts a site first in the queue, or lets its paused visit go on."""
        self._whole._do(lib.webarc_queue_start, site_name(site))

    def move_visit(self, site: str | Site, before: str | Site | None = None) -> None:
        """Moves a site's visit to just before another's, or to the end."""
        self._whole._do(lib.webarc_queue_move, site_name(site), any_site(before))

    def pause_visit(self, site: str | Site) -> None:
        """Pauses a site's crawl, in whichever process, and holds its visit back."""
        self._whole._do(lib.webarc_queue_pause, site_name(site))

    def stop_visit(self, site: str | Site) -> None:
        """Ends a site's snapshot with what it has, and takes it out of the queue."""
        self._whole._do(lib.webarc_queue_stop, site_name(site))

    def set_campaign(
        self,
        name: str,
        domains: _encode.AnyPath | None = None,
        /,
        *,
        stages: str | None = None,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        **settings: object,
    ) -> None:
        """Makes a campaign from a file of domains, or changes one. Bad rows are logged."""
        call = LongCall(self._whole._handle, task, on_progress)
        path = ffi.NULL if domains is None else _encode.path(domains, "domains")
        what = _encode.text(name, "name"), path, _encode.text_or_null(stages, "stages")
        with self._whole._connect() as store:
            call.run(lib.webarc_campaign_set, store, *what, _settings.to_c(settings))

    def start_campaign(self, name: str) -> None:
        """Begins a campaign's next round, or resumes it. `run` does the work."""
        self._whole._do(lib.webarc_campaign_start, _encode.text(name, "name"))

    def stop_campaign(self, name: str) -> None:
        """Pauses a campaign's crawls, and starts no more."""
        self._whole._do(lib.webarc_campaign_stop, _encode.text(name, "name"))

    def campaigns(self, **query: Any) -> Cursor[Campaign]:
        """`query` for campaigns."""
        return self._whole.query(Campaign, **query)

    def domains(self, **query: Any) -> Cursor[Domain]:
        """`query` for the campaigns' domains."""
        return self._whole.query(Domain, **query)

    def restraints(self, **query: Any) -> Cursor[Restraint]:
        """`query` for restraints."""
        return self._whole.query(Restraint, **query)

    def set_restraint(
        self, target: str, *, delay: float | None = None, note: str | None = None
    ) -> None:
        """Leaves `delay` seconds between requests to a domain, address or range; or excludes it."""
        seconds = _encode.text_or_null(None if delay is None else f"{delay:.3f}", "delay")
        what = _encode.text(target, "target"), seconds, _encode.text_or_null(note, "note")
        self._whole._do(lib.webarc_restraint_set, *what)

    def lift_restraint(self, target: str) -> None:
        """Removes a restraint. Raises NotFoundError."""
        self._whole._do(lib.webarc_restraint_lift, _encode.text(target, "target"))
