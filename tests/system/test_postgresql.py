"""What is special to a store on PostgreSQL: its address, its server, and the way there."""

import contextlib
import json
import random
import signal
import socket
import struct
import textwrap
import threading

import pytest

from support.command import Webarc
from support.guide import Guide
from support.postgresql import Cluster, execute, free_port, new_schema
from support.process import wait_until
from support.relay import Relay
from support.replies import Gate, after, fan, page

pytestmark = [pytest.mark.engine("sqlite"), pytest.mark.xdist_group("cluster")]


@pytest.fixture(scope="module")
def cluster():
    with contextlib.closing(Cluster()) as own:
        yield own


@pytest.fixture
def url(cluster):
    """Gives the address over TCP of one empty schema, with Cluster.url's arguments."""
    with new_schema(cluster.address) as address:
        yield lambda **how: f"{cluster.url(**how)}&{address.rpartition('&')[2]}"


@pytest.fixture
def relay(cluster):
    with contextlib.closing(Relay(cluster.port)) as between:
        yield between


def all_files(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("way", ["variable", "flag", "setting"])
def test_the_store_remembers_its_database_but_not_the_password(webarc, serve, cluster, url, way):
    site, password = serve(fan(2)), {"PGPASSWORD": cluster.password}
    first = {
        "variable": lambda: webarc("config", "set", "delay", "0", env={"WEBARC_DATABASE": url()}),
        "flag": lambda: webarc("site", "add", site.url(), "--database", url()),
        "setting": lambda: webarc("config", "set", "database", url()),
    }[way]()
    harvest = webarc("harvest", site.url(), "--delay", "0", env=password)
    config = webarc("config", "list", env={"WEBARC_DATABASE": url()})

    assert not (webarc.store / "webarc.db").exists()
    assert execute(url(), "SELECT state FROM snapshot") == [("complete",)]
    assert f"port={cluster.port}" in config.out
    stored = execute(url(), "SELECT s::text FROM store s UNION SELECT n::text FROM snapshot n")
    for text in [first, harvest, config, stored, all_files(webarc.store)]:
        assert cluster.password not in str(text)
    assert "never keeps: put it in ~/.pgpass" in webarc("site", "list", code=1).err


def test_a_wrong_address_or_password_says_so(webarc, cluster, url):
    def error(address, code=1):
        result = webarc("site", "add", "example.org", "--database", address, code=code)
        assert "hunter2" not in result.err
        return result.err

    assert "password authentication failed" in error(url(password="hunter2"))
    assert "Connection refused" in error(url(password="hunter2", port=free_port()))
    assert '"nowhere" does not exist' in error(url().replace("/postgres?", "/nowhere?"))
    assert "no schema" in error(cluster.url() + "&options=-csearch_path%3Dnowhere")
    for password in ["hunter2%zz", "a@hunter2", "a/hunter2", "hunter2/a"]:
        assert "percent-encoded" in error(url(password=password), code=2)
    assert "postgresql://USER@HOST" in error("mysql://u:hunter2@127.0.0.1/db", code=2)
    assert not (webarc.store / "webarc.json").exists()


def test_a_database_in_another_encoding_is_refused(webarc, cluster):
    how = "ENCODING LATIN1 LOCALE 'C' LOCALE_PROVIDER libc TEMPLATE template0"
    execute(cluster.address, f"CREATE DATABASE latin {how}")
    address = cluster.address.replace("/postgres?", "/latin?")
    result = webarc("config", "set", "database", address, code=1)
    assert "has the encoding LATIN1; UTF8 is needed" in result.err


def test_an_old_server_is_refused(webarc):
    def message(kind, body):
        return kind + struct.pack("!i", len(body) + 4) + body

    def greet():
        with listener.accept()[0] as client:
            client.recv(4096)
            version = message(b"S", b"server_version\x0013.9\0")
            client.sendall(message(b"R", bytes(4)) + version + message(b"Z", b"I"))
            client.recv(4096)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=greet, daemon=True).start()
        address = (
            f"host=127.0.0.1 port={listener.getsockname()[1]} sslmode=disable gssencmode=disable"
        )
        result = webarc("config", "set", "database", address, code=1)
    assert "is on PostgreSQL 13; version 14 or later is needed" in result.err


def test_a_database_from_a_newer_release_is_refused(webarc, new_database):
    address = new_database()
    webarc("config", "set", "database", address)
    execute(address, "UPDATE webarc SET version = version + 1")
    assert "from a newer release" in webarc("site", "list", code=1).err


def test_a_folder_and_a_database_that_are_strangers_are_refused(webarc, new_database, tmp_path):
    other, on_sqlite = Webarc(tmp_path / "other"), Webarc(tmp_path / "sqlite")
    ours, theirs = new_database(), new_database()
    webarc("config", "set", "database", ours)
    assert "must share" in other("config", "set", "database", ours, code=2).err
    other("config", "set", "database", theirs)
    assert "another store" in webarc("site", "list", "--database", theirs, code=2).err
    assert "is empty" in webarc("site", "list", "--database", new_database(), code=1).err
    on_sqlite("site", "add", "example.org")
    assert "webarc move" in on_sqlite("site", "list", "--database", ours, code=2).err
    assert "webarc move" in webarc("config", "unset", "database", code=2).err


def test_a_store_learns_a_new_address_of_its_database(webarc, cluster, url, relay):
    password = {"PGPASSWORD": cluster.password}
    webarc("site", "add", "example.org", "--database", url(port=relay.port))
    webarc("config", "set", "database", url())
    assert (
        f"port={cluster.port}" in json.loads((webarc.store / "webarc.json").read_text())["database"]
    )
    assert len(webarc.rows("site", "list", env=password)) == 1


def test_many_programs_make_one_store_at_once(webarc, new_database):
    flag = ["--database", new_database()]
    for process in [webarc.start("site", "add", f"{n}.example", *flag) for n in range(6)]:
        process.finish()
    assert len(webarc.rows("site", "list")) == 6


def test_a_harvest_takes_far_fewer_round_trips_than_it_has_urls(webarc, serve, url, relay):
    site, address = serve(fan(2000)), url(port=relay.port)
    for number in (1, 2):
        before = relay.round_trips
        snapshot = webarc.harvest(site.url(), database=address, connections=4, index="later")
        assert (snapshot["number"], snapshot["captures"]) == (number, 2002)
        # Lookups of payloads are gathered for a time, so their number follows the machine's speed.
        assert 0 < relay.round_trips - before < 2000 * 0.75
    before = relay.round_trips
    assert len(webarc.rows("capture", "list", "--database", address)) == 4004
    assert relay.round_trips - before < 100


@pytest.mark.parametrize("mishap", ["restart", "all dropped", 0, 1, 2, 3, 4])
def test_a_harvest_outlives_its_connections(webarc, serve, cluster, url, relay, mishap):
    gate = Gate()
    site = serve(fan(30) | {"/20": after(gate, page("last")), "/last": page()})
    harvest = webarc.start_harvest(site.url(), database=url(port=relay.port))
    wait_until(gate.reached.is_set)
    wait_until(lambda: execute(url(), "SELECT count(*) > 5 FROM capture") == [(True,)])
    if mishap == "restart":
        cluster.stop()
        gate.open()
        cluster.start()
    else:
        relay.drop(slice(None) if mishap == "all dropped" else slice(mishap, mishap + 1))
        gate.open()
    (snapshot,) = harvest.finish().rows
    assert (snapshot["number"], snapshot["state"]) == (1, "complete")
    urls = [row["url"] for row in webarc.rows("capture", "list", "--database", url())]
    assert sorted(urls) == sorted(site.url(path) for path in [*site.routes, "/robots.txt"])
    webarc("verify", "--database", url())


def test_a_harvest_gives_up_after_a_lease_and_the_next_resumes(webarc, serve, cluster, url):
    gate = Gate()
    site = serve(fan(3) | {"/1": after(gate, page())})
    webarc("config", "set", "lease", "1", "--database", url())
    harvest = webarc.start_harvest(site.url(), database=url())
    wait_until(gate.reached.is_set)
    cluster.stop()
    try:
        assert "cannot connect to the database" in harvest.finish(code=1).err
    finally:
        cluster.start()
    gate.open()
    snapshot = webarc.harvest(site.url(), database=url())
    assert (snapshot["number"], snapshot["state"], snapshot["captures"]) == (1, "complete", 5)


def test_a_harvest_waits_for_a_server_that_takes_no_more_clients(webarc, serve, cluster, relay):
    gate = Gate()
    site = serve(fan(3) | {"/1": after(gate, page())})
    execute(cluster.address, "CREATE DATABASE crowded")
    address = cluster.url(port=relay.port).replace("/postgres?", "/crowded?")
    harvest = webarc.start_harvest(site.url(), database=address)
    wait_until(gate.reached.is_set)
    execute(cluster.address, "ALTER DATABASE crowded ALLOW_CONNECTIONS false")
    relay.drop()
    gate.open()
    wait_until(lambda: (cluster.folder / "log").read_text().count("not currently accepting") > 2)
    execute(cluster.address, "ALTER DATABASE crowded ALLOW_CONNECTIONS true")
    assert [row["state"] for row in harvest.finish().rows] == ["complete"]


def test_a_worker_that_was_cut_off_during_a_move_does_not_go_back(webarc, url, relay):
    webarc("config", "set", "delay", "0", "--database", url())
    worker = webarc.start("run", "--database", url(port=relay.port))
    wait_until(lambda: webarc.rows("worker", "--database", url()))
    worker.signal(signal.SIGSTOP)
    relay.drop()
    webarc("move", "sqlite", env={"WEBARC_DATABASE": url()})
    worker.signal(signal.SIGCONT)
    assert "was moved" in worker.finish(code=None).err
    assert worker.popen.returncode != 0


def test_a_name_too_long_for_an_index_is_refused_by_name(webarc, url, tmp_path):
    long = random.Random(1).randbytes(2000).hex()
    (tmp_path / "domains").write_text("example.org")
    for command, cause in [
        (["site", "add", "example.org", "--external-id", long], "longer than 200 bytes"),
        (["site", "add", "example.org", "--collection", long], "longer than 200 bytes"),
        (["campaign", "set", long, tmp_path / "domains"], "too long"),
        (["restraint", "exclude", ".".join(textwrap.wrap(long, 60))], "at most 255 bytes"),
    ]:
        assert cause in webarc(*command, "--database", url(), code=2).err


def test_the_guide(webarc, serve, new_database):
    addresses = {
        f"postgresql://webarc@db.example.org/{name}": new_database()
        for name in ("archive", "second")
    }
    webarc("config", "set", "database", addresses["postgresql://webarc@db.example.org/archive"])
    webarc("config", "set", "delay", "0")
    guide = Guide("postgresql.md", webarc, {"example.org": serve(fan(1))})
    for words in guide.commands():
        webarc(*(addresses.get(word, word) for word in words))
    assert execute(list(addresses.values())[-1], "SELECT state FROM snapshot") == [("complete",)]
