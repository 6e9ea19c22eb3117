"""Whatever a script does gives a right result or a clear exception."""

import gc
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import webarc
from python.scripts import run_script, start_script
from support.process import PATIENCE
from support.replies import Gate, after, fan, reply

# Each is given the text under test.
CALLS = {
    "harvest": lambda store, text: store.harvest(text),
    "setting": lambda store, text: store.update(user_agent=text),
    "list setting": lambda store, text: store.update(exclude=["a", text]),
    "setting name": lambda store, text: store.update(**{text: 1}),
    "add_site": lambda store, text: store.add_site(text),
    "ensure_site": lambda store, text: store.ensure_site(text),
    "update_site": lambda store, text: store.update_site(text),
    "site": lambda store, text: store.site(text),
    "snapshot": lambda store, text: store.snapshot(text),
    "capture": lambda store, text: store.capture(text),
    "capture site": lambda store, text: store.capture("localhost", site=text),
    "capture at": lambda store, text: store.capture("localhost", at=text),
    "why": lambda store, text: store.why(text),
    "open": lambda store, text: store.open(text),
    "open_log": lambda store, text: store.open_log(text),
    "condition": lambda store, text: store.captures(url__contains=text),
    "field": lambda store, text: store.captures(**{text: 1}),
    "sort": lambda store, text: store.captures(sort=text),
    "after": lambda store, text: store.captures(after=text),
    "key": lambda store, text: webarc.Dedup().add(text, b""),
}


def open_files(store):
    links = (entry.path for entry in os.scandir("/proc/self/fd"))
    return sum(os.path.realpath(link).startswith(str(store.path)) for link in links)


@pytest.mark.parametrize("call", CALLS)
def test_text_that_c_cannot_hold_is_refused(store, call):
    with pytest.raises(webarc.InvalidError, match="NUL"):
        CALLS[call](store, "a\0b")
    with pytest.raises(webarc.InvalidError, match="surrogate"):
        CALLS[call](store, "a\ud800")
    with pytest.raises(TypeError):
        CALLS[call](store, object())


@pytest.mark.parametrize("opener", [lambda path: webarc.Store(path, create=True), webarc.Dedup])
def test_a_nul_in_a_path_is_refused(tmp_path, opener):
    with pytest.raises(webarc.InvalidError, match="NUL"):
        opener(f"{tmp_path}/a\0b")
    assert list(tmp_path.iterdir()) == []


def test_a_closed_store_refuses_all_use(store, snapshot, site):
    capture = store.capture(site.url())
    store.close()
    store.close()
    uses = [store.settings, store.update, store.verify, store.sites, store.__enter__]
    uses += [capture.read, snapshot.captures, snapshot.open_log]
    for use in [*uses, lambda: store.harvest("example"), lambda: store.site("example")]:
        with pytest.raises(webarc.ClosedError, match="the store is closed"):
            use()


def test_closed_cursors_bodies_and_indexes_refuse_use(store, snapshot):
    with store.captures() as cursor, snapshot.open_log() as body, webarc.Dedup() as index:
        lines = cursor.lines()
    uses = [cursor.__next__, lines.__next__, lambda: cursor.token, lambda: index.find(b"")]
    for use in [*uses, body.read, lambda: body.raw.read(1)]:
        with pytest.raises(ValueError, match="closed"):
            use()


def test_cursors_and_bodies_outlive_a_closed_store(store, snapshot, site):
    cursor, body = store.captures(), store.capture(site.url("/a.txt")).open()
    store.close()
    assert len(list(cursor)) == snapshot.capture_count
    assert body.read() == b"12345"


def test_cursors_and_rows_keep_a_dropped_store_open(store, snapshot):
    cursor = webarc.Store(store.path).captures(size=5)
    gc.collect()
    (capture,) = cursor
    del cursor
    gc.collect()
    assert capture.read() == b"12345"


@pytest.mark.engine("sqlite")
def test_closing_and_dropping_release_every_file(store, snapshot, site):
    store.close()
    with webarc.Store(store.path) as closed:
        with pytest.raises(ZeroDivisionError) as kept:
            closed.harvest("example", on_capture=lambda _: 1 / 0)
        assert closed.capture(site.url()).read()
        assert open_files(store) > 0
    assert (open_files(store), kept.type) == (0, ZeroDivisionError)

    holder = []
    holder.append(webarc.Store(store.path, on_log=holder.insert))
    holder += [holder[0].captures(), holder[0].open_log("example")]
    holder = None
    gc.collect()
    assert open_files(store) == 0


@pytest.mark.parametrize("closer", ["callback", "thread"])
def test_closing_the_store_ends_its_harvest(store, serve, closer):
    gate = Gate()
    site = serve({"/": after(gate, reply())})
    on_capture = (lambda _: store.close()) if closer == "callback" else None
    with ThreadPoolExecutor() as pool:
        harvest = pool.submit(store.harvest, site.url(), on_capture=on_capture)
        if closer == "thread":
            assert gate.reached.wait(PATIENCE)
            store.close()
        assert isinstance(harvest.exception(), webarc.ClosedError)
    with webarc.Store(store.path) as reopened:
        assert [snapshot.state for snapshot in reopened.snapshots()] == ["paused"]
        assert reopened.verify() == []


def test_threads_share_a_store_and_a_cursor(store, serve):
    sites = [serve(fan(40)) for _ in range(3)]

    def harvest_and_read(site):
        return {capture.read() for capture in store.harvest(site.url()).captures(size__lt=9)}

    with ThreadPoolExecutor(4) as pool:
        for bodies in pool.map(harvest_and_read, sites):
            assert bodies == {b"leaf %d" % number for number in range(40)}
        shares = list(pool.map(list, [store.captures()] * 4))
    assert sorted(c.id for share in shares for c in share) == sorted(c.id for c in store.captures())


def test_closing_races_with_use(store, snapshot):
    code = """
        def use(shared, cursors):
            try:
                while True:
                    cursors.append(shared.captures())
                    for capture in cursors[-1]:
                        assert len(capture.read()) == capture.size
            except webarc.ClosedError:
                pass

        sys.setswitchinterval(1e-6)
        for turn in range(40):
            shared, cursors = webarc.Store(path), []
            threads = [threading.Thread(target=use, args=[shared, cursors]) for _ in range(3)]
            for thread in threads:
                thread.start()
            time.sleep(turn / 4000)
            for closable in [*cursors, shared]:
                closable.close()
            for thread in threads:
                thread.join()
    """
    run_script(code, store)


def test_a_signal_handler_may_step_and_close_the_cursor_that_it_interrupts(store, snapshot):
    code = """
        def meddle(*_):
            try:
                next(cursor, None)
            except webarc.BusyError:
                refusals.append(cursor.close())
            except webarc.ClosedError:
                pass

        known, cursor, refusals = set(store.captures()), store.captures(), []
        signal.signal(signal.SIGALRM, meddle)
        signal.setitimer(signal.ITIMER_REAL, 0.003, 0.003)
        while len(refusals) < 20:
            cursor = store.captures()
            try:
                assert set(cursor) <= known
            except webarc.ClosedError:
                pass
        signal.setitimer(signal.ITIMER_REAL, 0)
    """
    run_script(code, store)


def test_a_finalizer_may_use_what_was_collected_with_it(store, snapshot):
    code = """
        class Owner:
            def __init__(self):
                self.cycle, self.task, self.store = self, webarc.Task(), webarc.Store(path)
                self.cursor = store.captures()

        class Latecomer:
            def __del__(self):
                self.owner.task.cancel()
                store.sites()
                for use in [self.owner.store.sites, self.owner.cursor.__next__]:
                    try:
                        use()
                    except webarc.ClosedError as error:
                        print(error)

        import gc
        gc.disable()
        owner = Owner()
        owner.latecomer = Latecomer()
        owner.latecomer.owner = owner
        del owner
        gc.collect()
    """
    assert run_script(code, store) == ["the store is closed", "the cursor is closed"]


def test_the_program_may_end_while_a_daemon_thread_harvests(store, serve):
    site = serve({"/": after(Gate(), reply())})
    code = """
        def harvest():
            while True:
                try:
                    store.harvest(url, on_capture=lambda _: begun.set())
                except webarc.CancelledError:
                    pass

        begun, left_open = threading.Event(), store.captures()
        threading.Thread(target=harvest, daemon=True).start()
        begun.wait()
    """
    run_script(code, store, site.url())
    assert [(s.state, s.reason) for s in store.snapshots()] == [("paused", "it was stopped")]


def test_a_forked_child_is_refused_its_parents_handles_and_opens_its_own(store, snapshot):
    code = """
        cursor = store.captures()
        next(cursor)
        if os.fork() == 0:
            for use in [store.sites, cursor.__next__]:
                try:
                    use()
                except webarc.ClosedError as error:
                    print(error)
            store.close()
            print(webarc.Store(path).harvest("example").number)
            sys.exit()
        print(os.wait()[1], len(list(cursor)) > 0, store.harvest("example").number, store.verify())
    """
    assert run_script(code, store) == [
        "the store belongs to the parent process; open another",
        "the cursor belongs to the parent process; open another",
        "2",
        "0 True 3 []",
    ]


@pytest.mark.parametrize(("leave", "code"), [("sys.exit(7)", 7), ("return", 1)])
def test_a_child_forked_in_a_callback_ends_there(store, site, leave, code):
    script = f"""
        def fork(capture):
            if capture.url == url:
                if os.fork() == 0:
                    {leave}
                print(os.waitstatus_to_exitcode(os.wait()[1]))

        print(store.harvest(url, on_capture=fork).state, store.verify())
    """
    result = start_script(script, store, site.url()).finish()
    assert result.out.splitlines() == [str(code), "complete []"]
    assert ("cannot return" in result.err) == (leave == "return")


@pytest.mark.engine("sqlite")
def test_a_child_forked_during_a_harvest_is_refused_that_store_and_no_other(store, site, tmp_path):
    script = f"""
        def fork(capture):
            if capture.url == url:
                if os.fork() == 0:
                    try:
                        webarc.Store(path)
                    except webarc.BusyError as error:
                        print(error)
                    other = webarc.Store("{tmp_path}/other", create=True)
                    print(other.harvest(url).state, flush=True)
                    os._exit(0)
                os.wait()

        print(store.harvest(url, on_capture=fork).state, flush=True)
        if os.fork() == 0:
            print(webarc.Store(path).verify(), flush=True)
            os._exit(0)
        os.wait()
    """
    refusal, *rest = start_script(script, store, site.url()).finish().out.splitlines()
    assert "forked while its parent worked" in refusal
    assert rest == ["complete", "complete", "[]"]


def test_what_a_child_writes_outlives_its_parents_handle(store):
    code = """
        (opened, says_opened), (closed, says_closed) = os.pipe(), os.pipe()
        if os.fork() == 0:
            own = webarc.Store(path)
            os.write(says_opened, b"!")
            os.read(closed, 1)
            own.add_site("child.test")
            os._exit(0)
        os.read(opened, 1)
        store.close()
        os.write(says_closed, b"!")
        os.wait()
        print([site.name for site in webarc.Store(path).sites()])
    """
    assert run_script(code, store) == ["['child.test']"]
