"""Watching, pausing and cancelling a long call."""

import threading
import weakref
from dataclasses import dataclass
from typing import Any

from webarc._calls import own
from webarc._names import constants
from webarc._native import ffi, lib


@dataclass(frozen=True)
class Progress:
    """How far a call is. A resumed harvest includes its earlier work."""

    done: int  #: Captures made, or records checked.
    waiting: int  #: URLs, or files, known and not yet done.
    failed: int  #: URLs that could not be had, or problems found.
    bytes: int  #: Body bytes received, or file bytes checked.
    stored: int  #: Bytes added to WARC files.


class Task:
    """Steers the call that it is given to, from any thread, callback or signal handler.

    It serves one call at a time.
    """

    def __init__(self) -> None:
        self._owned = own(lib.webarc_task_free, lib.webarc_task_new)
        self._uncollected = weakref.ref(self._owned)
        self._serving = threading.Lock()

    @property
    def _pointer(self) -> Any:
        """NULL, which C ignores, for a __del__ that runs after the collector has freed it."""
        return self._uncollected() or ffi.NULL

    def cancel(self) -> None:
        """Makes the call, and any later one with this task, raise CancelledError soon."""
        lib.webarc_task_cancel(self._pointer)

    def pause(self) -> None:
        """Holds the call until `resume` or `cancel`. Transfers that are under way are finished."""
        lib.webarc_task_pause(self._pointer)

    def resume(self) -> None:
        """Lets a paused call go on."""
        lib.webarc_task_resume(self._pointer)

    @property
    def progress(self) -> Progress:
        """The figures of the call that is using the task, or that used it last."""
        figures = {
            name.lower(): lib.webarc_task_figure(self._pointer, figure)
            for name, figure in constants("webarc_figure").items()
        }
        return Progress(**figures)
