"""Store.export. The formats themselves are tested through the command."""

import contextlib

import pytest

import webarc
from support.ftp import Ftp
from support.mirror import files
from support.replies import fan, page, reply
from support.shelf import docx, prose
from support.warc import read_records


@pytest.fixture
def site(store, serve):
    server = serve({"/": page("act.docx"), "/act.docx": reply(docx(prose(1)))})
    store.harvest(server.url(), name="law", collection="state")
    return server


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_choosing(store, site, out):
    store.harvest("law")
    (out / "gift.docx").write_bytes(gift := docx(prose(2)))
    store.deposit(out / "gift.docx", "law").accept()
    choices = {
        7: {"site": store.site("law")},
        6: {"sites": {"collections": "state"}, "captures": {"snapshot__ge": 1}},
        3: {"snapshot": 1},
        1: {"current": True, "captures": {"format": "docx"}},
    }
    for count, choice in choices.items():
        assert store.export("warc", out / str(count), **choice) == webarc.Exported(count, 0)
    store.export(webarc.ExportFormat.WARC, out / "gift", documents={"selection": "accepted"})
    _info, record = read_records(out / "gift")
    assert (record.type, record.block) == ("resource", gift)

    for error, choice in [
        (webarc.InvalidError, {"captures": {}, "documents": {}}),
        (webarc.InvalidError, {"snapshot": 1, "current": True}),
        (webarc.InvalidError, {"open_only": True, "blocked": True}),
        (webarc.NotFoundError, {"open_only": True}),
    ]:
        with pytest.raises(error):
            store.export("warc", out / "refused", **choice)


def test_what_a_researcher_takes_is_logged(store, site, out):
    store.set_rights("law", access="research")
    store.set_grant("law", "visitor", "2999")
    store.act_as("visitor", "reader")
    store.export("wacz", out / "law.wacz")
    with pytest.raises(webarc.DeniedError, match="only staff"):
        store.export("warc", out / "other", captures={"address": "127.0.0.1"})
    store.act_as(None, "administrator")
    taken = [entry.detail for entry in store.audit(action="research download")]
    assert sorted(taken) == [site.url(), site.url("/act.docx"), site.url("/robots.txt")]


@pytest.mark.engine("sqlite")
@pytest.mark.parametrize("form", ["wacz", "bagit"])
def test_a_cancelled_export_leaves_nothing(store, site, out, form):
    task = webarc.Task()
    task.cancel()
    with pytest.raises(webarc.CancelledError):
        store.export(form, out / "law", task=task)
    assert not any(out.iterdir())


@pytest.mark.engine("sqlite")
@pytest.mark.parametrize("form", ["warc", "bagit"])
def test_what_appears_meanwhile_is_not_replaced(store, site, out, form):
    task = webarc.Task()

    def intrude(_progress):
        (out / "law").write_text("mine")
        task.resume()

    task.pause()
    with pytest.raises(webarc.ExistsError):
        store.export(form, out / "law", task=task, on_progress=intrude)
    assert list(out.iterdir()) == [out / "law"]
    assert (out / "law").read_text() == "mine"


def test_a_selection_of_several_pages(store, serve, out):
    store.harvest(serve(fan(300)).url())
    assert store.export("cdxj", out / "index").captures == len(list(store.captures())) > 300
    assert len(set((out / "index").read_text().splitlines())) == len(list(store.captures()))


def test_a_published_site_follows_a_programs_changes(store, site, out):
    with contextlib.closing(Ftp(out, ("editor", "secret"))) as server:
        store.export(webarc.ExportFormat.MIRROR, server.url("/all"), upload_login="editor:secret")
        store.update_site("law", publish_to=server.url("/open"), upload_login="editor:secret")
        store.set_rights("law", access="open")
        assert files(out / "open") == files(out / "all") != {}
        assert store.publish().done == 0
        assert store.publish(store.site("law")).done == 1

        def has_act():
            return bool(list((out / "open").rglob("act.docx")))

        store.add_block(site.url("/act.docx"))
        assert not has_act()
        store.lift_block(site.url("/act.docx"))
        assert has_act()
        store.set_rights("law", access="closed")
        assert files(out / "open") == {}
