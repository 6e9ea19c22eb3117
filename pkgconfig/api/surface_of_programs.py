"""The surface of the command and the servers: flags, routes, and what the JSON API takes and
gives."""

import contextlib
import http.client
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from typing import Any

from abi_outline import output_of
from baseline import BUILD, built

import webarc

Json = dict[str, Any]


def flag_lines() -> Iterator[str]:
    yield from built(BUILD / "manual/surface.txt").read_text(encoding="utf-8").splitlines()
    for program in ("webarc", "webarc-fcgi", "webarc-z3950"):
        usage = output_of(built(BUILD / program), "--help")
        for flag, value in re.findall(r"(?:^  |, )(--[a-z-]+)( [A-Z])?", usage, re.MULTILINE):
            yield f"program {program}: flag {flag}{' VALUE' if value else ''}"


def route_lines() -> Iterator[str]:
    for line in output_of(BUILD / "webarc-fcgi", "--list-routes").splitlines():
        route = json.loads(line)
        yield f"route {route['method']} {route['path']}"
        yield f"route {route['method']} {route['path']}: least role {route['role']}"


def fetch_openapi() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        store = f"--store={folder}/archive"
        command = [str(BUILD / "webarc"), store, "serve", "--listen=127.0.0.1:0"]
        bare: dict[str, str] = {}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=bare) as server:
            try:
                assert server.stdout
                (address,) = re.findall(r"http://(\S+)/", server.stdout.readline())
                with contextlib.closing(http.client.HTTPConnection(address)) as link:
                    link.request("GET", "/api/openapi.json")
                    return json.load(link.getresponse())
            finally:
                server.terminate()
                server.communicate()


def types_of(schema: Json) -> Iterator[str]:
    """One for each that is allowed, so that allowing another is an addition."""
    for choice in schema.get("oneOf", []) + schema.get("allOf", []):
        yield from types_of(choice)
    if "$ref" in schema:
        yield schema["$ref"].rpartition("/")[2]
    elif "items" in schema:
        yield from (f"array of {each}" for each in types_of(schema["items"]))
    elif "type" in schema:
        yield schema["type"]
    yield from (f"word {word}" for word in schema.get("enum", []) if word)


def schema_lines(opening: str, schema: Json, is_input: bool = False) -> Iterator[str]:
    yield from (f"{opening}, {each}" for each in types_of(schema))
    for key, inner in schema.get("properties", {}).items():
        yield from schema_lines(f"{opening}.{key}", inner, is_input)
        if is_input:
            yield f"{opening}.{key}, {need(key in schema.get('required', []))}"


def need(is_required: bool) -> str:
    return "required" if is_required else "optional"


def operation_lines(route: str, operation: Json) -> Iterator[str]:
    yield f"{route}: operation {operation['operationId']}"
    for each in operation["parameters"]:
        (kind, *_) = types_of(each["schema"])
        yield f"{route}: {each['in']} argument {each['name']}, {kind}, {need(each['required'])}"
    if body := operation.get("requestBody"):
        for media_type, content in body["content"].items():
            yield f"{route}: body in {media_type}, {need(body['required'])}"
            yield from schema_lines(f"{route}: body", content["schema"], is_input=True)
    for status, response in operation["responses"].items():
        for media_type, content in response.get("content", {}).items():
            yield from schema_lines(f"{route}: {status} {media_type} answer", content["schema"])


def api_lines() -> Iterator[str]:
    document = fetch_openapi()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            yield from operation_lines(f"route {method.upper()} {path}", operation)
    rows = {row.__name__ for row in webarc.Row.__subclasses__()}  # They have their own lines.
    for name, schema in document["components"]["schemas"].items():
        if name not in rows:
            yield from schema_lines(f"schema {name}: value", schema)


def lines() -> Iterator[str]:
    for part in (flag_lines, route_lines, api_lines):
        yield from part()
