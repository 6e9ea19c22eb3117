"""The thread that copies SQLite's log, which only a long crawl would start, loses no commit."""

import contextlib
import sqlite3

import pytest

from support import thread_sanitizer
from support.paths import HOSTS
from support.process import Process, run
from support.sweep import sweep

# In commits. The thread starts at 16, and at 128 the writer begins the log afresh.
MOMENTS = range(14, 160, 3)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "steady.db"
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(
            "CREATE TABLE tally (commits); INSERT INTO tally VALUES (0);"
            "CREATE TABLE load (number INTEGER PRIMARY KEY, bytes)"
        )
    yield path
    path.unlink()


def commits_in(file):
    with contextlib.closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        [(commits,)] = db.execute("SELECT commits FROM tally")
        rows = db.execute("SELECT number, length(bytes) FROM load").fetchall()
    assert rows == [(number + 1, 1 << 20) for number in range(commits)]
    return commits


@pytest.mark.parametrize("moment", sweep(MOMENTS, 2))
def test_a_kill_loses_no_commit(file, moment):
    writer = Process(HOSTS / "steady", file, moment + 100)
    for _ in range(moment):
        told = int(writer.popen.stdout.readline())
    writer.kill()
    assert commits_in(file) >= told == moment


def test_what_a_failed_sync_has_dropped_is_copied_again(file):
    run(HOSTS / "steady", file, 10, "failing")
    assert commits_in(file) == 30


def test_two_writers_copy_one_log(file):
    for writer in [Process(HOSTS / "steady", file, 80) for _ in range(2)]:
        writer.finish()
    assert commits_in(file) == 160


@thread_sanitizer.marked
def test_it_does_so_without_a_data_race(file):
    run(*thread_sanitizer.host("steady"), file, 140)
    assert commits_in(file) == 140
