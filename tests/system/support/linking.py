"""Looks into binaries, and builds and runs a program that uses an installed library."""

import re
import shlex
import shutil

from support.paths import SOURCE
from support.process import run
from support.replies import page, reply

COMPILERS = {"C99": ["cc", "-std=c99", "-xc"], "C++": ["c++", "-std=c++11", "-xc++"]}
STRICT = ["-pedantic-errors", "-Wall", "-Wextra", "-Werror"]
CONSUMER = SOURCE / "examples/harvest.c"


def symbols(*arguments):
    """The names that nm lists, but for those of symbol versions."""
    listing = run("nm", "--portability", "--without-symbol-versions", *arguments).out
    return set(re.findall(r"^(\S+) [^A]", listing, re.MULTILINE))


def needed_libraries(binary):
    return set(re.findall(r"NEEDED\s+(\S+)", run("objdump", "-p", binary).out))


def pkg_config(root, *arguments):
    """What pkg-config says of webarc, if it knows no module but those under `root`."""
    (file,) = root.rglob("webarc.pc")
    answer = run("pkg-config", *arguments, "webarc", env={"PKG_CONFIG_LIBDIR": file.parent})
    return shlex.split(answer.out)


def copy_consumer(folder):
    shutil.copy(CONSUMER.with_name("check.h"), folder)
    return shutil.copy(CONSUMER, folder)


def compile_consumer(folder, language, *flags):
    source = copy_consumer(folder)
    run(*COMPILERS[language], *STRICT, source, *flags, "-o", "consumer", cwd=folder)
    return folder / "consumer"


def check_consumer_harvests(program, serve, **options):
    site = serve({"/": page("a"), "/a": reply("hello")})
    out = run(program, program.parent / "archive", site.url(), cwd=program.parent, **options).out
    assert site.paths == ["/", "/a"]
    assert re.search(rf"^200 +5 {re.escape(site.url('/a'))}$", out, re.MULTILINE)
    assert out.endswith('<a href="a">link</a>')
