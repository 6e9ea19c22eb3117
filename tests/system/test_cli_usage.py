"""The command line itself: help, flags, and what wrong usage gets."""

import re
import shlex

import pytest

from support.help import commands, first_words
from support.paths import BUILD
from support.process import run
from support.sweep import sweep

pytestmark = pytest.mark.engine("sqlite")


def topics():
    """Every command and every group, each as a list of words."""
    return [name.split() for name in sorted({*first_words(), *commands()})]


def test_the_overview_fits_a_screen_and_leads_to_every_command(webarc):
    assert len(webarc("--help").out.splitlines()) <= 32
    page = (BUILD / "manual/webarc.1").read_text().replace("\\-", "-")
    in_the_table = re.findall(r"^\.SS webarc ([a-z-]+(?: [a-z][a-z-]*)?)", page, re.MULTILINE)
    assert sorted(name.split() for name in in_the_table) == sorted(topics())
    assert len(first_words()) == len(set(first_words()))


def test_every_command_has_help_that_fits_a_terminal(webarc):
    for words in [[], *topics()]:
        text = webarc(*words, "--help").out
        assert text.startswith(" ".join(["Usage: webarc", *words]))
        assert max(map(len, text.split("Example:")[0].splitlines())) <= 80
    assert not webarc.store.exists()


def test_help_is_the_same_however_it_is_asked_for(webarc):
    for words in [[], *sweep(topics(), 10)]:
        text = webarc(*words, "--help").out
        assert webarc(*words, "-h").out == webarc("help", *words).out == text


def test_every_example_is_good_usage(webarc, dead_url):
    webarc.store.write_text("a file, so that each example ends when it comes to the store")
    for words in [[], ["settings"], *topics()]:
        example = webarc("help", *words).out.split("Example:\n")[1]
        program, *arguments = shlex.split(example.replace("https://example.org/", dead_url))
        assert program == "webarc"
        result = webarc(*arguments, code=None)
        is_stopped = any(why in result.err for why in (str(webarc.store), " is missing", dead_url))
        assert result.code == 0 or (result.code == 1 and is_stopped), example


def test_help_explains_every_setting(webarc):
    text = webarc("help", "settings").out
    for name in ["name", "seed", *(row["name"] for row in webarc.rows("config", "list"))]:
        assert f"\n  --{name} " in text


def test_version(webarc):
    assert re.fullmatch(r"webarc \d+\.\d+\.\d+\n", webarc("--version").out)


@pytest.mark.parametrize("words", [[], ["site"]])
def test_an_unfinished_command_gets_help_as_an_error(webarc, words):
    result = webarc(*words, code=2)
    assert (result.out, result.err) == ("", webarc(*words, "--help").out)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("harvets URL", 'did you mean "harvest"?'),
        ("site lsit", 'did you mean "site list"?'),
        ("log", 'did you mean "snapshot log"?'),
        ("help snapshots", 'did you mean "snapshot"?'),
        ("harvest URL --dpeth 2", "did you mean --depth?"),
        ("harvest URL --dep 2", "did you mean --depth?"),
        ("harvest URL -depth 2", "did you mean --depth?"),
        ("harvest URL --max_urls=2", "did you mean --max-urls?"),
        ("harvest URL --csv", '"harvest" has no flag --csv'),
        ("--json site list", "flags follow its name"),
        ("harvest", "needs URL...|SITE"),
        ("harvest URL --depth", "--depth needs a value"),
        ("harvest URL --name --json", "--name needs a value"),
        ("harvest URL --json=yes", "--json takes no value"),
        ("harvest URL --depth deep", "deep"),
        ("harvest URL --exclude (", "exclude"),
        ("harvest URL --name http://a", "looks like a flag or a URL"),
        ("harvest URL 3", '"3" is not a URL'),
        ("harvest URL http://[", "http://["),
        ("harvest http://[", "http://["),
        ("harvest ''", "empty"),
        ("site add mailto:someone@example.org", "mailto"),
        ("site add URL --robots sometimes", "ignore"),
        ("site set docs", "needs a setting"),
        ("site set docs depth", "needs a value"),
        ("site set docs --unset dept", '"depth"'),
        ("site list extra", '"extra" is one argument too many'),
        ("site list --json --csv", "cannot be used together"),
        ("site list --json --fields name", "cannot be used together"),
        ("capture list --where status", "FIELD=VALUE"),
        ("capture list --where staus=200", '"status"'),
        ("capture list --where status=fine", "fine"),
        ("capture list --sort -sizee", '"size"'),
        ("capture list --fields url,tme", '"time"'),
        ("capture list --limit -1", "--limit must be a whole number"),
        ("capture list --snapshot 0", "--snapshot must be a whole number"),
        ("cat URL --at yesterday", "yesterday"),
        ("cat URL --at 2026 --snapshot 1", "cannot be used together"),
        ("config set dealy 1", '"delay"'),
        ("config set depth -1", "-1"),
        ("config set depth 1 2", "takes one value"),
        ("config set title Mine", "site set"),
        ("verify --store=", "--store needs a folder"),
    ],
)
def test_wrong_usage_is_explained_and_creates_nothing(webarc, dead_url, line, message):
    result = webarc(*shlex.split(line.replace("URL", dead_url)), code=2)
    assert message in result.err
    assert result.out == ""
    assert not webarc.store.exists()


@pytest.mark.parametrize(
    "line",
    [
        "site list",
        "site show",
        "site set docs depth=1",
        "snapshot show",
        "snapshot log",
        "capture list",
        "event list",
        "cat example.org",
        "why example.org",
        "config unset depth",
        "verify",
        "harvest docs",
    ],
)
def test_a_command_that_adds_nothing_says_that_there_is_no_store(webarc, line):
    result = webarc(*line.split(), code=1)
    assert "there is no store" in result.err
    assert "URL" in result.err
    assert not webarc.store.exists()


def test_the_store_is_the_flag_or_the_variable_or_archive(webarc, tmp_path):
    def store_made_by(*flags, **env):
        before = set(tmp_path.iterdir())
        run(webarc.program, "config", *flags, "set", "depth", "1", cwd=tmp_path, env=env)
        (made,) = set(tmp_path.iterdir()) - before
        return made.name

    assert store_made_by("--store=flagged", WEBARC_STORE="named") == "flagged"
    assert store_made_by(WEBARC_STORE="named") == "named"
    assert store_made_by(WEBARC_STORE="") == "archive"


def test_two_dashes_end_the_flags(webarc):
    webarc("config", "set", "--", "exclude", "--help")
    assert webarc("config", "get", "exclude").out == "--help\n"
