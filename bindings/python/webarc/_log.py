"""Where a store's log messages go."""

import logging
from collections.abc import Callable
from typing import Any

from webarc import _callbacks, _decode
from webarc._types.enums import LogLevel

OnLog = Callable[[LogLevel, str], object]

# No NullHandler: a warning may be all that tells of an upload that failed, or bytes left unerased.
_logger = logging.getLogger("webarc")


def _to_logging(level: LogLevel, message: str) -> None:
    _logger.log(logging.getLevelNamesMapping()[level.name], "%s", message)


def context(on_log: OnLog | None) -> Any:
    """The context for lib.on_log."""
    _callbacks.need_callable(on_log=on_log)
    hear, read_level = _to_logging if on_log is None else on_log, _decode.reader(LogLevel)
    return _callbacks.context(lambda level, message: hear(read_level(level), _decode.text(message)))
