"""The methods of `Store` that exchange records with other catalogues."""

from collections.abc import Iterator
from typing import Any

from webarc import _callbacks, _decode, _encode, _import, _query, _settings
from webarc._calls import borrow, own
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin
from webarc._types.catalog import Card
from webarc._types.directory import DumpFormat, Imported, OnEntry
from webarc._types.task import Task


class Exchanging(Mixin):
    """`settings` may name collections for the records to join. `on_entry` gets each entry."""

    def import_records(
        self,
        path: _encode.AnyPath,
        /,
        *,
        publish: bool = False,
        map: _import.Columns | None = None,
        charset: str | None = None,
        sheet: str | None = None,
        clear_empty: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_entry: OnEntry | None = None,
        **settings: object,
    ) -> Imported:
        """Adds and updates records from oai_dc XML, a saved OAI-PMH response, JSON, CSV or XLSX.

        A bad record is skipped. `map` maps a column's name or number to "id" or a term, or to
        None to leave it out.
        """
        call = LongCall(self._whole._handle, task, on_progress)
        flags = lib.WEBARC_IMPORT_CLEAR_EMPTY if clear_empty else 0
        flags |= lib.WEBARC_IMPORT_PUBLISH if publish else 0
        file = path, map or {}, charset, sheet
        feed = _import.open_file(lib.webarc_feed_free, lib.webarc_feed_open, *file)
        return self._import_feed(call, feed, flags, on_entry, settings)

    def import_endpoint(
        self,
        url: str,
        /,
        *,
        set: str | None = None,
        publish: bool = False,
        afresh: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_entry: OnEntry | None = None,
        **settings: object,
    ) -> Imported:
        """Takes in what an OAI-PMH endpoint has changed since last time, or with `afresh` all.

        `settings` also say how it is asked: `delay`, `login` and the like.
        """
        call = LongCall(self._whole._handle, task, on_progress)
        flags = lib.WEBARC_IMPORT_AFRESH if afresh else 0
        flags |= lib.WEBARC_IMPORT_PUBLISH if publish else 0
        place = _encode.text(url, "url"), _encode.text_or_null(set, "set")
        feed = own(lib.webarc_feed_free, lib.webarc_feed_of_endpoint, *place)
        return self._import_feed(call, feed, flags, on_entry, settings)

    def _import_feed(
        self, call: LongCall, feed: Any, flags: int, on_entry: OnEntry | None, settings: Any
    ) -> Imported:
        with feed, self._whole._connect() as store:
            tally = _import.Tally(on_entry)
            how = (
                _settings.to_c(settings),
                flags,
                lib.on_import_entry,
                _callbacks.context(tally.hear),
            )
            call.run(lib.webarc_feed_import, feed, store, *how)
        return tally.result()

    def export_records(
        self,
        format: DumpFormat | str = DumpFormat.OAI_DC,
        /,
        *,
        sort: str | None = None,
        limit: int | None = None,
        **conditions: object,
    ) -> Iterator[str]:
        """A file of the records that meet the conditions, in pieces for `writelines`."""
        code = _encode.member(DumpFormat, format, "format")
        query = _query.to_c(Card, conditions, sort, limit, None)
        return self._dump(query, code)

    def _dump(self, query: Any, format: int) -> Iterator[str]:
        whole = self._whole
        piece = ffi.new("const char **")
        with (
            whole._connect() as store,
            own(lib.webarc_dump_free, lib.webarc_dump_new, store, query, format) as dump,
        ):
            # Only the first piece can take long.
            LongCall(whole._handle, None, None).run(lib.webarc_dump_next, piece, dump)
            text = piece[0]
            while text:
                yield _decode.text(text)
                whole._handle.need_open()
                text = borrow(lib.webarc_dump_next, dump, ffi.NULL)
