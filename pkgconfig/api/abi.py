#!/usr/bin/python3
"""Checks that a C program written for the baseline still compiles, and runs with this library."""

import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from abi_facts import facts, symbols
from abi_outline import PROBE, build_outline, output_of
from baseline import BUILD, Comparison, act, built, new_parser
from public_headers import INCLUDE, SOURCE

BASELINE = SOURCE / "pkgconfig/libwebarc.abi"
# Callers step through arrays of these, so their size is part of the ABI. Any other struct is
# allocated by the library and handed out singly, so it may grow at its end.
ARRAY_ITEMS = {"webarc_count", "webarc_pair"}
# Hashes keep the ids of types, and so the baseline's lines, the same from one renewal to the next.
ABIDW = [
    *("abidw", "--no-architecture", "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs"),
    *("--short-locs", "--no-elf-needed", "--no-parameter-names", "--type-id-style", "hash"),
]


def structs(corpus: ElementTree.Element) -> dict[str, ElementTree.Element]:
    return {each.attrib["name"]: each for each in corpus.iterfind(".//class-decl[@size-in-bits]")}


def drop_appended_members(corpus: ElementTree.Element, baseline: ElementTree.Element) -> None:
    """libabigail's own suppression for appended members would hide other changes to the struct."""
    before = structs(baseline)
    for name, struct in structs(corpus).items():
        if name in ARRAY_ITEMS or name not in before:
            continue
        appended = struct.findall("data-member")[len(before[name].findall("data-member")) :]
        for member in appended:
            struct.remove(member)
        if appended:
            struct.set("size-in-bits", before[name].attrib["size-in-bits"])


def binary_breaks(description: str, baseline: Path, folder: Path) -> list[str]:
    corpus = ElementTree.fromstring(description)
    drop_appended_members(corpus, ElementTree.parse(baseline).getroot())
    ElementTree.ElementTree(corpus).write(folder / "current.abi")
    options = ["--no-added-syms", "--no-default-suppression"]
    command = ["abidiff", *options, str(baseline), str(folder / "current.abi")]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    return [result.stdout or "abidiff failed"] if result.returncode else []


def latecomers(before: dict[str, str], now: dict[str, str]) -> list[str]:
    """A program that used one would be loaded with an older library, and fail only at the call."""
    return [
        f"{name} is new, so it needs a later node of libwebarc.map than {node}"
        for name, node in now.items()
        if name not in before and node in before.values() and not name.startswith(PROBE)
    ]


def compare(description: str, baseline: Path, folder: Path) -> Comparison:
    before, now = ElementTree.parse(baseline).getroot(), ElementTree.fromstring(description)
    known, found = facts(before), facts(now)
    breaks = binary_breaks(description, baseline, folder)
    breaks += [f"gone: {fact}" for fact in sorted(known - found)]
    return Comparison(breaks + latecomers(symbols(before), symbols(now)), sorted(found - known))


def main() -> None:
    parser = new_parser(__doc__, BASELINE)
    parser.add_argument("--library", type=Path, default=BUILD / "libwebarc.so")
    parser.add_argument("--include", type=Path, default=INCLUDE, help="the folder with webarc/")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        outline = build_outline(built(arguments.library), arguments.include, Path(name))
        description = output_of(*ABIDW, outline)
        act(arguments, description, lambda: compare(description, arguments.baseline, Path(name)))


if __name__ == "__main__":
    main()
