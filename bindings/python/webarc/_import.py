"""Opens a file of sites or records, and sums up its import."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from webarc import _callbacks, _decode, _encode
from webarc._calls import Function, own
from webarc._native import ffi
from webarc._types.directory import Imported, ImportEffect, ImportEntry, OnEntry

Columns = Mapping[str | int, str | None]


def open_file(
    free: Function,
    function: Function,
    path: _encode.AnyPath,
    map: Columns,
    charset: str | None,
    sheet: str | None,
) -> Any:
    pairs = (f"{column}={field or ''}" for column, field in map.items())
    texts = [ffi.new("char[]", _encode.text(pair, "map")) for pair in pairs]
    return own(
        free,
        function,
        _encode.path(path, "path"),
        [*texts, ffi.NULL],
        _encode.text_or_null(charset, "charset"),
        _encode.text_or_null(sheet, "sheet"),
    )


class Tally:
    """Keeps only what was skipped or noted, so a million good rows take no memory."""

    def __init__(self, on_entry: OnEntry | None) -> None:
        _callbacks.need_callable(on_entry=on_entry)
        self._on_entry = on_entry
        self._counts: Counter[ImportEffect] = Counter()
        self._kept: dict[ImportEffect, list[ImportEntry]] = {
            ImportEffect.SKIPPED: [],
            ImportEffect.NOTED: [],
        }

    def hear(self, pointer: Any) -> None:
        entry = _decode.struct(ImportEntry, pointer)
        self._counts[entry.effect] += 1
        if entry.effect in self._kept:
            self._kept[entry.effect].append(entry)
        if self._on_entry is not None:
            self._on_entry(entry)

    def result(self) -> Imported:
        return Imported(
            added=self._counts[ImportEffect.ADDED],
            updated=self._counts[ImportEffect.UPDATED],
            unchanged=self._counts[ImportEffect.UNCHANGED],
            skipped=tuple(self._kept[ImportEffect.SKIPPED]),
            noted=tuple(self._kept[ImportEffect.NOTED]),
        )
