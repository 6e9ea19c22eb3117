"""Small made-up files: documents, and the archives of other tools."""

import base64
import gzip
import hashlib
import uuid

REPORT = (
    "The harbour authority kept every lighthouse on the coast lit through the winter. "
    "It dredged the northern channel, mended the pier and bought a second ferry. "
    "Fees for mooring stay as they were, and the pilots will get new boats in spring."
)
OLD = "http://old.example/"
THEN = "2004-05-06T07:08:09Z"


def rtf(text: str) -> bytes:
    return rf"{{\rtf1\ansi {text}\par}}".encode()


def sha1(content: bytes) -> str:
    return "sha1:" + base64.b32encode(hashlib.sha1(content).digest()).decode()


def head(body: bytes) -> bytes:
    return b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n" % len(body)


def record(kind: str, path: str, block: bytes, *more: str) -> bytes:
    is_http = kind in ("request", "response", "revisit")
    lines = [
        "WARC/1.0",
        f"WARC-Type: {kind}",
        f"WARC-Record-ID: <{uuid.uuid5(uuid.NAMESPACE_URL, kind + path).urn}>",
        f"WARC-Date: {THEN}",
        *([] if kind == "warcinfo" else [f"WARC-Target-URI: {OLD}{path}"]),
        f"Content-Type: {'application/http' if is_http else 'text/plain'}",
        f"Content-Length: {len(block)}",
        *more,
    ]
    return gzip.compress("\r\n".join([*lines, "", ""]).encode() + block + b"\r\n\r\n", mtime=0)


def revisit(path: str, body: bytes) -> bytes:
    profile = "WARC-Profile: http://netpreserve.org/warc/1.0/revisits/identical-payload-digest"
    return record("revisit", path, head(body), profile, f"WARC-Payload-Digest: {sha1(body)}")


def foreign_warc() -> bytes:
    """It has each type of record, and a revisit whose original it lacks."""
    start = b"<title>Old almanac</title><p>Tides and moons of a bygone year."
    segment = [f"WARC-Segment-Origin-ID: <{uuid.UUID(int=1).urn}>", "WARC-Segment-Number: 2"]
    records = [
        record("warcinfo", "", b"software: another\r\n"),
        record("request", "", b"GET / HTTP/1.1\r\nHost: old.example\r\n\r\n"),
        record("response", "", head(start) + start, f"WARC-Payload-Digest: {sha1(start)}"),
        record("metadata", "", b"via: a list\r\n"),
        record("conversion", "", b"Tides and moons of a bygone year."),
        record("resource", "tides.txt", b"High water at noon."),
        revisit("again", start),
        revisit("elsewhere", b"In a file that never came."),
        record("continuation", "long", b"the rest", *segment),
    ]
    return b"".join(records)


def foreign_arc() -> bytes:
    def entry(url: str, media_type: str, block: bytes) -> bytes:
        return f"{url} 0.0.0.0 19990102030405 {media_type} {len(block)}\n".encode() + block + b"\n"

    version = b"1 0 another\nURL IP-address Archive-date Content-type Archive-length\n"
    start = b"<title>Old almanac</title><p>Tides and moons of an earlier year."
    return entry("filedesc://old.arc", "text/plain", version) + entry(
        OLD, "text/html", head(start) + start
    )
