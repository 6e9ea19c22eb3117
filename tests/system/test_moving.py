"""Moving a store's database between SQLite and PostgreSQL."""

import pytest

from support.postgresql import execute
from support.process import wait_until
from support.replies import fan, page

pytestmark = pytest.mark.engine("sqlite")

LISTINGS = ["site", "collection", "snapshot", "capture", "event", "queue", "restraint", "serial"]


@pytest.fixture
def site(webarc, serve):
    """The store has rows of most kinds, and more captures than are copied at once."""
    long = "/" + "x" * 3000
    server = serve(fan(1100) | {"/0": page(long), long: page()})
    webarc.harvest(server.url(), name="Ёж's", collection="a", connections=4, serial="yes")
    webarc("queue", "start", "Ёж's")
    webarc("restraint", "slow", "example.org", "10")
    return server


def contents(webarc):
    return {noun: webarc.rows(noun, "list") for noun in LISTINGS}


def test_there_and_back_again(webarc, site, new_database):
    address, file = new_database(), webarc.store / "webarc.db"
    rows, original = contents(webarc), file.read_bytes()
    assert "now in PostgreSQL" in webarc("move", address).out
    assert contents(webarc) == rows
    assert file.read_bytes() == original

    second = webarc.harvest("Ёж's")
    assert (second["number"], second["duplicates"]) == (2, second["captures"])
    assert execute(address, "SELECT count(*) FROM snapshot") == [(2,)]
    rows = contents(webarc)
    webarc("move", "sqlite")
    assert contents(webarc) == rows
    assert webarc.harvest("Ёж's", max_urls=3, code=3)["number"] == 3
    webarc("verify")

    assert execute(address, "SELECT count(*) FROM snapshot") == [(2,)]
    assert [aside.read_bytes() for aside in webarc.store.glob("webarc-before-*")] == [original]


def test_a_copy_that_reads_back_otherwise_is_undone(webarc, new_database):
    address = new_database()
    webarc("site", "add", "example.org")
    webarc.sql("UPDATE site SET notes = CAST(x'41ff' AS TEXT)")
    assert "the table site: its 1 rows read back" in webarc("move", address, code=1).err
    assert execute(address, "SELECT * FROM pg_tables WHERE schemaname = current_schema()") == []
    assert webarc("config", "get", "database").out == ""


def test_only_a_store_that_is_idle_moves_and_only_to_an_empty_place(webarc, new_database):
    first, second = new_database(), new_database()
    webarc("config", "set", "delay", "0")
    assert "in SQLite already" in webarc("move", "sqlite", code=1).err
    for target in (first, second):
        worker = webarc.start("run")
        wait_until(lambda: webarc.rows("worker"))
        assert "stop its workers" in webarc("move", target, code=1).err
        worker.kill()
        webarc("move", target)
    assert "has a store in it already" in webarc("move", first, code=1).err
    assert "another store" in webarc("site", "list", "--database", first, code=2).err
    assert webarc("config", "get", "delay").out == "0\n"
