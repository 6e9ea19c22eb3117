"""Progress, pausing, cancelling, Ctrl-C, and exceptions in callbacks."""

import signal
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

import webarc
from python.scripts import run_script, start_script
from support.process import PATIENCE, wait_until
from support.replies import Gate, after, reply
from webarc import SnapshotState


class OwnError(Exception):
    pass


def fail(*_arguments):
    raise OwnError


@pytest.fixture
def gate(site):
    """Holds back /deep, the only way to /deeper."""
    held = Gate()
    site.routes["/deep"] = after(held, site.routes["/deep"])
    return held


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as executor:
        yield executor


def assert_resumable(store, site):
    (snapshot,) = store.snapshots()
    assert snapshot.state == SnapshotState.PAUSED
    assert store.verify() == []
    assert store.harvest(site.url()).number == 1
    assert store.capture(site.url("/deeper")).read() == b"bottom"


def test_progress_is_reported_on_the_calling_thread(store, site, gate):
    task, threads = webarc.Task(), set()

    def watch(progress):
        threads.add(threading.current_thread())
        if progress.done and progress.waiting:
            gate.open()

    snapshot = store.harvest(site.url(), task=task, on_progress=watch)
    assert threads == {threading.current_thread()}
    assert (task.progress.done, task.progress.bytes) == (snapshot.capture_count, snapshot.bytes)


def test_another_thread_reads_the_store_and_cancels(pool, store, site, gate):
    task = webarc.Task()
    harvest = pool.submit(store.harvest, site.url(), task=task)
    assert gate.reached.wait(PATIENCE)
    assert [snapshot.state for snapshot in store.snapshots()] == [SnapshotState.RUNNING]
    with pytest.raises(webarc.BusyError, match="task"):
        store.verify(task=task)
    with pytest.raises(webarc.BusyError, match="harvested already"):
        store.harvest(site.url())

    task.cancel()
    assert isinstance(harvest.exception(), webarc.CancelledError)
    assert harvest.exception().snapshot.state == SnapshotState.PAUSED
    gate.open()
    assert_resumable(store, site)


def test_another_thread_pauses_and_resumes(pool, store, site, gate):
    task, reports = webarc.Task(), []

    def wait_for_reports(count):
        goal = len(reports) + count
        wait_until(lambda: len(reports) >= goal)

    harvest = pool.submit(store.harvest, site.url(), task=task, on_progress=reports.append)
    assert gate.reached.wait(PATIENCE)
    task.pause()
    wait_for_reports(2)
    gate.open()
    wait_for_reports(5)
    asked_while_paused = site.paths
    task.resume()
    assert harvest.result().state == SnapshotState.COMPLETE
    assert "/deeper" not in asked_while_paused


@pytest.mark.parametrize("callback", ["on_progress", "on_capture", "url_filter"])
def test_an_exception_in_a_callback_cancels_and_is_raised(store, site, gate, callback):
    with pytest.raises(OwnError) as raised:
        store.harvest(site.url(), **{callback: fail})
    assert traceback.extract_tb(raised.tb)[-1].name == "fail"
    gate.open()
    assert_resumable(store, site)


def test_an_exception_in_the_log_callback_cancels_and_is_raised(store, site):
    with webarc.Store(store.path, on_log=fail) as logged, pytest.raises(OwnError):
        logged.harvest(site.url())
    assert_resumable(store, site)


def test_an_exception_in_the_last_callback_is_raised_all_the_same(store, site):
    def fail_at_the_end(_level, message):
        if "complete" in message:
            fail()

    with webarc.Store(store.path, on_log=fail_at_the_end) as logged, pytest.raises(OwnError):
        logged.harvest(site.url())


@pytest.mark.parametrize("callback", ["on_progress", "on_problem"])
def test_an_exception_in_a_callback_of_verify_is_raised(store, snapshot, callback):
    next(store.path.rglob("*.warc.gz")).unlink()
    with pytest.raises(OwnError):
        store.verify(**{callback: fail})


def test_a_callback_may_make_a_long_call_that_fails(store, site, serve):
    other, failures = serve({"/": reply("other")}), []

    def harvest_the_other(_capture):
        with pytest.raises(OwnError) as raised:
            store.harvest(other.url(), url_filter=fail)
        failures.append(raised.value)

    snapshot = store.harvest(site.url(), on_capture=harvest_the_other)
    assert (snapshot.state, snapshot.capture_count) == (SnapshotState.COMPLETE, len(failures))


def test_ctrl_c_ends_a_harvest_that_waits_for_a_server(store, site, gate):
    script = start_script("store.harvest(url, timeout='1h')", store, site.url())
    assert gate.reached.wait(PATIENCE)
    script.signal(signal.SIGINT)
    errors = script.finish(-signal.SIGINT).err
    assert (errors.count("Traceback"), errors.split()[-1]) == (1, "KeyboardInterrupt")
    gate.open()
    assert_resumable(store, site)


def test_ctrl_c_ends_a_paused_verify(store, snapshot):
    code = """
        task = webarc.Task()
        task.pause()
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        store.verify(task=task)
    """
    assert "in verify" in start_script(code, store).finish(-signal.SIGINT).err


@pytest.mark.engine("sqlite")
def test_no_ctrl_c_is_lost_among_short_calls(store, snapshot):
    code = """
        def browse():
            with webarc.Store(path) as other:
                other.site("example").snapshot().why(url)
            for capture in store.captures(limit=2):
                capture.read()

        def interrupt(*_):
            global sent
            sent = True
            raise KeyboardInterrupt

        browse()
        signal.signal(signal.SIGALRM, interrupt)
        for turn in range(1, 1000):
            try:
                sent = False
                signal.setitimer(signal.ITIMER_REAL, turn / 300_000)
                while not sent:
                    browse()
                sys.exit("a KeyboardInterrupt was lost")
            except KeyboardInterrupt:
                pass
        thread = threading.Thread(target=browse)
        thread.start()
        thread.join()
        print(len(os.listdir("/proc/self/fd")))
    """
    (open_files,) = run_script(code, store, snapshot.seeds[0])
    assert int(open_files) < 200, "a store whose opening was interrupted stays open"
