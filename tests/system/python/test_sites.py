"""Directories, collections, trials and retiring."""

import pytest

import webarc


@pytest.fixture
def directory(tmp_path):
    path = tmp_path / "sites.csv"
    path.write_text("id;Web;Staff\n007;a.example;1\n8;nothing;2\n9;b.example;3\n")
    return path


def test_a_directory_is_imported_and_exported(store, directory):
    heard = []
    dry = store.import_sites(directory, map={"Web": "url"}, dry_run=True, on_entry=heard.append)
    assert [entry.effect for entry in heard] == ["noted", "added", "skipped", "added"]
    assert not list(store.sites())
    assert store.import_sites(directory, map={2: "url"}, depth=1) == dry
    assert (dry.added, [entry.line for entry in dry.skipped]) == (2, [3])
    directory.write_text("\n".join(store.export_sites(external_id="007")))
    assert store.import_sites(directory) == webarc.Imported(0, 0, 1, (), ())
    assert store.site("a.example").settings["depth"] == "1"


def test_a_cancelled_import_raises(store, directory):
    task = webarc.Task()
    task.cancel()
    with pytest.raises(webarc.CancelledError):
        store.import_sites(directory, map={2: "url"}, task=task)
    assert not list(store.sites())


def test_collections_and_retiring(store):
    first, second = (store.add_site(f"{name}.example", collection=["old"]) for name in "ab")
    assert store.move_sites({"name": second}, source="old", target="new") == 1
    assert store.update_sites({"collections": "new"}, publisher="Court") == 1
    assert [site.publisher for site in store.sites()] == [None, "Court"]
    store.dissolve_collection("old", heir="new")
    assert store.ensure_collection("new") == store.collection("new")
    assert [(each.name, each.sites) for each in store.collections()] == [("new", 2)]
    assert store.retire_site(first).retired >= first.added
    assert store.reinstate_site(first).retired is None


def test_a_trial_gives_decisions(store, site):
    decisions = store.try_site(site.url(), exclude="pdf")
    assert [each.url for each in decisions if each.outcome == "refused"] == [site.url("/b.pdf")]
    assert not list(store.sites())
