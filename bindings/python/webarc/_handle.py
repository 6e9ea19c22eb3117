"""Makes a C handle safe to share, to close and to drop, at any moment and from any thread.

A call keeps its own reference to the pointer, and closing only drops the handle's. So memory is
freed after the last call that uses it, and there is no count for a KeyboardInterrupt to upset.
"""

import contextlib
import os
import threading
import weakref
from collections.abc import Callable
from typing import Any, Self, TypeVar

from webarc._calls import Function, own
from webarc._native import ffi
from webarc._types.errors import BusyError, ClosedError

T = TypeVar("T")


class Family:
    """Handles that C lets one thread use at a time, such as a store and its cursors."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._owned: dict[int, Any] = {}
        self._dropped: list[Any] = []

    def lend(self, owned: Any) -> Any:
        """A pointer that any thread may drop at any time. `tidy` or the family's end frees it."""
        self._owned[id(owned)] = owned
        return ffi.gc(owned, self._dropped.append)

    def tidy(self) -> None:
        """Needs the lock."""
        while self._dropped:
            del self._owned[id(self._dropped.pop())]


class Handle:
    """Owns what `function` gives. `noun` names it in messages."""

    def __init__(
        self, noun: str, family: Family, free: Function, function: Function, *arguments: object
    ) -> None:
        self._noun = noun
        self._process = os.getpid()
        self._in_use = False
        pointer = family.lend(own(free, function, *arguments))
        self._open: tuple[Family, Any] | None = family, pointer
        # The collector finalizes a cycle's pointers, and may then run a __del__ that uses them.
        self._uncollected = weakref.ref(pointer)

    @property
    def closed(self) -> bool:
        return self._open is None or self._uncollected() is None

    @property
    def family(self) -> Family:
        return self.need_open()[0]

    def close(self) -> None:
        with contextlib.suppress(ClosedError):
            family, self._open = self.family, None
            with family.lock:
                family.tidy()

    def need_open(self) -> tuple[Family, Any]:
        if self._process != os.getpid():
            raise ClosedError(f"the {self._noun} belongs to the parent process; open another")
        if (family_and_pointer := self._open) is None or self._uncollected() is None:
            raise ClosedError(f"the {self._noun} is closed")
        return family_and_pointer

    def use(self, work: Callable[[Any], T]) -> T:
        """Gives the pointer to `work`, while other threads wait."""
        family, pointer = self.need_open()
        with family.lock:
            family.tidy()
            return work(pointer)

    def use_alone(self, work: Callable[[Any], T]) -> T:
        """As `use`, for work that this thread must not disturb either, as from a signal handler."""
        family, pointer = self.need_open()
        with family.lock:
            if self._in_use:
                raise BusyError(f"the {self._noun} is in the middle of another call")
            try:
                self._in_use = True
                return work(pointer)
            finally:
                self._in_use = False


class Closable:
    """A context manager around one handle."""

    _handle: Handle

    @property
    def closed(self) -> bool:
        """Whether `close` was called."""
        return self._handle.closed

    def close(self) -> None:
        """Releases it. Any later use raises ClosedError; closing again does nothing."""
        self._handle.close()

    def __enter__(self) -> Self:
        self._handle.need_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
