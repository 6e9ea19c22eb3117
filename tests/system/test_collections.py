"""A site's description, collections, changes to many sites at once, and retiring."""

import pytest

from support.command import flags
from support.replies import page


@pytest.fixture
def sites(webarc):
    for name, collection in {"a": "law", "b": "law,lawyers", "c": "lawyers", "d": None}.items():
        webarc("site", "add", f"{name}.example", *flags(name=name, collection=collection))


def names(webarc, *arguments):
    return "".join(site["name"] for site in webarc.rows("site", "list", *arguments))


def sizes(webarc):
    return {row["name"]: row["sites"] for row in webarc.rows("collection", "list")}


def test_a_site_keeps_its_description(webarc):
    fields = ["external_id", "publisher", "publisher_normalized", "activity", "contact", "notes"]
    given = {field: f"its {field}" for field in fields}
    webarc("site", "add", "a.example", *flags(**given))
    site = webarc.row("site", "set", "a.example", "depth=1")
    assert {field: site[field] for field in fields} == given
    assert all(text in webarc("site", "show").out for text in given.values())
    taken = webarc("site", "add", "b.example", "--external-id", "its external_id", code=1)
    assert '"a.example" has the external id' in taken.err


def test_a_collection_is_matched_by_its_whole_name(webarc, sites):
    assert sizes(webarc) == {"law": 2, "lawyers": 2}
    assert names(webarc, "--collection", "law") == "ab"
    assert names(webarc, "--where", "collections!=law") == "cd"
    assert names(webarc, "--where", "collections=null") == "d"
    assert "no collection" in webarc("site", "list", "--collection", "la", code=1).err


def test_sites_join_move_and_leave(webarc, sites):
    assert "1 site joined" in webarc("collection", "add", "law", "a", "d").out
    webarc("collection", "move", "law", "courts", "--where", "name>a")
    assert names(webarc, "--collection", "courts") == "bd"
    webarc("collection", "remove", "lawyers", "b")
    assert webarc.row("site", "show", "b")["collections"] == ["courts"]
    webarc("collection", "remove", "courts", "b", "nobody", code=1)
    webarc("collection", "remove", "courts", code=2)
    webarc("collection", "add", "x,y", code=2)
    assert sizes(webarc) == {"law": 1, "lawyers": 1, "courts": 2}


def test_renaming_merges_and_deleting_keeps_the_sites(webarc, sites):
    webarc("collection", "rename", "law", "law", code=2)
    webarc("collection", "rename", "law", "lawyers")
    assert sizes(webarc) == {"lawyers": 3}
    webarc("collection", "dissolve", "lawyers")
    assert sizes(webarc) == {}
    assert names(webarc, "--where", "collections=null") == "abcd"


def test_settings_change_for_a_collection_or_a_filter(webarc, sites):
    assert webarc.row("collection", "set", "law", "--depth", "7") == {"sites": 2}
    webarc("site", "set", "--where", "name>a", "--where", "name<d", "activity=courts")
    assert names(webarc, "--where", "settings~=depth=7") == "ab"
    assert names(webarc, "--where", "activity=courts") == "bc"
    assert "one at a time" in webarc("collection", "set", "law", "seed=x.example", code=2).err
    webarc("site", "set", "--depth", "1", code=2)


def test_retiring_keeps_everything_and_can_be_undone(webarc, serve, sites):
    snapshot = webarc.harvest(serve({"/": page()}).url(), name="e")
    webarc("site", "retire", "e")
    assert "0 sites" in webarc("site", "retire", "e").out
    webarc("site", "retire", "--collection", "law")
    webarc("site", "reinstate", "a")
    webarc("site", "retire", code=2)
    assert names(webarc, "--where", "retired!=null") == "be"
    assert webarc.captures(snapshot)
    events = webarc.rows("event", "list", "--site", "a")
    assert [e["type"] for e in events] == ["site-added", "site-retired", "site-reinstated"]
