"""Calling C: statuses become exceptions, and out-parameters results."""

import functools
import threading
from collections.abc import Callable
from typing import Any

from webarc import _decode
from webarc._native import ffi, lib
from webarc._ownership import adopt
from webarc._types.errors import Error

Function = Callable[..., Any]

ERRORS = {cls.status: cls for cls in Error.__subclasses__()}


class ThreadState(threading.local):
    """What a callback shares with the call that it interrupts, which is on the same thread."""

    failure: BaseException | None = None
    task: Any = ffi.NULL


this_thread = ThreadState()


def check(status: int) -> bool:
    """Raises what a callback raised, or else the call's own failure. False for WEBARC_END."""
    if this_thread.failure is not None:
        try:
            raise this_thread.failure
        finally:
            this_thread.failure = None
    if status < 0:
        raise ERRORS.get(status, Error)(_decode.text(lib.webarc_error_message()))
    return status == 0


@functools.cache
def _out_type(function: Function) -> Any:
    return ffi.typeof(function).args[0]


def borrow(function: Function, *arguments: object) -> Any:
    """What `function` gives through its first parameter, or None at WEBARC_END."""
    out = ffi.new(_out_type(function))
    return out[0] if check(function(out, *arguments)) else None


def own(free: Function, function: Function, *arguments: object) -> Any:
    """As `borrow`, for a pointer that is freed with its last reference or by a `with`."""
    out = ffi.new(_out_type(function))
    try:
        status = function(out, *arguments)
    except BaseException:  # A Ctrl-C during the call is raised as it returns, with its result made.
        free(out[0])
        raise
    pointer = adopt(out[0], free)
    check(status)
    return pointer


def own_text(function: Function, *arguments: object) -> str:
    with own(lib.webarc_text_free, function, *arguments) as pointer:
        return str(_decode.text(pointer))
