"""`report` agrees with the listings, and names the sites that need attention."""

import collections
import csv
import io
import signal
import time

import pytest

from support.command import QUICK, flags
from support.guide import Guide
from support.paths import HOSTS
from support.process import run, wait_until
from support.replies import Gate, after, fan, page, reply, unless_unchanged

PDF = b"%PDF-1.4\n" + b"x" * 2000
FIGURES = ("sites", "captures", "bytes", "duplicates", "not_modified", "spared_bytes")
DAY = 24 * 60 * 60 * 1000
FEBRUARY = 1769904000000  # 2026-02-01T00:00:00Z


def change_database(webarc, *statements):
    for statement in statements:
        webarc.sql(statement)


@pytest.fixture
def archive(webarc, serve):
    """Three sites that share a PDF. First harvests end January; a second starts February."""
    for name, classification in [("tax", "0406"), ("law", "0406"), ("art", None)]:
        document = unless_unchanged(reply(PDF, etag='"1"'))
        site = serve({"/": page("a.pdf", name), "/a.pdf": document, f"/{name}": reply(name * 9)})
        webarc.harvest(site.url(), name=name, classification=classification)
    webarc.harvest("tax")
    number = "(SELECT number FROM snapshot WHERE id = snapshot_id)"
    change_database(webarc, f"UPDATE capture SET time = {FEBRUARY} - 2 + {number}")
    return webarc


def figures_of(captures):
    stored = collections.Counter(row["storage"] for row in captures)
    return (
        len({row["site"] for row in captures}),
        len(captures),
        sum(row["size"] for row in captures),
        stored["duplicate"],
        stored["not-modified"],
        sum(row["size"] for row in captures if row["storage"] != "stored"),
    )


def section(rows, name):
    return {r["name"]: tuple(r[key] for key in FIGURES) for r in rows if r["section"] == name}


def concerns(webarc, *flags, **options):
    rows = webarc.rows("report", "attention", *flags, **options)
    return [(row["name"], row["concern"]) for row in rows]


def check_sums(archive, flags, conditions):
    captures = archive.rows("capture", "list", *[f"--where={each}" for each in conditions])
    rows = archive.rows("report", *flags)
    keys = {
        "month": lambda row: row["time"][:7],
        "classification": lambda row: None if row["site"] == "art" else "0406",
        "format": lambda row: row["format"],
        "top-count": lambda row: row["site"],
        "top-size": lambda row: row["site"],
        "total": lambda row: None,
    }
    assert captures
    for name, key in keys.items():
        groups = {
            key(row): [each for each in captures if key(each) == key(row)] for row in captures
        }
        assert section(rows, name) == {label: figures_of(its) for label, its in groups.items()}


def test_the_sums_are_those_of_the_captures(archive):
    archive("collection", "add", "courts", "law")
    archive("site", "retire", "art")
    check_sums(archive, [], [])
    check_sums(archive, ["--site", "tax"], ["site=tax"])
    check_sums(archive, ["--collection", "courts"], ["site=law"])
    check_sums(archive, ["--sites", "classification=0406"], ["site!=art"])
    check_sums(archive, ["--since", "2026-02"], ["snapshot=2"])
    check_sums(archive, ["--until=2026-01", "--where=format=pdf"], ["snapshot=1", "url~=.pdf"])


def test_the_top_tens_are_of_all_the_sites(webarc, serve):
    for n in [5, 11, 0, 7, 2, 9, 4, 1, 10, 3, 8, 6]:
        start = page(*map(str, range(n)))
        site = serve({"/": start, "/robots.txt": reply("#" * (12 - n) * 5000)})
        webarc.harvest(site.url(), name=f"s{n}")
    webarc("site", "add", site.url("/other/"), "--name", "empty")
    rows = webarc.rows("report")
    assert list(section(rows, "top-count")) == [f"s{n}" for n in range(11, 1, -1)]
    assert list(section(rows, "top-size")) == [f"s{n}" for n in range(10)]
    every = section(webarc.rows("report", "site"), "site")
    assert (len(every), every["empty"]) == (13, (0,) * len(FIGURES))
    assert tuple(map(sum, zip(*every.values(), strict=True))) == section(rows, "total")[None]


def test_a_snapshot_of_many_pages_of_rows_is_counted_whole(webarc, serve):
    webarc.harvest(serve({"/": reply("12345")}).url(), robots="ignore")
    columns = "site_id, snapshot_id, url, good, size, digest, storage, noindex, noarchive, file_id"
    change_database(
        webarc,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
        f" INSERT INTO capture (warc_id, time, start, length, {columns})"
        f" SELECT i, {FEBRUARY} + i % 2 * {28 * DAY}, 0, 1, {columns}"
        " FROM n, capture WHERE size = 5",
    )
    months = section(webarc.rows("report", "month", "--where", "length=1"), "month")
    half = (1, 10000, 50000, 0, 0, 0)
    assert list(months.items()) == [("2026-02", half), ("2026-03", half)]


def test_attention_goes_by_the_latest_snapshot(webarc, serve):
    for name in ("partial", "mended"):
        webarc("site", "add", serve(fan(3)).url(), "--name", name)
        partial = webarc.harvest(name, max_urls=1, code=3)
    webarc.harvest("mended")
    webarc.harvest(serve({"/": reply(status=500)}).url(), name="failed", code=1)
    webarc("site", "add", serve().url(), "--name", "new")
    webarc("site", "add", serve().url(), "--name", "gone")
    webarc("site", "retire", "gone")
    gate = Gate()
    running = webarc.start_harvest(serve({"/": after(gate, reply())}).url(), name="paused")
    wait_until(gate.reached.is_set)
    expected = [("partial", "partial"), ("failed", "failed"), ("new", "never-harvested")]
    assert concerns(webarc) == expected
    running.signal(signal.SIGTERM)
    running.finish(3)
    assert concerns(webarc, "--until", "2001") == [*expected, ("paused", "paused")]
    row = webarc.row("report", "attention", "--site", "partial")
    ended = webarc.row("snapshot", "show", "partial")["ended"]
    assert (row["since"], row["detail"], row["captures"]) == (ended, partial["reason"], None)
    assert "never-harvested" in webarc("report").out.split("Sites that need attention")[1]


def test_a_site_is_overdue_a_day_after_its_harvest_could_have_started(webarc, serve):
    now = int(time.time() * 1000)
    tomorrow = time.strftime("%a", time.gmtime(time.time() + 86400))
    cases = {  # The schedule, the window, and how many days ago it was due and last queued.
        "late": ("monthly", "always", 3, 33),
        "recent": ("monthly", "always", 0.5, 30.5),
        "shut": ("monthly", f"{tomorrow} 00:00-24:00", 3, 33),
        "served": ("monthly", "always", -27, 3),
        "changed": ("weekly", "always", None, 33),
        "unqueued": ("weekly", "always", None, None),
        "slowed": ("yearly", "always", None, 33),
        "stopped": ("never", "always", None, 3),
    }
    site = serve({"*": reply()})
    for name, (schedule, window, due, queued) in cases.items():
        webarc.harvest(site.url(f"/{name}/"), name=name, schedule=schedule, window=window)
        times = [now - int(days * DAY) if days else "NULL" for days in (due, queued, queued)]
        values = ", ".join(map(str, times))
        change_database(
            webarc,
            f"UPDATE site SET (due, last_slot, last_queued) = ({values}) WHERE name = '{name}'",
            f"UPDATE snapshot SET ended = {now - 30 * DAY}",
        )
    overdue = ("late", "changed", "unqueued")
    assert concerns(webarc) == [(name, "overdue") for name in overdue]


def test_what_a_scheduler_left_undone_is_overdue(webarc, serve):
    site = serve({"/down/": reply(status=500), "*": reply()})
    ago = time.time() - 3 * DAY / 1000
    hour = (time.gmtime(ago).tm_hour + 2) % 24
    night = f"{hour:02}:00-{hour:02}:30"
    windows = {"done": "always", "down": "always", "shut": night, "held": night, "off": night}
    for name, window in windows.items():
        webarc("site", "add", site.url(f"/{name}/"), *flags(name=name, window=window, **QUICK))
    run(HOSTS / "calendar", webarc.store, int(ago))
    webarc("queue", "pause", "held")
    webarc("queue", "stop", "off")
    rows = webarc.rows("report", "attention")
    overdue = {row["name"]: row["detail"] for row in rows if row["concern"] == "overdue"}
    assert overdue == {"down": None, "shut": None, "held": "its visit is paused"}
    webarc("queue", "stop", "held")
    run(HOSTS / "calendar", webarc.store, int(time.time()))
    assert "overdue" not in dict(concerns(webarc)).values()


def test_a_journal_without_a_new_issue_for_a_year_needs_attention(webarc, serve):
    issues = {f"/issue-{n}.pdf": reply(PDF + b"%d" % n) for n in (1, 2, 3)}
    webarc.harvest(serve({"/": page(*issues), **issues}).url(), name="gazette", preset="journal")
    assert concerns(webarc) == []
    change_database(webarc, f"UPDATE serial SET renewed = renewed - {366 * DAY}")
    assert concerns(webarc) == [("gazette", "silent")]


def test_tables_and_csv_say_what_json_does(archive):
    rows = archive.rows("report")
    as_text = [{key: "" if v is None else str(v) for key, v in row.items()} for row in rows]
    assert list(csv.DictReader(io.StringIO(archive("report", "--csv").out))) == as_text
    text = archive("report").out
    assert "pdf 4 7.8 KiB 3 5.9 KiB 3 0 0 3" in [
        " ".join(line.split()) for line in text.splitlines()
    ]
    assert "16 captures of 3 sites" in text
    assert "and 1 not modified.\n" in text
    assert text.endswith("\n\nNo site needs attention.\n")


def test_a_store_without_captures_has_a_total(webarc):
    webarc("config", "set", "depth", "1")
    assert section([webarc.row("report")], "total") == {None: (0,) * len(FIGURES)}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["months"], "no section"),
        (["--since", "March"], "not a time"),
        (["--sites", "size=1"], "field"),
        (["--json", "--csv"], "--csv"),
    ],
)
def test_wrong_usage_is_refused(webarc, words, complaint):
    assert complaint in webarc("report", *words, code=2).err


def test_the_commands_of_the_guide_work(archive):
    guide = Guide("reports.md", archive)
    guide.run()
    with (guide.folder / "sites.csv").open() as saved:
        assert [row["name"] for row in csv.DictReader(saved)] == ["tax", "law"]
