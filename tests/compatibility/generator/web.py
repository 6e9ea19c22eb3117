"""The servers that the fixture is harvested from.

The web is a proxy that answers for every host, so the fixture's URLs name no port.
"""

import contextlib
import hashlib
import logging
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.filesystems import AbstractedFS
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.servers import FTPServer


@dataclass(frozen=True)
class Answer:
    body: bytes = b""
    media_type: str = "text/plain"
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    has_etag: bool = False
    stalls: bool = False

    @property
    def etag(self) -> str | None:
        return f'"{hashlib.sha256(self.body).hexdigest()[:8]}"' if self.has_etag else None


Web = dict[str, Answer]


def page(title: str, text: str, *links: str) -> Answer:
    anchors = "".join(f'<a href="{link}">{link}</a> ' for link in links)
    markup = f"<!doctype html><title>{title}</title><p>{text}</p>{anchors}"
    return Answer(markup.encode(), "text/html; charset=utf-8")


def handler_for(web: Web) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            answer = web.get(self.path.partition("&")[0], Answer(status=404))
            is_known = answer.etag and self.headers["If-None-Match"] == answer.etag
            body = b"" if is_known else answer.body
            self.send_response_only(304 if is_known else answer.status)
            usual = {"Content-Type": answer.media_type, "Content-Length": str(len(body))}
            for name, value in (usual | {"ETag": answer.etag} | answer.headers).items():
                if value:
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
            if answer.stalls:
                self.rfile.read()  # Until the client hangs up.

    return Handler


@contextlib.contextmanager
def proxy_for(web: Web) -> Iterator[str]:
    """Gives the proxy's URL. `web` may be changed meanwhile."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler_for(web)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextlib.contextmanager
def ftp_server_for(folder: Path) -> Iterator[str]:
    logging.basicConfig(level=logging.WARNING)  # pyftpdlib would otherwise log each command.
    authorizer = DummyAuthorizer()
    authorizer.add_anonymous(str(folder))
    # A listing would name this machine's user.
    owners = dict.fromkeys(["get_user_by_uid", "get_group_by_gid"], lambda *_: "ftp")
    parts = {"authorizer": authorizer, "abstracted_fs": type("Files", (AbstractedFS,), owners)}
    server = FTPServer(("127.0.0.1", 0), type("Handler", (FTPHandler,), parts))
    stopped = threading.Event()

    def serve() -> None:
        while not stopped.is_set():
            server.ioloop.loop(timeout=0.02, blocking=False)
        server.close_all()

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    yield f"ftp://127.0.0.1:{server.address[1]}/"
    stopped.set()
    thread.join()
