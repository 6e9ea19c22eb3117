"""The methods of `Store` that search it and keep its index."""

from webarc import _encode, _query
from webarc._calls import check
from webarc._handle import Handle
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin
from webarc._types.rows import Capture
from webarc._types.search import Hit, Hits
from webarc._types.task import Progress, Task


class Searching(Mixin):
    """The full text of pages and documents, and the catalogue's records."""

    def search(
        self, query: str, /, *, limit: int | None = None, skip: int = 0, **conditions: object
    ) -> Hits:
        """What matches: current copies and records first, and the best first among those.

        `query` has words, "phrases", OR, -word, prefix*, an element such as title:word, and the
        filters site:, format:, date:, after: and before:. `conditions` are as for `captures`, and
        leave records out.
        """
        store = self._whole
        arguments = (
            _encode.text(query, "query"),
            _query.to_c(Capture, conditions, None, limit, None),
            _encode.number(skip, "skip"),
        )
        free, run, family = lib.webarc_cursor_free, lib.webarc_search_run, store._handle.family
        hits = store._handle.use(lambda it: Handle("cursor", family, free, run, it, *arguments))
        return Hits(store, Hit, hits)

    def index(
        self,
        *,
        rebuild: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
    ) -> Progress:
        """Brings the search index up to date. During a `rebuild`, searches use the old one.

        The result counts captures as `done` and `failed`, and new texts as `stored`.
        """
        store, task = self._whole, Task() if task is None else task
        call = LongCall(store._handle, task, on_progress)
        mode = lib.WEBARC_INDEX_MODE_REBUILD if rebuild else lib.WEBARC_INDEX_MODE_UPDATE
        with store._connect() as connection:
            call.run(lib.webarc_index_run, connection, mode)
        return task.progress

    def index_backlog(self) -> int:
        """How many snapshots wait for `index`."""
        out = ffi.new("int64_t *")
        self._whole._handle.use(lambda store: check(lib.webarc_index_backlog(out, store)))
        return int(out[0])
