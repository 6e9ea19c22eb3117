"""One exception class for each kind of failure."""

from typing import TYPE_CHECKING, ClassVar

from webarc._native import lib

if TYPE_CHECKING:
    from webarc._types.rows import Snapshot


class Error(Exception):
    """Any failure of the library. The message names the thing and the cause."""

    status: ClassVar[int | None] = None
    """The webarc_status that the class stands for."""

    snapshot: "Snapshot | None" = None
    """What a harvest that ended with this error left, if it had begun."""


class InvalidError(Error, ValueError):
    """An argument or a setting is wrong."""

    status = lib.WEBARC_ERR_INVALID


class NotFoundError(Error, LookupError):
    """There is no such store, site, snapshot or capture."""

    status = lib.WEBARC_ERR_NOT_FOUND


class ExistsError(Error):
    """The name or the seeds belong to another site."""

    status = lib.WEBARC_ERR_EXISTS


class BusyError(Error):
    """Another call, crawl or process holds what the call needs."""

    status = lib.WEBARC_ERR_BUSY


class DeniedError(Error):
    """The store's actor may not do this."""

    status = lib.WEBARC_ERR_DENIED


class CancelledError(Error):
    """The task was cancelled. What was done is kept."""

    status = lib.WEBARC_ERR_CANCELLED


class FetchError(Error):
    """A harvest got nothing."""

    status = lib.WEBARC_ERR_FETCH


class DamagedError(Error):
    """Stored bytes are not what they should be."""

    status = lib.WEBARC_ERR_DAMAGED


class ConflictError(Error):
    """Someone else has changed the same thing in another way."""

    status = lib.WEBARC_ERR_CONFLICT


class VersionError(Error):
    """The store was written by a newer release."""

    status = lib.WEBARC_ERR_VERSION


class FileError(Error, OSError):
    """The operating system refused a read or a write."""

    status = lib.WEBARC_ERR_IO


class DatabaseError(Error):
    """The database failed."""

    status = lib.WEBARC_ERR_DATABASE


class UnreachableError(Error, ConnectionError):
    """The database's server does not answer. It may later."""

    status = lib.WEBARC_ERR_UNREACHABLE


class OutOfMemoryError(Error, MemoryError):
    """The library ran out of memory."""

    status = lib.WEBARC_ERR_MEMORY


class UnsupportedError(Error):
    """This build cannot do that."""

    status = lib.WEBARC_ERR_UNSUPPORTED


class ClosedError(Error, ValueError):
    """The object is closed, or belongs to another process."""
