"""One run of a webarc_crawl."""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from webarc import _callbacks
from webarc._calls import check, own
from webarc._long_call import LongCall
from webarc._native import lib
from webarc._row import Row, own_row
from webarc._types.errors import Error
from webarc._types.rows import Capture, Decision, Snapshot

if TYPE_CHECKING:
    from webarc._store.store import Store

OnCapture = Callable[[Capture], object]
UrlFilter = Callable[[Decision], object]


class Harvest:
    """Holds the callbacks' contexts for as long as the crawl may use them."""

    def __init__(
        self, store: "Store", on_capture: OnCapture | None, url_filter: UrlFilter | None
    ) -> None:
        _callbacks.need_callable(on_capture=on_capture, url_filter=url_filter)
        self._store = store
        self._on_capture = _row_context(store, Capture, on_capture)
        self._url_filter = _row_context(store, Decision, url_filter)

    def run(self, call: LongCall, target: bytes, settings: Any) -> Snapshot:
        with (
            self._store._connect() as store,
            own_row(lib.webarc_site_ensure, store, target, settings) as site,
            own(lib.webarc_crawl_free, lib.webarc_crawl_new, store, site, settings) as crawl,
        ):
            self._attach_callbacks(crawl)
            try:
                call.run(lib.webarc_crawl_run, crawl)
            except Error as error:
                with contextlib.suppress(Error):
                    error.snapshot = self._snapshot(crawl)
                raise
            return self._snapshot(crawl)

    def _attach_callbacks(self, crawl: Any) -> None:
        if self._on_capture:
            check(lib.webarc_crawl_on_capture(crawl, lib.on_capture, self._on_capture))
        if self._url_filter:
            check(lib.webarc_crawl_on_filter(crawl, lib.on_filter, self._url_filter))

    def _snapshot(self, crawl: Any) -> Snapshot:
        return Snapshot._take(self._store, lib.webarc_crawl_snapshot, crawl)


def _row_context(store: "Store", kind: type[Row], callback: Callable[[Any], object] | None) -> Any:
    if callback is None:
        return None
    hear = callback
    return _callbacks.context(lambda row: hear(kind._copy(store, row)))
