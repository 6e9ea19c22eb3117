"""The Python package, the commands, the settings, the rows and the routes keep to their baseline,
and the check would notice if they did not."""

import importlib
import re

import pytest

from support.paths import BUILD, SOURCE
from support.process import run

pytestmark = pytest.mark.tooling

TOOL = SOURCE / "pkgconfig/api/surface.py"
BASELINE = SOURCE / "pkgconfig/surface.txt"

# Each is a pattern for lines of the baseline, and what a later release has in their place.
BREAKS = {
    "export removed": (r"python Dedup\n", ""),
    "method renamed": (r"(python Store\.)harvest", r"\1crawl"),
    "parameter moved": (r"(Store.snapshot\(\): parameter number, at) 2", r"\1 3"),
    "parameter demanded": (r"(Store.snapshot\(\): parameter number, .*)optional", r"\1required"),
    "required parameter added": (r"(python Store.site\(\))\n", r"\g<0>\1: parameter x, required\n"),
    "default changed": (r"(parameter create, by default) False", r"\1 True"),
    "member removed": (r"python Verdict: member HELD = held\n", ""),
    "base lost": (r"python NotFoundError: is LookupError\n", ""),
    "verb removed": (r"command site retire.*\n", ""),
    "flag given a value": (r"command run: flag --once", r"\g<0> VALUE"),
    "server's flag removed": (r"program webarc-fcgi: flag --replay\n", ""),
    "setting's default changed": (r"(setting depth: a number, by default) 3", r"\1 4"),
    "setting's word removed": (r"setting robots: word pages\n", ""),
    "key retyped": (r"(row Capture: key status,) integer", r"\1 text"),
    "key's word removed": (r"row Snapshot: key state, word paused\n", ""),
    "method changed": (r"route PUT (/api/criteria)", r"route POST \1"),
    "argument removed": (r"route GET /api/search: query argument q,.*\n", ""),
}
ADDITIONS = {
    "optional parameter": (r"(python Store.site\(\))\n", r"\g<0>\1: parameter x, optional\n"),
    "parameter relaxed": (r"(Store.site\(\): parameter name, .*)required", r"\1optional"),
    "command": (r"command run\n", r"\g<0>command new\ncommand new: operand 1, required\n"),
}


@pytest.fixture
def compare(monkeypatch):
    """Holds an edit of the baseline against the baseline."""
    monkeypatch.syspath_prepend(TOOL.parent)
    tool = importlib.import_module(TOOL.stem)

    def after(pattern, replacement):
        before = BASELINE.read_text()
        now = re.sub(pattern, replacement, before)
        assert now != before
        return tool.compare(set(before.splitlines()), set(now.splitlines()))

    return after


def test_the_product_keeps_to_the_baseline_and_has_nothing_beyond_it():
    result = run(TOOL, "check", "--complete", code=None, env={"WEBARC_BUILD": BUILD})
    assert result.code == 0, result.out + result.err


def test_each_kind_of_break_is_found(compare):
    assert [name for name, edit in BREAKS.items() if not compare(*edit).breaks] == []


def test_an_addition_is_no_break(compare):
    for name, edit in ADDITIONS.items():
        comparison = compare(*edit)
        assert (comparison.breaks, bool(comparison.additions)) == ([], True), name


def test_renewing_takes_only_additions(tmp_path):
    def tool(*action, code):
        return run(TOOL, *action, "--baseline", baseline, code=code, env={"WEBARC_BUILD": BUILD})

    baseline = tmp_path / "baseline"
    baseline.write_text("command run\ncommand walk\n")
    assert tool("renew", code=1).out == "gone: command walk\n"
    assert baseline.read_text() == "command run\ncommand walk\n"
    baseline.write_text("command run\n")
    assert "command run: flag --once\n" in tool("check", "--complete", code=1).out
    tool("renew", code=0)
    assert "command run: flag --once\n" in baseline.read_text()
