"""`cmake --install`, and programs outside the checkout that use what it installed."""

import pytest

from support.building import MARKS, install, pkg_config_without
from support.command import Webarc
from support.linking import (
    COMPILERS,
    check_consumer_harvests,
    compile_consumer,
    copy_consumer,
    needed_libraries,
    pkg_config,
)
from support.paths import BUILD, SOURCE
from support.process import run
from support.replies import reply

pytestmark = MARKS

STATIC = ["-Wl,--as-needed", "-l:libwebarc.a"]
PROJECT = """\
cmake_minimum_required(VERSION 3.18)
project(consumer C)
find_package(webarc {version} REQUIRED)
add_executable(consumer harvest.c)
target_link_libraries(consumer PRIVATE {target})
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An install that was moved afterwards, from a machine without Criterion."""
    folder = tmp_path_factory.mktemp("install")
    install(folder / "odd préfix/v1", env=pkg_config_without(folder, "criterion"))
    return (folder / "odd préfix/v1").rename(folder / "moved here")


def configure_consumer(folder, prefix, version, target, **options):
    copy_consumer(folder)
    (folder / "CMakeLists.txt").write_text(PROJECT.format(version=version, target=target))
    return run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=folder, **options)


def release():
    return run(BUILD / "webarc", "--version").out.split()[-1]


def test_the_command_harvests_with_the_library_beside_it(prefix, tmp_path, serve):
    installed = Webarc(tmp_path / "archive", prefix / "bin/webarc")
    site = serve({"/": reply("hello")})
    installed.harvest(site.url())
    assert installed.cat(site.url()) == b"hello"
    assert f"=> {prefix}/" in run("ldd", installed.program).out


@pytest.mark.parametrize("language", COMPILERS)
def test_pkg_config_links_the_shared_library(prefix, tmp_path, serve, language):
    program = compile_consumer(tmp_path, language, *pkg_config(prefix, "--cflags", "--libs"))
    (folder,) = pkg_config(prefix, "--variable=libdir")
    assert "libwebarc.so.1" in needed_libraries(program)
    check_consumer_harvests(program, serve, env={"LD_LIBRARY_PATH": folder})


@pytest.mark.parametrize("language", COMPILERS)
def test_pkg_config_links_the_static_library(prefix, tmp_path, serve, language):
    flags = pkg_config(prefix, "--static", "--cflags", "--libs")
    program = compile_consumer(tmp_path, language, *STATIC, *flags)
    assert "libwebarc.so.1" not in needed_libraries(program)
    check_consumer_harvests(program, serve)


def test_a_host_may_use_the_inner_names_of_the_static_library(prefix, tmp_path, serve):
    (archive,) = prefix.rglob("libwebarc.a")
    inner = {name for name in run("nm", "-j", archive).out.split() if name.isidentifier()}
    clashes = [f"int {name};\n" for name in inner if name.startswith("wa_")]
    assert clashes
    (tmp_path / "host.c").write_text("".join(clashes))
    flags = pkg_config(prefix, "--static", "--cflags", "--libs")
    check_consumer_harvests(compile_consumer(tmp_path, "C99", "host.c", *STATIC, *flags), serve)


def test_the_static_library_links_into_a_shared_one(prefix, tmp_path):
    flags = ["-Wl,-z,defs,-z,text,-u,webarc_version", *pkg_config(prefix, "--static", "--libs")]
    run("cc", "-shared", "-o", "host.so", *STATIC, *flags, cwd=tmp_path)
    assert " T webarc_crawl_run" in run("nm", "--dynamic", tmp_path / "host.so").out


@pytest.mark.parametrize(("target", "is_shared"), [("webarc", True), ("static", False)])
def test_find_package_links_either_library(prefix, tmp_path, serve, target, is_shared):
    configure_consumer(tmp_path, prefix, release(), f"webarc::{target}")
    run("cmake", "--build", "build", cwd=tmp_path)
    program = tmp_path / "build/consumer"
    assert ("libwebarc.so.1" in needed_libraries(program)) == is_shared
    check_consumer_harvests(program, serve)


def test_both_tools_know_the_release(prefix, tmp_path):
    assert pkg_config(prefix, "--modversion") == [release()]
    refusal = configure_consumer(tmp_path, prefix, "999", "webarc::webarc", code=1)
    assert f"version: {release()}" in refusal.err


def test_man_finds_the_page_and_the_shells_their_completion(prefix):
    found = run("man", "webarc", env={"MANPATH": prefix / "share/man"})
    assert "webarc harvest" in found.out
    assert (prefix / "share/bash-completion/completions/webarc").is_file()
    assert (prefix / "share/zsh/site-functions/_webarc").is_file()


def test_nothing_installed_leads_back_to_the_source_or_the_build(prefix):
    places = ["-e", SOURCE, "-e", BUILD]
    run("grep", "--recursive", "--binary-files=without-match", "-F", *places, prefix, code=1)
    for binary in [prefix / "bin/webarc", *prefix.rglob("libwebarc.so.1")]:
        assert str(BUILD) not in run("objdump", "-p", binary).out
