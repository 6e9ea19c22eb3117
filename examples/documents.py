"""Harvests a site, and saves each of its distinct PDF files in a folder.

usage: documents.py STORE URL FOLDER
"""

import shutil
import sys
from pathlib import Path

import webarc


def show(progress: webarc.Progress) -> None:
    print(f"{progress.done} captured, {progress.waiting} waiting", end="\r", file=sys.stderr)


def save(capture: webarc.Capture, folder: Path) -> None:
    file = folder / f"{capture.digest.removeprefix('sha256:')}.pdf"
    if not file.exists():
        with capture.open() as body, file.open("wb") as copy:
            shutil.copyfileobj(body, copy)
        print(file.name, capture.url)


def main(archive: str, url: str, folder: str) -> None:
    Path(folder).mkdir(exist_ok=True)
    with webarc.Store(archive, create=True) as store:
        snapshot = store.harvest(url, depth=2, offsite="none", on_progress=show)
        for capture in snapshot.captures(format="pdf", status=200, truncated=None):
            save(capture, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except webarc.Error as error:
        sys.exit(f"documents.py: {error}")
