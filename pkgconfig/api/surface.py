#!/usr/bin/python3
"""Checks that the built product still has each Python name, command, flag, setting, JSON key and
route of the baseline.

A line is a thing, or "THING: FACT". None may go, but what is required may become optional. Any may
come, but for a new requirement of a thing that was there.
"""

import sys
from pathlib import Path

from baseline import BUILD, Comparison, act, built, new_parser
from public_headers import SOURCE

BASELINE = SOURCE / "pkgconfig/surface.txt"
REQUIRED, OPTIONAL = ", required", ", optional"


def is_relaxed(line: str, now: set[str]) -> bool:
    return line.endswith(REQUIRED) and line.removesuffix(REQUIRED) + OPTIONAL in now


def compare(before: set[str], now: set[str]) -> Comparison:
    additions = sorted(now - before)
    breaks = [f"gone: {line}" for line in sorted(before - now) if not is_relaxed(line, now)]
    demands = [line for line in additions if line.endswith(REQUIRED)]
    breaks += [f"new: {line}" for line in demands if line.partition(": ")[0] in before]
    return Comparison(breaks, additions)


def describe() -> set[str]:
    sys.path.insert(0, str(built(BUILD / "python")))
    import surface_of_programs
    import surface_of_python

    return {*surface_of_python.lines(), *surface_of_programs.lines()}


def read_lines(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8").splitlines())


def main() -> None:
    arguments = new_parser(__doc__, BASELINE).parse_args()
    now = describe()
    text = "".join(f"{line}\n" for line in sorted(now))
    act(arguments, text, lambda: compare(read_lines(arguments.baseline), now))


if __name__ == "__main__":
    main()
