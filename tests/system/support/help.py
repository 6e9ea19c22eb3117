"""What the command's own help lists, for comparing the man page and completion with."""

import functools
import re

from support.paths import BUILD
from support.process import run


def help_of(topic):
    return run(BUILD / "webarc", "help", *topic.split()).out


def first_words():
    """The commands and groups that the overview names."""
    section = help_of("").split("\nCommands ")[1].split("\n\n")[0]
    return " ".join(re.findall(r"\S {2,}(.*)", section)).split()


@functools.cache
def commands():
    """All that can be run: the verbs that each group's help lists, and what is no group."""
    found = []
    for word in first_words():
        verbs = help_of(word).partition("\nCommands:\n")[2].split("\n\n")[0]
        found += re.findall(rf"^  ({word} [a-z][a-z-]*)", verbs, re.MULTILINE) or [word]
    assert "site add" in found
    return tuple(found)


def flags_of(topic):
    found = re.findall(r"^  (--[\w-]+)", help_of(topic), re.MULTILINE)
    assert found
    return found
