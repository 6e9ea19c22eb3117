"""Stores, sites, settings and harvests."""

import ipaddress
import logging
from datetime import timedelta

import pytest

import webarc
from python.scripts import start_script
from support.command import Webarc
from support.replies import reply
from webarc import Outcome, SnapshotState


def test_a_harvest_can_be_listed_and_read(snapshot, site):
    assert (snapshot.site, snapshot.number, snapshot.state) == (
        "example",
        1,
        SnapshotState.COMPLETE,
    )
    found = [(c.url, c.read()) for c in snapshot.captures(media_type="application/pdf")]
    assert found == [(site.url("/b.pdf"), b"%PDF\0\xff")]


def test_a_store_is_only_made_when_asked_for(tmp_path):
    with pytest.raises(webarc.NotFoundError, match="no store"):
        webarc.Store(tmp_path / "missing")
    assert not (tmp_path / "missing").exists()


def test_a_store_keeps_its_folder_whatever_its_name_and_the_working_folder(
    tmp_path, site, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with webarc.Store(b"caf\xe9", create=True) as store:
        monkeypatch.chdir("/")
        assert store.path == tmp_path / "caf\udce9"
        assert (store.path / store.harvest(site.url(), depth=0, delay=0).folder).is_dir()


def test_keywords_stay_with_a_new_site_and_hold_for_one_run_of_a_known_one(store, site):
    assert not list(store.harvest(site.url(), depth=1).captures(url=site.url("/deeper")))
    assert list(store.harvest(site.url(), depth=2).captures(url=site.url("/deeper")))
    assert store.site(site.url()).settings["depth"] == "1"


@pytest.mark.parametrize(
    ("keyword", "value", "texts"),
    [
        ("max_urls", 7, ["7"]),
        ("depth", "all", ["all"]),
        ("timeout", 0.5, ["0.5"]),
        ("timeout", timedelta(minutes=2), ["120"]),
        ("delay", (0.1, 2), ["0.1..2"]),
        ("from_", "me@example.org", ["me@example.org"]),
        ("exclude", ["a", "b"], ["a", "b"]),
        ("allow_addresses", ipaddress.ip_network("127.0.0.0/8"), ["127.0.0.0/8"]),
        ("delay", None, []),
    ],
)
def test_a_setting_takes_python_values(store, keyword, value, texts):
    store.update(**{keyword: value})
    assert store.settings().get_all(keyword.strip("_").replace("_", "-")) == texts


def test_a_setting_takes_a_path(store, tmp_path):
    (tmp_path / "ca.pem").touch()
    store.update(ca_file=tmp_path / "ca.pem")
    assert store.settings()["ca-file"] == str(tmp_path / "ca.pem")


def test_an_empty_list_drops_the_lists_below(store, site):
    store.update(exclude="txt")
    store.harvest(site.url(), exclude=[])
    assert "/a.txt" in site.paths


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"dept": 1}, webarc.InvalidError, "depth"),
        ({"depth": -1}, webarc.InvalidError, "depth"),
        ({"depth": True}, webarc.InvalidError, "depth"),
        ({"depth": [1, 2]}, webarc.InvalidError, "one value"),
        ({"depth": object()}, TypeError, "depth"),
        ({"on_capture": 3}, TypeError, "on_capture"),
        ({"task": "x"}, TypeError, "task"),
    ],
)
def test_a_bad_keyword_is_named_and_adds_no_site(store, site, settings, error, message):
    with pytest.raises(error, match=message):
        store.harvest(site.url(), **settings)
    assert list(store.sites()) == []


def test_sites_are_added_found_changed_and_harvested(store, site):
    added = store.add_site(site.url("/a.txt"), seed=site.url("/b.pdf"), name="files")
    assert set(added.seeds) == {site.url("/a.txt"), site.url("/b.pdf")}
    assert store.site("files") == store.ensure_site("files") == added
    with pytest.raises(webarc.ExistsError):
        store.add_site(site.url(), name="files")

    renamed = added.update(name="two", title="Two files")
    assert (renamed.title, renamed.current, renamed.harvested) == ("Two files", None, None)
    assert renamed.harvest() == renamed.snapshot() == store.snapshot(renamed, 1)
    assert len(list(renamed.captures(status=200))) == 2


def test_a_harvest_that_gets_nothing_raises_with_its_snapshot(store, dead_url):
    with pytest.raises(webarc.FetchError, match="nothing was harvested") as raised:
        store.harvest(dead_url)
    assert raised.value.snapshot.state == SnapshotState.FAILED


def test_why_names_the_rule(store, site):
    snapshot = store.harvest(site.url(), exclude="pdf$")
    refused = snapshot.why(site.url("/b.pdf"))
    assert (refused.outcome, refused.rule, refused.via) == (Outcome.REFUSED, "exclude", site.url())
    assert list(snapshot.decisions(outcome=Outcome.REFUSED)) == [refused]
    assert store.why(site.url("/other")).outcome == Outcome.UNSEEN
    assert {rule.name: rule.setting for rule in webarc.crawl_rules()}["depth"] == "depth"


def test_on_capture_gets_each_capture_and_can_read_it(store, site):
    heard = {}
    snapshot = store.harvest(site.url(), on_capture=lambda c: heard.update({c.id: c.read()}))
    assert list(heard) == [capture.id for capture in snapshot.captures()]
    assert b"12345" in heard.values()


def test_the_filter_refuses_urls(store, site):
    snapshot = store.harvest(site.url(), url_filter=lambda met: not met.url.endswith(".pdf"))
    assert site.paths == ["/", "/a.txt", "/deep", "/deeper"]
    assert snapshot.refused == {"filter": 1}


def test_the_log_goes_to_a_callback(store, site):
    site.routes["/a.txt"] = reply(status=500)
    heard = []
    with webarc.Store(store.path, on_log=lambda *line: heard.append(line)) as logged:
        assert logged.harvest(site.url()).state == SnapshotState.PARTIAL
    assert heard[0][0] is webarc.LogLevel.INFO
    assert [text for level, text in heard if level == "warning" and "/a.txt" in text]


def test_the_log_goes_to_logging_by_default(store, site, caplog):
    site.routes["/a.txt"] = reply(status=500)
    store.harvest(site.url())
    ((logger, level, text),) = caplog.record_tuples
    assert (logger, level) == ("webarc", logging.WARNING)
    assert "/a.txt" in text


def test_a_script_that_sets_up_no_logging_is_warned(store, site):
    site.routes["/a.txt"] = reply(status=500)
    (warning,) = start_script("store.harvest(url)", store, site.url()).finish().err.splitlines()
    assert "/a.txt" in warning


def test_verify_lists_problems(store, snapshot, site):
    assert store.verify() == []
    capture = store.capture(site.url("/a.txt"))
    with (store.path / capture.file).open("r+b") as warc:
        warc.seek(capture.offset + capture.length // 2)
        warc.write(b"damage")
    heard = []
    problems = store.verify(on_problem=heard.append)
    assert problems == heard
    assert (capture.file, capture.offset) in [(p.file, p.offset) for p in problems]
    with pytest.raises(webarc.DamagedError):
        capture.read()


def test_the_version_is_the_commands(store):
    assert webarc.__version__ in Webarc(store.path)("--version").out.split()
