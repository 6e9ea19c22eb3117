"""The generated completion, by pressing Tab in bash and in zsh."""

import contextlib
import shlex

import pytest

from support.help import commands, flags_of
from support.shell import Shell

pytestmark = [pytest.mark.tooling, pytest.mark.engine("sqlite")]

# What is typed after "webarc ", and what Tab adds to it.
CASES = [
    ("harv", "est "),
    ("--ver", "sion "),
    ("--store site sn", "apshot "),
    ("--store=x site --store y se", "t "),
    ("nonsense li", ""),
    ("harvest https://example.org/ --max-u", "rls "),
    ("harvest https://example.org/?a=b --robots ig", "nore "),
    ("harvest --robots=ig", "nore "),
    ("harvest --depth ", "all "),
    ("harvest --name dep", ""),
    ("harvest -- --max-u", ""),
    ("verify --max-u", ""),
    ("verify fi", ""),
    ("harvest --ca-file fi", "le.pem "),
    ("harvest --ca-file=fi", "le.pem "),
    ("--store f", "older/"),
    ("capture list --sort media", "_type "),
    ("capture list --sort -media", "_type "),
    ("capture list --sort=-media", "_type "),
    ("capture list --fields url,media", "_type "),
    ("capture list --where media", "_type="),
    ("site list --where media", ""),
    ("config get rob", "ots "),
    ("config get robots rob", ""),
    ("config set robots pa", "ges "),
    ("site set docs rob", "ots "),
    ("site set docs robots pa", "ges "),
    ("site set docs depth=1 robots=pa", "ges "),
    ("site set docs robots pages max-u", "rls "),
    ("site set docs --unset excl", "ude "),
    ("help snap", "shot "),
    ("help snapshot lo", "g "),
    ("help sett", "ings "),
]


@pytest.fixture(params=["bash", "zsh"])
def shell(request, tmp_path, webarc):
    home = tmp_path / "home"
    (home / "folder").mkdir(parents=True)
    (home / "file.pem").touch()
    with contextlib.closing(Shell(request.param, home, WEBARC_STORE=webarc.store)) as started:
        yield started


def test_it_completes_what_fits_at_that_place(shell):
    lines = {f"webarc {typed}": f"webarc {typed}{added}" for typed, added in CASES}
    assert {line: shell.complete(line) for line in lines} == lines


def test_it_knows_every_command_and_flag(shell):
    lines, settings = [*commands()], flags_of("settings")
    lines += [f"harvest {flag}" for flag in settings]
    lines += [f"{command} {flag}" for command in commands() for flag in flags_of(command)]
    for line in lines:
        # Other commands than `harvest` take settings too, so --site may begin --sitemaps.
        rivals = lines + [f"{line.partition(' --')[0]} {flag}" for flag in settings]
        if not any(other.startswith(line) and other != line for other in rivals):
            assert shell.complete(f"webarc {line}") == f"webarc {line} "


def test_it_completes_the_sites_of_the_store(shell, webarc, dead_url, tmp_path):
    assert shell.complete("webarc site show do") == "webarc site show do"
    assert not webarc.store.exists()
    webarc("site", "add", dead_url, "--name", "docs")
    assert shell.complete("webarc site show do") == "webarc site show docs "
    assert shell.complete("webarc capture list --site=") == "webarc capture list --site=docs "
    assert shell.complete("webarc --store folder harvest do") == "webarc --store folder harvest do"
    webarc.store.rename(tmp_path / "home/my store")
    for store in ("--store 'my store'", r"--store ~/my\ store"):
        assert shell.complete(f"webarc {store} harvest do") == f"webarc {store} harvest docs "


def test_a_site_name_is_quoted_and_never_run(shell, webarc, dead_url, tmp_path):
    name = 'odd: "a" & $(touch ran)'
    webarc("site", "add", dead_url, "--name", name)
    assert shlex.split(shell.complete("webarc site show od")) == ["webarc", "site", "show", name]
    assert not (tmp_path / "home/ran").exists()
