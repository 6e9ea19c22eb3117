"""The webarc command, bound to one store."""

import contextlib
import shutil
import sqlite3

from support import postgresql
from support.paths import BUILD
from support.process import Process

QUICK = {"delay": 0, "retries": 0}


def flags(**settings):
    """max_urls=3 gives --max-urls 3. A list repeats the flag, and None leaves it out."""
    words = []
    for name, given in settings.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None:
                words += ["--" + name.replace("_", "-"), str(value)]
    return words


class Webarc:
    """Every call checks the exit code, which is 0 unless `code` says otherwise."""

    launcher = ()

    def __init__(self, store, program=BUILD / "webarc", database=None):
        self.database = database
        self.store = store
        self.program = program
        self.started = []

    def __call__(self, *arguments, code=0, **options):
        """Runs `webarc --store STORE ARGUMENTS...` and gives its Result."""
        return self.start(*arguments, **options).finish(code)

    def start(self, *arguments, **options):
        """Gives the running Process, which is killed when the test ends."""
        command = [*self.launcher, self.program, "--store", self.store, *arguments]
        self.started.append(Process(*command, **options))
        return self.started[-1]

    def close(self):
        for process in self.started:
            process.kill()

    def rows(self, *arguments, **options):
        return self(*arguments, "--json", **options).rows

    def row(self, *arguments, **options):
        (row,) = self.rows(*arguments, **options)
        return row

    def start_harvest(self, *targets, **settings):
        """Starts a harvest with no delay and no retries, unless `settings` say otherwise."""
        return self.start("harvest", *targets, "--json", *flags(**QUICK | settings))

    def harvest(self, *targets, code=0, **settings):
        """Harvests as start_harvest does, and gives the snapshot."""
        (snapshot,) = self.start_harvest(*targets, **settings).finish(code).rows
        return snapshot

    def captures(self, snapshot):
        """A snapshot's captures, in the order of the listing."""
        number = f"snapshot={snapshot['number']}"
        return self.rows("capture", "list", "--site", snapshot["site"], "--where", number)

    def capture(self, snapshot, url):
        """The one capture of `url` in a snapshot."""
        (capture,) = [row for row in self.captures(snapshot) if row["url"] == url]
        return capture

    def cat(self, url, *arguments):
        return self("cat", url, *arguments).stdout

    def why(self, url):
        """The outcome for `url`, and the rule behind it."""
        decision = self.row("why", url)
        return decision["outcome"], decision["rule"]

    def start_afresh(self):
        """Removes the store."""
        shutil.rmtree(self.store, ignore_errors=True)
        if self.database:
            ((schema,),) = self.sql("SELECT current_schema()")
            self.sql(f"DROP SCHEMA {schema} CASCADE; CREATE SCHEMA {schema}")

    def sql(self, statement, *arguments):
        """Goes behind the library's back. Gives a query's rows, or how many rows were changed."""
        if self.database:
            return postgresql.execute(
                self.database, statement.replace("?", "%s"), arguments or None
            )
        with contextlib.closing(sqlite3.connect(self.store / "webarc.db", timeout=60)) as db, db:
            cursor = db.execute(statement, arguments)
            return cursor.fetchall() if cursor.description else cursor.rowcount

    def warc_files(self, snapshot):
        return sorted((self.store / snapshot["folder"]).glob("*.warc.gz"))
