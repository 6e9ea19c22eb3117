"""A harvest of real documentation, against those of wget, wget2 and HTTrack."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

from harness import documentation, nginx
from harness.figures import Figure
from harness.paths import SOURCE, total_size
from harness.programs import Run, timed, webarc

WGET = "wget --no-config -q -r -l inf -p --delete-after -nd --warc-file=a --warc-cdx"
WGET2 = "wget2 --no-config -q -r -l 0 -p --max-threads 4 --no-hsts --no-hpkp --no-ocsp"
# With its limits on speed lifted, and without rewriting, a cache, error pages or index pages.
HTTRACK = """httrack --quiet --sockets=4 --disable-security-limits --max-rate=0
    --connection-per-second=0 --preserve -C0 -o0 -I0 -%i0"""
WGET_MET_A_404 = 8
CDX_STATUS = 4
SETTINGS = "--delay 0 --connections 4 --depth all --offsite none --index later"
WARC_FILES = "*.warc.gz"
MB = 1e6


def wget(folder: Path, url: str) -> Run:
    folder.mkdir()
    return timed(*WGET.split(), url, codes=(0, WGET_MET_A_404), cwd=folder)


def wget2(folder: Path, url: str) -> Run:
    folder.mkdir()
    only_there = f"--domains={urlsplit(url).hostname}"
    return timed(*WGET2.split(), only_there, url, codes=(0, WGET_MET_A_404), cwd=folder)


def httrack(folder: Path, url: str) -> Run:
    folder.mkdir()
    return timed(*HTTRACK.split(), url, "-*", f"+{urlsplit(url).netloc}/*", cwd=folder)


def harvest(store: Path, url: str, *flags: str) -> Run:
    return webarc(store, "harvest", url, *SETTINGS.split(), *flags)


def coverage(wget_folder: Path, store: Path) -> Iterator[Figure]:
    _legend, *lines = (wget_folder / "a.cdx").read_text().splitlines()
    # The two escape different characters.
    statuses = {unquote(line.split()[0]): line.split()[CDX_STATUS] for line in lines}
    theirs = set(statuses)
    ours = {unquote(row["url"]) for row in webarc(store, "capture", "list", "--json").rows()}
    for url in sorted(theirs - ours)[:10]:
        print("only wget asked for", url, "and got", statuses[url])
    # wget reads some links otherwise than browsers do, and so asks for what is not there.
    missed = [url for url in theirs - ours if statuses[url] != "404"]
    yield Figure("URLs, wget", len(theirs), at_least=7500)
    yield Figure("URLs, webarc", len(ours))
    yield Figure("URLs that only wget got", len(missed), at_most=0)
    yield Figure("404s that only wget asked for", len(theirs - ours) - len(missed))


def speed(theirs: list[Run], ours: list[Run]) -> Iterator[Figure]:
    their_time, our_time = (median(run.seconds for run in runs) for runs in (theirs, ours))
    yield Figure("Time, wget", their_time, "s")
    yield Figure("Time, webarc", our_time, "s")
    yield Figure("Times as fast as wget", their_time / our_time, at_least=10)
    yield Figure("Peak memory", max(run.peak_mib for run in ours), "MiB", at_most=100)


def indexing(theirs: list[Run], ours: list[Run], store: Path) -> Iterator[Figure]:
    their_time, our_time = (median(run.seconds for run in runs) for runs in (theirs, ours))
    found = webarc(store, "search", "format:html", "--counts", "--json").rows()[0]["hits"]
    yield Figure("With the search index, time", our_time, "s")
    yield Figure("With it, times as fast as wget", their_time / our_time, at_least=4)
    yield Figure("With it, peak memory", max(run.peak_mib for run in ours), "MiB")
    yield Figure("Pages that can be found", found, at_least=5000)
    yield Figure("Size of the index", total_size(store, "search.db") / MB, "MB")


def mirror(name: str, runs: list[Run], folder: Path, ours: list[Run]) -> Iterator[Figure]:
    """These write a plain file for each URL, with no headers, digests, compression or syncs."""
    their_time, our_time = (median(run.seconds for run in each) for each in (runs, ours))
    [site] = folder.glob("127.0.0.1*")
    files = sum(path.is_file() for path in site.rglob("*"))
    yield Figure(f"{name}, time", their_time, "s")
    yield Figure(f"Times as fast as {name}", their_time / our_time)
    yield Figure(f"{name}, URLs saved as plain files", files, at_least=7500)
    yield Figure(f"{name}, size of the files", total_size(site) / MB, "MB")


def size(wget_folder: Path, store: Path) -> Iterator[Figure]:
    theirs, ours = total_size(wget_folder, WARC_FILES), total_size(store, WARC_FILES)
    yield Figure("WARC, wget", theirs / MB, "MB")
    yield Figure("WARC, webarc", ours / MB, "MB")
    yield Figure("WARC, against wget's", 100 * ours / theirs, "%", at_most=55)
    yield Figure("The whole store, against wget's WARC", 100 * total_size(store) / theirs, "%")


def second_harvest(store: Path, url: str) -> Iterator[Figure]:
    before = total_size(store, WARC_FILES)
    yield Figure("Second harvest, time", harvest(store, url).seconds, "s")
    added = total_size(store, WARC_FILES) - before
    yield Figure("Second harvest, WARC added", added / MB, "MB", at_most=10)


def fidelity(root: Path, store: Path) -> Iterator[Figure]:
    """Reads every capture through warcio, following revisits, and compares it with its file."""
    reader = SOURCE / "tests/system/warcio/read.mjs"
    records = {row["id"]: row for row in timed("node", reader, *store.rglob(WARC_FILES)).rows()}
    unread = equal = different = 0
    for capture in webarc(store, "capture", "list", "--json").rows():
        record = records.get(f"<{capture['id']}>")
        full = records.get(record["refers_to"] or record["id"]) if record else None
        if full is None:
            unread += 1
        elif capture["status"] == 200:
            served = documentation.served_file(root, capture["url"]).read_bytes()
            same = full["digest"] == "sha256:" + hashlib.sha256(served).hexdigest()
            equal += same
            different += not same
    yield Figure("warcio: captures it cannot read", unread, at_most=0)
    yield Figure("warcio: bodies equal to the served file", equal, at_least=15000)
    yield Figure("warcio: bodies that differ", different, at_most=0)
    yield Figure("verify's exit code", webarc(store, "verify", codes=(0, 1)).code, at_most=0)


def measure(folder: Path, rounds: int) -> Iterator[Figure]:
    root = folder / "corpus"
    documentation.lay_out(root)
    with nginx.serve(root, folder / "nginx") as url:
        theirs, ours, indexed, mirrored = [], [], [], []
        for number in range(rounds):
            wget_folder, store = folder / f"wget-{number}", folder / f"store-{number}"
            theirs.append(wget(wget_folder, url))
            ours.append(harvest(store, url))
            indexed.append(harvest(folder / f"indexed-{number}", url, "--index", "now"))
            mirrored.append(wget2(folder / f"wget2-{number}", url))
        copied = httrack(folder / "httrack", url)
        yield from coverage(wget_folder, store)
        yield from speed(theirs, ours)
        yield from indexing(theirs, indexed, folder / "indexed-0")
        yield from size(wget_folder, store)
        yield from second_harvest(store, url)
        yield from mirror("wget2", mirrored, folder / "wget2-0", ours)
        yield from mirror("HTTrack", [copied], folder / "httrack", ours)
    yield from fidelity(root, store)
