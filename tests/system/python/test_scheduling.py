"""The scheduler and its queue."""

import webarc
from support.replies import page


def test_a_run_works_off_the_queue_and_heeds_restraints(store, serve):
    for name in "abc":
        url = serve({"/": page()}, "127.0.0.2" if name == "c" else "127.0.0.1").url()
        store.start_visit(store.add_site(url, name=name, delay=0))
    store.move_visit("a", before="b")
    store.pause_visit("b")
    store.set_restraint("127.0.0.2", note="asked")
    assert [visit.site for visit in store.visits(sort="position")] == ["c", "a", "b"]
    task = webarc.Task()
    store.run(once=True, task=task)
    assert (task.progress.done, task.progress.failed) == (1, 1)
    states = {visit.site: (visit.state, visit.failures) for visit in store.visits()}
    assert states == {"b": (webarc.VisitState.PAUSED, 0), "c": (webarc.VisitState.WAITING, 1)}

    store.stop_visit("b")
    store.set_restraint("127.0.0.2", delay=1.5)
    assert [restraint.delay_ms for restraint in store.restraints()] == [1500]
    store.lift_restraint("127.0.0.2")
    assert ([visit.site for visit in store.visits()], list(store.restraints())) == (["c"], [])


def test_a_campaign_runs_to_its_end(store, serve, tmp_path):
    (domains := tmp_path / "list").write_text(serve({"/": page()}).url())
    store.set_campaign("all", domains, stages="1K,2K", delay=0, allow_addresses="127.0.0.1")
    for step in (store.start_campaign, store.stop_campaign, store.start_campaign):
        step("all")
    store.run(once=True)
    ((campaign,), (domain,)) = store.campaigns(), store.domains()
    assert (campaign.state, campaign.round, domain.state) == ("finished", 1, "harvested")
