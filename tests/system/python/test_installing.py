"""pip, offline and outside the checkout, with no libwebarc installed."""

import shutil
import sys

import pytest

from support.building import JOBS, PATIENCE
from support.linking import needed_libraries, symbols
from support.paths import SOURCE
from support.process import run
from support.replies import reply
from support.sweep import FULL

pytestmark = [pytest.mark.slow, pytest.mark.tooling]

OFFLINE = ["--no-build-isolation", "--no-index", "--no-cache-dir"]
UNOPTIMISED = "--config-settings=CMAKE_BUILD_TYPE=None"  # Five times as quick to build.
HARVEST = """
import sqlite3, sys, webarc
with webarc.Store("archive", create=True) as store, sqlite3.connect("own.db") as own:
    (capture,) = store.harvest(sys.argv[1], delay=0).captures(status=200)
    print(own.execute("SELECT ?", [capture.read().decode()]).fetchone()[0], store.verify())
print(webarc.__file__)
print(open("/proc/self/maps").read())
"""


@pytest.fixture
def source(tmp_path):
    """The work tree as it is, committed or not."""
    copy = tmp_path / "source"
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=SOURCE)
    for name in listing.out.split("\0"):
        if (SOURCE / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCE / name, copy / name)
    return copy


def git_url(folder):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture
def venv(tmp_path):
    run(sys.executable, "-m", "venv", "--system-site-packages", tmp_path / "venv")
    return tmp_path / "venv"


def pip(venv, *arguments):
    command = [venv / "bin/python", "-m", "pip", "--isolated", *arguments, *OFFLINE]
    run(*command, cwd=venv, env={"CMAKE_BUILD_PARALLEL_LEVEL": JOBS}, timeout=PATIENCE)


def check_harvest(venv, serve):
    site = serve({"/": reply("hello")})
    output = run(venv / "bin/python", "-I", "-c", HARVEST, site.url(), cwd=venv.parent).out
    result, module, *mappings = output.strip().splitlines()
    assert result == "hello []"
    assert module.startswith(str(venv))
    libraries = {line.split()[-1] for line in mappings}
    for name, copies in {"/libsqlite3.": 1, "/libcurl.": 1, "/libwebarc.": 0}.items():
        assert sum(name in library for library in libraries) == copies


def test_a_wheel_from_a_git_url_that_has_only_the_source_archive(tmp_path, source, venv, serve):
    """One build serves for both, since it takes a minute."""
    pack = f"import wheel_backend; print(wheel_backend.build_sdist({str(tmp_path)!r}))"
    backend = {"PYTHONPATH": source / "bindings/python/tools"}
    sdist = tmp_path / run(sys.executable, "-c", pack, cwd=source, env=backend).out.strip()
    shutil.rmtree(source)
    source.mkdir()
    run("tar", "--extract", "--file", sdist, "--strip-components=1", cwd=source)
    pip(venv, "wheel", "--no-deps", *([] if FULL else [UNOPTIMISED]), git_url(source))
    shutil.rmtree(source)
    (wheel,) = venv.glob("webarc-*-abi3-*.whl")
    pip(venv, "install", wheel)
    check_harvest(venv, serve)

    (package,) = venv.glob("lib/*/site-packages/webarc")
    (extension,) = package.rglob("*.so*")
    assert (package / "py.typed").exists()
    assert symbols("--dynamic", "--defined-only", extension) == {"PyInit__native"}
    assert {"libcurl.so.4", "libsqlite3.so.0"} <= needed_libraries(extension)
