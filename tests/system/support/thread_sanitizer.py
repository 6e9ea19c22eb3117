"""The programs of `hosts/`, built with ThreadSanitizer."""

import pytest

from support.paths import BUILD, HOSTS, SOURCE
from support.process import run

FOLDER = BUILD / "thread-sanitizer"
OPTIONS = ["-DWEBARC_SANITIZE=thread", "-DCMAKE_BUILD_TYPE=Debug", "-DWEBARC_PYTHON=OFF"]


def marked(test):
    """For the tests that use it. One worker runs them all, since they share the build."""
    return pytest.mark.slow(pytest.mark.tooling(pytest.mark.xdist_group("thread-sanitizer")(test)))


def host(name):
    """Builds the program, and gives the start of its command."""
    run("cmake", "-S", SOURCE, "-B", FOLDER, *OPTIONS, timeout=600)
    run("cmake", "--build", FOLDER, "--target", f"host_{name}", timeout=600)
    # ThreadSanitizer cannot start where addresses are as random as newer kernels make them.
    return ["setarch", "-R", FOLDER / HOSTS.relative_to(BUILD) / name]
