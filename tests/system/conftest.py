"""Fixtures of the system tests. They test the build in $WEBARC_BUILD, or else in ./build."""

import contextlib
import socket

import pytest

from support import postgresql
from support.certificates import Authority
from support.command import Webarc
from support.ministry import running
from support.server import Server
from support.split import ENGINES, share_of


def pytest_addoption(parser):
    parser.addoption(
        "--split", choices=["plain", "sanitized", "once"], help="only that run's share"
    )


def pytest_collection_modifyitems(config, items):
    if run := config.getoption("split"):
        items[:] = share_of(run, items)


def pytest_generate_tests(metafunc):
    """A test that has a store runs on both engines, unless it is marked for one."""
    if "database" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker("engine")
        metafunc.parametrize("database", marked.args if marked else ENGINES, indirect=True)


@pytest.fixture(scope="session")
def database_server():
    with postgresql.shared_server() as address:
        yield address


@pytest.fixture
def new_database(database_server):
    """Gives addresses of empty places in PostgreSQL."""
    with contextlib.ExitStack() as stack:
        yield lambda: stack.enter_context(postgresql.new_schema(database_server))


@pytest.fixture
def database(request, monkeypatch):
    """Where the test's one store keeps its database: an address, or None for SQLite."""
    monkeypatch.delenv("WEBARC_DATABASE", raising=False)
    if request.param == "sqlite":
        return None
    address = request.getfixturevalue("new_database")()
    monkeypatch.setenv("WEBARC_DATABASE", address)
    return address


@pytest.fixture
def webarc(tmp_path, database):
    """The command, on a store that does not exist yet."""
    with contextlib.closing(Webarc(tmp_path / "archive", database=database)) as command:
        yield command


@pytest.fixture
def serve():
    """Starts servers, with Server's arguments, that stop when the test ends."""
    with contextlib.ExitStack() as stack:
        yield lambda *args, **kw: stack.enter_context(contextlib.closing(Server(*args, **kw)))


@pytest.fixture
def dead_url():
    """A URL whose port is held for the test, and refuses connections."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}/"


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path / "authority")


@pytest.fixture
def ministry():
    with running() as sample:
        yield sample


@pytest.fixture
def browser():
    from support.browser import browsing  # selenium is slow to import

    with browsing() as chromium:
        yield chromium
