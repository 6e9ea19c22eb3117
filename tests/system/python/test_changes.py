"""Differences and verdicts."""

import pytest

import webarc
from support.replies import html, page


def test_a_held_snapshot_is_compared_rejected_and_approved(store, serve):
    site = serve({"/": page("a", "b"), "/a": html("<p>one two three"), "/b": html("<p>four")})
    store.harvest(site.url(), name="s", delay=0)
    site.routes = {"/": page("a", "b"), "/a": html("<p>one two five")}
    held = store.harvest("s")
    assert (held.verdict, held.lost_percent, held.baseline) == (webarc.Verdict.HELD, 44.44, 1)

    modified, removed = held.diff()
    assert (removed.change, removed.url) == (webarc.UrlChange.REMOVED, site.url("/b"))
    assert (modified.change, modified.gone_words, modified.added_words) == ("modified", 1, 1)
    assert list(store.diff("s", 1, 2, change="removed")) == [removed]
    assert list(store.diff("s", rules={"cut": "three|five"})) == [removed]
    with pytest.raises(webarc.InvalidError, match="only a comparison"):
        store.query(webarc.Difference)

    assert held.reject().verdict == "rejected"
    assert held.approve().current
    with pytest.raises(webarc.InvalidError, match="older than the current"):
        store.approve_snapshot("s", 1)


def test_a_harvest_that_is_cancelled_as_it_is_judged_resumes(store, serve):
    site = serve({"/": page("a"), "/a": html("<p>one two three four five six")})
    store.harvest(site.url(), name="s", delay=0)
    site.routes["/a"] = html("<p>one two three four five seven")
    task = webarc.Task()

    def cancel_at_the_last(capture):
        if capture.url == site.url("/a"):
            task.cancel()

    with pytest.raises(webarc.CancelledError):
        store.harvest("s", task=task, on_capture=cancel_at_the_last)
    paused = store.snapshot("s")
    assert (paused.state, paused.verdict) == ("paused", None)
    with pytest.raises(webarc.InvalidError, match="has not ended"):
        paused.diff()
    resumed = store.harvest("s")
    assert (resumed.number, resumed.verdict, resumed.modified) == (2, "changed", 1)
