"""A store is never harmed: not by an older release, and not by a second run."""

import contextlib
import json
import sqlite3

import pytest

from support.command import Webarc
from support.files import contents
from support.replies import fan, reply


def raise_format_in_json(store):
    file = store / "webarc.json"
    description = json.loads(file.read_text())
    file.write_text(json.dumps(description | {"format": description["format"] + 1}))


def raise_format_in_database(store):
    with contextlib.closing(sqlite3.connect(store / "webarc.db")) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        database.execute(f"PRAGMA user_version = {version + 1}")


@pytest.mark.parametrize("raise_format", [raise_format_in_json, raise_format_in_database])
@pytest.mark.engine("sqlite")
def test_a_newer_store_is_refused_untouched(webarc, serve, raise_format):
    site = serve(fan(1))
    webarc.harvest(site.url())
    raise_format(webarc.store)
    before = contents(webarc.store)
    for command in (["harvest", site.url()], ["site", "list"], ["verify"]):
        assert "newer" in webarc(*command, code=1).err
    assert contents(webarc.store) == before


def test_a_second_run_leaves_the_files_of_the_first_alone(webarc, serve):
    site = serve(fan(1))
    first = webarc.harvest(site.url(), threshold=100)
    before = contents(webarc.store / first["folder"])
    site.routes["/0"] = reply("changed")
    second = webarc.harvest(site.url())
    assert (second["site"], second["number"]) == (first["site"], 2)
    assert contents(webarc.store / first["folder"]) == before


def test_a_store_can_be_moved(webarc, serve, tmp_path):
    site = serve(fan(1))
    webarc.harvest(site.url())
    moved = Webarc(webarc.store.rename(tmp_path / "архив 2"))
    assert moved.cat(site.url("/0")) == b"leaf 0"
    moved("verify")


def test_a_file_in_place_of_the_store_is_left_alone(webarc, serve):
    webarc.store.write_text("notes")
    assert str(webarc.store) in webarc("harvest", serve().url(), code=1).err
    assert webarc.store.read_text() == "notes"
