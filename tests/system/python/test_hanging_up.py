"""A server that ends a session in the middle of a statement, a commit, a wait or a move."""

import contextlib
import threading

import psycopg2
import pytest

import webarc
from support.postgresql import execute
from support.process import wait_until

pytestmark = pytest.mark.engine("postgresql")
TURN_LOCK = 1463898691
SCHEMA = "CAST(CAST(current_schema() AS regnamespace) AS oid)"
END_SESSIONS = f"""
    SELECT pg_terminate_backend(pid, 60000) FROM pg_locks
    WHERE locktype = 'advisory' AND objid = {SCHEMA} AND granted = %s
"""
HANG_UP = """
    CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER hang_up AFTER INSERT ON audit INITIALLY {}
    FOR EACH ROW EXECUTE FUNCTION hang_up()
"""


@pytest.mark.parametrize("when", ["IMMEDIATE", "DEFERRED"])
def test_a_change_is_undone_whole_and_the_handle_goes_on(store, database, when):
    logged = list(store.audit())
    execute(database, HANG_UP.format(when))
    with pytest.raises(webarc.UnreachableError, match="lost the connection"):
        store.add_user("curator", "editor")
    assert (list(store.users()), list(store.audit())) == ([], logged)
    execute(database, "DROP TRIGGER hang_up ON audit")
    assert store.add_user("curator", "editor").name == "curator"


def test_a_change_that_waits_for_its_turn_is_not_made_without_it(store, database):
    cut_off = threading.Thread(
        target=wait_until, args=[lambda: execute(database, END_SESSIONS, [False])]
    )
    with contextlib.closing(psycopg2.connect(database)) as ahead:
        ahead.cursor().execute(f"SELECT pg_advisory_lock({TURN_LOCK}, CAST({SCHEMA} AS integer))")
        cut_off.start()
        with pytest.raises(webarc.UnreachableError, match="lost the connection"):
            store.add_user("curator", "editor")
        cut_off.join()
    assert store.add_user("curator", "editor").name == "curator"


def test_a_move_that_no_longer_keeps_others_out_is_given_up(store, database):
    store.add_user("curator", "editor")
    before = sorted(store.path.iterdir())
    with pytest.raises(webarc.UnreachableError, match="lost the connection"):
        store.move(None, on_progress=lambda _: execute(database, END_SESSIONS, [True]))
    assert sorted(store.path.iterdir()) == before
    assert [each.name for each in store.users()] == ["curator"]
