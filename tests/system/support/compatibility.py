"""The committed stores of each format, as docs/compatibility.md describes them."""

import gzip
import hashlib
import json
from pathlib import Path

from support import postgresql
from support.paths import SOURCE
from support.process import run

FOLDER = SOURCE / "tests/compatibility"
# Files of these kinds are committed gzipped.
PACKED = {".db", ".sql", ".tar", ".body"}
DATABASES = ("webarc.db", "search.db", "locks")


def checksums(folder: Path) -> str:
    """As `sha256sum --check` reads them."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return "".join(
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(folder)}\n"
        for path in paths
        if path.name != "SHA256SUMS"
    )


def unpack(source: Path, folder: Path) -> Path:
    """Copies a file into a folder, as it was before it was committed."""
    is_packed = source.suffix == ".gz" and Path(source.stem).suffix in PACKED
    target = folder / (source.stem if is_packed else source.name)
    folder.mkdir(parents=True, exist_ok=True)
    target.write_bytes(gzip.decompress(source.read_bytes()) if is_packed else source.read_bytes())
    return target


class Fixture:
    def __init__(self, number: int) -> None:
        self.number = number
        self.folder = FOLDER / f"format-{number}"

    def __repr__(self) -> str:
        return self.folder.name

    @property
    def kept(self) -> dict[str, str]:
        """What the store's users have kept beside it: a password, and tokens."""
        return dict(json.loads((self.folder / "kept.json").read_text()))

    def rows(self) -> dict[str, list[object]]:
        """By kind, as the release that made the store listed them."""
        return {
            path.stem: [json.loads(line) for line in path.read_bytes().splitlines()]
            for path in self.folder.glob("rows/*.jsonl")
        }

    def copy_to(self, store: Path, database: str | None = None) -> None:
        """`database` is the address of an empty schema in PostgreSQL."""
        source = self.folder / "store"
        for path in filter(Path.is_file, source.rglob("*")):
            unpack(path, store / path.parent.relative_to(source))
        if database:
            for name in DATABASES:
                (store / name).unlink()
            marker = json.loads((self.folder / "postgresql/webarc.json").read_text())
            (store / "webarc.json").write_text(json.dumps(marker | {"database": database}))
            self._restore(database, store.parent)

    def _restore(self, database: str, work: Path) -> None:
        """The dump has a schema of its own, which then takes the place of the empty one."""
        dump = unpack(self.folder / "postgresql/dump.sql.gz", work)
        ((schema,),) = postgresql.execute(database, "SELECT current_schema()")
        # Tests that run at once take turns, since the dump's schema has one name.
        turn = "SELECT pg_advisory_xact_lock(0, 0)"
        rename = f"DROP SCHEMA {schema}; ALTER SCHEMA archive RENAME TO {schema}"
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        run(postgresql.program("psql"), *options, "-c", turn, "-f", dump, "-c", rename, database)


FIXTURES = [Fixture(number + 1) for number, _ in enumerate(FOLDER.glob("format-*"))]
