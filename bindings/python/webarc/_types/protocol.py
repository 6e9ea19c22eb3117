"""Requests for `Store.answer`, and its responses. Any HTTP server can carry them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, BinaryIO

from webarc import _decode, _encode
from webarc._body import as_file
from webarc._calls import borrow, check, own
from webarc._handle import Family, Handle
from webarc._native import lib
from webarc._types.named import Named

Pairs = Mapping[str, str] | Iterable[tuple[str, str]]


class Protocol(StrEnum):
    """What a request is written in: OAI-PMH 2.0, SRU 1.1 and 1.2, replay with Memento, or CDX."""

    OAI = auto()
    SRU = auto()
    REPLAY = auto()
    CDX = auto()


class ReplayStyle(StrEnum):
    """How a link from `Store.replay_link` shows a capture."""

    PAGE = auto()  #: With links rewritten, and the banner.
    FRAME = auto()  #: Likewise, without the banner.
    STORED = auto()  #: The body as it was sent.
    DOWNLOAD = auto()  #: To be saved under its original name.
    PERMANENT = auto()  #: For citing: under `public-url`, and never with a token.


class Request:
    """An HTTP request that reached a service at `base`, with `rest` after it as it was sent.

    Request("http://localhost/oai", "?verb=Identify") is the same as
    Request("http://localhost/oai", arguments={"verb": "Identify"}).
    """

    def __init__(
        self,
        base: str,
        rest: str = "",
        *,
        method: str = "GET",
        arguments: Pairs = (),
        headers: Pairs = (),
        body: bytes = b"",
    ) -> None:
        line = (
            _encode.text(method, "method"),
            _encode.text(base, "base"),
            _encode.text(rest, "rest"),
        )
        self._pointer = own(lib.webarc_request_free, lib.webarc_request_new, *line)
        for pair in _encoded(arguments, "arguments"):
            check(lib.webarc_request_add_argument(self._pointer, *pair))
        for pair in _encoded(headers, "headers"):
            check(lib.webarc_request_add_header(self._pointer, *pair))
        if not isinstance(body, bytes):
            raise TypeError(f"`body` must be bytes, not {type(body).__name__}")
        check(lib.webarc_request_feed(self._pointer, body, len(body)))

    def argument(self, name: str) -> str | None:
        """The first argument of this name in the query or a posted form, decoded."""
        what = self._pointer, _encode.text(name, "name")
        with own(lib.webarc_text_free, lib.webarc_request_argument, *what) as value:
            return str(_decode.text(value)) if value else None


@dataclass(frozen=True)
class Head:
    """What precedes a response's body."""

    status: int  #: As in HTTP. A protocol's own errors come with 200.
    headers: Named[str]  #: Content-Length is not among them.
    length: int | None  #: Of the body, if that is known ahead.


@dataclass(frozen=True)
class Response:
    """An HTTP response. It needs its store no more."""

    head: Head
    body: BinaryIO


def respond(store: Any, protocol: str, request: Request) -> Response:
    """`store` is the C handle."""
    if not isinstance(request, Request):
        raise TypeError(f"`request` must be a Request, not {type(request).__name__}")
    what = store, _encode.member(Protocol, protocol, "protocol"), request._pointer
    handle = Handle("response", Family(), lib.webarc_response_free, lib.webarc_store_answer, *what)
    head = handle.use(lambda made: _decode.struct(Head, borrow(lib.webarc_response_head, made)))
    return Response(head, as_file(handle, lib.webarc_response_read))


def link_to_replay(store: Any, capture_id: bytes, style: str) -> str:
    """`store` is the C handle."""
    what = store, capture_id, _encode.member(ReplayStyle, style, "style")
    with own(lib.webarc_text_free, lib.webarc_replay_link, *what) as link:
        return str(_decode.text(link))


def _encoded(pairs: Pairs, name: str) -> list[tuple[bytes, bytes]]:
    items = pairs.items() if isinstance(pairs, Mapping) else pairs
    return [(_encode.text(key, name), _encode.text(value, name)) for key, value in items]
