"""bootstrap, run in a copy of its own against stand-ins for the package tools."""

import shutil

import pytest

from support.paths import SOURCE
from support.process import run

pytestmark = pytest.mark.tooling


class Machine:
    """Has only the programs that a test gives it, and logs the calls of the stand-ins."""

    def __init__(self, folder):
        self.programs = folder / "bin"
        self.programs.mkdir()
        self.log = folder / "calls"
        self.log.touch()
        self.script = shutil.copy(SOURCE / "bootstrap", folder)
        for name in ("dirname", "env"):
            (self.programs / name).symlink_to(shutil.which(name))

    def give(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def become_debian(self, lacking, user=0):
        self.give("dpkg-query", f'[ "$4" != "{lacking}" ] && echo install ok installed')
        self.give("apt-get", f'echo "apt-get $DEBIAN_FRONTEND $*" >>{self.log}')
        self.give("id", f"echo {user}")

    def bootstrap(self, *groups, code=0, **variables):
        return run(self.script, *groups, code=code, env={"PATH": self.programs, **variables})

    def calls(self):
        return [line.split() for line in self.log.read_text().splitlines()]


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_only_what_is_missing_is_installed_and_no_question_is_asked(machine):
    machine.become_debian(lacking="libisal-dev")
    machine.bootstrap()
    update, install = machine.calls()
    assert update[-1] == "update"
    assert install[1] == "noninteractive"
    assert install[-4:] == ["install", "-y", "--no-install-recommends", "libisal-dev"]


def test_building_needs_no_test_package(machine):
    machine.become_debian(lacking="libcriterion-dev")
    machine.bootstrap("build")
    assert machine.calls() == []


def test_a_user_installs_through_sudo(machine):
    machine.become_debian(lacking="cmake", user=1000)
    machine.give("sudo", f'echo sudo >>{machine.log}; exec "$@"')
    machine.bootstrap()
    assert [call[0] for call in machine.calls()] == ["sudo", "apt-get", "sudo", "apt-get"]


def test_a_user_without_sudo_is_told_to_become_root(machine):
    machine.become_debian(lacking="cmake", user=1000)
    assert "as root" in machine.bootstrap(code=1).err
    assert machine.calls() == []


def test_another_system_is_told_what_to_install_and_how_to_go_on(machine):
    message = machine.bootstrap(code=1).err
    assert "libcurl4-openssl-dev" in message
    assert "WEBARC_BOOTSTRAP=no" in message
    machine.bootstrap(WEBARC_BOOTSTRAP="no")


def test_lint_says_where_ruff_comes_from(machine):
    machine.become_debian(lacking=None)
    assert "micromamba" in machine.bootstrap("lint", code=1).err


def test_a_failure_of_npm_ends_it_and_says_how_to_go_on(machine, tmp_path):
    machine.become_debian(lacking=None)
    for folder in ("build/tools/downloads", "tests/system/warcio"):
        (tmp_path / folder).mkdir(parents=True)
    for name, code in {"mkdir": 0, "dpkg": 0, "rm": 0, "node": 0, "cmp": 1, "npm": 1}.items():
        machine.give(name, f"exit {code}")
    message = machine.bootstrap("test", code=1).err
    assert "npm could not install warcio" in message
    assert "WEBARC_BOOTSTRAP=no" in message


def test_an_unknown_group_is_refused(machine):
    assert "no group 'tset'" in machine.bootstrap("tset", code=1).err
