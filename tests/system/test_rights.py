"""webarc user and webarc rights, as docs/rights.md has them."""

import hashlib

import pytest

from support.guide import Guide
from support.replies import html, page, reply
from support.shelf import docx, prose

pytestmark = pytest.mark.engine("sqlite")


@pytest.fixture
def site(webarc, serve):
    files = {"/minutes/": html("Minutes"), "/report.docx": reply(docx(prose(0)))}
    server = serve({"/": page(*files), **files})
    webarc.harvest(server.url(), name="docs", collection="law")
    return server


def seen(webarc, site, user="anonymous"):
    captures = webarc.rows("--user", user, "capture", "list", "--where", "status=200")
    return sorted(capture["url"].removeprefix(site.url("")) for capture in captures)


def test_the_guide(webarc, site):
    guide = Guide("rights.md", webarc, {"example.org": site})
    (guide.folder / "agreement.pdf").write_bytes(b"%PDF signed")
    assert guide.run("Users")[-1].out == ""
    guide.run("Access")
    assert seen(webarc, site) == ["/"]
    _, page_read, log, _ = guide.run("Research")
    assert page_read.out == "Minutes"
    assert "research download" in log.out
    webarc("--user", "visitor", "cat", site.url("/minutes/"), code=1)
    *_, report = guide.run("Holders and agreements")
    assert (guide.folder / "copy.pdf").read_bytes() == b"%PDF signed"
    assert report.out.splitlines()[1].split() == ["Example", "Press", "0", "1", "0", "1", "0"]
    _, idle, _, cases, _ = guide.run("Takedowns")
    assert "warning: the store has no capture that begins with" in idle.err
    assert "names a minor" in cases.out
    assert seen(webarc, site, "curator") == ["/", "/minutes/"]
    assert "rights lift" in guide.run("The audit log")[0].out.splitlines()[1]


def test_rights_for_many_at_once(webarc, site):
    assert "1 site" in webarc("rights", "set", "--collection", "law", "--access", "open").out
    assert "1 document" in webarc("rights", "set", "--documents=format=docx", "--embargo=2999").out
    assert seen(webarc, site) == ["/", "/minutes/"]
    webarc("rights", "unset", "docs")
    assert seen(webarc, site) == []
    webarc("rights", "unset", "docs")
    assert len(webarc.rows("user", "audit", "--where", "action=rights unset")) == 1


def test_a_password_comes_from_standard_input_and_is_kept_as_scrypt(webarc, tmp_path):
    webarc("user", "add", "curator", "--role", "editor")
    (tmp_path / "typed").write_bytes(b"long enough\r\n")
    with (tmp_path / "typed").open() as typed:
        webarc("--user", "curator", "user", "password", "curator", stdin=typed)
    ((kept,),) = webarc.sql("SELECT password FROM account")
    salt, key = map(bytes.fromhex, kept.split(":")[-2:])
    cost = {"n": 2**17, "r": 8, "p": 1, "maxmem": 2**28, "dklen": 32}
    assert key == hashlib.scrypt(b"long enough", salt=salt, **cost)
    refusal = webarc("--user", "curator", "user", "add", "x", "--role", "reader", code=1)
    assert "only an administrator may add a user" in refusal.err
