"""`webarc text`, the programs that it runs, and trying failed extractions again."""

import shlex
import shutil
import signal
import time
from pathlib import Path

import pytest

from support.process import PATIENCE
from support.replies import head, html, raw, reply, unless_unchanged
from support.shelf import docx, pdf, prose, shelf

ACT = pdf(prose(0), "The Museums Act")


class Tools:
    """A PATH that starts empty, and a PDF to try it on."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.env = folder, {"PATH": folder}
        self.log, self.pdf = folder / "log", folder / "act.pdf"
        self.log.touch()
        self.pdf.write_bytes(ACT)

    def script(self, name, commands):
        (self.folder / name).write_text(f"#!/bin/sh\n{commands}\n")
        (self.folder / name).chmod(0o755)

    def install(self, *names):
        """The real programs, each of whose runs is logged."""
        for name in names:
            log = f"echo {name} >>{shlex.quote(str(self.log))}"
            self.script(name, f'{log}; exec {shutil.which(name)} "$@"')

    def runs(self, name):
        return self.log.read_text().split().count(name)


@pytest.fixture
def tools(tmp_path):
    return Tools(tmp_path / "tools")


def harvest(webarc, site, tools):
    webarc("harvest", site.url(), "--delay", "0", env=tools.env)


def states(webarc, site):
    rows = webarc.rows("extraction", "list", "--where", "format=pdf")
    return {row["url"].removeprefix(site.url()): (row["state"], row["reason"]) for row in rows}


def test_the_text_of_a_capture_is_chosen_as_its_body_is(webarc, serve):
    site = serve({"/": html("<!doctype html><title>News</title><p>Old")})
    first = webarc.capture(webarc.harvest(site.url()), site.url())
    site.routes["/"] = html("<!doctype html><title>News</title><p>Old<p>New")
    webarc.harvest(site.url())
    assert webarc("text", site.url()).out.endswith("Old\nNew\n")
    assert webarc("text", site.url(), "--snapshot", 1).out.endswith("Old\n")
    row = webarc.row("text", first["id"])
    assert (row["capture"], row["snapshot"], row["title"]) == (first["id"], 1, "News")


@pytest.mark.engine("sqlite")
def test_a_file_needs_no_store(webarc, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xe8a \x1b[2J" + b" word" * 50)
    (tmp_path / "scan").write_bytes(pdf(""))
    found = webarc("text", "a.txt", "--charset", "greek", cwd=tmp_path)
    assert found.out.startswith("θa [2J word")
    scan = webarc("text", tmp_path / "scan", code=3)
    assert (scan.out, "its pages have no text" in scan.err) == ("", True)
    assert webarc.row("text", tmp_path / "scan", code=3)["state"] == "scanned"
    assert "absent.pdf" in webarc("text", tmp_path / "absent.pdf", code=1).err
    assert "is a file" in webarc("text", tmp_path / "scan", "--snapshot", 1, code=2).err
    assert not webarc.store.exists()


def test_plain_text_is_read_in_the_charset_that_it_was_sent_in(webarc, serve):
    answer = reply(b"\xe8a", content_type="text/plain; charset=greek", etag='"1"')
    site = serve({"/": unless_unchanged(answer)})
    for storage in "stored", "not-modified":
        capture = webarc.capture(webarc.harvest(site.url()), site.url())
        assert (capture["storage"], webarc("text", capture["id"]).out) == (storage, "θa\n")


def test_each_content_is_extracted_once(webarc, serve, tools):
    tools.install("pdftotext")
    site = serve(shelf({"a.pdf": ACT, "copy.pdf": ACT, "scan.pdf": pdf("")}))
    for each in site, site, serve(site.routes):
        harvest(webarc, each, tools)
    assert webarc("text", site.url("/copy.pdf"), env=tools.env).out.split() == prose(0).split()
    webarc("text", site.url("/scan.pdf"), env=tools.env, code=3)
    webarc("document", "review", env=tools.env)
    assert tools.runs("pdftotext") == 2


def test_documents_get_their_text_once_the_extractor_is_installed(webarc, serve, tools):
    files = {"a.pdf": ("", ACT), "a.docx": docx(prose(0)), "bad.pdf": ACT[:300]}
    site = serve(shelf(files))
    harvest(webarc, site, tools)
    again = webarc("harvest", site.url(), env=tools.env)
    assert "no text, since pdftotext is not installed; install poppler-utils" in again.err
    missing = "no-extractor", "pdftotext is not installed"
    assert states(webarc, site) == {"a.pdf": missing, "bad.pdf": missing}
    assert webarc.rows("document", "duplicates", env=tools.env) == []

    tools.install("pdftotext", "pdfinfo")
    none = webarc("extraction", "retry", "--where", "format=doc", env=tools.env)
    assert none.out == "0 files tried again, 0 now with text.\n"
    both = webarc("extraction", "retry", env=tools.env, code=3)
    assert both.out == "2 files tried again, 1 now with text.\n"
    after = states(webarc, site)
    assert (after["a.pdf"], after["bad.pdf"][0]) == (("extracted", None), "damaged")

    webarc("document", "review", env=tools.env)
    document = webarc.row("document", "list", "--where", f"url={site.url('/a.pdf')}")
    assert (document["title"], document["likeness"]) == ("The Museums Act", "twin")
    assert "no text" not in webarc("harvest", site.url(), env=tools.env).err
    assert tools.runs("pdftotext") == 2


def test_a_download_that_broke_off_is_damaged(webarc, serve):
    site = serve(shelf({"a.pdf": raw(head(content_length=len(ACT)), ACT[:300])}))
    webarc.harvest(site.url(), code=3)
    assert webarc.row("text", site.url("/a.pdf"), code=3)["state"] == "damaged"


def test_an_extractor_inherits_no_secret_and_no_file(webarc, serve, tools):
    tools.script("pdftotext", "/usr/bin/env; /bin/ls -m /proc/self/fd")
    site = serve(shelf({"a.pdf": ACT}))
    webarc.harvest(site.url(), index="later")
    secrets = {"PGPASSWORD": "hunter2", "WEBARC_DATABASE": webarc.database or ""}
    with tools.log.open() as held:
        found = webarc(
            "text", site.url("/a.pdf"), env=tools.env | secrets, pass_fds=[held.fileno()]
        )
    *variables, files = found.out.splitlines()
    assert {line.partition("=")[0] for line in variables} <= {"PWD", "SHLVL", "_"}  # The shell's.
    assert files == "0, 1, 2, 3"  # The last is the folder that ls reads.


@pytest.mark.engine("sqlite")
@pytest.mark.parametrize(
    ("commands", "state", "reason"),
    [
        ("echo half; kill -SEGV $$", "damaged", "was ended by signal 11"),
        ("exit 7", "damaged", "gave the exit code 7"),
        (r"printf 'first\nbad \377' >&2; exit 1", "damaged", "says: bad \ufffd"),
        ("kill -XCPU $$", "over-limit", "took too much time"),
        ("echo Out of memory >&2; exit 1", "over-limit", "took too much memory"),
    ],
)
def test_an_extractor_that_fails_gives_the_reason(webarc, tools, commands, state, reason):
    tools.script("pdftotext", commands)
    row = webarc.row("text", tools.pdf, env=tools.env, code=3)
    assert (row["state"], row["reason"], row["text"]) == (state, f"pdftotext {reason}", None)


@pytest.mark.engine("sqlite")
def test_an_extractor_that_never_stops_printing_is_cut_off(webarc, tools):
    tools.script("pdftotext", "exec /usr/bin/yes")
    found = webarc("text", tools.pdf, env=tools.env, code=3)
    assert "only the start" in found.err
    assert 0 < len(found.stdout) <= 16 * 1024 * 1024


@pytest.mark.engine("sqlite")
def test_ctrl_c_ends_the_extractor_too(webarc, tools):
    tools.script("pdftotext", f"echo $$ >{shlex.quote(str(tools.log))}; exec /bin/sleep 100")
    command = webarc.start("text", tools.pdf, env=tools.env)
    deadline = time.monotonic() + PATIENCE
    while not tools.log.read_text() and time.monotonic() < deadline:
        time.sleep(0.01)
    command.signal(signal.SIGINT)
    assert command.finish(None, timeout=30).code != 0
    assert not Path(f"/proc/{int(tools.log.read_text())}").exists()
