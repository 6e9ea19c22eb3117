"""The method of `Store` for other tools' archives."""

from typing import Any

from webarc import _callbacks, _decode, _encode, _settings
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin, any_site
from webarc._types.rows import Site, Snapshot
from webarc._types.task import Task
from webarc._types.verify import OnProblem, Problem


class Importing(Mixin):
    def import_archives(
        self,
        *paths: _encode.AnyPath,
        site: str | Site | None = None,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_problem: OnProblem | None = None,
        **settings: object,
    ) -> list[Snapshot]:
        """Makes snapshots of WARC, ARC and WACZ files, and of folders from wget or HTTrack.

        The files of one crawl make one snapshot, and what has been imported before makes none.
        `site` is added if need be; by default it goes by an archive's first page. `on_problem`
        gets each damaged record, and the rest goes in. All else is as in `harvest`.
        """
        whole = self._whole
        _callbacks.need_callable(on_problem=on_problem)
        call = LongCall(whole._handle, task, on_progress)
        texts = [ffi.new("char[]", _encode.path(path, "paths")) for path in paths]
        name = any_site(site)
        arguments = [*texts, ffi.NULL], name, _settings.to_c(settings)
        snapshots: list[Snapshot] = []

        def hear(pointer: Any) -> None:
            if ffi.typeof(pointer).item is ffi.typeof("webarc_snapshot"):
                snapshots.append(Snapshot._copy(whole, pointer))
            elif on_problem is not None:
                on_problem(_decode.struct(Problem, pointer))

        hooks = lib.on_snapshot, lib.on_problem, _callbacks.context(hear)
        with whole._connect() as store:
            call.run(lib.webarc_store_import, store, *arguments, *hooks)
        return snapshots
