"""What all kinds of row have in common."""

import functools
from typing import TYPE_CHECKING, Any, ClassVar, Self

from webarc import _decode
from webarc._calls import Function, own
from webarc._names import c_name, constants
from webarc._native import lib
from webarc._types import tables
from webarc._types.errors import ClosedError

if TYPE_CHECKING:
    from webarc._store.store import Store


class Row:
    """A frozen copy of what a store said. What does not apply is None.

    It outlives its store, and can be pickled; only its methods need the store.
    """

    _kind: ClassVar[int]
    _step: ClassVar[Function]

    def __init_subclass__(cls, *, step: Function | None = None) -> None:
        if step:
            cls._kind = constants("webarc_kind")[c_name(cls).removeprefix("webarc_").upper()]
            cls._step = step

    @classmethod
    def fields(cls) -> tuple[tables.FieldInfo, ...]:
        """The fields by which rows of this kind are filtered and sorted."""
        return tables.fields_of(cls._kind)

    @classmethod
    def _copy(cls, store: "Store", pointer: Any) -> Self:
        row = _decode.struct(cls, pointer)
        vars(row)["_source"] = store
        return row

    @classmethod
    def _take(cls, store: "Store", function: Function, *arguments: object) -> Self:
        with own_row(function, *arguments) as pointer:
            return cls._copy(store, pointer)

    @property
    def _store(self) -> "Store":
        store: Store | None = vars(self).get("_source")
        if store is None:
            raise ClosedError(f"this {type(self).__name__} is a copy, and has no store")
        return store

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_source"}


own_row = functools.partial(own, lib.webarc_row_free)
