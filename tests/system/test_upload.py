"""Exporting and publishing to real FTP, FTPS and SFTP servers."""

import contextlib
import random
import time

import pytest

from support.command import flags
from support.ftp import Ftp
from support.guide import Guide
from support.mirror import files
from support.preserved import damage
from support.process import wait_until
from support.replies import page, reply
from support.sftp import PASSPHRASE, PASSWORD, USER, Sftp

LOGIN = f"{USER}:{PASSWORD}"
LARGE = random.Random(9).randbytes(1 << 20)
MANIFEST = ".webarc-manifest"


@pytest.fixture
def start(tmp_path, authority):
    """Starts a server. Gives it, a function from a path to its address, and the settings for it."""

    def start(scheme):
        if scheme == "sftp":
            server = stack.enter_context(contextlib.closing(Sftp()))
            return (
                server,
                server.url,
                {"upload_login": LOGIN, "upload_host_key": server.fingerprint},
            )
        (root := tmp_path / scheme).mkdir()
        scheme, _, version = scheme.partition("-")
        tls = (authority.server_file(), version == "1.3") if scheme == "ftps" else ()
        server = stack.enter_context(contextlib.closing(Ftp(root, (USER, PASSWORD), *tls)))
        origin = server.url("").replace("ftp://127.0.0.1", f"{scheme}://site.localhost")
        return (
            server,
            lambda path: origin + path,
            {"upload_login": LOGIN, "ca_file": authority.file},
        )

    with contextlib.ExitStack() as stack:
        yield start


def export(webarc, output, *more, format="mirror", code=0, env=None, **settings):
    words = flags(format=format, output=output, **{"retries": 0} | settings)
    return webarc("export", *words, *more, code=code, env=env)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def hidden(folder):
    return sorted(path.name for path in folder.rglob(".*"))


@pytest.mark.parametrize("scheme", ["ftp", "ftps", "ftps-1.3", "sftp"])
@pytest.mark.engine("sqlite")
def test_only_changes_are_sent_and_a_broken_upload_resumes(webarc, serve, start, tmp_path, scheme):
    server, url, settings = start(scheme)
    site = serve({"/": page("large.bin", "old/акт.txt", "empty.txt"), "*": reply("text")})
    site.routes |= {"/large.bin": reply(LARGE), "/empty.txt": reply()}
    webarc.harvest(site.url())
    address, there = url('/my%20"web"/site'), server.root / 'my "web"/site'

    server.cut_after = len(LARGE) // 2
    assert "large.bin" in export(webarc, address, code=1, **settings).err
    assert not list(there.rglob("large.bin"))
    (draft,) = there.rglob(".*.part")
    missing = len(LARGE) - draft.stat().st_size
    (there / "theirs.txt").write_text("another's")
    before = server.received
    export(webarc, address, **settings)
    assert missing <= server.received - before < missing + 100_000 < len(LARGE)
    export(webarc, tmp_path / "first")
    assert files(there) == files(tmp_path / "first") | {"theirs.txt": b"another's"}
    assert "files sent: 0, removed: 0" in export(webarc, address, **settings).err

    site.routes |= {"/": page("large.bin", "empty.txt"), "/large.bin": reply(LARGE[::-1])}
    webarc.harvest(site.url(), threshold=100)
    server.cut_after = len(LARGE) // 2 + (server.received if scheme == "sftp" else 0)
    before = server.received
    assert "files sent: 2, removed: 1" in export(webarc, address, retries=1, **settings).err
    assert server.cut_after is None
    assert server.received - before < len(LARGE) * 1.3
    export(webarc, tmp_path / "second")
    assert files(there) == files(tmp_path / "second") | {"theirs.txt": b"another's"}
    assert not list(there.rglob("old"))
    assert hidden(there) == [MANIFEST]


@pytest.mark.engine("sqlite")
def test_servers_must_prove_who_they_are(webarc, serve, start, tmp_path):
    webarc.harvest(serve({"/": page()}).url())
    secure, url, settings = start("ftps")
    plain, plain_url, _ = start("ftp")
    assert "ca-file" in export(webarc, url("/"), code=1, upload_login=LOGIN).err
    other_name = url("/").replace("site.", "other.")
    assert "other.localhost" in export(webarc, other_name, code=1, **settings).err
    export(webarc, plain_url("/").replace("ftp:", "ftps:"), code=1, **settings)
    assert secure.arguments_of("PASS") == plain.arguments_of("PASS") == []

    server, url, settings = start("sftp")
    key = {"upload_key": server.key, "upload_login": f":{PASSPHRASE}"}
    home = {"env": {"HOME": tmp_path}}
    assert server.fingerprint in export(webarc, url("/"), code=1, **home, **key).err
    assert (
        "not known"
        in export(webarc, url("/"), code=1, upload_host_key="SHA256:" + "A" * 43, **key).err
    )
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh/known_hosts").write_text("")
    assert server.fingerprint in export(webarc, url("/"), code=1, **home, **key).err
    assert not list(server.root.iterdir())
    (tmp_path / ".ssh/known_hosts").write_text(server.known_hosts_line)
    export(webarc, url("").replace("/~", f"{server.root}/a.warc"), format="warc", **home, **key)
    assert (server.root / "a.warc").read_bytes().startswith(b"WARC/1.1")


@pytest.mark.engine("sqlite")
def test_what_is_refused(webarc, serve, start):
    server, url, settings = start("ftp")
    site = webarc.harvest(serve({"/": page()}).url())["site"]
    with_password = url("/a").replace("//", f"//{USER}:wrong-w0rd@")
    said = export(webarc, with_password, code=1).err
    assert "upload-login" in said
    said += webarc("site", "set", site, "--publish-to", with_password, code=2).err
    assert "w0rd" not in said + webarc("user", "audit", "--json").out
    assert "control" in export(webarc, url("/a%0D%0ADELE%20b"), code=2, **settings).err
    assert "file's name" in export(webarc, url("/a/"), format="warc", code=2, **settings).err
    assert "one run" in webarc("harvest", site, "--publish-to", url("/a"), code=2).err
    assert "publish-to" in webarc("publish", site, code=1).err

    webarc("user", "add", "ed", "--role", "editor")
    assert "administrator" in export(webarc, url("/a"), "--user", "ed", code=1).err
    webarc("--user", "ed", "site", "set", site, "--publish-to", url("/a"), code=1)

    (server.root / "a").mkdir()
    (server.root / "theirs").write_text("another's")
    (server.root / "a" / MANIFEST).write_text(
        f"webarc-manifest 1 \n= sha256:{'0' * 64} ../theirs\nend\n"
    )
    assert MANIFEST in export(webarc, url("/a"), code=1, **settings).err
    assert files(server.root) == {"theirs": b"another's"}


def published(folder):
    return sorted(name.split("/", 1)[1] for name in files(folder) if "/" in name)


def outcomes(webarc):
    return [e["type"] for e in webarc.rows("event", "list") if e["type"].startswith("site-publish")]


def test_a_site_keeps_what_is_open_on_its_server(webarc, serve, start):
    server, url, settings = start("ftp")
    there = server.root / "town"
    site = serve({"/": page("a.txt", "b/c.txt"), "/a.txt": reply("a"), "/b/c.txt": reply("c")})
    webarc.harvest(site.url(), name="town", publish_to=url("/town"), **settings)
    assert files(there) == {}
    webarc("rights", "set", "town", "--access", "open")
    assert published(there) == ["a.txt", "b/c.txt", "index.html"]

    site.routes["/a.txt"] = reply("a changed")
    server.commands.clear()
    assert webarc.harvest("town", threshold=0, hold_on="change", code=3)["verdict"] == "held"
    webarc("rights", "set", "town", "--holder", "The town")
    assert server.commands == []
    assert "files sent: 1," in webarc("snapshot", "approve", "town", 2).err
    assert b"a changed" in files(there).values()

    webarc("rights", "set", "town", "--prefix", site.url("/b/"), "--access", "closed")
    assert published(there) == ["a.txt", "index.html"]
    webarc("rights", "block", site.url("/a.txt"))
    webarc("site", "set", "town", "--publish-access", "all")
    assert published(there) == ["b/c.txt", "index.html"]
    assert "another site" in export(webarc, url("/town"), code=1, **settings).err
    webarc("site", "set", "town", "--publish-access", "open")
    webarc("rights", "set", "town", "--access", "closed")
    assert [path.name for path in there.iterdir()] == [MANIFEST]

    shown = webarc("site", "show", "town").out + webarc("user", "audit", "--json").out
    kept = b"".join(path.read_bytes() for path in webarc.store.rglob("snapshot.json"))
    assert "upload-login" in shown
    assert PASSWORD not in shown + kept.decode()
    assert set(outcomes(webarc)) == {"site-published"}


def test_a_failed_upload_spares_the_harvest_and_is_tried_again(webarc, serve, start):
    server, url, settings = start("ftp")
    there, site = server.root / "town", serve({"/": page()})
    webarc("site", "add", site.url(), "--name", "town", "--schedule", "never", "--retries", 0)
    webarc("site", "set", "town", *flags(publish_to=url("/town"), **settings))
    webarc("rights", "set", "town", "--access", "open")
    there.write_text("a file is in the way")
    harvest = webarc.start_harvest("town").finish()
    assert harvest.rows[0]["state"] == "complete"
    assert "not up to date" in harvest.err
    webarc("run", "--once")
    assert outcomes(webarc) == ["site-publishing-failed"]
    webarc("publish", code=3)

    there.unlink()
    webarc.sql("UPDATE publication SET retry = 1")
    webarc("run", "--once")
    assert published(there) == ["index.html"]
    assert outcomes(webarc) == ["site-publishing-failed"] * 2 + ["site-published"]


def test_the_scheduler_publishes_when_an_embargo_ends(webarc, serve, start):
    server, url, settings = start("ftp")
    webarc.harvest(serve({"/": page()}).url(), name="town", publish_to=url("/"), **settings)
    webarc("rights", "set", "town", "--access", "open", "--embargo", "2999")
    webarc("site", "set", "town", "--schedule", "never")
    assert files(server.root) == {}
    for table in ["rights", "publication"]:
        assert (
            webarc.sql(f"UPDATE {table} SET embargo = ? WHERE embargo > 0", int(time.time())) == 1
        )
    webarc.start("run")
    wait_until(lambda: len(outcomes(webarc)) == 2)
    assert published(server.root) == ["index.html"]


@pytest.mark.engine("sqlite")
def test_the_guide(webarc, serve, start):
    server, _, _ = start("sftp")
    site = serve({"/": page()})
    webarc.harvest(site.url(), name="town")
    (webarc.store.parent / "key").write_bytes(server.plain_key.read_bytes())
    hosts = {
        "editor@www.example.org": f"editor@127.0.0.1:{server.port}",
        "SHA256:DIGITS": server.fingerprint,
    }
    Guide("mirror.md", webarc, hosts).run()
    assert published(server.root / "copy") == published(server.root / "town") == ["index.html"]


@pytest.mark.parametrize("scheme", ["ftp", "sftp"])
@pytest.mark.engine("sqlite")
def test_an_upload_replaces_only_its_own_files(webarc, serve, start, scheme):
    server, url, settings = start(scheme)
    site = serve({"/": page("old.txt")} | {f"/{n}.txt": reply(n) for n in ("old", "new", "more")})
    webarc.harvest(site.url())
    (server.root / "index.html").write_text("theirs")
    for output, form in ("/", "mirror"), ("/index.html", "warc"):
        assert (
            "index.html that no" in export(webarc, url(output), format=form, code=1, **settings).err
        )
        assert names_in(server.root) == ["index.html"]

    export(webarc, url("/a"), **settings)
    (old,) = server.root.rglob("old.txt")
    old.with_name("new.txt").write_text("theirs")
    site.routes["/"] = page("new.txt", "more.txt")
    webarc.harvest(site.url(), threshold=100)
    for _ in range(2):
        assert "new.txt that no" in export(webarc, url("/a"), code=1, **settings).err
        assert names_in(old.parent) == ["index.html", "more.txt", "new.txt"]
        assert old.with_name("new.txt").read_text() == "theirs"


def test_damage_holds_up_no_takedown_and_a_folder_left_behind_is_named(webarc, serve, start):
    server, url, settings = start("ftp")
    site = serve({"/": page("a.txt", "b.txt"), "/a.txt": reply("a"), "/b.txt": reply("b")})
    snapshot = webarc.harvest(site.url(), name="town", publish_to=url("/town"), **settings)
    webarc("rights", "set", "town", "--access", "open")
    damage(webarc.store, capture := webarc.capture(snapshot, site.url("/b.txt")))
    assert site.url("/b.txt") in webarc("rights", "block", site.url("/a.txt"), code=3).err
    assert published(server.root / "town") == ["index.html"]
    assert outcomes(webarc)[2:] == ["site-publishing-failed"]
    damage(webarc.store, capture)  # which flips the bit back
    webarc("publish")
    assert published(server.root / "town") == ["b.txt", "index.html"]

    assert f"{url('/town')} stays" in webarc("site", "set", "town", "--publish-to", url("/new")).err
    assert f"{url('/new')} stays" in webarc("site", "set", "town", "--publish-to", "").err
    assert outcomes(webarc).count("site-publishing-ended") == 2
