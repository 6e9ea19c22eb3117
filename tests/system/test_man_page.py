"""The generated man page, as man shows it."""

import re

import pytest

from support.help import commands, flags_of, help_of
from support.paths import BUILD
from support.process import run

pytestmark = pytest.mark.tooling

PAGE = BUILD / "manual/webarc.1"


@pytest.fixture(scope="module")
def shown():
    return run("man", "--local-file", PAGE, env={"MANWIDTH": 80, "LC_ALL": "C.UTF-8"}).out


def squeezed(text):
    return "".join(text.split())


def test_groff_has_no_warning_and_whatis_finds_the_name():
    assert run("groff", "-man", "-Tutf8", "-ww", "-z", PAGE).err == ""
    assert '"webarc - harvest ' in run("lexgrog", PAGE).out


def test_each_command_has_its_summary_flags_and_example(shown):
    sections = re.split(r"^   webarc |^SETTINGS$", shown, flags=re.MULTILINE)[1:-1]
    everywhere = {*flags_of(""), *flags_of("settings")}
    for command in commands():
        (section,) = [text for text in sections if re.match(rf"{command}\b", text)]
        lines = help_of(command).splitlines()
        assert squeezed(lines[2]) in squeezed(section)
        assert squeezed(lines[-1]) in squeezed(section)
        listed = re.findall(r"^ {7}(--[\w-]+)", section, re.MULTILINE)
        assert set(flags_of(command)) - everywhere <= set(listed)


def test_each_setting_has_its_help_and_default(shown):
    section = squeezed(shown.split("\nSETTINGS\n")[1]).replace("Onlyasitehasit.", "")
    entries = re.findall(r"^  --.*(?:\n {3,}.*)*", help_of("settings"), re.MULTILINE)
    assert len(entries) == len(flags_of("settings"))
    for entry in entries:
        assert squeezed(entry) in section


def test_what_it_shows_can_be_pasted_into_a_shell(shown):
    assert shown.isascii()


@pytest.mark.parametrize("name", ["webarc-fcgi", "webarc-z3950"])
def test_each_server_has_a_page_with_its_flags_and_tells_its_version(name):
    program, page = BUILD / name, BUILD / f"manual/{name}.1"
    if not program.exists():
        pytest.skip(f"{name} is not built")
    assert run("groff", "-man", "-Tutf8", "-ww", "-z", page).err == ""
    assert f'"{name} - ' in run("lexgrog", page).out
    flags = re.findall(
        r"^\.TP\n\\fB(--[a-z-]+)", page.read_text().replace("\\-", "-"), re.MULTILINE
    )
    assert set(flags) == set(re.findall(r"--[a-z-]+", run(program, "--help").out))
    version = run(BUILD / "webarc", "--version").out
    assert run(program, "--version").out == version.replace("webarc", name)
