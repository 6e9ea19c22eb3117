"""Says which of some files have the same bytes, the same text in whatever format, or nearly the
same text. It needs no store.

usage: dedup.py FILE...
"""

import sys
from pathlib import Path

import webarc


def main(*paths: str) -> None:
    with webarc.Dedup(look_for=webarc.Likeness.NEAR) as index:
        for path in paths:
            match = index.add(path, Path(path))
            if match.likeness == webarc.Likeness.COPY:
                print(f"{path} is a copy of {match.key}")
            elif match.likeness == webarc.Likeness.TWIN:
                print(f"{path} has the text of {match.key}")
            elif match.similarity:
                print(f"{path} is {int(match.similarity)}% like {match.key}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
