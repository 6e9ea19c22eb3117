"""Runs a call that takes a task, so that Ctrl-C, a closed store and the program's exit end it."""

import atexit
import os
import threading
import time
from collections.abc import Callable
from typing import Any

from webarc import _callbacks
from webarc._calls import Function, check, this_thread
from webarc._handle import Family, Handle
from webarc._native import ffi, lib
from webarc._ownership import adopt
from webarc._types.errors import BusyError, CancelledError
from webarc._types.task import Progress, Task

OnProgress = Callable[[Progress], object]

EXIT_PATIENCE = 5  # Seconds. Only a callback that never returns takes so long.

_running: set[Task] = set()
_exiting = threading.Event()


class LongCall:
    """Checks its arguments at once, before the caller changes anything."""

    def __init__(
        self, owner: Handle | None, task: Task | None, on_progress: OnProgress | None
    ) -> None:
        if not isinstance(task, Task | None):
            raise TypeError(f"`task` must be a Task, not {type(task).__name__}")
        _callbacks.need_callable(on_progress=on_progress)
        self._owner = owner
        self._task = task or Task()
        self._on_progress = on_progress

    def run(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls `function` with the task after its other arguments."""
        task, outer, context = self._task, this_thread.task, _callbacks.context(self._tick)
        if not task._serving.acquire(blocking=False):
            raise BusyError("the task is serving another call")
        try:
            _running.add(task)
            if _exiting.is_set() and threading.current_thread().daemon:
                raise CancelledError("the program is ending")
            this_thread.task = task._pointer
            check(lib.webarc_task_on_progress(task._pointer, lib.on_progress, context))
            check(function(*arguments, task._pointer))
        finally:
            this_thread.task = outer
            _running.discard(task)
            task._serving.release()

    def own(self, free: Function, function: Function, *arguments: object) -> Any:
        """`run` for a function whose result is ours to free, even if a callback has raised."""
        out = ffi.new(ffi.typeof(function).args[0])
        try:
            self.run(function, out, *arguments)
        finally:
            pointer = adopt(out[0], free)
        return pointer

    def cursor(self, function: Function, *arguments: object) -> Handle:
        """`run` for a function that gives a cursor."""
        made = []

        def make(*given: object) -> int:
            made.append(Handle("cursor", Family(), lib.webarc_cursor_free, function, *given))
            return int(lib.WEBARC_OK)

        self.run(make, *arguments)
        return made[0]

    def _tick(self, _task: Any) -> None:
        """Runs even when nobody watches: it is Python's turn to handle signals."""
        if self._owner is not None:
            self._owner.need_open()
        if self._on_progress is not None:
            self._on_progress(self._task.progress)


@atexit.register
def _end_daemons_calls() -> None:
    """A crawl that outlived the interpreter would call back into it."""
    _exiting.set()
    for task in list(_running):
        task.cancel()
    deadline = time.monotonic() + EXIT_PATIENCE
    while _running and time.monotonic() < deadline:
        time.sleep(0.01)


os.register_at_fork(after_in_child=_running.clear)
