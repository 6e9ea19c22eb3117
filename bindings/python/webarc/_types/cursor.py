"""Stepping through the rows of a query."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from webarc import _encode, _query
from webarc._calls import borrow, own_text
from webarc._handle import Closable, Handle
from webarc._native import lib
from webarc._row import Row
from webarc._types.enums import RowFormat

if TYPE_CHECKING:
    from webarc._store.store import Store

R = TypeVar("R", bound=Row)
T = TypeVar("T")


class Cursor(Closable, Iterator[R]):
    """A lazy iterator over rows. It holds no lock between them, and its memory is bounded.

    It goes on working after its store is closed. Threads that share it get each row once.
    """

    def __init__(self, store: "Store", kind: type[R], handle: Handle) -> None:
        self._store = store
        self._kind = kind
        self._handle = handle

    def __next__(self) -> R:
        return self._handle.use_alone(self._copy_next)

    def _copy_next(self, cursor: Any) -> R:
        if (row := borrow(self._kind._step, cursor)) is None:
            raise StopIteration
        return self._kind._copy(self._store, row)

    @property
    def token(self) -> str:
        """Where it stands. The same query with `after=token` goes on from there, at any time."""
        return self._handle.use(lambda cursor: own_text(lib.webarc_cursor_token, cursor))

    def lines(self, format: RowFormat | str = RowFormat.JSON) -> Iterator[str]:
        """The remaining rows as lines of JSON or CSV, without line ends or a heading."""
        code = _encode.member(RowFormat, format, "format")
        return self._written(lambda row: own_text(lib.webarc_row_write, row, code))

    def cells(self, *fields: str) -> Iterator[list[str]]:
        """These fields of the remaining rows, as text for a person to read."""
        codes = [_query.find_field(self._kind, name) for name in fields]
        return self._written(lambda row: [own_text(lib.webarc_row_text, row, c) for c in codes])

    def _written(self, write: Callable[[Any], T]) -> Iterator[T]:
        def write_next(cursor: Any) -> T | None:
            row = borrow(lib.webarc_cursor_next, cursor)
            return None if row is None else write(row)

        while (written := self._handle.use_alone(write_next)) is not None:
            yield written
