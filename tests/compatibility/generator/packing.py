"""Makes the store, and writes it down with all else that users keep of it.

docs/compatibility.md says what the files of a fixture are.
"""

import contextlib
import getpass
import gzip
import hashlib
import io
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tarfile
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import webarc
from generator import curating, files, harvesting
from generator.web import Web, proxy_for
from support import postgresql
from support.compatibility import PACKED, checksums
from support.paths import SOURCE

ELSEWHERE = "/srv/archive"
# Whoever lacks this service of libpq's connects to nothing.
DATABASE = "postgresql:///?service=archive"
SCHEMA = "options=-csearch_path=archive"
# These rows are worked out by a call, and are no listing of the store.
UNLISTED = {"Difference", "Hit", "HitCounts", "Overview", "RuleProposal", "Tally"}


def open_store(path: Path, create: bool = False) -> webarc.Store:
    """Without a name, the audit log would have that of this machine's user."""
    store = webarc.Store(path, create=create, database="", on_log=lambda *_: None)
    store.act_as(curating.KEEPER, "administrator")
    return store


def tokens_of(store: webarc.Store) -> dict[str, object]:
    events, captures = store.events(limit=3), store.captures(sort="-url", limit=5)
    list(events), list(captures)
    request = webarc.Request(
        "http://archive.example/oai", "?verb=ListIdentifiers&metadataPrefix=oai_dc"
    )
    answer = store.answer("oai", request).body.read().decode()
    return {
        "after_3_events": events.token,
        "after_5_captures_by_falling_url": captures.token,
        "after_2_oai_identifiers": re.findall(r">([^<]+)</resumptionToken>", answer)[0],
    }


def fill(path: Path, work: Path) -> dict[str, object]:
    """Gives what a user of that store has kept beside it."""
    web: Web = {}
    with open_store(path, create=True) as store, proxy_for(web) as proxy:
        store.update(proxy=proxy, delay=0, retries=0, prune="on-request", schedule="never")
        store.update(repository_id="archive.example", oai_page_size=2)
        token = curating.users(store)
        harvesting.fill(store, web, work)
        curating.fill(store, web, work)
        store.update(proxy=None)
        store.index()
        return {"password": curating.PASSWORD, "api_token": token} | tokens_of(store)


def forget_machine(database: Path, work: Path) -> None:
    """The one edit behind the library's back: it keeps absolute paths in these columns, and logs
    a scheduler's repairs under the name of this machine's user."""
    with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as db:
        for table, column in [("campaign", "list"), ("audit", "subject"), ("audit", "detail")]:
            statement = f"UPDATE {table} SET {column} = replace({column}, ?, ?)"
            db.execute(statement, [str(work), ELSEWHERE])
        db.execute("UPDATE audit SET who = ? WHERE who = ?", [curating.KEEPER, getpass.getuser()])
        db.execute("VACUUM")


def write_rows(path: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    with open_store(path) as store:
        for kind in webarc.Row.__subclasses__():
            if kind.__name__ not in UNLISTED:
                text = "".join(f"{line}\n" for line in store.query(kind).lines())
                write_packed(folder / f"{kind.__name__}.jsonl", text.encode())


def write_packed(path: Path, content: bytes) -> None:
    if path.suffix in PACKED:
        path, content = path.with_name(f"{path.name}.gz"), gzip.compress(content, mtime=0)
    path.write_bytes(content)


def copy_packed(source: Path, target: Path) -> None:
    for path in sorted(source.rglob("*")):
        if path.is_file():
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_packed(copy, path.read_bytes())


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def forget_machine_in_backup(backup: Path, work: Path) -> None:
    label = json.loads((backup / "backup.json").read_text())
    forget_machine(backup / label["database"], work)
    rows = (backup / label["database"]).read_bytes()
    label |= {"length": len(rows), "digest": f"sha256:{hashlib.sha256(rows).hexdigest()}"}
    (backup / "backup.json").write_text(json.dumps(label, indent=2) + "\n")


def write_backup(path: Path, target: Path, work: Path) -> None:
    """As an archive, since a later backup goes by the times of the files."""
    with open_store(path) as store:
        assert store.backup("backup") == []
    forget_machine_in_backup(work / "backup", work)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.add("backup", filter=without_owner)
    write_packed(target, packed.getvalue())


def write_postgresql(path: Path, folder: Path) -> None:
    """The store's folder is the same on both engines, but for webarc.json and the databases."""
    with contextlib.closing(postgresql.Cluster()) as cluster:
        settings = [f"{name}={value}" for name, value in parse_qsl(urlsplit(cluster.address).query)]
        Path("services").write_text(
            "\n".join(["[archive]", "user=webarc", "dbname=postgres", *settings, SCHEMA, ""])
        )
        os.environ["PGSERVICEFILE"] = str(Path("services").resolve())
        postgresql.execute(cluster.address, "CREATE SCHEMA archive")
        with open_store(path) as store:
            store.move(DATABASE)
            store.index()
        command = [postgresql.program("pg_dump"), "--no-owner", "--no-privileges", DATABASE]
        dump = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    folder.mkdir()
    shutil.copy(path / "webarc.json", folder)
    # An older psql does not know these two commands.
    write_packed(folder / "dump.sql", re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump))


def write_dedup(target: Path) -> None:
    with webarc.Dedup("dedup.db", look_for="near") as index:
        index.add("report", files.rtf(files.REPORT))
        index.add("picture", b"\x89 no text")
    write_packed(target, Path("dedup.db").read_bytes())


def check_is_anonymous(fixture: Path, work: Path) -> None:
    """A short name turns up by chance in a binary file, whose text is in the dump as well."""
    folders = [work.name, "webarc-postgresql", str(SOURCE)]
    for path in filter(Path.is_file, fixture.rglob("*")):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        is_binary = path.name.endswith((".db.gz", ".tar.gz"))
        for name in folders if is_binary else [*folders, socket.gethostname(), getpass.getuser()]:
            if re.search(rb"(?<![\w.-])%b(?![a-z])" % re.escape(name.encode()), content):
                sys.exit(f"{path.name} tells of this machine: it has {name}")


def make(work: Path) -> Path:
    """Gives the fixture's folder, within `work`."""
    os.environ.pop("WEBARC_DATABASE", None)
    path, fixture = work / "store", work / "fixture"
    with contextlib.chdir(work):
        kept = fill(path, work) | {"dedup_text": files.REPORT}
        forget_machine(path / "webarc.db", work)
        write_rows(path, fixture / "rows")
        copy_packed(path, fixture / "store")
        (fixture / "kept.json").write_text(json.dumps(kept, indent=2) + "\n")
        write_backup(shutil.copytree(path, work / "twin"), fixture / "backup.tar", work)
        write_postgresql(path, fixture / "postgresql")
        write_dedup(fixture / "dedup.db")
    check_is_anonymous(fixture, work)
    (fixture / "SHA256SUMS").write_text(checksums(fixture))
    return fixture
