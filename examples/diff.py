"""Shows the words that differ between two files, be they HTML, PDF or office files. What matches a
pattern is left out of the comparison. It needs no store.

usage: diff.py OLD NEW [PATTERN]
"""

import sys
from pathlib import Path

import webarc


def main(old: str, new: str, pattern: str | None = None) -> None:
    diff = webarc.diff(Path(old).read_bytes(), Path(new).read_bytes(), cut=pattern)
    for hunk in diff.hunks:
        print(f"{hunk.before} [-{hunk.gone}-] {{+{hunk.added}+}} {hunk.after}")
    if diff.by_words:
        print(f"{diff.gone_words} gone, {diff.added_words} added")
    else:
        print("other bytes" if diff.differs else "the same bytes")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
