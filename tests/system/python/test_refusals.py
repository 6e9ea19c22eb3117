"""A slip in managing users, rights, sites and rules is named, and changes nothing."""

import gzip

import pytest

from support.replies import reply
from webarc import BusyError, ExistsError, FileError, InvalidError, NotFoundError, Store

SLIPS = [
    (lambda s: s.add_user("visitor", "editor"), ExistsError, 'a user "visitor" already'),
    (lambda s: s.revoke_grant("docs", "visitor"), NotFoundError, 'has no grant for "docs"'),
    (lambda s: s.set_grant("docs", "visitor", "2999", note="n" * 99999), InvalidError, "longer"),
    (lambda s: s.set_rights("docs", "0" * 16, access="open"), NotFoundError, "has no document"),
    (lambda s: s.open_agreement("docs"), NotFoundError, "no signed file"),
    (lambda s: s.add_block("sha256:abc", "bytes"), InvalidError, "64 digits"),
    (lambda s: s.erase("sha256:abc"), InvalidError, "64 digits"),
    (lambda s: s.set_restraint("example.org", delay=0), InvalidError, "delay"),
    (lambda s: s.lift_restraint("example.org"), NotFoundError, "no restraint on example.org"),
    (lambda s: s.snapshot("docs", 7), NotFoundError, "has no snapshot 7"),
    (lambda s: s.update_site("news", external_id="D1"), ExistsError, '"docs" has the external'),
    (lambda s: s.update_sites({}, name="same"), InvalidError, "name"),
    (lambda s: s.move_sites({}, source="law", target="law"), InvalidError, "where they are"),
    (lambda s: s.ensure_collection("none"), InvalidError, "collection"),
    (lambda s: s.update_site("docs", rules="unknown"), InvalidError, 'no rule set "unknown"'),
    (lambda s: s.update_rule_set("none", cut="x"), InvalidError, "cannot be empty"),
    (lambda s: s.update_rule_set("dates", depth=1), InvalidError, "depth"),
    (lambda s: s.remove_rule_set("unknown"), NotFoundError, 'no rule set "unknown"'),
    (lambda s: s.remove_rule_set("dates"), BusyError, "the store's settings use"),
    (lambda s: s.harvest("docs", preset="national"), InvalidError, "needs a contact URL"),
    (
        lambda s: s.harvest("docs", preset="national", user_agent="bot (+https://lib.example/)"),
        InvalidError,
        "from",
    ),
]


def test_each_is_named_and_leaves_no_trace(store, site):
    store.add_site(site.url(), name="docs", external_id="D1", collection="law")
    store.add_site(site.url("/deep"), name="news")
    store.add_user("visitor", "reader")
    store.update_rule_set("dates", cut=r"\d+")
    store.update(rules="dates")

    def state():
        return list(store.audit()), list(store.sites()), list(store.snapshots())

    before = state()
    for slip, error, message in SLIPS:
        with pytest.raises(error, match=message):
            pytest.fail(f"no {message!r}, but {slip(store)!r}")
    assert state() == before
    assert site.paths == []


def test_retiring_a_site_twice_is_logged_once(store, site):
    store.add_site(site.url(), name="docs")
    store.retire_site("docs")
    logged = list(store.audit())
    store.retire_site("docs")
    assert list(store.audit()) == logged


def test_a_folder_that_cannot_be_reached_is_not_taken_for_a_missing_store(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(FileError, match="symbolic links"):
        Store(tmp_path / "loop")


@pytest.mark.engine("sqlite")
def test_sqlite_has_no_address_to_change(store, new_database):
    store.update(database=None, depth=1)
    with pytest.raises(InvalidError, match=r"webarc\.db"):
        store.update(database=new_database(), depth=2)
    assert store.settings()["depth"] == "1"


@pytest.mark.engine("sqlite")
def test_a_body_that_cannot_be_decoded_has_a_reason_in_place_of_text(store, serve):
    cut = gzip.compress(b"some words " * 99)[:20] + b"\xff" * 20
    site = serve({"/": reply(cut, content_encoding="gzip")})
    store.harvest(site.url())
    capture = store.capture(site.url())
    found = store.extract(capture)
    assert (found.state, found.reason) == ("damaged", "its body cannot be decoded")


@pytest.mark.engine("sqlite")
def test_an_agreement_whose_file_has_a_blank_name_is_given_one(store, tmp_path):
    store.add_site("example.test", name="docs")
    (tmp_path / " ").write_text("We agree.")
    store.attach_agreement(tmp_path / " ", "docs")
    assert [each.file_name for each in store.rights()] == ["agreement"]
