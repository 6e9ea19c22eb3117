"""The ABI keeps to its baseline, and the check would notice if it did not."""

import re
import shutil
from collections import defaultdict

import pytest

from support.paths import BUILD, SOURCE
from support.process import run
from support.sweep import sweep

pytestmark = pytest.mark.tooling

TOOL = SOURCE / "pkgconfig/api/abi.py"
BASELINE = SOURCE / "pkgconfig/libwebarc.abi"
LIBRARY = BUILD / "libwebarc.so"

# Each is a header, a pattern, what replaces it, and for a break a name that the report must have.
BREAKS = {
    "parameter added": ("task.h", r"(webarc_task_cancel\(.*)\)", r"\1, int how)", "task_cancel"),
    "parameter narrowed": ("query.h", r"int64_t count\)", "int count)", "webarc_query_limit"),
    "result changed": ("task.h", r"int64_t (webarc_task_figure)", r"double \1", "task_figure"),
    "callback changed": ("task.h", r"(progress_fn\)\()", r"\1int first, ", "progress_fn"),
    "member inserted": ("site.h", r"const char \*title;", r"int64_t new; \g<0>", "webarc_site"),
    "member removed": ("event.h", r"const char \*detail;", "", "webarc_event"),
    "members swapped": ("dedup.h", r"\*key;(.*\n.*)\*digest;", r"*digest;\1*key;", "webarc_match"),
    "member retyped beside an appended one": (
        "event.h",
        r"(?s)int64_t snapshot;(.*)\} webarc_event;",
        r"double snapshot;\1 int new; } webarc_event;",
        "webarc_event",
    ),
    "array item grown": ("row.h", r"\} webarc_pair;", r"int new; \g<0>", "webarc_pair"),
    "status renumbered": ("status.h", r"(ERR_BUSY =) -4", r"\1 -400", "WEBARC_ERR_BUSY"),
    "field renumbered": ("site.h", r"(SITE_TITLE =) 102", r"\1 199", "WEBARC_SITE_TITLE"),
    "value removed": ("query.h", r"WEBARC_GT = 4,", "", "WEBARC_GT"),
    "member renamed": ("event.h", r"\*detail;", "*details;", "webarc_event.detail"),
    "member no longer const": ("event.h", r"const (char \*detail;)", r"\1", "webarc_event.detail"),
    "value renamed": ("query.h", r"WEBARC_GT =", "WEBARC_ABOVE =", "WEBARC_GT"),
    "type renamed": ("store.h", r"\} webarc_open_flag;", "} webarc_opening;", "webarc_open_flag"),
    "constant changed": ("time.h", r"(WEBARC_NONE) \(-1\)", r"\1 (-2)", "VALUE_OF_WEBARC_NONE"),
}
ADDITIONS = {
    "member": ("capture.h", r"\} webarc_capture;", r"const char *new;\n\g<0>"),
    "member of a described kind": ("settings.h", r"\} webarc_setting_info;", r"int new;\n\g<0>"),
    "status": ("status.h", r"WEBARC_OK = 0,", r"\g<0> WEBARC_ERR_NEW = -400,"),
    "constant": ("time.h", r"#define WEBARC_NONE.*", r"\g<0>\n#define WEBARC_NEW 7"),
    "field": ("site.h", r"\} webarc_site_field;", r", WEBARC_SITE_NEW = 199\n\g<0>"),
}


class Release:
    """A copy of the headers to change, with a baseline from before the change."""

    def __init__(self, folder, baseline):
        self.folder = folder
        self.include = shutil.copytree(SOURCE / "include", folder / "include")
        self.library = LIBRARY
        self.baseline = folder / "baseline"
        self.baseline.write_text(baseline)

    def run(self, *action, code=0):
        places = ["--library", self.library, "--include", self.include]
        return run(TOOL, *action, *places, "--baseline", self.baseline, code=code)

    def refusal(self):
        """What `renew` says, which must leave the baseline alone."""
        before = self.baseline.read_text()
        result = self.run("renew", code=1)
        assert "interface is broken" in result.err
        assert self.baseline.read_text() == before
        return result.out

    def edit(self, header, pattern, replacement):
        path = self.include / "webarc" / header
        text, count = re.subn(pattern, replacement, path.read_text(), count=1)
        assert count, f"{header} has no {pattern}"
        path.write_text(text)

    def export(self, nodes, soname="libwebarc.so.1"):
        """Replaces the library with one that has these functions, by their version nodes."""
        bodies = [f"void {name}(void) {{}}\n" for names in nodes.values() for name in names]
        script = [f"{node} {{ {'; '.join(names)}; }};\n" for node, names in nodes.items()]
        (self.folder / "a.c").write_text("".join(bodies))
        (self.folder / "a.map").write_text("".join(script))
        linking = f"-Wl,--version-script=a.map,-soname={soname}"
        run("cc", "-shared", linking, "a.c", "-o", "a.so", cwd=self.folder)
        self.library = self.folder / "a.so"


@pytest.fixture(scope="module")
def present(tmp_path_factory):
    """A baseline of the library as it is."""
    path = tmp_path_factory.mktemp("abi") / "baseline"
    run(TOOL, "renew", "--library", LIBRARY, "--baseline", path)
    return path.read_text()


@pytest.fixture
def release(tmp_path, present):
    return Release(tmp_path, present)


@pytest.fixture
def nodes():
    found = defaultdict(list)
    for name, node in re.findall(r"(\w+)@@(\S+)", run("nm", "--dynamic", LIBRARY).out):
        found[node].append(name)
    return found


def test_the_library_keeps_to_the_baseline_and_has_nothing_beyond_it():
    result = run(TOOL, "check", "--complete", "--library", LIBRARY, code=None)
    assert result.code == 0, result.out + result.err


def test_a_baseline_names_no_folder(present):
    for baseline in (BASELINE.read_text(), present):
        assert not re.search(r"='[^'\n]*/[^'\n]*'", baseline.replace("'/>", "'"))


def test_the_headers_and_the_user_agent_name_the_release(tmp_path):
    (version,) = re.findall(
        r"project\(webarc VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text()
    )
    number = int("".join(part.zfill(2) for part in version.split(".")))
    macros = run("cc", "-E", "-dM", "-I", SOURCE / "include", SOURCE / "include/webarc/webarc.h")
    assert f"#define WEBARC_VERSION_NUMBER {number}\n" in macros.out
    agent = run(BUILD / "webarc", "config", "get", "user-agent", cwd=tmp_path)
    assert f"webarc/{version})" in agent.out


@pytest.mark.slow
@pytest.mark.parametrize("change", sweep(BREAKS, 4))
def test_a_break_cannot_be_renewed(release, change):
    *edit, culprit = BREAKS[change]
    release.edit(*edit)
    assert culprit in release.refusal()


def test_only_a_baseline_that_was_removed_starts_afresh(release):
    *edit, culprit = BREAKS["member renamed"]
    release.edit(*edit)
    assert culprit in release.run("check", code=1).out
    release.baseline.unlink()
    assert "no baseline" in release.run("check", code=1).err
    release.run("renew")
    assert "name='details'" in release.baseline.read_text()


@pytest.mark.slow
def test_additions_pass_and_are_then_recorded(release):
    for edit in ADDITIONS.values():
        release.edit(*edit)
    release.edit("status.h", r"(VERSION_NUMBER) \d+", r"\1 19999")
    lacking = release.run("check", "--complete", code=1)
    assert "baseline lacks" in lacking.err
    assert ["new" in line for line in lacking.out.lower().splitlines()] == [True] * len(ADDITIONS)
    release.run("renew")
    release.run("check", "--complete")


def test_a_new_function_needs_a_new_version_node(release, nodes):
    release.edit("time.h", r"typedef int64_t.*", r"\g<0>\nWEBARC_API void webarc_new(void);")
    release.export(nodes | {"WEBARC_1.0": [*nodes["WEBARC_1.0"], "webarc_new"]})
    assert "webarc_new is new" in release.refusal()
    release.export(nodes | {"WEBARC_9": ["webarc_new"]})
    release.run("check")


@pytest.mark.slow
@pytest.mark.parametrize("change", sweep(["removed", "moved", "soname"], 1))
def test_a_lost_symbol_or_another_soname_cannot_be_renewed(release, nodes, change):
    if change != "soname":
        nodes["WEBARC_1.0"].remove("webarc_task_cancel")
    if change == "moved":
        nodes["WEBARC_9"] = ["webarc_task_cancel"]
    release.export(nodes, "libwebarc.so.9" if change == "soname" else "libwebarc.so.1")
    assert ("so.9" if change == "soname" else "webarc_task_cancel") in release.refusal()
